package docx

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A cell is a table cell with its paragraphs and the rows of the tables in it.
type cell struct {
	node   *node
	column int
	items  []item
}

func (r *reader) table(tbl *node, at place) {
	if r.tables == 0 {
		r.readAsides()
	}
	r.tables++
	var rows [][]cell
	var marked []bool
	for tr := range tbl.all("tr") {
		if isDeleted(tr) {
			r.counts[changes]++
			continue
		}
		rows = append(rows, r.cells(tr, at))
		marked = append(marked, tr.on("trPr", "tblHeader"))
	}
	r.tables--
	// The rows that repeat on each page are the header, unless all rows do.
	headers := max(slices.Index(marked, false), 0)
	if headers == 0 && len(rows) > 1 && !startsWithID(rows[0]) && r.standsOut(tbl, rows[0], rows[1]) {
		headers = 1
	}
	above := map[int][]byte{}
	for i, cells := range rows {
		r.row(cells, i < headers, above)
		if i+1 == headers {
			clear(above)
		}
	}
}

func (r *reader) cells(tr *node, at place) []cell {
	var cells []cell
	column := integer(tr.val("trPr", "gridBefore"), 0)
	outer := r.items
	for tc := range tr.all("tc") {
		if isDeleted(tc) {
			r.counts[changes]++
			continue
		}
		r.items = nil
		r.blocks(tc, at)
		r.endJoined()
		cells = append(cells, cell{tc, column, r.items})
		column += integer(tc.val("tcPr", "gridSpan"), 1)
	}
	r.items = outer
	return cells
}

func startsWithID(row []cell) bool {
	if len(row) == 0 || len(row[0].items) == 0 {
		return false
	}
	id := string(bytes.TrimSpace(row[0].items[0].s))
	n, marker := sentence.Marker(id)
	return marker == sentence.Clause && n == len(id)
}

// standsOut reports whether a table's first row is bold or shaded and its second is not.
func (r *reader) standsOut(tbl *node, first, second []cell) bool {
	const firstRowBit = 0x20
	regions := tbl.find("tblPr", "tblLook")
	mask, _ := strconv.ParseUint(regions.attr("val"), 16, 16) // absent in strict files
	flag := regions.attr("firstRow")
	styled := flag != "" && !isOff(flag) || mask&firstRowBit != 0
	if styled && r.styles.get(tbl.val("tblPr", "tblStyle")).boldFirstRow {
		return true
	}
	light := func(c cell) bool { return slices.ContainsFunc(c.items, func(it item) bool { return !it.bold }) }
	white := func(c cell) bool {
		fill := c.node.find("tcPr", "shd").attr("fill")
		return fill == "" || fill == "auto" || strings.EqualFold(fill, "FFFFFF")
	}
	return !slices.ContainsFunc(first, light) && slices.ContainsFunc(second, light) ||
		!slices.ContainsFunc(first, white) && slices.ContainsFunc(second, white)
}

// row adds a table row. One that only frames running text is read as that.
// above holds, by column, the names that merged cells carry down.
func (r *reader) row(cells []cell, header bool, above map[int][]byte) {
	const maxCarried = 40 // bytes: an id or a name, not a statement that would then count twice
	row := item{kind: dataset.TableRow, header: header}
	var after []item
	filled := false
	framing := len(cells) == 1 || slices.ContainsFunc(cells, holdsSection)
	for _, c := range cells {
		// A nested table ends the row, so that the order of reading is kept.
		n := slices.IndexFunc(c.items, func(it item) bool { return it.cells != nil })
		if framing || after != nil {
			n = 0
		} else if n < 0 {
			n = len(c.items)
		}
		after = append(after, c.items[n:]...)
		t := cellText(c.items[:n])
		filled = filled || n > 0
		switch merge := c.node.find("tcPr", "vMerge"); {
		case merge != nil && merge.attr("val") != "restart" && n == 0:
			t.s = above[c.column]
		case merge != nil && len(t.s) <= maxCarried && !sentence.HasVerb(string(t.s)):
			above[c.column] = t.s
		default:
			delete(above, c.column)
		}
		row.cells = append(row.cells, t)
	}
	if filled {
		r.items = append(r.items, row)
	}
	r.items = append(r.items, after...)
}

// holdsSection reports whether a cell has a heading with text under it.
func holdsSection(c cell) bool {
	i := slices.IndexFunc(c.items, func(it item) bool { return it.kind == dataset.Heading })
	return i >= 0 && c.items[len(c.items)-1].kind != dataset.Heading
}

// cellText joins a cell's paragraphs. Their bullets are typed in where flow
// will cut the cell into sentences, and so take them out again.
func cellText(items []item) text {
	const proseWords = 8
	if len(items) == 1 {
		return items[0].text
	}
	words := 0
	for i := range items {
		words += len(bytes.Fields(items[i].s))
	}
	var t text
	for i := range items {
		separator := "\n"
		if items[i].bullet && words >= proseWords {
			separator = "\n• "
		}
		t.join(separator, items[i].text)
	}
	return t
}
