package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/flow"
)

// A Column is one column of a Workbook.
type Column struct {
	Name  string
	Width float64 // in characters
	// Choices, if any, make its cells drop-downs.
	Choices []string
}

// A Tint is the look of a row.
type Tint uint8

// The tints.
const (
	NoTint      Tint = iota
	HeadingTint      // bold on grey
	GreenTint
	YellowTint
	RedTint
	headerTint
	tints
)

// A Workbook is a table for Excel with a frozen header, a filter and wrapped
// text. Rows past Excel's limit go on in another sheet, and a cell past its limit
// is cut and says so. No cell is ever a formula.
type Workbook struct {
	name    string
	columns []Column
	notice  func(string)
	maxRows int // in a sheet, the header included

	file   *excelize.File
	styles [tints]struct{ text, number int }
	sheet  *excelize.StreamWriter
	cells  []any
	sheets int
	rows   int // in the current sheet
	cut    int
}

// NewWorkbook starts a workbook whose first sheet has the given name. notice, if
// set, is told where Excel's limits were met. Finish must be called.
func NewWorkbook(name string, columns []Column, notice func(string)) (*Workbook, error) {
	b := &Workbook{name: name, columns: columns, notice: notice, maxRows: excelize.TotalRows, file: excelize.NewFile()}
	for tint, colour := range [tints]string{HeadingTint: "E7E6E6", GreenTint: "E2EFDA", YellowTint: "FFF2CC", RedTint: "F8D7DA", headerTint: "BDD7EE"} {
		style := excelize.Style{
			Alignment: &excelize.Alignment{Vertical: "top", WrapText: true},
			Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: Tint(tint) == HeadingTint || Tint(tint) == headerTint},
			Border:    []excelize.Border{{Type: "bottom", Color: "D0D0D0", Style: 1}, {Type: "right", Color: "D0D0D0", Style: 1}},
		}
		if colour != "" {
			style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
		}
		var err error
		if b.styles[tint].text, err = b.file.NewStyle(&style); err != nil {
			return nil, err
		}
		style.NumFmt = 2 // 0.00
		if b.styles[tint].number, err = b.file.NewStyle(&style); err != nil {
			return nil, err
		}
	}
	if err := b.file.SetSheetName(b.file.GetSheetName(0), name); err != nil {
		return nil, err
	}
	return b, b.startSheet()
}

// Add appends a row of strings, ints, float64s and bools.
func (b *Workbook) Add(tint Tint, values ...any) error {
	if b.rows == b.maxRows {
		if err := cmp.Or(b.endSheet(), b.startSheet()); err != nil {
			return err
		}
	}
	b.rows, b.cells = b.rows+1, b.cells[:0]
	for _, value := range values {
		cell := excelize.Cell{StyleID: b.styles[tint].text, Value: value}
		switch value := value.(type) {
		case float64:
			cell.StyleID, cell.Value = b.styles[tint].number, Round(value)
		case string:
			if value == "" {
				cell.Value = nil
			} else if len(value) > excelize.TotalCellChars {
				cell.Value = b.fit(value)
			}
		}
		b.cells = append(b.cells, cell)
	}
	return b.sheet.SetRow(fmt.Sprint("A", b.rows), b.cells)
}

// fit cuts s to what a cell holds, which Excel counts in UTF-16.
func (b *Workbook) fit(s string) string {
	const note = " [cut: too long for Excel]"
	units := utf16.Encode([]rune(s))
	if len(units) <= excelize.TotalCellChars {
		return s
	}
	b.cut++
	return strings.TrimSuffix(string(utf16.Decode(units[:excelize.TotalCellChars-len(note)])), "\uFFFD") + note
}

func (b *Workbook) startSheet() (err error) {
	name := b.name
	if b.sheets++; b.sheets > 1 {
		name = fmt.Sprint(b.name, " ", b.sheets)
	}
	if _, err = b.file.NewSheet(name); err != nil {
		return err
	}
	if b.sheet, err = b.file.NewStreamWriter(name); err != nil {
		return err
	}
	header := make([]any, len(b.columns))
	for i, column := range b.columns {
		header[i], err = column.Name, cmp.Or(err, b.sheet.SetColWidth(i+1, i+1, column.Width))
	}
	b.rows = 0
	return cmp.Or(err,
		b.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		b.Add(headerTint, header...))
}

func (b *Workbook) endSheet() (err error) {
	var letter string
	for i, column := range b.columns {
		if letter, err = excelize.ColumnNumberToName(i + 1); err != nil {
			return err
		}
		if len(column.Choices) == 0 || b.rows == 1 {
			continue
		}
		list := excelize.NewDataValidation(true)
		list.SetSqref(fmt.Sprintf("%s2:%[1]s%d", letter, b.rows))
		list.SetError(excelize.DataValidationErrorStyleStop, column.Name, "Choose "+strings.Join(column.Choices, " or ")+", or leave the cell empty.")
		if err := cmp.Or(list.SetDropList(column.Choices), b.file.AddDataValidation(b.sheet.Sheet, list)); err != nil {
			return err
		}
	}
	return cmp.Or(b.file.AutoFilter(b.sheet.Sheet, fmt.Sprintf("A1:%s%d", letter, b.rows), nil), b.sheet.Flush())
}

// Finish writes the workbook to w, and removes its scratch files.
func (b *Workbook) Finish(w io.Writer) error {
	defer b.file.Close()
	if b.notice != nil && b.sheets > 1 {
		b.notice(fmt.Sprintf("a sheet holds %d rows, so the workbook has %d sheets", b.maxRows, b.sheets))
	}
	if b.notice != nil && b.cut > 0 {
		b.notice(fmt.Sprintf("cut %s to Excel's limit of %d characters; csv and jsonl keep the whole text", flow.Count(b.cut, "cell"), excelize.TotalCellChars))
	}
	if err := b.endSheet(); err != nil {
		return err
	}
	return b.file.Write(w)
}
