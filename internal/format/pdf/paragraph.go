package pdf

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

// Distances between baselines, in ems.
const (
	singlePitch = 1.45
	maxPitch    = 2.7 // double spacing
)

// A paragraph is lines of running text or, with cells set, a table row.
type paragraph struct {
	lines      []line
	widest     float64 // the right end of the longest line
	cells      [][]paragraph
	opensTable bool
	aside      bool // it is outside the page's flow, as text in the margin is
}

func (p *paragraph) first() *line { return &p.lines[0] }
func (p *paragraph) last() *line  { return &p.lines[len(p.lines)-1] }

// add appends a line. In mid-sentence, the paragraph's longest line is its margin:
// it may be narrower than its column, as beside a figure.
func (p *paragraph) add(l line) {
	if p.widest = max(p.widest, p.last().x1(), l.x1()); !l.closed() && len(l.words) > 2 && l.x1()-l.x0() > 0.7*(p.widest-l.x0()) {
		l.right = min(l.right, p.widest)
	}
	p.lines = append(p.lines, l)
}

// toParagraphs groups the lines of one column or cell, which wraps at right.
func toParagraphs(lines []line, right float64) (paragraphs []paragraph) {
	markStops(lines)
	lines = hoistCentred(lines)
	var pitches []float64
	for i := range lines {
		if lines[i].right = right; i > 0 && lines[i-1].wraps(&lines[i]) {
			pitches = append(pitches, (lines[i].y-lines[i-1].y)/lines[i].size)
		}
	}
	pitch := singlePitch
	if len(pitches) > 0 {
		pitch = 1.12 * quantile(pitches, 0.5)
	}
	open := false // the last paragraph ends with the line before
	for i := 0; i < len(lines); i++ {
		l := &lines[i]
		switch {
		case l.words[0].table != nil:
			paragraphs, open = append(paragraphs, l.words[0].table...), false
		case open && paragraphs[len(paragraphs)-1].takes(l, pitch):
			p := &paragraphs[len(paragraphs)-1]
			p.add(*l)
		default:
			if row, n := tabbedRow(lines, i, right); n > 0 {
				paragraphs, open = append(paragraphs, row), false
				i += n - 1
			} else {
				paragraphs, open = append(paragraphs, paragraph{lines: []line{*l}}), true
			}
		}
	}
	return paragraphs
}

// rightMargin estimates where the lines of a column wrap.
func rightMargin(lines []line) float64 {
	var ends []float64
	for i := 1; i < len(lines); i++ {
		if lines[i-1].wraps(&lines[i]) {
			ends = append(ends, lines[i-1].x1())
		}
	}
	if len(ends) >= 2 {
		return quantile(ends, 0.8)
	}
	x0, x1 := extent(lines)
	if len(ends) == 0 { // the longest of some short lines is not a full one
		return max(x1, x0+30*min(lines[0].size, 12))
	}
	return x1
}

// takes reports whether next, the line below the paragraph, belongs to it.
// Lines of one paragraph are at most pitch apart.
func (p *paragraph) takes(next *line, pitch float64) bool {
	last := p.last()
	distance := (next.y - last.y) / max(last.size, next.size)
	tight := distance <= pitch || !last.closed() && distance <= singlePitch
	if n := len(p.lines); n > 1 {
		tight = tight || next.y-last.y < 1.1*(last.y-p.lines[n-2].y)
	}
	if distance > maxPitch || next.x0() > last.x1()+last.size || next.x1() < last.x0() && !last.full(next) {
		return false
	}
	aligned := near(next.x0(), last.x0(), 0.6*last.size) || near(next.x0()+next.x1(), last.x0()+last.x1(), last.size) ||
		len(p.lines) == 1 && (next.x0() > last.x0() || !last.closed() || last.x0()-next.x0() < 4*last.size && last.marker() == sentence.None)
	if len(next.cellStarts()) > 0 && (!last.full(next) || !next.lower() && next.tabAt(1) && len(next.words) > 2) {
		return false
	}
	return p.goesOn(next, tight, aligned)
}

// goesOn reports whether next continues the paragraph, going by their words and fonts.
// tight and aligned say whether its height and indent are those of a further line.
func (p *paragraph) goesOn(next *line, tight, aligned bool) bool {
	last := p.last()
	if last.leadered() || next.words[0].raised {
		return false
	}
	if len(last.words) == 1 && len(next.words) == 1 && tight && splitID(last.words[0].text, next.words[0].text) {
		return true
	}
	full, open := last.full(next), !last.closed()
	end, start := &last.words[len(last.words)-1], &next.words[0]
	alike := near(last.size, next.size, 0.07*last.size) || near(end.size, start.size, 0.1)
	switch kind := next.marker(); {
	case next.labelled() || kind == sentence.Bullet && !strings.ContainsAny(next.words[0].text, "-–—"):
		return false
	case kind == sentence.Ordinal && len(next.words) == 1 && strings.HasPrefix(start.text, "("):
		return tight && aligned // the level that trails a requirement: "(M)"
	case kind != sentence.None:
		return open && full && tight && aligned && alike && end.bold == start.bold && !last.endsItem() && p.mentions(next, kind)
	case open && (next.lower() || last.dangles()):
		return full && (alike || tight) || tight && alike && !last.endsItem() &&
			(len(last.words) >= 4 || last.dangles() || len(last.words) >= 2 && aligned && !p.first().lower())
	case len(p.lines) == 1 && len(last.words) == 1 && last.marker() != sentence.None:
		return aligned && (tight || len(next.words) > 3) // a number on a line of its own
	}
	return full && tight && aligned && alike && (last.bold == next.bold || open && (end.bold == start.bold || !last.bold && next.closed()))
}

// mentions reports whether the dash or number that opens next is part of the
// paragraph's sentence ("as section / 3.2 says") and does not start an item.
func (p *paragraph) mentions(next *line, kind sentence.MarkerKind) bool {
	first := p.first()
	if p.last().dangles() && kind != sentence.Bullet || next.x0() > first.x0()+0.5*first.size && near(next.x0(), p.indent(), 0.3*first.size) {
		return true
	}
	prose := len(next.words) == 1 || next.from(1).lower()
	switch text := next.words[0].text; {
	case first.marker() == kind && (strings.IndexFunc(first.words[0].text, unicode.IsDigit) == 0) == (strings.IndexFunc(text, unicode.IsDigit) == 0):
		return prose && kind == sentence.Clause // else it is the next of the same list
	case kind == sentence.Bullet:
		return prose && text != "-"
	case kind == sentence.Ordinal:
		return prose && !slices.Contains([]string{"a", "1", "i"}, bare(text))
	}
	return prose || !next.bold
}

// indent is where the paragraph's further lines start.
func (p *paragraph) indent() float64 {
	if first := p.first(); len(p.lines) == 1 && len(first.words) > 1 {
		return first.words[1].x0
	}
	return p.last().x0()
}

// full reports whether the line broke because the next word did not fit.
func (l *line) full(next *line) bool {
	slack := 0.6 * l.size
	if !l.closed() { // a paragraph may be narrower than its column
		slack += 0.1 * (l.right - l.x0())
	}
	return l.x1()+next.words[0].x1-next.words[0].x0+slack > l.right
}

// endsItem reports whether the line ends as an item of a list does: "...;" or "..., and".
func (l *line) endsItem() bool {
	n := len(l.words) - 1
	switch l.words[n].text {
	case "and", "or", "und", "oder":
		return n > 0 && strings.ContainsAny(l.words[n-1].text, ";,")
	}
	return strings.HasSuffix(l.words[n].text, ";")
}
