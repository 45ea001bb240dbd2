package html

import (
	"golang.org/x/net/html/atom"

	"github.com/reqsift/reqsift/dataset"
)

// table is the state of an open table or row.
type table struct {
	layout bool  // the table only arranges the page
	head   bool  // inside thead
	plain  bool  // the row has a td
	starts []int // the first paragraph of each of the row's cells
}

// openTable starts a part of a table, ending the parts whose end tags may be left out.
func (p *Page) openTable(t Tag) {
	if t.Name == atom.Table {
		f := p.push(atom.Table)
		f.lists, f.layout = 0, t.role == "presentation"
		return
	}
	i := p.find(atom.Table)
	if i < 0 {
		return
	}
	if t.Name == atom.Thead || t.Name == atom.Tbody {
		p.popTo(i + 1)
		p.open[i].head = t.Name == atom.Thead
		return
	}
	if t.Name == atom.Tr || p.find(atom.Tr) != i+1 {
		p.popTo(i + 1)
		state := p.open[i].table
		p.push(atom.Tr).table = state
	}
	if t.Name != atom.Tr {
		p.popTo(i + 2)
		row := p.top()
		row.starts = append(row.starts, len(p.paragraphs))
		row.plain = row.plain || t.Name == atom.Td
		p.push(atom.Td)
	}
}

// closeRow makes one block of the paragraphs in a row's cells. They stay as they
// are where the row only arranges the page: it has one filled cell, or holds
// headings, another table or a page's worth of paragraphs.
func (p *Page) closeRow(row table) {
	const maxParagraphs = 40
	if row.layout || len(row.starts) < 2 || len(p.paragraphs)-row.starts[0] > maxParagraphs+len(row.starts) {
		return
	}
	joined := paragraph{header: row.head || !row.plain}
	bold, worded := true, false
	for i, start := range row.starts {
		end := len(p.paragraphs)
		if i+1 < len(row.starts) {
			end = row.starts[i+1]
		}
		for _, c := range p.paragraphs[start:end] {
			if c.cells != nil || c.kind == dataset.Heading {
				return
			}
			bold = bold && !c.light
			worded = worded || c.unlinked
		}
		if start < end {
			joined.cells = append(joined.cells, dataset.Span{Start: p.paragraphs[start].span.Start, End: p.paragraphs[end-1].span.End})
		}
	}
	if len(joined.cells) < 2 {
		return
	}
	// Word exports a header as a first row of bold cells.
	follows := row.starts[0] > 0 && p.paragraphs[row.starts[0]-1].cells != nil
	joined.header = joined.header || bold && worded && !follows
	p.paragraphs = append(p.paragraphs[:row.starts[0]], joined)
}
