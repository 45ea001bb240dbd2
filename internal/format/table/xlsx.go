package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// ReadXLSX reads every sheet that has a text column, hidden ones too. A sheet is
// one document, unless it has a document column.
func ReadXLSX(data []byte, opts input.Options) (docs []*dataset.Document, err error) {
	b, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	tables, err := b.tables(opts)
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		c := collector{layout: &t.layout, labels: opts.Labels, name: t.name, emit: func(doc *dataset.Document) error {
			docs = append(docs, doc)
			return nil
		}}
		for _, r := range t.body {
			err = cmp.Or(err, c.add(r))
		}
		err = cmp.Or(err, c.flush())
	}
	return docs, err
}

// A sheetTable is a sheet that has a text column.
type sheetTable struct {
	*sheet
	layout
	body []row // one for each element
}

// tables returns the sheets that have text. The others are named in a notice,
// or in the error if they are all there is.
func (b *workbook) tables(opts input.Options) (tables []*sheetTable, err error) {
	var notices []string
	var failure error
	for _, s := range b.sheets {
		l, err := findLayout(s.rows[:min(len(s.rows), sampleRows)], opts)
		t := &sheetTable{sheet: s, layout: l, body: s.rows[s.rowIndex(l.header+1):]}
		if err == nil {
			if err := b.unmerge(t); err != nil {
				return nil, err
			}
			if len(t.body) == 0 {
				err = errNoRows
			}
		}
		if err != nil {
			notices = append(notices, fmt.Sprintf("skipped sheet %q: %v", s.name, err))
			if !errors.Is(err, errNoRows) && (failure == nil || errors.Is(failure, column.ErrNoText)) {
				failure = fmt.Errorf("sheet %q: %w", s.name, err)
			}
			continue
		}
		tables, notices = append(tables, t), append(notices, t.summary())
	}
	if len(tables) == 0 && failure != nil {
		return nil, failure
	}
	for _, notice := range notices {
		opts.Noticef("%s", notice)
	}
	return tables, nil
}

// rowIndex returns the index of the first row from number on.
func (s *sheet) rowIndex(number int32) int {
	i, _ := slices.BinarySearchFunc(s.rows, number, func(r row, n int32) int { return cmp.Compare(r.number, n) })
	return i
}

// unmerge gives the value of merged cells to each row that they cover. A value
// that spans columns counts only as text: it is the title of a section, and not
// its label or id.
func (b *workbook) unmerge(t *sheetTable) error {
	for _, a := range t.merged {
		first, end := t.rowIndex(a.top), t.rowIndex(a.bottom+1)
		if first >= end || t.rows[first].number != a.top {
			continue
		}
		coversText := a.left <= t.Text && t.Text <= a.right
		if a.top <= t.header {
			if coversText && a.top == t.header {
				t.body = t.rows[end:] // the header is several rows high
			}
			continue
		}
		value, target := column.Cell(t.rows[first].cells, a.left), a.left
		if coversText && value != "" && a.left != t.Text {
			t.rows[first].cells[a.left], target = "", t.Text
		}
		for i := first; i < end; i++ {
			r := &t.rows[i]
			padding := make([]string, max(0, target+1-len(r.cells)))
			if err := cmp.Or(b.charge(padding...), b.charge(value)); err != nil {
				return err
			}
			if r.cells = append(r.cells, padding...); !hasContent(r.cells[target]) {
				r.cells[target] = value
			}
		}
	}
	return nil
}

func (t *sheetTable) summary() string {
	text := fmt.Sprintf("sheet %q: %s, %s", t.name, count(len(t.body), "row"), t.describe())
	if t.hidden {
		text = "hidden " + text
	}
	if t.hiddenRows > 0 {
		text += "; read " + count(t.hiddenRows, "hidden row") + " too"
	}
	if t.uncomputed > 0 {
		text += "; found no stored result for " + count(t.uncomputed, "formula") + ": open the file in Excel and save it"
	}
	return text
}
