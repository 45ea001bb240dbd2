package pdf

import (
	"slices"
	"strings"
)

// markFootnotes pairs the footnotes of a page with their marks, and empties each
// mark, which would hide the end of its sentence. The number that opens a footnote
// is left as a raised word, however it was set.
func markFootnotes(columns [][]line) {
	type mark struct {
		*word
		textSize float64
	}
	marks := map[string]mark{}
	for _, lines := range columns {
		for _, l := range lines {
			if m, ok := marks[l.words[0].text]; ok && len(l.words) > 1 && (l.words[0].raised || l.size < 0.93*m.textSize) {
				delete(marks, m.text)
				l.words[0].raised, m.text, m.glued = true, "", true
			}
			for i := 1; i < len(l.words); i++ {
				if w := &l.words[i]; w.raised && (len(w.text) == 1 || !hasLetter(*w)) && !takesExponent(l.words[i-1].text) {
					marks[w.text] = mark{w, l.size}
				}
			}
		}
	}
}

// takesExponent reports whether a number raised after text may be a power.
func takesExponent(text string) bool {
	unit := strings.TrimLeft(text[strings.LastIndexByte(text, '/')+1:], "0123456789.,(")
	return endsInDigit(text) || slices.Contains([]string{"m", "mm", "cm", "dm", "km", "s", "ft", "in"}, unit)
}
