package pdf

import (
	"math"
	"slices"
)

// minGutter is the narrowest space between columns, in ems.
const minGutter = 0.7

// toColumns cuts lines into the runs that are read one after the other: the
// columns of running text, and what spans the page above and below them.
func toColumns(lines []line) [][]line {
	if len(lines) == 0 {
		return nil
	}
	for _, x := range gutters(lines) {
		var columns [][]line
		done := 0
		for start := 0; start < len(lines); start++ {
			end := start
			for end < len(lines) && lines[end].clearAt(x) {
				end++
			}
			if left, right := splitAt(lines[start:end], x); sideBySide(left, right) {
				columns = slices.Concat(columns, toColumns(lines[done:start]), toColumns(left), toColumns(right))
				done = end
			}
			start = end
		}
		if done > 0 {
			return append(columns, toColumns(lines[done:])...)
		}
	}
	return [][]line{lines}
}

// gutters returns, from left to right, the few places where most words start after a wide space.
func gutters(lines []line) []float64 {
	const most = 8
	left := math.Inf(1)
	for i := range lines {
		left = min(left, lines[i].x0())
	}
	starts := map[float64]int{}
	for _, l := range lines {
		for i, w := range l.words {
			if w.x0 > left+8*l.size && (i == 0 || l.gap(i) >= minGutter) {
				starts[math.Round(w.x0)]++
			}
		}
	}
	var places []float64
	for x, n := range starts {
		if n >= 2 {
			places = append(places, x)
		}
	}
	slices.Sort(places)
	slices.SortStableFunc(places, func(a, b float64) int { return starts[b] - starts[a] })
	places = places[:min(len(places), most)]
	slices.Sort(places)
	return places
}

// clearAt reports whether the line leaves room for a gutter that ends at x.
func (l *line) clearAt(x float64) bool {
	for i := range l.words {
		if w := &l.words[i]; w.x0 < x-2 && w.x1 > x-minGutter*min(l.size, 10) {
			return false
		}
	}
	return true
}

func splitAt(lines []line, x float64) (left, right []line) {
	if len(lines) < 2 {
		return nil, nil
	}
	var before, after []word
	for _, w := range wordsOf(lines) {
		if w.x0 < x-2 {
			before = append(before, w)
		} else {
			after = append(after, w)
		}
	}
	return toLines(before, lines[0].page), toLines(after, lines[0].page)
}

// sideBySide tells columns of running text from those of a table without rules.
// The left one is mostly full lines, and is as wide as the right one or as each of several.
func sideBySide(left, right []line) bool {
	if len(left) < 2 || len(right) == 0 {
		return false
	}
	x0, x1 := extent(left)
	r0, r1 := extent(right)
	full, wraps, tabs := 0, 0, 0
	for i := range left {
		l := &left[i]
		if l.x1()-l.x0() > 0.7*(x1-x0) {
			full++
		}
		if i > 0 && len(left[i-1].words) >= 4 && left[i-1].wraps(l) {
			wraps++
		}
		if len(l.cellStarts()) > 0 {
			tabs++
		}
	}
	size := left[len(left)/2].size
	if x1-x0 < 9*size || r1-r0 < 9*size || r1-r0 < 0.55*(x1-x0) || 2*tabs > len(left) {
		return false
	}
	return 3*full > len(left) && (6*wraps >= len(left) || wraps >= 4) ||
		len(left) >= 4 && len(right) >= 4 && 2*full > len(left) && x1-x0 > 15*size && near(x1-x0, r1-r0, 0.2*(x1-x0))
}

func extent(lines []line) (x0, x1 float64) {
	x0, x1 = math.Inf(1), math.Inf(-1)
	for i := range lines {
		x0, x1 = min(x0, lines[i].x0()), max(x1, lines[i].x1())
	}
	return x0, x1
}
