package flow

import (
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/dataset"
)

// clean makes each run of white space and control characters one space, trims
// the ends, drops soft hyphens and zero-width spaces, and joins accents to their letters.
func clean(text string) string {
	if isClean(text) {
		return text
	}
	text = norm.NFC.String(text)
	out := make([]byte, 0, len(text))
	gap := false
	for _, r := range text {
		switch {
		case isBlank(r):
			gap = len(out) > 0
		case !isInvisible(r):
			if gap {
				out, gap = append(out, ' '), false
			}
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}

// isClean reports whether text is sure to need no cleaning: it has only Latin
// letters, common signs and single spaces.
func isClean(text string) bool {
	if text == "" || text[0] == ' ' || text[len(text)-1] == ' ' {
		return false
	}
	for len(text) > 0 {
		// The steps overlap by a byte, so that no pair of spaces lies across two.
		for len(text) >= 8 && isCleanASCII(binary.LittleEndian.Uint64([]byte(text[:8]))) {
			text = text[7:]
		}
		r, n := utf8.DecodeRuneInString(text)
		plain := r > ' ' && r <= '~' || r > 0xA0 && r < 0x300 && r != 0xAD || r >= '‐' && r <= '…'
		if text = text[n:]; !plain && (r != ' ' || text[0] == ' ') {
			return false
		}
	}
	return true
}

// isCleanASCII reports whether eight bytes are all printable, with no two spaces in a row.
func isCleanASCII(x uint64) bool {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	spaces := x - '!'*ones // the high bit of each space, and perhaps of the "!" after one
	return (x|(x+ones)|(x-' '*ones)|spaces&(spaces<<8))&high == 0
}

func isBlank(r rune) bool     { return r <= ' ' || r > '~' && (unicode.IsSpace(r) || unicode.IsControl(r)) }
func isInvisible(r rune) bool { return r == 0xAD || r == 0x200B || r == 0x2060 || r == 0xFEFF }

// trim returns text[start:end] without the space at its ends.
func trim(text string, start, end int) dataset.Span {
	if s := text[start:end]; len(strings.TrimSpace(s)) == len(s) {
		return dataset.Span{Start: start, End: end}
	}
	s := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
	start = end - len(s)
	return dataset.Span{Start: start, End: start + len(strings.TrimRightFunc(s, unicode.IsSpace))}
}

// bare returns a marker without its brackets and closing sign.
func bare(marker string) string {
	if marker == "" || isDigit(marker[0]) && isDigit(marker[len(marker)-1]) {
		return marker
	}
	return strings.Trim(marker, "[](){}.:")
}

// isNumber reports whether a bare marker is a clause number ("3.2", "A.1") and
// not an id ("REQ-12").
func isNumber(s string) bool {
	return s != "" && (isDigit(s[0]) || len(s) > 2 && s[1] == '.')
}

// follows reports whether a dotted number can be the next after previous: 3.2 or
// 3.1.4.1 after 3.1.4.
func follows(number, previous string) bool {
	dot := strings.LastIndexByte(number, '.')
	if dot < 0 {
		return false
	}
	n, err := strconv.Atoi(number[dot+1:])
	if err != nil {
		return false
	}
	return n == 1 && previous == number[:dot] || strings.HasPrefix(previous+".", number[:dot+1]+strconv.Itoa(n-1)+".")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// StartsLower reports whether text opens with a lower-case letter.
func StartsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

func countWords(text string) (n int) {
	for range strings.FieldsSeq(text) {
		n++
	}
	return n
}
