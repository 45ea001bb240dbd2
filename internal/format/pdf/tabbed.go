package pdf

import (
	"math"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

// markStops finds the cell borders that are too narrow to show in one line, by their recurring in three.
func markStops(lines []line) {
	const recurring = 3
	if len(lines) < recurring {
		return
	}
	stops := map[float64][]*word{}
	for _, l := range lines {
		for i := 1; i < len(l.words); i++ {
			if l.gap(i) < minGutter {
				continue
			}
			if narrowest, _ := l.gapsAround(i); l.gap(i) > 2.2*narrowest || l.gap(i) > 1.3 {
				x := math.Round(l.words[i].x0)
				stops[x] = append(stops[x], &l.words[i])
			}
		}
	}
	for _, words := range stops {
		for _, w := range words {
			w.stop = len(words) >= recurring
		}
	}
}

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
	return len(l.words) > 1 && (l.words[1].stop || l.gap(1) > 0.9 && (len(l.words) == 2 || l.gap(1) > l.gap(2)+0.3)) &&
		(l.marker() != sentence.None || len(l.words[0].text) == 1 && l.lower() && len(l.words) > 4 || strings.ContainsAny(l.words[0].text, "0123456789"))
}

// tabbedRow reads a row of a table without rules at lines[i], and returns the
// number of lines that it takes: none, unless a line nearby has a tab at the same place.
func tabbedRow(lines []line, i int, right float64) (row paragraph, n int) {
	const nearby = 25
	first := &lines[i]
	starts := first.cellStarts()
	if len(starts) == 0 && i+1 < len(lines) && first.labelled() && len(lines[i+1].words) > 1 && lines[i+1].tabAt(1) &&
		splitID(first.words[0].text, lines[i+1].words[0].text) {
		starts = []int{1}
	}
	if len(starts) == 0 || first.leadered() || first.endsInPageNumber(starts) {
		return row, 0
	}
	edges := make([]float64, len(starts))
	for k, start := range starts {
		edges[k] = first.words[start].x0 - min(first.gap(start)-0.1, 1)*first.size
	}
	aligned := first.words[starts[len(starts)-1]].stop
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
	return len(starts) > 0 && starts[len(starts)-1] == last && (len(starts) == 1 || len(starts) == 2 && starts[0] == 1) && l.from(last).pageNumber()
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
			fits = fits && (start == 0 || l.gap(start) > 0.6)
		}
		start = end
	}
	return parts, fits
}

// sameRow reports whether parts go on with the cells so far: the first is empty
// or the rest of an id, or one is in mid-sentence.
func sameRow(cells [][]line, parts []line) bool {
	if parts[0].words == nil {
		return true
	}
	for k, cell := range cells {
		if len(cell) == 0 || parts[k].words == nil {
			continue
		}
		last, next := &cell[len(cell)-1], &parts[k]
		if k == 0 && len(last.words) == 1 && splitID(last.words[0].text, next.words[0].text) ||
			!cell[0].lower() && (last.wraps(next) || len(last.words) >= 6 && !last.closed() && next.closed()) {
			return true
		}
	}
	return false
}

// splitID reports whether head and tail are an id that a narrow cell has wrapped: "SYS-" and "012", "2.1" and ".4".
func splitID(head, tail string) bool {
	if !strings.ContainsAny(tail, "0123456789") || head == "" {
		return false
	}
	joint := head[len(head)-1]
	return tail[0] == '.' && endsInDigit(head) || len(head) > 1 && (joint == '-' || joint == '_') ||
		joint == '.' && strings.Count(head, ".") > 1 && !strings.Contains(tail, ".")
}

// hoistCentred moves short cells that are centred beside a sentence of several
// lines up to its first line, so that they do not interrupt it.
func hoistCentred(lines []line) []line {
	kept := lines[:0]
	for i, l := range lines {
		if n := len(kept); n > 0 && l.words[0].table == nil && l.y-kept[n-1].y < singlePitch*l.size {
			x := kept[n-1].x0()
			text, beside := l.textAt(x)
			rest := text
			if text == nil && i+1 < len(lines) && near(lines[i+1].x0(), x, 1) && lines[i+1].y-kept[n-1].y < singlePitch*l.size {
				rest = &lines[i+1]
			}
			if beside != nil && rest != nil && kept[n-1].wraps(rest) && l.marker() != sentence.Bullet && topOfCell(kept) != nil {
				top := topOfCell(kept)
				top.words = slices.Concat(top.words, beside)
				slices.SortStableFunc(top.words, byX)
				if text == nil {
					continue
				}
				l = *text
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// textAt divides a line that opens well left of x into the cell that starts at x, if any, and the other words.
func (l *line) textAt(x float64) (text *line, beside []word) {
	start := 0
	for start < len(l.words) && l.words[start].x1 < x-0.9*l.size {
		start++
	}
	switch {
	case start == 0:
		return nil, nil
	case start == len(l.words) || l.words[start].x0 > x+10*l.size:
		return nil, l.words
	case !near(l.words[start].x0, x, 1):
		return nil, nil
	}
	end := start + 1
	for end < len(l.words) && !l.tabAt(end) {
		end++
	}
	cell := newLine(l.words[start:end], l.page)
	return &cell, slices.Concat(l.words[:start], l.words[end:])
}

// topOfCell returns the first of the close-set lines that share the last one's indent,
// or nil if that cell has its neighbour already.
func topOfCell(lines []line) *line {
	const tallest = 20
	i := len(lines) - 1
	for ; i > max(len(lines)-tallest, 0); i-- {
		above, l := &lines[i-1], &lines[i]
		if l.y-above.y > singlePitch*l.size || above.closed() && !l.lower() {
			break
		}
		if !near(above.x0(), l.x0(), 1) {
			return nil
		}
	}
	return &lines[i]
}
