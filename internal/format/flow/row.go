package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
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
		id, idCell = rowID(cells, prose)
	}
	e.ID = cmp.Or(e.ID, bare(id))
	e.Location.Clause = cmp.Or(e.Location.Clause, bare(id), b.section)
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

// rowID returns the row's first filled cell if it is an id. A plain or
// decimal number is one only beside prose.
func rowID(cells []string, prose int) (id string, cell int) {
	for c, text := range cells {
		if text = clean(text); text == "" {
			continue
		}
		n, marker := sentence.Marker(text)
		counts := marker == sentence.Ordinal || strings.Trim(text, "0123456789") == ""
		if counts && marker == sentence.None {
			n = len(text)
		}
		if n == len(text) && (prose < 0 && marker == sentence.Clause && (!isNumber(text) || strings.Count(text, ".") > 1) || prose > c && (counts || marker == sentence.Clause)) {
			return text, c
		}
		break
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
