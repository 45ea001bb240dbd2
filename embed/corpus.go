package embed

import (
	"slices"
	"strings"
)

// maxSentence is word2vec's limit. Longer sentences are cut, not dropped.
const maxSentence = 1000

// A Corpus holds sentences as word ids, in four bytes a word. The zero value is
// empty and ready to use. It is not safe to fill from several goroutines.
type Corpus struct {
	ids       map[string]int32
	words     []string
	counts    []int
	sentences [][]int32
	free      []int32 // what is left of the block that sentences are cut from
	size      int
}

// Intern returns the id of word for AddIDs. Ids count up from zero.
func (c *Corpus) Intern(word string) int32 {
	id, ok := c.ids[word]
	if !ok {
		if c.ids == nil {
			c.ids = map[string]int32{}
		}
		id = int32(len(c.words))
		word = strings.Clone(word) // do not keep the caller's whole text alive
		c.ids[word] = id
		c.words = append(c.words, word)
		c.counts = append(c.counts, 0)
	}
	return id
}

// Add appends a sentence. Words are taken as they are: folding case is the caller's job.
func (c *Corpus) Add(sentence []string) {
	ids := make([]int32, 0, 128)
	for _, word := range sentence {
		ids = append(ids, c.Intern(word))
	}
	c.AddIDs(ids)
}

// AddIDs appends a copy of a sentence. Its ids must come from this corpus's Intern.
func (c *Corpus) AddIDs(sentence []int32) {
	for _, id := range sentence {
		c.counts[id]++
	}
	c.size += len(sentence)
	for piece := range slices.Chunk(sentence, maxSentence) {
		if len(c.free) < len(piece) {
			c.free = make([]int32, 32*maxSentence)
		}
		n := copy(c.free, piece)
		c.sentences, c.free = append(c.sentences, c.free[:n]), c.free[n:]
	}
}

// Len returns the number of words added, repeats included.
func (c *Corpus) Len() int { return c.size }
