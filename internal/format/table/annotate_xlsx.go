package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/beevik/etree"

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
	changed := map[string]archive.Content{}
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
func (b *workbook) annotate(t *sheetTable, results []dataset.Result, changed map[string]archive.Content) error {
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
	changed[t.part] = func(w *bufio.Writer) error {
		data, err := b.zip.Read(t.part)
		if err != nil {
			return err
		}
		return e.write(w, data, results)
	}
	related, err := b.zip.Relations(t.part)
	tables := slices.DeleteFunc(related, func(r archive.Relation) bool { return r.Kind != "table" })
	if err != nil || last < width || len(tables) != 1 { // of several tables, one that is widened could run into another
		return err
	}
	data, err := b.zip.Read(tables[0].Member)
	if err == nil {
		data, err = edit(data, e.widenTable)
	}
	changed[tables[0].Member] = archive.Bytes(data)
	return err
}

func edit(xml []byte, change func(root *etree.Element)) ([]byte, error) {
	doc, err := archive.ParseXML(xml)
	if err != nil {
		return nil, err
	}
	change(doc.Root())
	return doc.WriteToBytes()
}

// A sheetEdit adds the marks to one sheet.
type sheetEdit struct {
	table    *sheetTable
	columns  []int // of each mark
	firstNew int   // the columns before it were in use
}

// write writes a sheet with the marks. Its rows are copied as they are read, and
// only the little that surrounds them is edited as a tree.
func (e sheetEdit) write(w *bufio.Writer, sheet []byte, results []dataset.Result) error {
	x, err := findRows(sheet)
	if err != nil {
		return err
	}
	head, rows := x.XML[:x.End], x.Clone()
	x.Skip()
	frame, err := edit([]byte(head+" "+x.XML[x.Start:]), func(root *etree.Element) {
		e.sizeColumns(root)
		e.widenFilter(root)
		if dimension := root.SelectElement("dimension"); dimension != nil {
			widen(dimension, slices.Max(e.columns))
		}
	})
	if err != nil {
		return err
	}
	gap, err := findRows(frame)
	if err != nil {
		return err
	}
	_, _ = w.Write(frame[:gap.End]) // the next write fails too
	e.writeRows(w, rows, results)
	_, err = w.Write(frame[gap.End+len(" "):])
	return err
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
