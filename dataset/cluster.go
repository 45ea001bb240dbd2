package dataset

import (
	"strings"
	"unicode"
)

// Clusters sorts texts into single-link clusters of near-identical ones, and
// returns for each text the index of the first text of its cluster. Time and
// memory grow linearly with the number of words.
//
// Two texts are linked if they differ only in letter case, punctuation, numbers
// and codes such as "K30", "door_open" or "DoorOpen". Texts of six words or more
// may also differ in one word for which mayDiffer is true. It is given the word as
// written; nil allows any word.
func Clusters(texts []string, mayDiffer func(word string) bool) []int {
	const fewestWords = 6
	sets := make(unionFind, len(texts))
	first := make(map[uint64]int32, len(texts))
	link := func(key uint64, i int) {
		if other, ok := first[key]; ok {
			sets.join(i, int(other))
		} else {
			first[key] = int32(i)
		}
	}
	var words []hashedWord
	for i, text := range texts {
		sets[i], words = i, hashWords(words[:0], text)
		// A polynomial hash gives the hash of the text without a word in one step.
		const base = 0x9e3779b97f4a7c15
		var whole uint64
		for j := range words {
			words[j].before, whole = whole, whole*base+words[j].hash
		}
		link(whole, i)
		if len(words) < fewestWords {
			continue
		}
		after, power := uint64(0), uint64(1)
		for j := len(words) - 1; j >= 0; j-- {
			if w := &words[j]; w.hash == codeHash || mayDiffer == nil || mayDiffer(w.text) {
				link(w.before*power+after, i)
			}
			after, power = after+words[j].hash*power, power*base
		}
	}
	for i := range sets {
		sets[i] = sets.root(i)
	}
	return sets
}

type hashedWord struct {
	text         string
	hash, before uint64 // of the word, and of all words before it
}

// codeHash stands for a run of numbers and codes.
const codeHash = 0x2545f4914f6cdd1d

func hashWords(words []hashedWord, text string) []hashedWord {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	separates := func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < 0x300 || !unicode.IsMark(r))
	}
	for word := range strings.FieldsFuncSeq(text, separates) {
		hash, afterLower := uint64(offset), false
		for _, r := range word {
			lower := unicode.ToLower(r)
			if r == '_' || unicode.IsDigit(r) || afterLower && lower != r {
				hash = codeHash
				break
			}
			hash, afterLower = (hash^uint64(lower))*prime, lower == r && r != 'ß'
		}
		if hash != codeHash || len(words) == 0 || words[len(words)-1].hash != codeHash {
			words = append(words, hashedWord{text: word, hash: hash})
		}
	}
	return words
}

// A unionFind holds each member's parent. The root of a set is its least member.
type unionFind []int

func (u unionFind) root(i int) int {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

func (u unionFind) join(a, b int) {
	a, b = u.root(a), u.root(b)
	u[max(a, b)] = min(a, b)
}
