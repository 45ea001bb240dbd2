package pdf

import (
	"slices"
	"strings"
)

// readColumns appends the paragraphs of a page's lines to those before it.
func readColumns(paragraphs []paragraph, lines []line) []paragraph {
	columns := toColumns(lines)
	markFootnotes(columns)
	for _, column := range columns {
		paragraphs = stitch(paragraphs, toParagraphs(column, rightMargin(column)))
	}
	return paragraphs
}

// stitch appends a column's paragraphs to those before it, and joins what the
// break divided. Footnotes, and tables at the head of the column, come after
// the sentence that they interrupt.
func stitch(before, column []paragraph) []paragraph {
	const maxFootnotes = 40
	tail := before[max(len(before)-maxFootnotes, 0):]
	if len(tail) == 0 {
		return append(before, column...)
	}
	if row := &tail[len(tail)-1]; row.cells != nil && column[0].cells != nil {
		return append(before, stitchRows(before, column)...)
	} else if row.cells != nil && column[0].first().lower() { // one cell runs on, and no longer looks like a table
		for _, cell := range slices.Backward(row.cells) {
			if n := len(cell); n > 0 && cell[n-1].cells == nil && cell[n-1].resume(&column[0]) {
				return append(before, column[1:]...)
			}
		}
	}

	// The text itself, perhaps behind a table and its caption.
	at := 0
	for at < len(column)-1 && (column[at].cells != nil || column[at].caption()) {
		at++
	}
	if next := &column[at]; next.cells == nil && (at == 0 || next.first().lower()) {
		for i := len(tail) - 1; i >= 0 && tail[i].cells == nil; i-- {
			p := &tail[i]
			if p.aside || p.first().words[0].raised || p.last().size < 0.93*next.first().size {
				continue
			}
			if p.resume(next) {
				column = slices.Delete(column, at, at+1)
			}
			break
		}
	}

	// A footnote that runs on at the foot of this column.
	if note := &tail[len(tail)-1]; note.cells == nil && note.first().words[0].raised {
		at = slices.IndexFunc(column, func(p paragraph) bool { return p.cells == nil && p.first().size < 1.05*note.last().size })
		if at > 0 && note.resume(&column[at]) {
			column = slices.Delete(column, at, at+1)
		}
	}
	return append(before, column...)
}

// resume joins next, from another column or page, to p if p broke off in mid-sentence.
func (p *paragraph) resume(next *paragraph) bool {
	last, first := p.last(), next.first()
	trails := len(first.words) == 1 && strings.HasPrefix(first.words[0].text, "(")
	if (last.closed() || last.endsItem()) && !first.lower() && !trails || next.caption() || !p.goesOn(first, true, true) {
		return false
	}
	p.lines = append(p.lines, next.lines...)
	return true
}

// caption reports whether p opens as "Figure 3:" and "Table 2 Limits" do.
func (p *paragraph) caption() bool {
	if p.cells != nil {
		return false
	}
	words := p.first().words
	switch strings.ToLower(words[0].text) {
	case "figure", "fig.", "table", "abbildung", "abb.", "bild", "tabelle":
		return len(words) > 2 && strings.ContainsAny(words[1].text, "0123456789") && !p.first().from(2).lower() && !p.first().lower()
	}
	return false
}

// stitchRows continues the table that ends before. It returns what is left of
// column once the rest of a divided row has been moved to that row.
func stitchRows(before, column []paragraph) []paragraph {
	start := len(before) - 1
	for start > 0 && !before[start].opensTable && before[start-1].cells != nil {
		start--
	}
	row := &before[len(before)-1]
	at := 0
	if len(column) > 1 && textOf(before[start].allLines()...) == textOf(column[0].allLines()...) {
		at++ // the header again
	}
	rest := &column[at]
	if len(rest.cells) != len(row.cells) {
		return column
	}
	if !row.runsOnIn(rest) {
		return column
	}
	for i, cell := range rest.cells {
		if len(cell) > 0 {
			row.cells[i] = stitch(row.cells[i], cell)
		}
	}
	return slices.Delete(column, at, at+1)
}

// runsOnIn reports whether rest, the first row on a page, is more of the row p.
func (p *paragraph) runsOnIn(rest *paragraph) bool {
	unnamed := len(rest.cells[0]) == 0
	for i, below := range rest.cells {
		above := p.cells[i]
		if len(above) == 0 || len(below) == 0 || above[0].cells != nil || above[len(above)-1].cells != nil || below[0].cells != nil {
			continue
		}
		last, first := above[len(above)-1].last(), below[0].first()
		broken := !last.closed() && len(last.words) > 2 && last.full(first)
		midSentence := !last.closed() && first.lower() && !above[0].first().lower()
		if unnamed && (broken || midSentence || len(p.cells) == 2) || broken && midSentence {
			return true
		}
	}
	return false
}

// allLines returns the lines of a paragraph, or those of all cells of a row.
func (p *paragraph) allLines() []line {
	lines := slices.Clip(p.lines)
	for _, cell := range p.cells {
		for i := range cell {
			lines = append(lines, cell[i].allLines()...)
		}
	}
	return lines
}
