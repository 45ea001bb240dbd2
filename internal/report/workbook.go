package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/flow"
)

// A Column is one column of a Workbook.
type Column struct {
	Name  string
	Width float64 // in characters
	// OneLine keeps long values from making the row tall.
	OneLine bool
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
	maxRows int    // in a sheet, the header included
	scratch string // the folder where a large sheet waits
	ctx     context.Context
	stop    func() bool

	file   *excelize.File
	styles [tints]styles
	sheet  *excelize.StreamWriter
	cells  []any
	sheets int
	rows   int // in the current sheet
	cut    int
}

// styles are the ids of a tint's styles, by the kind of cell.
type styles struct{ wrapped, oneLine, count, number, boolean int }

// NewWorkbook starts a workbook whose first sheet has the given name. notice, if
// set, is told where Excel's limits were met. Finish must be called.
func NewWorkbook(name string, columns []Column, notice func(string)) (*Workbook, error) {
	b := &Workbook{name: name, columns: columns, notice: notice, maxRows: excelize.TotalRows, ctx: context.Background()}
	b.scratch, _ = os.MkdirTemp("", "reqsift-") // without it, excelize keeps the rows in memory
	b.file = excelize.NewFile(excelize.Options{TmpDir: b.scratch})
	b.file.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return archive.NewZipWriter(w) })
	if err := cmp.Or(b.addStyles(), b.file.SetSheetName(b.file.GetSheetName(0), name), b.startSheet()); err != nil {
		b.discard()
		return nil, err
	}
	return b, nil
}

// StopOn gives the workbook up when ctx ends, and removes its scratch files at once.
func (b *Workbook) StopOn(ctx context.Context) {
	b.ctx, b.stop = ctx, context.AfterFunc(ctx, func() { os.RemoveAll(b.scratch) })
}

func (b *Workbook) discard() {
	if b.stop != nil {
		b.stop()
	}
	b.file.Close()
	os.RemoveAll(b.scratch)
}

func (b *Workbook) addStyles() (err error) {
	for tint, colour := range [tints]string{HeadingTint: "E7E6E6", GreenTint: "E2EFDA", YellowTint: "FFF2CC", RedTint: "F8D7DA", headerTint: "BDD7EE"} {
		add := func(horizontal string, wrap bool, format string) int {
			style := excelize.Style{
				Alignment: &excelize.Alignment{Horizontal: horizontal, Vertical: "top", WrapText: wrap},
				Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: Tint(tint) == HeadingTint || Tint(tint) == headerTint},
				Border:    []excelize.Border{{Type: "bottom", Color: "D0D0D0", Style: 1}, {Type: "right", Color: "D0D0D0", Style: 1}},
			}
			if colour != "" {
				style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
			}
			if format != "" {
				style.CustomNumFmt = &format
			}
			id, failed := b.file.NewStyle(&style)
			err = cmp.Or(err, failed)
			return id
		}
		b.styles[tint] = styles{
			wrapped: add("left", true, ""), oneLine: add("left", false, ""),
			count: add("center", false, ""), number: add("center", false, "0.00"),
			boolean: add("center", false, `"TRUE";"TRUE";"FALSE"`), // or LibreOffice shows 1 and 0
		}
	}
	return err
}

// Add appends a row: a string, int, float64, bool or nil for each column.
func (b *Workbook) Add(tint Tint, values ...any) error {
	if err := b.ctx.Err(); err != nil {
		return err
	}
	if b.rows == b.maxRows {
		if err := cmp.Or(b.endSheet(), b.startSheet()); err != nil {
			return err
		}
	}
	b.rows, b.cells = b.rows+1, b.cells[:0]
	style := &b.styles[tint]
	for i, value := range values {
		cell := excelize.Cell{StyleID: style.wrapped, Value: value}
		switch value := value.(type) {
		case int:
			cell.StyleID = style.count
		case bool:
			cell.StyleID = style.boolean
		case float64:
			cell.StyleID, cell.Value = style.number, Round(value)
		case string:
			if i < len(b.columns) && b.columns[i].OneLine {
				cell.StyleID = style.oneLine
			}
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
	// The size is not known yet, and some readers would believe the "A1" that is there.
	if err = b.file.SetSheetDimension(name, ""); err != nil {
		return err
	}
	if b.sheet, err = b.file.NewStreamWriter(name); err != nil {
		return err
	}
	header := make([]any, len(b.columns))
	// excelize puts each width first, and Excel needs them in rising order.
	for i, column := range slices.Backward(b.columns) {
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
	defer b.discard()
	if err := b.ctx.Err(); err != nil {
		return err
	}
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
