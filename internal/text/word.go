package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/internal/text/wordnet"
)

// A Word is all that can be known of a token without looking at its neighbours.
type Word struct {
	key key
	// Norm is the form that the embedding knows: lower case, with each run of
	// digits as "0".
	Norm string
	// Hash is a hash of Norm, the same in every process.
	Hash uint32
	// ID is the word's row in the embedding, or 0 if it has none.
	ID    int32
	Cues  Cue
	Modal Modal
	Shape Shape
	// Verb is what WordNet knows of the word as a verb. German words have none.
	Verb wordnet.Verb
	// Single is true for a token of one character.
	Single bool

	loneTag Tag
	form    string // as it is written
}

// Shape is the way a token is written.
type Shape uint8

// The shapes. The first four have only letters.
const (
	Lower Shape = iota
	Title
	Upper
	Mixed
	Number
	Alphanumeric
	Sign
)

// Alphabetic reports whether the word has only letters.
func (w *Word) Alphabetic() bool { return w.Shape <= Mixed }

// Is reports whether the word has any of the cues.
func (w *Word) Is(cues Cue) bool { return w.Cues&cues != 0 }

// Normalise returns a token's Norm.
func Normalise(form string) string {
	inNumber := false
	return strings.Map(func(r rune) rune {
		wasNumber := inNumber
		inNumber = unicode.IsDigit(r)
		switch {
		case inNumber && wasNumber, r >= utf8.RuneSelf && (isInvisible(r) || unicode.IsSpace(r)):
			return -1
		case inNumber:
			return '0'
		case r >= utf8.RuneSelf && strings.ContainsRune("“”„«»", r):
			return '"'
		case r == '‘' || r == '’':
			return '\''
		case r >= '‐' && r <= '—':
			return '-'
		}
		return unicode.ToLower(r)
	}, compose(form))
}

// compose joins accents to their letters and splits ligatures. It leaves signs
// alone, since some would become several tokens or a space.
func compose(form string) string {
	if r, _ := utf8.DecodeRuneInString(form); !unicode.IsLetter(r) {
		return form
	}
	return norm.NFKC.String(form)
}

func shapeOf(form string) Shape {
	var lower, upper, digits, others int
	for _, r := range form {
		switch {
		case unicode.IsUpper(r):
			upper++
		case unicode.IsLetter(r):
			lower++
		case unicode.IsDigit(r):
			digits++
		case !unicode.IsMark(r) && !isInvisible(r):
			others++
		}
	}
	first, _ := utf8.DecodeRuneInString(form)
	switch {
	case lower+upper+digits == 0:
		return Sign
	case lower+upper == 0:
		return Number
	case digits+others > 0:
		return Alphanumeric
	case upper == 0:
		return Lower
	case upper == 1 && unicode.IsUpper(first):
		return Title
	case lower == 0:
		return Upper
	}
	return Mixed
}

// Hash continues the FNV-1a hash h over s. Start with 0.
func Hash(h uint32, s string) uint32 {
	const offset, prime = 2166136261, 16777619
	h ^= offset
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * prime
	}
	return h
}

// Mix combines two hashes, in order.
func Mix(a, b uint32) uint32 {
	h := (a ^ a>>15) * 0x9e3779b1
	return (h ^ h>>13) + b
}
