package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

const cellSeparator = " | "

// row adds a table row. Its prose cells are cut into sentences. Its id goes in
// front of the first, and each other short cell joins the sentence next to it.
func (b *builder) row(i int) {
	src := &b.blocks[i]
	cells := src.Cells
	b.block++
	b.clause = ""
	e := dataset.Element{ID: src.ID, Location: src.Location, Block: b.block, Kind: dataset.TableRow}
	prose := slices.IndexFunc(cells, isProse)
	header := src.Header && !slices.ContainsFunc(cells, isStatement)
	id, idCell := "", -1
	if header {
		e.Kind = dataset.Heading
	} else {
		id, idCell = rowID(cells, prose, b.numberedRows)
	}
	b.numberedRows = idCell == 0 || column.NamesID(cells[0])
	e.ID = cmp.Or(e.ID, bare(id))
	clause := bare(id)
	if strings.Trim(clause, "0123456789") == "" && b.section != "" { // a count, which other tables have too
		clause = b.section
	}
	e.Location.Clause = cmp.Or(e.Location.Clause, clause)
	if header || prose < 0 {
		e.Text = joinCells(cells)
		b.add(e, Origin{Block: i, Cell: -1})
		return
	}
	first := len(b.elements)
	for c := prose; c < len(cells); {
		b.sentences(cells[c], e, Origin{Block: i, Cell: c})
		next := c + 1
		for next < len(cells) && !isProse(cells[next]) {
			next++
		}
		if tail := joinCells(cells[c+1 : next]); tail != "" {
			b.elements[len(b.elements)-1].Text += cellSeparator + tail
		}
		c = next
	}
	text := &b.elements[first].Text
	if lead := joinCells(cells[idCell+1 : prose]); lead != "" {
		*text = lead + cellSeparator + *text
	}
	if id != "" {
		*text = id + " " + *text
	}
}

// rowID returns the row's first filled cell if it is an id. A plain or decimal
// number is one only before prose, or in a first column that is numbered.
func rowID(cells []string, prose int, numbered bool) (id string, cell int) {
	cell = slices.IndexFunc(cells, func(text string) bool { return clean(text) != "" })
	if cell < 0 {
		return "", -1
	}
	id = clean(cells[cell])
	n, marker := sentence.Marker(id)
	isMarker := n == len(id) && marker != sentence.Bullet || strings.Trim(id, "0123456789") == ""
	sure := marker == sentence.Clause && (!isNumber(id) || strings.Count(id, ".") > 1)
	if isMarker && (prose > cell || prose < 0 && (sure || numbered && cell == 0)) {
		return id, cell
	}
	return "", -1
}

// isProse reports whether a cell holds sentences and not a name or a value.
func isProse(cell string) bool {
	const proseWords, sentenceWords = 8, 3
	n := countWords(cell)
	return n >= sentenceWords && strings.ContainsFunc(cell, unicode.IsLetter) && (n >= proseWords || sentence.Ends(cell) || sentence.HasVerb(cell))
}

// isStatement reports whether a cell is too much of a sentence to be a column's title.
func isStatement(cell string) bool {
	return isProse(cell) && sentence.Ends(cell) && sentence.HasVerb(cell)
}

func joinCells(cells []string) string {
	var filled []string
	for _, cell := range cells {
		if cell = clean(cell); cell != "" {
			filled = append(filled, cell)
		}
	}
	return strings.Join(filled, cellSeparator)
}
