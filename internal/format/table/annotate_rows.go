package table

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
)

// findRows returns a scanner that has just opened the rows of a sheet.
func findRows(sheet []byte) (*archive.Scanner, error) {
	x, err := archive.NewScanner(sheet)
	for err == nil && x.Next() {
		if x.Kind == archive.StartTag && x.Depth == 2 && x.Name == "sheetData" {
			return x, nil
		}
	}
	return nil, cmp.Or(err, damaged("a sheet has no rows"))
}

// A rowWriter copies the rows of a sheet, with the marks among their cells.
type rowWriter struct {
	out *bufio.Writer
	sheetEdit
	x     *archive.Scanner
	done  int    // how much of the XML has been dealt with
	order []mark // by column
}

// writeRows writes the content of the element that x has just opened.
func (e sheetEdit) writeRows(out *bufio.Writer, x *archive.Scanner, results []dataset.Result) {
	w := rowWriter{out: out, sheetEdit: e, x: x, done: x.End}
	for m := range e.columns {
		w.order = append(w.order, mark(m))
	}
	slices.SortFunc(w.order, func(a, b mark) int { return cmp.Compare(e.columns[a], e.columns[b]) })
	body := e.table.body
	for number := int32(0); x.Child(2); {
		if x.Name != "row" {
			continue
		}
		if number = rowNumber(x.Tag(), number); number == e.table.header {
			w.row(number, nil)
		} else if len(body) > 0 && body[0].number == number {
			w.row(number, &results[0])
			body, results = body[1:], results[1:]
		}
	}
	w.copyTo(x.Start)
}

func (w *rowWriter) copyTo(end int) {
	w.put(w.x.XML[w.done:end])
	w.done = end
}

func (w *rowWriter) put(parts ...string) { archive.Put(w.out, parts...) }

// row writes the row that has just been opened, with the values of r or, for
// nil, the names of the marks. A cell that is in a mark's place keeps its style.
func (w *rowWriter) row(number int32, r *dataset.Result) {
	x, marks := w.x, w.order
	tag, prefix, textStyle := x.Tag(), x.Tag().Prefix(), ""
	for a := range tag.Attrs() {
		if a.Name == "spans" { // a hint that would now be wrong
			w.copyTo(x.Start + strings.LastIndex(string(tag[:a.Start]), a.Name))
			w.done = x.Start + a.End + len(`"`)
		}
	}
	write := func(style string) {
		m := marks[0]
		if marks = marks[1:]; r != nil {
			w.cell(prefix, cellName(w.columns[m], number), style, m.value(r))
			return
		}
		if w.columns[m] >= w.firstNew {
			style = cmp.Or(textStyle, style)
		}
		w.cell(prefix, cellName(w.columns[m], number), style, m.name())
	}
	for column := -1; x.Child(3); {
		style := x.Tag().Attr("s")
		if x.Name == "extLst" { // it follows the cells
			column = maxColumns
		} else if x.Name != "c" {
			continue
		} else if column = cellColumn(x.Tag(), column); column == w.table.Text {
			textStyle = style
		}
		w.copyTo(x.Start)
		for len(marks) > 0 && w.columns[marks[0]] < column {
			write("")
		}
		if len(marks) > 0 && w.columns[marks[0]] == column {
			write(style)
			x.Skip()
			w.done = x.End
		}
	}
	for w.copyTo(x.Start); len(marks) > 0; {
		write("")
	}
}

// cell stores a number, or else text in the cell itself, where it can never be
// a formula. A boolean is text too, as some formats would show it as 0 or 1.
func (w *rowWriter) cell(prefix, name, style string, value any) {
	if w.put("<", prefix, `c r="`, name); style != "" {
		w.put(`" s="`, archive.Escape(style))
	}
	if x, ok := value.(float64); ok {
		w.put(`" t="n"><`, prefix, "v>", formatNumber(x), "</", prefix, "v>")
	} else {
		w.put(`" t="inlineStr"><`, prefix, "is><", prefix, "t>", archive.Escape(fmt.Sprint(value)), "</", prefix, "t></", prefix, "is>")
	}
	w.put("</", prefix, "c>")
}
