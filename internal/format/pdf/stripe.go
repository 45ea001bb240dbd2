package pdf

import "slices"

// stripes finds rows of tables that are ruled between rows only, and gives each
// a grid with a plumb rule in each gap. It takes only rows with cells centred in
// height: the others are read more safely by their tabs.
func stripes(level []rule, words []word) (found []*grid) {
	const minWidth, maxHeight = 150, 250
	level = slices.DeleteFunc(level, func(r rule) bool { return r.to-r.from < minWidth })
	for i := 1; i < len(level); i++ {
		top, bottom := level[i-1], level[i]
		if !near(top.from, bottom.from, 2) || !near(top.to, bottom.to, 2) || bottom.at-top.at > maxHeight {
			continue
		}
		g := &grid{level: level[i-1 : i+1], box: box{top.from, top.at, top.to, bottom.at}}
		var inside []word
		for j := range words {
			if g.holds(&words[j]) {
				inside = append(inside, words[j])
			}
		}
		cells := splitAtGaps(inside)
		centred := false
		for _, cell := range cells {
			// Only a row has every cell around the same middle, and starting at different heights.
			y0, y1 := baselines(cell)
			first0, first1 := baselines(cells[0])
			if !near(y0+y1, first0+first1, 0.6*cell[0].size) {
				centred = false
				break
			}
			centred = centred || !near(y0, first0, 0.3*cell[0].size)
			g.plumb = append(g.plumb, rule{cell[0].x0 - 1, g.y0, g.y1})
		}
		if centred {
			g.plumb = g.plumb[1:]
			found = append(found, g)
		}
	}
	return found
}

// splitAtGaps sorts words from left to right and divides them at each gap that no line crosses.
func splitAtGaps(words []word) (cells [][]word) {
	slices.SortStableFunc(words, byX)
	for len(words) > 0 {
		n, right := 1, words[0].x1
		for ; n < len(words) && words[n].x0 < right+minGutter*words[n].size; n++ {
			right = max(right, words[n].x1)
		}
		cells, words = append(cells, words[:n]), words[n:]
	}
	return cells
}

// baselines returns the highest and the lowest baseline.
func baselines(words []word) (y0, y1 float64) {
	y0, y1 = words[0].y, words[0].y
	for i := range words {
		y0, y1 = min(y0, words[i].y), max(y1, words[i].y)
	}
	return y0, y1
}
