package pdf

import (
	"slices"
	"strings"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

// cellStarts returns the index of each word that follows a tab, unless the line
// is just a number or bullet with its text.
func (l *line) cellStarts() (starts []int) {
	for i := 1; i < len(l.words); i++ {
		if l.tabAt(i) {
			starts = append(starts, i)
		}
	}
	if len(starts) > 0 && starts[0] == 1 && (l.marker() == sentence.Bullet || len(starts) == 1 && l.labelled()) {
		return starts[1:]
	}
	return starts
}

// labelled reports whether the line opens with a number, id or letter and then a tab.
func (l *line) labelled() bool {
	return len(l.words) > 1 && l.gap(1) > 0.9 && (len(l.words) == 2 || l.gap(1) > l.gap(2)+0.3) &&
		(l.marker() != sentence.None || len(l.words[0].text) == 1 && l.lower() && len(l.words) > 4 || strings.ContainsAny(l.words[0].text, "0123456789"))
}

// tabbedRow reads a row of a table without rules at lines[i], and returns the
// number of lines that it takes: none, unless a line nearby has a tab at the same place.
func tabbedRow(lines []line, i int, right float64) (row paragraph, n int) {
	const nearby = 25
	first := &lines[i]
	starts := first.cellStarts()
	if len(starts) == 0 || first.leadered() || first.endsInPageNumber(starts) {
		return row, 0
	}
	edges := make([]float64, len(starts))
	for k, start := range starts {
		edges[k] = first.words[start].x0 - first.size
	}
	aligned := false
	for j := max(i-nearby, 0); j < min(i+nearby+1, len(lines)) && !aligned; j++ {
		aligned = j != i && slices.ContainsFunc(lines[j].cellStarts(), func(start int) bool {
			return near(lines[j].words[start].x0-first.size, edges[len(edges)-1], first.size)
		})
	}
	if !aligned {
		return row, 0
	}

	cells := make([][]line, len(edges)+1)
	for ; i+n < len(lines); n++ {
		l := &lines[i+n]
		parts, fits := l.cutAt(edges)
		if n > 0 && !fits && lines[i+n-1].wraps(l) && l.lower() {
			return row, 0 // running text with a wide space in it
		}
		if n > 0 && (!fits || l.y-lines[i+n-1].y > 1.6*l.size || !sameRow(cells, parts)) {
			break
		}
		for k, part := range parts {
			if part.words != nil {
				cells[k] = append(cells[k], part)
			}
		}
	}
	row.opensTable = i == 0 || len(lines[i-1].cellStarts()) == 0 && lines[i-1].x0() < edges[0]
	for k, cell := range cells {
		margin := right
		if k < len(edges) {
			margin = edges[k] - 2*first.size
		}
		row.cells = append(row.cells, toParagraphs(cell, margin))
	}
	return row, n
}

// endsInPageNumber reports whether the line looks like a title, a tab and a page number.
func (l *line) endsInPageNumber(starts []int) bool {
	last := len(l.words) - 1
	number := line{words: l.words[last:]}
	return len(starts) > 0 && starts[len(starts)-1] == last && (len(starts) == 1 || len(starts) == 2 && starts[0] == 1) && number.pageNumber()
}

// cutAt divides the line among the cells that start at edges. fits is false if its text runs across one.
func (l *line) cutAt(edges []float64) (parts []line, fits bool) {
	parts, fits = make([]line, len(edges)+1), l.words[0].table == nil
	start := 0
	for k := range parts {
		end := start
		for end < len(l.words) && (k == len(edges) || l.words[end].x0 < edges[k]) {
			end++
		}
		if end > start {
			parts[k] = newLine(l.words[start:end], l.page)
			fits = fits && (start == 0 || l.gap(start) > minGutter)
		}
		start = end
	}
	return parts, fits
}

// sameRow reports whether parts go on with the cells so far: the first is empty, or one is in mid-sentence.
func sameRow(cells [][]line, parts []line) bool {
	if parts[0].words == nil {
		return true
	}
	for k, cell := range cells {
		if len(cell) > 0 && parts[k].words != nil && !cell[0].lower() && cell[len(cell)-1].wraps(&parts[k]) {
			return true
		}
	}
	return false
}
