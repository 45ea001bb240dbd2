package table

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/beevik/etree"
	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// AnnotateXLSX writes data with the results in columns of their own, to the
// right of all values and merged cells. It edits the XML of the sheets and
// copies the other parts, so no cell, chart or macro that was there changes.
func AnnotateXLSX(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	b, err := openWorkbook(data)
	if err != nil {
		return err
	}
	tables, err := b.tables(opts)
	if err != nil {
		return err
	}
	changed := map[string][]byte{}
	for _, t := range tables {
		if len(results) < len(t.body) {
			return errResults
		}
		if err := b.annotate(t, results[:len(t.body)], changed); err != nil {
			return fmt.Errorf("sheet %q: %w", t.name, err)
		}
		results = results[len(t.body):]
	}
	if len(results) > 0 {
		return errResults
	}
	return b.zip.Rewrite(w, changed)
}

// annotate puts the parts that change for one sheet into changed.
func (b *workbook) annotate(t *sheetTable, results []dataset.Result, changed map[string][]byte) error {
	width := t.width
	for _, a := range t.merged {
		if a.bottom >= t.header {
			width = max(width, a.right+1)
		}
	}
	e := sheetEdit{t, placeMarks(t.names, width, results), width}
	last := slices.Max(e.columns)
	if last >= maxColumns {
		return fmt.Errorf("no column is free to the right of column %s: unmerge or clear the cells there", letter(width-1))
	}
	err := b.edit(t.part, changed, func(root *etree.Element) {
		e.writeRows(root, results)
		e.sizeColumns(root)
		e.widenFilter(root)
		if dimension := root.SelectElement("dimension"); dimension != nil {
			widen(dimension, last)
		}
	})
	if err != nil || last < width {
		return err
	}
	parts, err := b.relations(t.part, "table")
	if err != nil || len(parts) != 1 { // of several tables, one that is widened could run into another
		return err
	}
	return b.edit(parts[0].part, changed, e.widenTable)
}

func (b *workbook) edit(part string, changed map[string][]byte, change func(root *etree.Element)) error {
	data, err := b.zip.Read(part)
	if err != nil {
		return err
	}
	doc, err := archive.ParseXML(data)
	if err != nil {
		return err
	}
	change(doc.Root())
	changed[part], err = doc.WriteToBytes()
	return err
}

// A sheetEdit adds the marks to one sheet.
type sheetEdit struct {
	table    *sheetTable
	columns  []int // of each mark
	firstNew int   // the columns before it were in use
}

func (e sheetEdit) writeRows(root *etree.Element, results []dataset.Result) {
	var number int32
	body := e.table.body
	for _, r := range root.FindElements("sheetData/row") {
		number = int32(intAttribute(r, "r", int(number)+1))
		isHeader := number == e.table.header
		if !isHeader && (len(body) == 0 || body[0].number != number) {
			continue
		}
		r.RemoveAttr("spans") // a hint that would now be wrong
		for m, column := range e.columns {
			c := cellAt(r, column, number)
			if !isHeader {
				setValue(c, mark(m).value(&results[0]))
				continue
			}
			setValue(c, mark(m).name())
			if style := cellAt(r, e.table.Text, number).SelectAttr("s"); style != nil && column >= e.firstNew {
				c.CreateAttr("s", style.Value)
			}
		}
		if !isHeader {
			body, results = body[1:], results[1:]
		}
	}
}

// cellAt returns a cell of a row, and adds it if it is missing.
func cellAt(r *etree.Element, column int, number int32) *etree.Element {
	place, at := 0, -1
	for c := range r.SelectElementsSeq("c") {
		at++
		if n, _, err := excelize.CellNameToCoordinates(c.SelectAttrValue("r", "")); err == nil {
			at = n - 1
		}
		if at == column {
			return c
		}
		if at > column {
			break
		}
		place = c.Index() + 1
	}
	c := addChild(r, "c", place)
	c.CreateAttr("r", cellName(column, number))
	return c
}

// setValue stores a number, or else text in the cell itself, where it can never
// be a formula. A boolean is text too, as some formats would show it as 0 or 1.
func setValue(c *etree.Element, value any) {
	c.Child = nil
	if x, ok := value.(float64); ok {
		c.CreateAttr("t", "n")
		addChild(c, "v", 0).SetText(formatNumber(x))
		return
	}
	c.CreateAttr("t", "inlineStr")
	addChild(addChild(c, "is", 0), "t", 0).SetText(fmt.Sprint(value))
}

// sizeColumns makes the new columns visible, and wide enough for their names.
func (e sheetEdit) sizeColumns(root *etree.Element) {
	const filterButton = 5 // in characters
	for m, column := range e.columns {
		if column < e.firstNew {
			continue
		}
		list := root.SelectElement("cols")
		if list == nil {
			list = addChild(root, "cols", root.SelectElement("sheetData").Index())
		}
		n, place := column+1, 0
		for _, old := range list.SelectElements("col") {
			from, to := intAttribute(old, "min", 0), intAttribute(old, "max", 0)
			if from > n {
				break
			}
			place = old.Index() + 1
			if to > n { // a range that covers the column is cut in two
				after := old.Copy()
				after.CreateAttr("min", strconv.Itoa(n+1))
				list.InsertChildAt(place, after)
			}
			if from == n {
				list.RemoveChild(old)
				place--
			} else if to >= n {
				old.CreateAttr("max", strconv.Itoa(n-1))
			}
		}
		c := addChild(list, "col", place)
		c.CreateAttr("min", strconv.Itoa(n))
		c.CreateAttr("max", strconv.Itoa(n))
		c.CreateAttr("width", strconv.Itoa(len(mark(m).name())+filterButton))
		c.CreateAttr("customWidth", "1")
	}
}

// widenFilter takes the marks into the filter on the header row. Left outside,
// they would stay behind when the user sorts.
func (e sheetEdit) widenFilter(parent *etree.Element) {
	if filter := parent.SelectElement("autoFilter"); filter != nil {
		if a, ok := parseArea(filter.SelectAttrValue("ref", "")); ok && a.top == e.table.header {
			widen(filter, slices.Max(e.columns))
		}
	}
}

// widenTable does the same for a range that was formatted as a table.
func (e sheetEdit) widenTable(root *etree.Element) {
	a, ok := parseArea(root.SelectAttrValue("ref", ""))
	list := root.SelectElement("tableColumns")
	if !ok || list == nil || a.top != e.table.header || a.right+1 != e.firstNew ||
		root.SelectAttrValue("tableType", "worksheet") != "worksheet" || root.SelectAttrValue("headerRowCount", "1") == "0" {
		return
	}
	id := 0
	for c := range list.SelectElementsSeq("tableColumn") {
		id = max(id, intAttribute(c, "id", 0))
	}
	for m, column := range e.columns {
		if column >= e.firstNew {
			id++
			c := addChild(list, "tableColumn", len(list.Child))
			c.CreateAttr("id", strconv.Itoa(id))
			c.CreateAttr("name", mark(m).name())
		}
	}
	list.CreateAttr("count", strconv.Itoa(len(list.SelectElements("tableColumn"))))
	widen(root, slices.Max(e.columns))
	e.widenFilter(root)
}

// widen makes the range that an element refers to reach a column.
func widen(e *etree.Element, column int) {
	if a, ok := parseArea(e.SelectAttrValue("ref", "")); ok {
		a.right = max(a.right, column)
		e.CreateAttr("ref", a.String())
	}
}

// addChild inserts an element with its parent's namespace prefix.
func addChild(parent *etree.Element, tag string, place int) *etree.Element {
	child := etree.NewElement(tag)
	child.Space = parent.Space
	parent.InsertChildAt(place, child)
	return child
}

func intAttribute(e *etree.Element, name string, otherwise int) int {
	if n, err := strconv.Atoi(e.SelectAttrValue(name, "")); err == nil {
		return n
	}
	return otherwise
}
