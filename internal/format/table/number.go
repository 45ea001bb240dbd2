package table

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// numberFormats shows values in the formats of a workbook. It writes plain
// numbers itself. Dates and the like go through the one cell of a workbook of
// excelize's, which has no other way to apply a format.
type numberFormats struct {
	from1904 bool              // the year from which dates count
	codes    map[string]string // by numFmtId
	ids      []string          // the numFmtId of each cell style

	scratch *excelize.File
	styles  map[string]int // in scratch, by numFmtId
}

// read takes the element of the workbook's styles that x has just opened.
func (f *numberFormats) read(x *archive.Scanner) error {
	if f.codes == nil {
		f.codes = map[string]string{"1": "0", "2": "0.00", "49": "@"}
	}
	for list := x.Name; x.Depth >= 2 && x.Child(2); {
		switch id := x.Tag().Attr("numFmtId"); list {
		case "numFmts":
			f.codes[id] = x.Tag().Attr("formatCode")
		case "cellXfs":
			f.ids = append(f.ids, id)
		}
	}
	return nil
}

// find returns the format of a cell style. A built-in format may have no code.
func (f *numberFormats) find(style string) (id, code string) {
	if i, _ := strconv.Atoi(cmp.Or(style, "0")); i >= 0 && i < len(f.ids) {
		id = f.ids[i]
	}
	return cmp.Or(id, "0"), f.codes[id]
}

func (f *numberFormats) number(stored, style string) string {
	const digits = 15 // that Excel shows
	x, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err != nil {
		return stored
	}
	if len(stored) > digits {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	}
	id, code := f.find(style)
	whole, decimals, _ := strings.Cut(code, ".")
	switch {
	case id == "0" || code == "@" || strings.EqualFold(code, "General"):
		return strconv.FormatFloat(x, 'f', -1, 64)
	case whole != "" && len(code) < digits && strings.Trim(whole+decimals, "0") == "" && x >= 0 && !strings.HasSuffix(code, "."):
		scale := math.Pow10(len(decimals))
		return fmt.Sprintf("%0*.*f", len(code), len(decimals), math.Round(x*scale)/scale)
	}
	return f.apply(id, code, x)
}

// text applies a format such as "REQ-"@.
func (f *numberFormats) text(stored, style string) string {
	const longestName = 255 // prose has no such format, and excelize would cut it
	id, code := f.find(style)
	if section := code[strings.LastIndexByte(code, ';')+1:]; section == "@" || !strings.Contains(section, "@") || len(stored) > longestName {
		return stored
	}
	return f.apply(id, code, stored)
}

// apply shows value in a format or, if that is faulty, as it is.
func (f *numberFormats) apply(id, code string, value any) string {
	const sheet, cell = "Sheet1", "A1"
	var err error
	if f.scratch == nil {
		f.scratch, f.styles = excelize.NewFile(), map[string]int{}
		err = f.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &f.from1904})
	}
	if _, ok := f.styles[id]; !ok {
		style := excelize.Style{CustomNumFmt: &code}
		if code == "" {
			style.CustomNumFmt = nil
			style.NumFmt, _ = strconv.Atoi(id)
		}
		f.styles[id], _ = f.scratch.NewStyle(&style) // style 0 shows the value as it is
	}
	err = cmp.Or(err, f.scratch.SetCellValue(sheet, cell, value), f.scratch.SetCellStyle(sheet, cell, cell, f.styles[id]))
	shown, failed := f.scratch.GetCellValue(sheet, cell)
	if err != nil || failed != nil {
		return fmt.Sprint(value)
	}
	return shown
}
