package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// These run for each sentence of a file, so they take ASCII without decoding it.

// signs marks the bytes that may end a sentence or open an aside. 0xE2 is the
// first of each typographic quote.
var signs = [256]uint8{'.': 1, '!': 1, '?': 1, '(': 1, '[': 1, '"': 1, 0xE2: 1}

// nextSign returns the index of the first of signs from i on, or len(text).
func nextSign(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		s := text[i : i+8]
		if signs[s[0]]|signs[s[1]]|signs[s[2]]|signs[s[3]]|signs[s[4]]|signs[s[5]]|signs[s[6]]|signs[s[7]] != 0 {
			break
		}
	}
	for i < len(text) && signs[text[i]] == 0 {
		i++
	}
	return i
}

// firstToken returns text up to its first space, cut off just past maxMarker.
func firstToken(text string) string {
	for i, r := range text {
		if r <= ' ' || r >= utf8.RuneSelf && unicode.IsSpace(r) || i > maxMarker {
			return text[:i]
		}
	}
	return text
}

// firstWord returns the first token of text without the punctuation that ends it.
func firstWord(text string) string { return trimSigns(firstToken(text), ".,;:!?)") }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// trimSigns is strings.TrimRight for a cutset of punctuation.
func trimSigns(s, cutset string) string {
	for s != "" && !isLetter(s[len(s)-1]) && strings.IndexByte(cutset, s[len(s)-1]) >= 0 {
		s = s[:len(s)-1]
	}
	return s
}

func trimLeft(s string) string {
	if s = strings.TrimPrefix(s, " "); s == "" || isVisible(s[0]) {
		return s
	}
	return strings.TrimLeftFunc(s, unicode.IsSpace)
}

func trimRight(s string) string {
	if s == "" || isVisible(s[len(s)-1]) {
		return s
	}
	return strings.TrimRightFunc(s, unicode.IsSpace)
}

func leadingLetters(s string) (n int) {
	for n < len(s) && isLetter(s[n]) {
		n++
	}
	return n
}

func leadingDigits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isOpener(r rune) bool { return r == '(' || r == '[' || r == '„' || r == '‘' || isQuote(r) }
func isCloser(r rune) bool { return r == ')' || r == ']' || r == '”' || r == '’' || isQuote(r) }

// isQuote reports whether r may open as well as close.
func isQuote(r rune) bool {
	return r == '"' || r == '\'' || r == '*' || r == '“' || r == '«' || r == '»'
}

func isVisible(c byte) bool   { return ' ' < c && c < utf8.RuneSelf }
func isCapital(c byte) bool   { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func allDigits(s string) bool { return s != "" && leadingDigits(s) == len(s) }
