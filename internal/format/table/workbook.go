package table

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// maxCells is the limit on the cells of a workbook, counting each row up to its
// last value. The size that a sheet declares, and cells that have only a
// format, do not count.
const maxCells = 20_000_000

// A workbook is an open XLSX file. excelize gives the values as Excel shows
// them. Its other calls build the whole grid, however sparse, and its row
// reader stops silently at damaged XML, so the rest is read here.
type workbook struct {
	zip         *archive.Archive
	values      *excelize.File
	sheets      []*sheet
	cells, text int // read so far
}

type sheet struct {
	name, part string
	hidden     bool
	rows       []row // those with content
	width      int   // up to the last value or formula
	merged     []area
	hiddenRows int
	uncomputed int // formulas with no stored result
}

// An area is a range of cells. Columns count from 0 and rows from 1.
type area struct {
	left, right int
	top, bottom int32
}

func parseArea(ref string) (area, bool) {
	from, to, isRange := strings.Cut(ref, ":")
	if !isRange {
		to = from
	}
	left, top, err1 := excelize.CellNameToCoordinates(from)
	right, bottom, err2 := excelize.CellNameToCoordinates(to)
	return area{left - 1, right - 1, int32(top), int32(bottom)}, err1 == nil && err2 == nil
}

func (a area) String() string { return cellName(a.left, a.top) + ":" + cellName(a.right, a.bottom) }

func cellName(column int, row int32) string { return fmt.Sprint(letter(column), row) }

func damaged(err error) error {
	return fmt.Errorf("the workbook is damaged (%w): open it in Excel and save it again", err)
}

func openWorkbook(data []byte) (*workbook, error) {
	zip, err := archive.Open(data)
	if err != nil {
		return nil, err
	}
	b := &workbook{zip: zip}
	if err := b.listSheets(); err != nil {
		return nil, err
	}
	// With equal limits, excelize keeps all in memory and writes no temporary file.
	b.values, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: archive.MaxBytes, UnzipXMLSizeLimit: archive.MaxBytes})
	if err != nil {
		return nil, damaged(err)
	}
	for _, s := range b.sheets {
		if err := b.scan(s.part, s.note()); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", s.name, err)
		}
		if err := b.readRows(s); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", s.name, err)
		}
	}
	return b, nil
}

// listSheets finds the worksheets, and checks the other parts that excelize
// parses against the limits on XML.
func (b *workbook) listSheets() error {
	root, err := b.relations("", "officeDocument")
	if err != nil {
		return err
	}
	if len(root) == 0 {
		return damaged(errors.New("it names no list of sheets"))
	}
	main := root[0].part
	parts, err := b.relations(main, "worksheet", "sharedStrings", "styles", "theme")
	if err != nil {
		return err
	}
	worksheets := map[string]string{}
	for _, r := range parts {
		if r.kind == "worksheet" {
			worksheets[r.id] = r.part
		} else if r.kind == "sharedStrings" || b.zip.Has(r.part) {
			if err := b.scan(r.part, func(xml.StartElement) {}); err != nil {
				return err
			}
		}
	}
	return b.scan(main, func(e xml.StartElement) {
		if id := attribute(e, "id"); e.Name.Local == "sheet" && worksheets[id] != "" {
			state := attribute(e, "state")
			b.sheets = append(b.sheets, &sheet{name: attribute(e, "name"), part: worksheets[id], hidden: state != "" && state != "visible"})
			delete(worksheets, id)
		}
	})
}

type relation struct{ id, kind, part string }

// relations returns the parts of the given kinds that a part refers to.
func (b *workbook) relations(part string, kinds ...string) (found []relation, err error) {
	folder, name := path.Split(part)
	list := folder + "_rels/" + name + ".rels"
	if !b.zip.Has(list) {
		return nil, nil
	}
	err = b.scan(list, func(e xml.StartElement) {
		if kind, target := path.Base(attribute(e, "Type")), attribute(e, "Target"); slices.Contains(kinds, kind) {
			if !path.IsAbs(target) {
				target = path.Join(folder, target)
			}
			found = append(found, relation{attribute(e, "Id"), kind, strings.TrimPrefix(target, "/")})
		}
	})
	return found, err
}

// scan calls visit with each start tag of a part, and fails unless the part is
// well-formed and within the limits.
func (b *workbook) scan(part string, visit func(xml.StartElement)) error {
	data, err := b.zip.Read(part)
	if err == nil {
		data, err = archive.PrepareXML(data)
	}
	if err != nil {
		return err
	}
	d := xml.NewDecoder(bytes.NewReader(data))
	for depth := 0; depth <= archive.MaxDepth; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		switch e := token.(type) {
		case xml.StartElement:
			depth++
			visit(e)
		case xml.EndElement:
			depth--
		}
	}
	return archive.ErrDepth
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// note returns a visitor that notes what the values of a sheet do not tell.
func (s *sheet) note() func(xml.StartElement) {
	var previous string
	return func(e xml.StartElement) {
		switch e.Name.Local {
		case "row":
			if hidden := attribute(e, "hidden"); hidden == "1" || hidden == "true" {
				s.hiddenRows++
			}
		case "mergeCell":
			if a, ok := parseArea(attribute(e, "ref")); ok {
				s.merged = append(s.merged, a)
			}
		case "f":
			if previous == "c" {
				s.uncomputed++
			}
		case "v":
			if previous == "f" {
				s.uncomputed--
			}
		}
		previous = e.Name.Local
	}
}

func (b *workbook) readRows(s *sheet) error {
	rows, err := b.values.Rows(s.name)
	if err != nil {
		return damaged(err)
	}
	for number := int32(1); rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return damaged(err)
		}
		for i := range cells {
			cells[i] = unixLines(cells[i])
		}
		if err := b.charge(cells...); err != nil {
			return err
		}
		if s.width = max(s.width, len(cells)); slices.ContainsFunc(cells, hasContent) {
			s.rows = append(s.rows, row{cells: cells, number: number})
		}
	}
	if err := rows.Close(); err != nil {
		return damaged(err)
	}
	return nil
}

// charge counts cells against the limits. Shared strings and merged cells let
// a small file stand for a great deal of text.
func (b *workbook) charge(cells ...string) error {
	b.cells += len(cells)
	for _, cell := range cells {
		b.text += len(cell)
	}
	if b.cells > maxCells || b.text > archive.MaxBytes {
		return fmt.Errorf("the workbook is %w of %d cells or %d MB of text: split it, or delete values far to the right of the table",
			archive.ErrLimit, maxCells, archive.MaxBytes>>20)
	}
	return nil
}
