package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/flow"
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
	keep := func(doc *dataset.Document) error {
		docs = append(docs, doc)
		return nil
	}
	for _, t := range tables {
		c := collector{layout: &t.layout, opts: opts, emit: keep, name: t.name}
		c.opts.Notice = func(notice string) { opts.Noticef("sheet %q, %s", t.name, notice) }
		for _, r := range t.body {
			err = cmp.Or(err, c.add(r))
		}
		err = cmp.Or(err, c.finish())
	}
	return docs, err
}

// A sheetTable is a sheet seen as a table.
type sheetTable struct {
	*sheet
	layout
	body    []row // one for each element
	skipped error // why the sheet is not read
}

var errNoProse = errors.New("it has no sentence and no known column name")

// tables returns the sheets that have text, and names the others in a notice.
func (b *workbook) tables(opts input.Options) ([]*sheetTable, error) {
	var all []*sheetTable
	for _, s := range b.sheets {
		t := &sheetTable{sheet: s}
		sample := s.rows[:min(len(s.rows), sampleRows)]
		t.layout, t.skipped = findLayout(sample, findHeader(sample, opts), opts)
		if t.body = s.rows[s.rowIndex(t.header+1):]; t.skipped == nil {
			if err := b.unmerge(t); err != nil {
				return nil, err
			}
		}
		if len(t.body) == 0 {
			t.skipped = errNoRows
		}
		all = append(all, t)
	}
	// A cover sheet is read only for want of anything better.
	if opts.TextColumn == "" && slices.ContainsFunc(all, func(t *sheetTable) bool { return t.skipped == nil && !t.isCover() }) {
		for _, t := range all {
			if t.skipped == nil && t.isCover() {
				t.skipped = errNoProse
			}
		}
	}
	tables := slices.DeleteFunc(slices.Clone(all), func(t *sheetTable) bool { return t.skipped != nil })
	if err := mainFailure(all, tables); err != nil {
		return nil, err
	}
	for _, t := range all {
		opts.Noticef("%s", t.summary())
	}
	return tables, nil
}

func (t *sheetTable) isCover() bool {
	known, _ := column.Known(t.names, input.Options{})
	return known == 0 && !slices.ContainsFunc(t.body, func(r row) bool { return isSentence(column.Cell(r.cells, t.Text)) })
}

// mainFailure returns why the largest skipped sheet was skipped, if a notice
// would not do: when nothing else is read, or when it has more rows than all
// that is, and text that only needs naming.
func mainFailure(all, read []*sheetTable) (err error) {
	most := 0
	for _, t := range read {
		most += len(t.body)
	}
	for _, t := range all {
		if len(t.body) > most && (len(read) == 0 || errors.Is(t.skipped, column.ErrAmbiguous)) {
			most, err = len(t.body), fmt.Errorf("sheet %q: %w", t.name, t.skipped)
		}
	}
	return err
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
			t.rows[first].cells[a.left], t.rows[first].banner, target = "", true, t.Text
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
	if t.skipped != nil {
		return fmt.Sprintf("skipped sheet %q: %v", t.name, t.skipped)
	}
	text := fmt.Sprintf("sheet %q: %s, %s", t.name, flow.Count(len(t.body), "row"), t.describe())
	if t.hidden {
		text = "hidden " + text
	}
	if t.hiddenRows > 0 {
		text += "; read " + flow.Count(t.hiddenRows, "hidden row") + " too"
	}
	if t.uncomputed > 0 {
		text += "; found no stored result for " + flow.Count(t.uncomputed, "formula") + ": open the file in Excel and save it"
	}
	return text
}
