// Package text turns an element's text into words: tokens with their offsets,
// each word's normal form, cues and part of speech, and the phrases that the
// tags form.
package text

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Token is a run of letters, digits and underscores, or any other single
// character that is not white space.
type Token struct {
	*Word
	Start, End int32 // bytes in the text
	// Tag starts as the word's tag out of context. Tagging replaces it.
	Tag Tag
}

// next returns the bounds of the first token at or after from. start is len(s)
// when there is none.
func next(s string, from int) (start, end int) {
	start = from
	for start < len(s) {
		c := s[start]
		if c <= ' ' {
			start++
			continue
		}
		if c < 0x7f {
			n := asciiWordBytes(eightBytes(s[start:]))
			if end = start + max(n, 1); n == 8 || n > 0 && end < len(s) && s[end] >= utf8.RuneSelf {
				end = wordEnd(s, end)
			}
			return start, end
		}
		switch r, size := utf8.DecodeRuneInString(s[start:]); {
		case unicode.IsSpace(r) || isInvisible(r):
			start += size
		case isWideWord(r):
			return start, wordEnd(s, start+size)
		default:
			return start, start + size
		}
	}
	return start, start
}

func wordEnd(s string, end int) int {
	for end < len(s) {
		n := asciiWordBytes(eightBytes(s[end:]))
		if end += n; n == 8 {
			continue
		}
		r, size := utf8.DecodeRuneInString(s[end:])
		if r < utf8.RuneSelf || size == 0 || !isWideWord(r) && !isInvisible(r) {
			break
		}
		end += size
	}
	return end
}

// eightBytes returns the start of s with its first byte lowest, and zeros after its end.
func eightBytes(s string) (x uint64) {
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		x |= uint64(s[i]) << (8 * i)
	}
	return x
}

// asciiWordBytes counts the ASCII letters, digits and underscores at the start of
// eight bytes. It tests all eight at once, since a loop that stops at a word's end
// costs a mispredicted branch for every word.
func asciiWordBytes(x uint64) int {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	low := x &^ high
	lower := low | 0x20*ones
	// Adding 0x80-c sets a byte's high bit if it is at least c.
	letters := (lower + (0x80-'a')*ones) &^ (lower + (0x7f-'z')*ones)
	digits := (low + (0x80-'0')*ones) &^ (low + (0x7f-'9')*ones)
	underscores := (low + (0x80-'_')*ones) &^ (low + (0x7f-'_')*ones)
	return bits.TrailingZeros64((^(letters|digits|underscores)|x)&high) / 8
}

func isWideWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// isInvisible reports soft hyphens, zero-width joiners and their like, which do
// not end a word.
func isInvisible(r rune) bool { return unicode.Is(unicode.Cf, r) }

// WithoutStopWords removes function words from tokens, in place. Modal verbs and
// negations stay.
func WithoutStopWords(tokens []Token) []Token {
	return slices.DeleteFunc(tokens, func(t Token) bool { return t.Is(Stop) })
}

// Words yields the words and numbers of s in lower case, without its signs.
func Words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := next(s, 0); start < len(s); start, end = next(s, end) {
			if r, _ := utf8.DecodeRuneInString(s[start:]); isWideWord(r) && !yield(strings.ToLower(s[start:end])) {
				return
			}
		}
	}
}
