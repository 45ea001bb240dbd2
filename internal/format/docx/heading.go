package docx

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// findHeadings finds the titles that were made bold or large instead of given a style.
func findHeadings(items []item) {
	const larger = 3 // half points
	bytesBySize := map[int]int{}
	var usual, all, bold int
	for i := range items {
		if it := &items[i]; it.kind != dataset.Heading && it.size > 0 {
			if bytesBySize[it.size] += len(it.s); bytesBySize[it.size] > bytesBySize[usual] {
				usual = it.size
			}
			if all += len(it.s); it.bold {
				bold += len(it.s)
			}
		}
	}
	for i := range items {
		it := &items[i]
		standsOut := it.bold && bold < all*3/4 || it.size >= usual+larger
		listed := it.bullet || it.kind == dataset.ListItem && i > 0 && items[i-1].leadsOn()
		if standsOut && it.size > 0 && it.kind != dataset.Heading && !listed && readsAsTitle(strings.TrimSpace(string(it.s))) {
			it.kind, it.depth = dataset.Heading, 0
		}
	}
}

// readsAsTitle is false for a statement or a limit in bold: a heading is never a requirement.
func readsAsTitle(s string) bool {
	const maxWords = 14
	n, marker := sentence.Marker(s)
	first := strings.IndexFunc(s[n:], unicode.IsLetter)
	if first < 0 || marker == sentence.Bullet || len(strings.Fields(s)) > maxWords {
		return false
	}
	letter, _ := utf8.DecodeRuneInString(s[n+first:])
	_, value, _ := strings.Cut(s[n:], ": ")
	return !unicode.IsLower(letter) && !strings.ContainsAny(s[len(s)-1:], ".,;:!") && !sentence.HasVerb(s) &&
		!strings.ContainsAny(s, "≤≥<>=±") && !strings.ContainsAny(value, "0123456789")
}
