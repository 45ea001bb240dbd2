package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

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

func cellName(column int, row int32) string { return letter(column) + strconv.Itoa(int(row)) }

// rowNumber returns the number of the row that a tag opens after row previous.
func rowNumber(tag archive.Tag, previous int32) int32 {
	n, _ := strconv.ParseUint(tag.Attr("r"), 10, 30) // it may be left out
	return max(int32(n), previous+1)
}

// cellColumn returns the column of the cell that a tag opens after column previous.
func cellColumn(tag archive.Tag, previous int) int {
	n := 0
	for _, c := range []byte(tag.Attr("r")) {
		if c |= 'a' - 'A'; c < 'a' || c > 'z' || n > maxColumns {
			break
		}
		n = 26*n + int(c-'a') + 1
	}
	return cmp.Or(n, previous+2) - 1
}

// readSheet takes the element of a sheet that x has just opened.
func (b *workbook) readSheet(s *sheet, x *archive.Scanner) (err error) {
	switch {
	case x.Name == "mergeCell":
		if a, ok := parseArea(x.Tag().Attr("ref")); ok {
			s.merged = append(s.merged, a)
		}
	case x.Name != "sheetData" || x.Depth != 2:
	case s.rows != nil:
		return damaged("it has two sets of rows")
	default:
		var r row
		for s.rows = []row{}; err == nil && x.Child(2); {
			if x.Name == "row" {
				r.number = rowNumber(x.Tag(), r.number)
				r.cells, err = b.readRow(s, x, r.cells[:0], r.number)
			}
		}
	}
	return err
}

// readRow adds the row that x has just opened to the sheet. cells is room to work in.
func (b *workbook) readRow(s *sheet, x *archive.Scanner, cells []string, number int32) ([]string, error) {
	if archive.IsTrue(x.Tag().Attr("hidden")) {
		s.hiddenRows++
	}
	for column := -1; x.Child(3); {
		if x.Name != "c" {
			continue
		}
		column = cellColumn(x.Tag(), column)
		value, formula, err := b.readCell(s, x)
		switch {
		case err != nil:
			return nil, fmt.Errorf("cell %s: %w", cellName(column, number), err)
		case column >= maxColumns:
			return nil, fmt.Errorf("row %d is %w of %d columns: remove some", number, archive.ErrLimit, maxColumns)
		case value != "" || formula:
			cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
			cells[column] = value
		}
	}
	if s.width = max(s.width, len(cells)); slices.ContainsFunc(cells, hasContent) {
		s.rows = append(s.rows, row{cells: cells, number: number}.clone())
	}
	return cells, b.charge(cells...)
}

// readCell returns what Excel shows in the cell that x has just opened.
func (b *workbook) readCell(s *sheet, x *archive.Scanner) (value string, formula bool, err error) {
	kind, style := x.Tag().Attr("t"), x.Tag().Attr("s")
	emptyText := false // a formula's result, unlike an empty number
	for x.Child(4) {
		switch x.Name {
		case "f":
			formula = true
		case "v":
			value, emptyText = cmp.Or(value, x.Content()), kind == "str"
		case "is":
			value, kind = richText(x), "inlineStr"
		}
	}
	switch {
	case value == "":
		if formula && !emptyText {
			s.uncomputed++
		}
		return "", formula, nil
	case kind == "" || kind == "n":
		return b.formats.number(value, style), formula, nil
	case kind == "b" && archive.IsTrue(value):
		return "TRUE", formula, nil
	case kind == "b":
		return "FALSE", formula, nil
	case kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(b.shared) {
			return "", formula, damaged("its text is missing")
		}
		value = b.shared[i]
	case kind != "inlineStr":
		value = plainText(value)
	}
	return b.formats.text(value, style), formula, nil
}

// richText returns the text in the element that x has just opened, without the
// readings that Japanese puts above it.
func richText(x *archive.Scanner) string {
	var text strings.Builder
	for depth := x.Depth; x.Child(depth); {
		switch x.Name {
		case "t":
			text.WriteString(x.Content())
		case "r":
			raised := false
			for x.Inside(depth + 1) {
				switch {
				case x.Kind != archive.StartTag:
				case x.Name == "vertAlign":
					raised = x.Tag().Attr("val") == "superscript"
				case x.Name == "t" && raised:
					text.WriteString(input.Exponent(text.String(), x.Content()))
				case x.Name == "t":
					text.WriteString(x.Content())
				}
			}
		}
	}
	return plainText(text.String())
}

var escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9a-fA-F]{4}_`) })

// plainText undoes the way in which Excel stores characters that XML lacks: _x000D_.
func plainText(stored string) string {
	if strings.Contains(stored, "_x") {
		stored = escapedCharacter().ReplaceAllStringFunc(stored, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return input.UnixLines(stored)
}
