package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

const (
	edgeBand  = 0.2 // the share of a page's height, at each end, that can hold furniture
	edgeWords = 60  // the most words in one of its lines
	edgeLines = 8   // the most lines in a header or footer
)

// A sheet is one layer of one page, in lines.
type sheet struct {
	layer
	lines []line
}

// An edgeLine is a line near the top or bottom of a page.
type edgeLine struct {
	*line
	shape   string // the text without its digits
	numbers []int
	// repeats: a page nearby has the same line at the same height, but for the page number.
	// counts: the line opens or ends with a number that rises with the pages.
	repeats, counts bool
}

// dropFurniture removes running headers, footers and page numbers from sheets,
// which has an entry for each page. It returns the number of lines.
func dropFurniture(sheets []sheet) int {
	return dropEdge(sheets, true) + dropEdge(sheets, false)
}

// dropLineNumbers removes the numbers in the margin of a draft, and returns how many there were.
// Unlike those of a list, they also stand in the middle of sentences.
func (s *sheet) dropLineNumbers() int {
	rising, inSentence, last := 0, 0, -1
	var right float64
	for i := range s.lines {
		l := &s.lines[i]
		n, err := strconv.Atoi(l.words[0].text)
		if err != nil {
			continue
		}
		if n == last+1 {
			rising, right = rising+1, l.words[0].x1
			if len(l.words) > 4 && l.from(1).lower() {
				inSentence++
			}
		}
		last = n
	}
	if rising < 10 || 3*rising < 2*len(s.lines) || 5*inSentence < rising {
		return 0
	}
	dropped := 0
	for i := range s.lines {
		l := &s.lines[i]
		if _, err := strconv.Atoi(l.words[0].text); err == nil && l.x0() < right {
			l.words = l.words[1:]
			dropped++
		}
	}
	s.lines = slices.DeleteFunc(s.lines, func(l line) bool { return len(l.words) == 0 })
	return dropped
}

// A height tallies the lines that stand at it, over all pages. It belongs to the
// furniture if most of them repeat. That spares body lines that happen to open
// two pages, and catches headers that name the section.
type height struct {
	all, repeated int
	sample        *line // one that repeats
}

func dropEdge(sheets []sheet, top bool) (dropped int) {
	edges := make([][]edgeLine, len(sheets))
	for p := range sheets {
		edges[p] = sheets[p].edge(top)
	}
	heights := tally(edges)
	for p := range edges {
		s, n := &sheets[p], 0
		for i, e := range edges[p] {
			h := heights[int(e.y)]
			if !e.furnishes(h, i == 0) {
				break
			}
			// Furniture ends at a gap, unless it is on most pages.
			everywhere := e.repeats && h.repeated >= 3 && 2*h.repeated > len(sheets)
			apart := i+1 < len(s.lines) && math.Abs(s.fromEdge(i+1, top).y-e.y) > 1.7*e.size
			if apart || (everywhere || i+1 == len(s.lines)) && !e.closed() && !sentence.HasVerb(textOf(*e.line)) {
				n = i + 1
			}
		}
		if dropped += n; top {
			s.lines = s.lines[n:]
		} else {
			s.lines = s.lines[:len(s.lines)-n]
		}
	}
	return dropped
}

// tally compares the lines of each page with those of the two before and after it.
func tally(edges [][]edgeLine) map[int]height {
	heights := map[int]height{}
	for p := range edges {
		for i := range edges[p] {
			e := &edges[p][i]
			for q := max(p-2, 0); q <= min(p+2, len(edges)-1); q++ {
				for j := range edges[q] {
					e.compare(&edges[q][j], q-p)
				}
			}
			for y := int(e.y) - 1; y <= int(e.y)+1; y++ {
				h := heights[y]
				if h.all++; e.repeats || e.counts {
					h.repeated, h.sample = h.repeated+1, e.line
				}
				heights[y] = h
			}
		}
	}
	return heights
}

// furnishes reports whether e, which stands at h, looks like furniture.
func (e *edgeLine) furnishes(h height, outermost bool) bool {
	if _, digits := e.folio(); outermost && e.pageNumber() && (!digits || h.all < 3) { // bare digits might end a table
		return true
	}
	if 3*h.repeated < 2*h.all {
		return false
	}
	return e.repeats || e.counts || h.repeated >= 3 && near(e.size, h.sample.size, 0.1) && e.bold == h.sample.bold &&
		!e.closed() && !sentence.HasVerb(textOf(*e.line))
}

func (s *sheet) fromEdge(i int, top bool) *line {
	if top {
		return &s.lines[i]
	}
	return &s.lines[len(s.lines)-1-i]
}

// edge returns the lines at one end of the sheet, outermost first.
func (s *sheet) edge(top bool) (edge []edgeLine) {
	band := edgeBand * (s.paper.y1 - s.paper.y0)
	for i := range min(len(s.lines), edgeLines) {
		e := edgeLine{line: s.fromEdge(i, top)}
		if len(e.words) > edgeWords || top && e.y > s.paper.y0+band || !top && e.y < s.paper.y1-band {
			break
		}
		for _, w := range e.words {
			e.shape += strings.Join(strings.FieldsFunc(w.text, unicode.IsDigit), "")
			for digits := range strings.FieldsFuncSeq(w.text, func(r rune) bool { return !unicode.IsDigit(r) }) {
				number, _ := strconv.Atoi(digits)
				e.numbers = append(e.numbers, number)
			}
		}
		edge = append(edge, e)
	}
	return edge
}

// compare notes how e relates to a line that stands the given number of pages later.
func (e *edgeLine) compare(other *edgeLine, pages int) {
	if pages == 0 || !near(e.y, other.y, 2) {
		return
	}
	if e.shape == other.shape && slices.EqualFunc(e.numbers, other.numbers, func(a, b int) bool { return a == b || a+pages == b }) {
		// Sentences that differ in a number are numbered requirements.
		e.repeats = e.repeats || slices.Equal(e.numbers, other.numbers) || !e.closed() && (!sentence.HasVerb(textOf(*e.line)) || len(e.cellStarts()) > 0)
	}
	a, ok := e.folio()
	b, otherOK := other.folio()
	e.counts = e.counts || ok && otherOK && a+pages == b
}

// folio returns a number that stands where a page number does: at one end of the line and well apart.
func (l *line) folio() (int, bool) {
	last := len(l.words) - 1
	if n, err := strconv.Atoi(l.words[last].text); err == nil && (last == 0 || l.gap(last) > 3) {
		return n, true
	}
	n, err := strconv.Atoi(l.words[0].text)
	return n, err == nil && last > 0 && l.gap(1) > 6
}

// pageNumber reports whether the line is only such as "7", "- iv -", "A-2" or "Page 3 of 9".
func (l *line) pageNumber() bool {
	numbers := 0
	for _, w := range l.words {
		for part := range strings.FieldsFuncSeq(strings.ToLower(w.text), func(r rune) bool { return strings.ContainsRune("-–—/|()", r) }) {
			switch {
			case len(part) <= 4 && (strings.Trim(part, "0123456789") == "" || strings.Trim(part, "ivx") == ""):
				numbers++
			case len(part) > 1 && !slices.Contains([]string{"page", "seite", "of", "von"}, part):
				return false
			}
		}
	}
	return numbers == 1 || numbers == 2
}
