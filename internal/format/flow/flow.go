// Package flow turns running text into elements. The readers of plain text,
// Markdown, HTML, DOCX and PDF find paragraphs and table rows; Build does the
// rest in the same way for all of them.
package flow

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A Block is a paragraph, heading or list item, with its automatic number in
// front of Text, or, with Cells set, a table row.
//
// A "\n" in Text or in a cell is a break that the author made: it ends an
// element unless the sentence goes on in lower case. Lines that were merely
// wrapped are joined with spaces.
type Block struct {
	Text     string
	Kind     dataset.Kind
	Depth    int
	Location dataset.Location
	ID       string
	Cells    []string
	Header   bool // the row is a table's header
}

// An Origin says where an element's text lies: in blocks[Block].Text if Cell is
// -1, else in blocks[Block].Cells[Cell]. A row that became one element has Cell
// -1 and an empty Span. The id and level cells attached to a sentence lie
// outside its Span.
type Origin struct {
	Block, Cell int
	Span        dataset.Span
}

// Build makes the elements of blocks, and gives the origin of each. Contents
// lists and page furniture are set aside with a notice.
func Build(blocks []Block, opts input.Options) (*dataset.Document, []Origin) {
	n := estimate(blocks)
	b := builder{
		blocks:   blocks,
		aside:    setAside(blocks, opts),
		elements: make([]dataset.Element, 0, n),
		origins:  make([]Origin, 0, n),
	}
	for i := range blocks {
		switch {
		case b.aside[i]:
		case len(blocks[i].Cells) > 0:
			b.row(i)
		default:
			b.paragraph(i)
		}
	}
	return &dataset.Document{Elements: b.elements}, b.origins
}

// estimate returns about how many elements blocks will give, and seldom too few.
func estimate(blocks []Block) (n int) {
	const shortSentence = 20 // bytes
	for i := range blocks {
		text := blocks[i].Text
		n += 1 + min(strings.Count(text[:max(0, len(text)-1)], "."), len(text)/shortSentence)
	}
	return n
}

type builder struct {
	blocks   []Block
	aside    []bool
	elements []dataset.Element
	origins  []Origin
	spans    []dataset.Span // of the current line

	block   int    // the number of the current block
	section string // the number of the last heading or numbered clause
	clause  string // the number or id of the clause that list items would continue
	lone    string // an id that stood alone, and waits for its paragraph

	sectionDepth int // the depth of the last numbered heading

	numberedRows bool // the first column of the current table holds ids
}

func (b *builder) paragraph(i int) {
	src := &b.blocks[i]
	text := strings.TrimSpace(src.Text)
	if text == "" {
		return
	}
	b.numberedRows = false
	n, marker := sentence.Marker(text)
	if marker == sentence.Clause && n == len(text) && b.lone == "" && src.Kind != dataset.Heading && b.takesID(i+1) {
		b.lone = text
		return
	}
	e := dataset.Element{ID: src.ID, Location: src.Location, Kind: src.Kind, Depth: src.Depth}
	if b.isHeading(i, text) {
		b.heading(i, e)
		return
	}
	if e.Kind == dataset.Heading {
		e.Kind, e.Depth = dataset.Paragraph, 0
	}
	if marker == sentence.Bullet || marker == sentence.Ordinal {
		e.Kind = dataset.ListItem
	}
	own := bare(b.lone)
	if own == "" && marker == sentence.Clause {
		own = bare(text[:n])
	}
	// Before a small letter, only its place tells a clause's number from a quantity.
	if word, rest, _ := strings.Cut(text, " "); own == "" && follows(word, b.section) {
		if next, _, _ := strings.Cut(rest, " "); !sentence.IsUnit(next) {
			own = word
		}
	}
	b.place(&e, own)
	first := len(b.elements)
	b.sentences(src.Text, e, Origin{Block: i, Cell: -1})
	if b.lone != "" {
		b.elements[first].Text = clean(b.lone) + " " + b.elements[first].Text
		b.lone = ""
	}
}

// takesID reports whether block i is a sentence with no number of its own.
func (b *builder) takesID(i int) bool {
	if i == len(b.blocks) || b.aside[i] || b.blocks[i].Kind == dataset.Heading || len(b.blocks[i].Cells) > 0 {
		return false
	}
	_, marker := sentence.Marker(strings.TrimSpace(b.blocks[i].Text))
	return marker == sentence.None && sentence.HasVerb(b.blocks[i].Text)
}

// place sets the block, clause and id of a paragraph whose own number or id, if
// it has one, is own. The list under a numbered clause is part of that clause.
func (b *builder) place(e *dataset.Element, own string) {
	if own != "" || e.Kind != dataset.ListItem || b.clause == "" {
		b.block++
		b.clause = own
	}
	if isNumber(own) {
		b.section = own
	} else if e.ID == "" {
		e.ID = own
	}
	e.Block = b.block
	e.Location.Clause = cmp.Or(e.Location.Clause, b.clause, b.section)
}

func (b *builder) heading(i int, e dataset.Element) {
	text := b.blocks[i].Text
	if e.Text = clean(text); e.Text == "" {
		return
	}
	number := headingNumber(e.Text)
	// In a heading, "3.2 telegram" is no quantity.
	if word, _, _ := strings.Cut(e.Text, " "); number == "" && strings.Contains(word, ".") && strings.Trim(word, "0123456789.") == "" {
		number = bare(word)
	}
	if e.Kind != dataset.Heading {
		e.Kind, e.Depth = dataset.Heading, 0
	}
	if e.Depth == 0 && isNumber(number) {
		e.Depth = strings.Count(strings.TrimSuffix(number, ".0"), ".") + 1
	}
	// An unnumbered subheading stays in the section above it.
	if number != "" || e.Depth > 0 && e.Depth <= b.sectionDepth {
		b.section, b.sectionDepth = number, e.Depth
	}
	b.block++
	b.clause = ""
	e.Block = b.block
	e.Location.Clause = cmp.Or(e.Location.Clause, b.section)
	b.add(e, Origin{Block: i, Cell: -1, Span: trim(text, 0, len(text))})
}

// sentences adds an element like e for each sentence of text.
func (b *builder) sentences(text string, e dataset.Element, origin Origin) {
	for start := 0; start < len(text); {
		end := lineEnd(text, start)
		line := trim(text, start, end)
		e := e
		n, marker := sentence.Marker(text[line.Start:line.End])
		if marker == sentence.Bullet {
			line.Start += n
		}
		if marker == sentence.Bullet || marker == sentence.Ordinal {
			e.Kind = dataset.ListItem
		}
		if e.Kind == dataset.ListItem {
			e.Depth = max(e.Depth, 1)
		}
		b.spans = sentence.Append(b.spans[:0], text[line.Start:line.End])
		for _, span := range b.spans {
			origin.Span = dataset.Span{Start: line.Start + span.Start, End: line.Start + span.End}
			e.Text = clean(text[origin.Span.Start:origin.Span.End])
			if e.Kind == dataset.NoKind && (len(b.spans) > 1 || sentence.Ends(e.Text)) {
				e.Kind = dataset.Paragraph
			}
			b.add(e, origin)
		}
		start = end + 1
	}
}

func (b *builder) add(e dataset.Element, origin Origin) {
	if e.Text != "" {
		b.elements = append(b.elements, e)
		b.origins = append(b.origins, origin)
	}
}

// lineEnd returns the first break after start that ends an element.
func lineEnd(text string, start int) int {
	for i := start; ; {
		n := strings.IndexByte(text[i:], '\n')
		if n < 0 {
			return len(text)
		}
		end := i + n
		rest := strings.TrimLeftFunc(text[end:], unicode.IsSpace)
		_, marker := sentence.Marker(rest)
		if !sentence.IsLead(strings.TrimSpace(text[start:end])) && (marker != sentence.None || !StartsLower(rest)) {
			return end
		}
		i = len(text) - len(rest)
	}
}
