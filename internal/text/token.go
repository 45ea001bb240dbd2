// Package text turns an element's text into words: tokens with their offsets,
// each word's normal form, cues and part of speech, and the phrases that the
// tags form.
package text

import (
	"iter"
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
		r, size := rune(s[start]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[start:])
		}
		switch {
		case r <= ' ' || r >= 0x7f && (unicode.IsSpace(r) || isInvisible(r)):
			start += size
		case isASCIIWord(r) || r >= utf8.RuneSelf && isWideWord(r):
			return start, wordEnd(s, start+size)
		default:
			return start, start + size
		}
	}
	return start, start
}

func wordEnd(s string, end int) int {
	for end < len(s) {
		if c := s[end]; c < utf8.RuneSelf {
			if !isASCIIWord(rune(c)) {
				break
			}
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[end:])
		if !isWideWord(r) && !isInvisible(r) {
			break
		}
		end += size
	}
	return end
}

func isASCIIWord(r rune) bool {
	return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10 || r == '_'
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
