package pdf

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
)

// A rule is a level line at height at, or a plumb one at that distance from the left.
type rule struct{ at, from, to float64 }

// A grid is a set of rules that meet, each kind sorted by place.
type grid struct {
	level, plumb []rule
	box
}

// liftTables replaces the words of each ruled table with one that stands for it.
func liftTables(words []word, rules []box, page int32) []word {
	for _, g := range grids(rules, words) {
		if slices.ContainsFunc(words, g.touches) {
			continue // frames around words of a sentence
		}
		var inside []word
		words = slices.DeleteFunc(words, func(w word) bool {
			in := g.holds(&w)
			if in {
				inside = append(inside, w)
			}
			return in
		})
		if len(inside) > 0 {
			words = append(words, word{x0: g.x0, x1: g.x1, y: g.y0 + inside[0].size, size: inside[0].size, table: g.rows(inside, page)})
		}
	}
	return words
}

func (g *grid) holds(w *word) bool {
	x, y := w.centre()
	return x > g.x0 && x < g.x1 && y > g.y0 && y < g.y1
}

// touches reports whether w stands outside the grid, and no more than a space from its side.
func (g *grid) touches(w word) bool {
	x, y := w.centre()
	return w.table == nil && y > g.y0 && y < g.y1 && (x <= g.x0 && w.x1 > g.x0-0.45*w.size || x >= g.x1 && w.x0 < g.x1+0.45*w.size)
}

func (w *word) centre() (x, y float64) { return min((w.x0+w.x1)/2, w.x0+w.size), w.y - 0.3*w.size }

// grids returns the grids that have two columns or more, smallest first, so that a
// table inside another comes before it.
func grids(boxes []box, words []word) []*grid {
	const reach = 2 // an underline stops further than this from its cell's border
	var level, plumb []rule
	for _, b := range boxes {
		if b.x1-b.x0 > b.y1-b.y0 {
			level = append(level, rule{(b.y0 + b.y1) / 2, b.x0, b.x1})
		} else {
			plumb = append(plumb, rule{(b.x0 + b.x1) / 2, b.y0, b.y1})
		}
	}
	level, plumb = joinRules(level), joinRules(plumb)

	parent := make([]int, len(level)+len(plumb))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	for i, l := range level {
		for j, p := range plumb {
			if p.at > l.from-reach && p.at < l.to+reach && l.at > p.from-ruleWidth && l.at < p.to+ruleWidth {
				parent[root(len(level)+j)] = root(i)
			}
		}
	}
	all := make([]grid, len(parent))
	for i, l := range level {
		g := &all[root(i)]
		if g.level == nil {
			g.box = pointBox(l.from, l.at)
		}
		g.level, g.box = append(g.level, l), g.with(l.from, l.at).with(l.to, l.at)
	}
	for j, p := range plumb {
		g := &all[root(len(level)+j)]
		g.plumb, g.box = append(g.plumb, p), g.with(p.at, p.from).with(p.at, p.to)
	}
	var found []*grid
	for i := range all {
		if g := &all[i]; len(g.level) > 0 && len(g.level)+len(g.plumb) > 2 && slices.ContainsFunc(g.plumb, g.divides) {
			found = append(found, g)
		}
	}
	var free []rule
	for i, l := range level {
		if len(all[root(i)].plumb) == 0 {
			free = append(free, l)
		}
	}
	found = append(found, stripes(free, words)...)
	slices.SortStableFunc(found, func(a, b *grid) int { return cmp.Compare(a.area(), b.area()) })
	return found
}

// divides reports whether a plumb rule is inside the grid, and not its border.
func (g *grid) divides(p rule) bool { return p.at > g.x0+2*ruleWidth && p.at < g.x1-2*ruleWidth }

// joinRules makes one rule of the pieces in which a border is drawn, cell by cell.
func joinRules(rules []rule) (joined []rule) {
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for i := 1; i < len(rules); i++ {
		if rules[i].at-rules[i-1].at < ruleWidth {
			rules[i].at = rules[i-1].at
		}
	}
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.from, b.from)) })
	for _, r := range rules {
		if n := len(joined) - 1; n >= 0 && joined[n].at == r.at && r.from < joined[n].to+ruleWidth {
			joined[n].to = max(joined[n].to, r.to)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// rows sorts words into the grid's rows. A cell that spans several belongs to the first.
func (g *grid) rows(words []word, page int32) (rows []paragraph) {
	byTop := map[float64][]word{}
	for _, w := range words {
		x, y := w.centre()
		top := g.y0
		above := sort.Search(len(g.level), func(i int) bool { return g.level[i].at > y })
		for _, l := range slices.Backward(g.level[:above]) {
			if l.from <= x && x <= l.to {
				top = l.at
				break
			}
		}
		byTop[top] = append(byTop[top], w)
	}
	for _, top := range slices.Sorted(maps.Keys(byTop)) {
		rows = append(rows, g.band(byTop[top], top, page)...)
	}
	rows[0].opensTable = true
	return rows
}

// band returns the rows between two level rules, or running text if the rules only frame it.
func (g *grid) band(words []word, top float64, page int32) (rows []paragraph) {
	const maxCellLines = 40
	var rights []float64
	for _, p := range g.plumb {
		if y := top + 2*ruleWidth; g.divides(p) && p.from < y && y < p.to {
			rights = append(rights, p.at)
		}
	}
	rights = append(rights, g.x1)
	byCell := make([][]word, len(rights))
	for _, w := range words {
		x, _ := w.centre()
		i, _ := slices.BinarySearch(rights, x)
		byCell[i] = append(byCell[i], w)
	}
	cells, longest := make([][]line, len(rights)), 0
	for i := range cells {
		cells[i] = toLines(byCell[i], page)
		for j := range cells[i] {
			cells[i][j].right = rights[i] - ruleWidth
		}
		if i == 1 || len(byCell[i]) > len(byCell[longest]) {
			longest = i
		}
	}
	cuts := rowCuts(cells[0], cells[longest])
	if len(cells) == 1 || slices.ContainsFunc(words, func(w word) bool { return w.table != nil }) ||
		cuts == nil && max(len(cells[0]), len(cells[longest])) > maxCellLines {
		for _, lines := range cells {
			rows = append(rows, readColumns(nil, lines)...)
		}
		return rows
	}
	for _, cut := range append(cuts, math.Inf(1)) {
		row := paragraph{cells: make([][]paragraph, len(cells))}
		for i, lines := range cells {
			n := sort.Search(len(lines), func(j int) bool { return lines[j].y > cut })
			row.cells[i], cells[i] = toParagraphs(lines[:n], rights[i]-ruleWidth), lines[n:]
		}
		rows = append(rows, row)
	}
	return rows
}

// rowCuts returns where to divide a table that has no rules between its rows: above
// each line of the first column that is level with a fresh start in the other one.
func rowCuts(first, other []line) (cuts []float64) {
	for i, j := 1, 1; i < len(first) && j < len(other); {
		a, b := &first[i], &other[j]
		if near(a.y, b.y, 0.2*a.size) && !a.lower() && !b.lower() && (other[j-1].closed() || !other[j-1].full(b)) {
			cuts = append(cuts, a.y-a.size/2)
		}
		if a.y < b.y {
			i++
		} else {
			j++
		}
	}
	if len(cuts) < 2 { // one may be chance
		return nil
	}
	return cuts
}
