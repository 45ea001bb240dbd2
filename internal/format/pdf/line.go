package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A line is the words on one baseline, from left to right. It is never empty.
type line struct {
	words   []word
	y, size float64 // those of most of its text
	bold    bool    // nearly all of it
	page    int32
	right   float64 // the margin at which its column wraps
}

// toLines groups words into lines, from top to bottom. It reorders words, and the lines share them.
func toLines(words []word, page int32) []line {
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.y, b.y) })
	var lines []line
	for len(words) > 0 {
		n, anchor := 1, &words[0]
		for ; n < len(words) && anchor.table == nil && words[n].table == nil; n++ {
			w := &words[n]
			reach := min(w.size, anchor.size)
			if anchor.numeric() && anchor.size > 0.5*w.size { // perhaps an exponent
				reach = w.size
			}
			if w.y-anchor.y > 0.55*reach {
				break
			}
			if w.size > anchor.size {
				anchor = w
			}
		}
		slices.SortStableFunc(words[:n], byX)
		for i := 1; i < n; i++ { // an exponent that was drawn apart from its line
			if base, w := &words[i-1], &words[i]; base.y-w.y > 0.2*base.size && w.size < 0.9*base.size && w.numeric() && near(w.x0, base.x1, 0.2*base.size) {
				w.raised, w.glued, w.y = true, true, base.y
			}
		}
		lines = append(lines, newLine(slices.CompactFunc(words[:n:n], overprints), page))
		words = words[n:]
	}
	return lines
}

func hasLetter(w word) bool { return strings.ContainsFunc(w.text, unicode.IsLetter) }

func (w *word) numeric() bool { return len(w.text) <= 5 && endsInDigit(w.text) && !hasLetter(*w) }

func byX(a, b word) int { return cmp.Compare(a.x0, b.x0) }

// overprints reports whether a is b drawn again, for a bold or shadowed look.
func overprints(a, b word) bool {
	return a.text == b.text && near(a.x0, b.x0, 0.1*a.size) && near(a.y, b.y, 0.1*a.size)
}

func newLine(words []word, page int32) line {
	l := line{words: words, page: page}
	var votes, total, bold int
	for i := range words {
		w := &words[i]
		n := len(w.text)
		if first, _ := utf8.DecodeRuneInString(w.text); len(words) > 1 && (w.raised || n <= 3 && !unicode.IsLetter(first)) {
			n = 0 // bullets and marks have fonts of their own
		}
		switch { // a majority vote
		case w.size == l.size:
			votes += n
		case n >= votes:
			l.y, l.size, votes = w.y, w.size, n-votes
		default:
			votes -= n
		}
		if total += n; w.bold {
			bold += n
		}
	}
	l.bold = 10*bold > 9*total
	return l
}

func wordsOf(lines []line) []word {
	n := 0
	for i := range lines {
		n += len(lines[i].words)
	}
	words := make([]word, 0, n)
	for i := range lines {
		words = append(words, lines[i].words...)
	}
	return words
}

// textOf returns the words of lines with a space between each two.
func textOf(lines ...line) string {
	var texts []string
	for _, w := range wordsOf(lines) {
		texts = append(texts, w.text)
	}
	return strings.Join(texts, " ")
}

func (l *line) x0() float64 { return l.words[0].x0 }
func (l *line) x1() float64 { return l.words[len(l.words)-1].x1 }

// from returns the line from word i on.
func (l *line) from(i int) *line {
	rest := *l
	rest.words = l.words[i:]
	return &rest
}

// gap is the space before word i, in ems.
func (l *line) gap(i int) float64 { return (l.words[i].x0 - l.words[i-1].x1) / l.size }

// tabAt reports whether the space before word i is a tab, and not one that justifying stretched.
func (l *line) tabAt(i int) bool {
	gap := l.gap(i)
	if gap < 1.3 || l.words[i].stop {
		return l.words[i].stop
	}
	narrowest, same := l.gapsAround(i)
	return gap > 2.5*narrowest || len(l.words) == 2 || gap > 2.5 && !same
}

// gapsAround returns the narrowest space near word i, and whether another is as wide as its own.
func (l *line) gapsAround(i int) (narrowest float64, same bool) {
	narrowest = l.gap(i)
	for j := max(i-2, 1); j < min(i+3, len(l.words)); j++ {
		if j != i && !l.words[j].glued {
			narrowest, same = min(narrowest, l.gap(j)), same || near(l.gap(j), l.gap(i), 0.1)
		}
	}
	return narrowest, same
}

// last returns the final word that is no footnote mark.
func (l *line) last() string {
	i := len(l.words) - 1
	for i > 0 && l.words[i].raised {
		i--
	}
	return l.words[i].text
}

// closed reports whether the line ends as a sentence or a list's lead-in does.
func (l *line) closed() bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(l.last(), `)]"'’”“»`))
	return r == ':' || strings.ContainsRune(".!?", r) && sentence.Ends(l.last())
}

// dangles reports whether the line ends in a way that no paragraph does.
func (l *line) dangles() bool {
	switch last := l.last(); last {
	case "a", "an", "the", "of", "to", "in", "on", "by", "for", "from", "with", "within", "at", "as", "than", "that", "is", "are", "be",
		"shall", "must", "should", "der", "die", "das", "des", "dem", "den", "eine", "einer", "eines", "einem", "einen", "von", "für", "im", "zur", "zum":
		return true
	default:
		return endsInHyphen(last)
	}
}

// lower reports whether the line opens with a small letter.
func (l *line) lower() bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeft(l.words[0].text, `("'‘“„`))
	return unicode.IsLower(r)
}

// marker returns the kind of bullet or number that opens the line.
func (l *line) marker() sentence.MarkerKind {
	if l.bulleted() {
		return sentence.Bullet
	}
	text := l.words[0].text
	if len(l.words) > 1 {
		text += " " + l.words[1].text
	}
	n, kind := sentence.Marker(text)
	if kind == sentence.Clause && n < len(text) && strings.IndexByte(".,;", text[n]) >= 0 {
		return sentence.None // a reference that ends a sentence: "[E1]."
	}
	return kind
}

// bulleted reports whether the line opens with a bullet that only its place gives
// away: Word's letter o, a dingbat, or a sign that its font does not identify.
func (l *line) bulleted() bool {
	r, n := utf8.DecodeRuneInString(l.words[0].text)
	if n != len(l.words[0].text) || len(l.words) < 2 || len(l.words) < 5 && !slices.ContainsFunc(l.words[1:], hasLetter) {
		return false
	}
	return r == 'o' && l.gap(1) > 0.62 || r == input.UnknownSign || r >= '■' && r <= '➿'
}

// leadered reports whether the line is an entry of a contents list: dots, then a page number.
func (l *line) leadered() bool {
	var tail string
	for _, w := range l.words[max(len(l.words)-5, 0):] {
		tail += w.text
	}
	i := strings.LastIndex(tail, "....")
	return i >= 0 && len(tail)-i < 11
}

// wraps reports whether next plainly goes on with a sentence that filled l.
func (l *line) wraps(next *line) bool {
	return (len(l.words) >= 4 || endsInHyphen(l.last())) && !l.closed() && (next.lower() || l.dangles()) &&
		next.y-l.y < maxPitch*l.size && next.marker() == sentence.None
}

func near(a, b, tolerance float64) bool { return a-b <= tolerance && b-a <= tolerance }

// quantile sorts values, which must not be empty, and returns the one at fraction q.
func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return values[int(q*float64(len(values)-1)+0.5)]
}
