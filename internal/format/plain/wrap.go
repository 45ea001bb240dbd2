package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// narrowest is the least width that text is wrapped at.
const narrowest = 30

// A layout is what a whole file says about its line breaks.
type layout struct {
	width int  // the usual length of a wrapped line; 0 if the file is not wrapped
	lower bool // lines start in lower case whether or not they open a statement
}

// measure takes a file for wrapped if a fair share of the lines that end without
// a full stop plainly go on in the next line.
func measure(lines []line) layout {
	const sample, oneIn = 20000, 7
	var widths []int
	open, lower, seen := 0, 0, 0
	for i := 0; i < len(lines); i += 1 + len(lines)/sample {
		seen++
		if flow.StartsLower(lines[i].text) {
			lower++
		}
		if i+1 == len(lines) || lines[i+1].gap {
			continue
		}
		a, b := lines[i].text, lines[i+1].text
		if _, marker := sentence.Marker(b); marker == sentence.None && !sentence.Ends(a) {
			open++
			if plainlyGoesOn(a, b) {
				widths = append(widths, lines[i].width())
			}
		}
	}
	l := layout{lower: 10*lower > 9*seen}
	if len(widths) > 0 && oneIn*len(widths) >= open {
		slices.Sort(widths)
		l.width = max(narrowest, widths[len(widths)/2])
	}
	return l
}

// continues reports whether b goes on with the block that runs from first to a.
func (l layout) continues(first, a, b *line) bool {
	if b.gap && !b.pageTop || isRule(b.text) || isRow(b.text) || flow.HasLeader(a.text) {
		return false
	}
	n, marker := sentence.Marker(b.text)
	if isTrailer(b.text) && (marker == sentence.None || b.text[1] > 'C' && b.text[1] <= 'Z') {
		return true
	}
	if marker != sentence.None {
		// A number that was wrapped to the start of a line: "as in section" / "3.2.1 of the".
		rest := strings.TrimSpace(b.text[n:])
		reference := marker == sentence.Clause && (rest == "" && strings.HasSuffix(b.text, ".") || flow.StartsLower(rest) && !l.lower && !sentence.Opens(rest))
		return marker != sentence.Bullet && l.isFull(a, b) && !sentence.Ends(a.text) && (reference || marker == sentence.Clause && awaitsName(a.text))
	}
	if a == first && sentence.IsLead(a.text) {
		return true
	}
	hanging := b.indent > first.indent && hasMarker(first.text)
	switch {
	case sentence.Ends(a.text):
		return !b.pageTop && (hanging || l.isFull(a, b) && b.indent <= a.indent && !flow.IsTitle(b.text)) ||
			l.width > 0 && !l.lower && flow.StartsLower(b.text) && !sentence.Opens(b.text)
	case strings.HasSuffix(a.text, ":"):
		return l.isFull(a, b) && b.indent <= a.indent && flow.StartsLower(b.text)
	case b.indent > a.indent+1 && !hanging && a != first:
		return flow.StartsLower(b.text) && l.width > 0 && !l.lower
	case flow.StartsLower(b.text):
		if hanging || l.isFull(a, b) || plainlyGoesOn(a.text, b.text) {
			return true
		}
		begun := !flow.StartsLower(a.text) || 2*a.width() > l.width
		return l.width > 0 && !l.lower && begun && !sentence.Opens(b.text)
	case plainlyGoesOn(a.text, b.text):
		return true
	case a == first && flow.IsTitle(a.text) && (a.width() < l.width || !l.isFull(a, b)), sentence.Opens(b.text):
		return false
	}
	return hanging || l.isFull(a, b)
}

func hasMarker(text string) bool {
	n, _ := sentence.Marker(text)
	return n > 0
}

// isFull reports whether the first word of b would hardly have fitted on a.
func (l layout) isFull(a, b *line) bool {
	if l.width == 0 {
		return false
	}
	used := a.width()
	return 2*used < 3*l.width && (10*used > 9*l.width || 10*(used+1+len(firstWord(b.text))) > 9*l.width)
}

// plainlyGoesOn reports whether the words alone show that a, which has no full
// stop, goes on in b.
func plainlyGoesOn(a, b string) bool {
	switch {
	case dangles(a) || isBrokenWord(a, b):
		return true
	case !flow.StartsLower(b) || strings.HasSuffix(a, ":") || strings.HasSuffix(a, ";"):
		return false
	case flow.StartsLower(a):
		return sentence.Ends(b) && !sentence.HasVerb(b) && len(a) >= narrowest
	case sentence.HasVerb(a):
		return !sentence.HasVerb(b) || sentence.Ends(b) && !sentence.Opens(b)
	}
	return len(a) >= narrowest || !sentence.Opens(b) && sentence.HasVerb(b)
}

// dangles reports whether text ends in a comma or a word that ends no statement.
func dangles(text string) bool {
	switch lastWord(text) {
	case "the", "a", "of", "and", "or", "to", "for", "with", "by", "from", "that", "which", "as", "at", "than", "if", "when",
		"shall", "must", "should", "be", "is", "are", "its", "each", "any", "within", "into", "e.g.", "i.e.",
		"der", "die", "das", "den", "dem", "des", "und", "oder", "eine", "einer", "einen", "für", "von", "im", "dass", "wenn":
		return true
	}
	return strings.HasSuffix(text, ",")
}

// awaitsName reports whether a number or id is what must come after text.
func awaitsName(text string) bool {
	switch strings.ToLower(lastWord(text)) {
	case "section", "clause", "chapter", "paragraph", "figure", "table", "version", "see", "in", "of", "to", "the", "with", "than",
		"abschnitt", "kapitel", "siehe":
		return true
	}
	return false
}

// isBrokenWord reports whether a ends in the middle of a word that b completes.
// The hyphen stays, since editors wrap at hyphens and add none.
func isBrokenWord(a, b string) bool {
	before, ok := strings.CutSuffix(a, "-")
	if !ok {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	word := firstWord(b)
	return unicode.IsLetter(last) && word != "and" && word != "or" && word != "und" && word != "oder"
}

// isTrailer reports whether text is only a marker such as "(M)".
func isTrailer(text string) bool {
	if text[0] != '(' {
		return false
	}
	text = strings.TrimRight(text, " .")
	return len(text) >= 3 && len(text) <= 5 && text[len(text)-1] == ')'
}

func (l *line) width() int { return int(l.indent) + utf8.RuneCountInString(l.text) }

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isWordPart))]
}
func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, isWordPart)):] }
func isWordPart(r rune) bool      { return !unicode.IsSpace(r) }
