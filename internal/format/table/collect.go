package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/html"
	"github.com/reqsift/reqsift/internal/format/input"
)

// A collector gathers rows into documents. A document is a run of rows with the
// same name; a row that gives none continues the run.
type collector struct {
	layout   *layout
	opts     input.Options
	emit     func(*dataset.Document) error
	name     string
	seen     map[string]bool // the names so far
	textless tally
	resumed  tally
	elements []dataset.Element
	previous int // the size of the last document, which is a guess at the next
}

func (c *collector) add(r row) error {
	if name := column.Cell(r.cells, c.layout.Document); name != "" && name != c.name {
		if err := c.flush(); err != nil {
			return err
		}
		if c.seen == nil {
			c.seen = map[string]bool{}
		}
		if c.name = strings.Clone(name); c.seen[name] {
			c.resumed.add(r)
		}
		c.seen[c.name] = true
	}
	for _, i := range [...]int{c.layout.Text, c.layout.Heading, c.layout.Title} {
		if i != column.None && i < len(r.cells) {
			r.cells[i] = html.CellText(r.cells[i])
		}
	}
	e := c.layout.Element(r.cells, c.opts.Labels)
	e.Location.Row, e.Location.Line = r.number, r.line
	astray := r.banner && e.ID == "" || e.Text == ""
	if e.Text == "" {
		if e.Text = html.CellText(c.loneProse(r.cells)); e.Text == "" {
			c.textless.add(r)
		} else if e.Text == e.ID {
			e.ID = ""
		}
	}
	if astray && e.Kind == dataset.NoKind && e.Given != dataset.Requirement && flow.IsTitle(e.Text) {
		e.Kind = dataset.Heading
	}
	if c.layout.block != column.None {
		block, _ := strconv.ParseUint(column.Cell(r.cells, c.layout.block), 10, 31) // anything else is a block of its own
		e.Block = int(block)
	}
	if len(c.elements) == cap(c.elements) {
		c.elements = slices.Grow(c.elements, cmp.Or(len(c.elements), c.previous))
	}
	c.elements = append(c.elements, e)
	return nil
}

// loneProse returns the words of a row that has nothing else in it, such as the
// title of a section, whichever column they stand in.
func (c *collector) loneProse(cells []string) (text string) {
	for i, cell := range cells {
		if !hasContent(cell) || i == c.layout.Document || i == c.layout.Label ||
			strings.HasPrefix(column.Cell(c.layout.names, i), column.OwnPrefix) {
			continue
		}
		if text != "" || column.Words(cell) < 2 {
			return ""
		}
		text = strings.TrimSpace(cell)
	}
	return text
}

// finish emits the last document.
func (c *collector) finish() error {
	c.textless.report(c.opts, "no text in the row")
	c.resumed.report(c.opts, "an earlier document's name comes again, and starts a new document; sort the rows by document")
	return c.flush()
}

// flush emits the document so far, if it has elements.
func (c *collector) flush() error {
	if len(c.elements) == 0 {
		return nil
	}
	doc := &dataset.Document{Name: c.name, Elements: c.elements}
	c.elements, c.previous = nil, len(c.elements)
	return c.emit(doc)
}

// A tally counts the rows that have some flaw.
type tally struct {
	n     int
	first dataset.Location
}

func (t *tally) add(r row) {
	if t.n++; t.n == 1 {
		t.first = dataset.Location{Row: r.number, Line: r.line}
	}
}

func (t *tally) report(opts input.Options, flaw string) {
	switch {
	case t.n == 1:
		opts.Noticef("%s: %s", t.first, flaw)
	case t.n > 1:
		opts.Noticef("%s and %d more: %s", t.first, t.n-1, flaw)
	}
}
