package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// maxCells is the limit on the cells of a workbook, counting each row up to its
// last value. The size that a sheet declares, and cells that have only a
// format, do not count.
const maxCells = 20_000_000

// A workbook is an open XLSX file. It is read here, and not by excelize, whose
// calls either build the whole grid, however sparse, or stop silently at damaged XML.
type workbook struct {
	zip         *archive.Archive
	sheets      []*sheet
	shared      []string // the texts that cells give by number
	formats     numberFormats
	cells, text int // read so far
}

func openWorkbook(data []byte) (*workbook, error) {
	zip, err := archive.Open(data)
	if err != nil {
		return nil, err
	}
	b := &workbook{zip: zip}
	if err := b.readShared(); err != nil {
		return nil, err
	}
	for _, s := range b.sheets {
		if err := b.zip.Scan(s.part, func(x *archive.Scanner) error { return b.readSheet(s, x) }); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", s.name, err)
		}
	}
	return b, nil
}

// readShared reads the list of sheets, and the texts and formats that they share.
func (b *workbook) readShared() error {
	root, err := b.zip.Relations("")
	if err != nil {
		return err
	}
	i := slices.IndexFunc(root, func(r archive.Relation) bool { return r.Kind == "officeDocument" })
	if i < 0 {
		return damaged("it names no list of sheets")
	}
	related, err := b.zip.Relations(root[i].Member)
	worksheets := map[string]string{}
	for _, r := range related {
		switch {
		case err != nil:
		case r.Kind == "worksheet":
			worksheets[r.ID] = r.Member
		case r.Kind == "styles" && b.zip.Has(r.Member):
			err = b.zip.Scan(r.Member, b.formats.read)
		case r.Kind == "sharedStrings" && b.zip.Has(r.Member):
			err = b.zip.Scan(r.Member, func(x *archive.Scanner) error {
				if x.Name != "si" {
					return nil
				}
				b.shared = append(b.shared, richText(x))
				return b.charge("")
			})
		}
	}
	if err != nil {
		return err
	}
	return b.zip.Scan(root[i].Member, func(x *archive.Scanner) error {
		switch tag := x.Tag(); {
		case x.Name == "workbookPr" && x.Depth == 2:
			b.formats.from1904 = archive.IsTrue(tag.Attr("date1904"))
		case x.Name == "sheet" && worksheets[tag.Attr("id")] != "":
			id, state := tag.Attr("id"), tag.Attr("state")
			b.sheets = append(b.sheets, &sheet{name: tag.Attr("name"), part: worksheets[id], hidden: state != "" && state != "visible"})
			delete(worksheets, id)
		}
		return nil
	})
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

func damaged(cause string) error {
	return errors.New("the workbook is damaged (" + cause + "): open it in Excel and save it again")
}
