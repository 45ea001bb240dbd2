// Package table reads CSV, TSV, JSON Lines and XLSX, and writes labels back
// into them. A row is one element and is never split or dropped; only rows with
// no content, the header and the title rows above it are no elements.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
)

// sampleRows is how many rows decide which column holds what.
const sampleRows = 1000

var errNoRows = errors.New("it has no rows")

type row struct {
	cells  []string
	number int32 // as a spreadsheet shows it
	line   int32
	banner bool // its text is a merged cell that starts in another column
}

func (r row) clone() row {
	r.cells = slices.Clone(r.cells)
	return r
}

// A layout says where a table starts and which column holds what.
type layout struct {
	column.Roles
	names  []string // a column with no name goes by its letter
	header int32    // the number of the header row, or 0
	titles int      // how many rows with content stand above it
	block  int      // the column of that name if the rows are reqsift's own records, or column.None
}

// findLayout works out a table from its first rows with content.
func findLayout(rows []row, h header, opts input.Options) (l layout, err error) {
	if h.index != column.None {
		l.names, l.header, l.titles = slices.Clone(rows[h.index].cells), rows[h.index].number, h.index
	}
	sample := make([][]string, 0, len(rows))
	for _, r := range rows[h.index+1:] {
		sample = append(sample, r.cells)
		if extra := len(r.cells) - len(l.names); extra > 0 {
			l.names = append(l.names, make([]string, extra)...)
		}
	}
	for i := range l.names {
		if l.names[i] = column.Cell(l.names, i); l.names[i] == "" {
			l.names[i] = letter(i)
		}
	}
	if h.index == column.None && len(sample) > 0 {
		if first := findMarks(sample[0]); first != column.None {
			for m := range min(allMarks, mark(len(l.names)-first)) {
				l.names[first+int(m)] = m.name()
			}
		}
	}
	if err = l.assign(sample, opts); err != nil && len(sample) == 0 {
		err = errNoRows
	}
	return l, err
}

// assign gives the named columns their roles.
func (l *layout) assign(sample [][]string, opts input.Options) (err error) {
	if l.block = column.None; slices.Contains(l.names, "output_difference") {
		l.block = slices.Index(l.names, "block")
	}
	l.Roles, err = column.Find(l.names, sample, opts)
	return err
}

// letter returns the name that a spreadsheet gives column i.
func letter(i int) string {
	if name, err := excelize.ColumnNumberToName(i + 1); err == nil {
		return name
	}
	return strconv.Itoa(i + 1)
}

// describe words the layout for a notice.
func (l *layout) describe() string {
	text := l.Describe(l.names)
	switch {
	case l.header == 0:
		return text + "; found no header row, so columns go by letter"
	case l.titles > 0:
		return fmt.Sprintf("%s; set aside %s above the header in row %d", text, flow.Count(l.titles, "row"), l.header)
	}
	return text
}

// isPlain reports whether every column in use is named for its role, so that
// there is no choice to tell the user of.
func (l *layout) isPlain() bool {
	named := func(i int, name string) bool { return i == column.None || l.names[i] == name }
	return l.titles == 0 && l.Heading == column.None && named(l.Text, "text") && named(l.Label, "label") && named(l.ID, "id")
}
