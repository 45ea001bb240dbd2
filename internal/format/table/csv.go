package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// ReadCSV reads rows whose cells are separated by commas, semicolons, tabs or
// bars, and emits each document as soon as it ends.
func ReadCSV(r io.Reader, opts input.Options, emit func(*dataset.Document) error) error {
	f, err := openCSV(r, opts)
	if f == nil {
		return err
	}
	if !f.isPlain() {
		opts.Noticef("%s", f.describe())
	}
	c := collector{layout: &f.layout, opts: opts, emit: emit}
	for {
		r, err := f.next()
		if errors.Is(err, io.EOF) {
			f.report(opts)
			return c.finish()
		}
		if len(r.cells) > maxColumns {
			return fmt.Errorf("line %d: the row is %w of %d columns: remove some", r.line, archive.ErrLimit, maxColumns)
		}
		if err == nil && f.isElement(r) {
			f.mend(&r)
			f.unescape(r)
			err = c.add(r)
		}
		if err != nil {
			return err
		}
	}
}

// HasHeader reports whether text, the start of a file, opens like a table: with
// a header row that names the text column, or two known columns.
func HasHeader(text string, opts input.Options) bool {
	s := splitter{buf: text}
	if s.takeDeclaration() != "" {
		return true
	}
	s.separator = findSeparator(text, opts)
	rows := s.sample(2 * headerRows)
	h := findHeader(rows, opts)
	if s.separator == noSeparator {
		return h.index == 0 && h.sure
	}
	// Bars are left to Markdown, whose tables stand among running text.
	return s.separator != '|' && (h.sure || h.known >= 2) && 2*h.index < len(rows) && consistency(rows[h.index:]) > 0.5
}

// A csvFile is delimited text whose layout is known, positioned at its first row.
type csvFile struct {
	splitter
	layout
	labels      dataset.LabelMap
	declaration string // Excel's "sep=;" line
	width       int    // the cells in the header row, or 0

	strays, joined, swallowed tally
}

// openCSV returns nil and no error for a file with nothing in it but a header.
func openCSV(r io.Reader, opts input.Options) (*csvFile, error) {
	text, err := opts.Text(r)
	if err != nil {
		return nil, err
	}
	f := &csvFile{src: text, labels: opts.Labels}
	if err := f.fill(); err != nil {
		return nil, err
	}
	f.declaration = f.takeDeclaration()
	var rows []row
	for {
		if f.declaration == "" {
			f.separator = findSeparator(f.buf, opts)
		}
		// Long rows make for a smaller sample.
		if rows = f.sample(sampleRows); len(rows) == sampleRows || f.src == nil || len(rows) > 1 && len(f.buf) > maxRowBytes/8 {
			break
		}
		if err := f.fill(); err != nil {
			return nil, err
		}
	}
	h := findHeader(rows, opts)
	if h.index != column.None {
		f.width = len(rows[h.index].cells)
		for i, r := range rows {
			rows[i].cells = r.cells[:min(len(r.cells), f.width)] // what lies beyond is no column, but a flaw to mend
		}
	}
	if f.layout, err = findLayout(rows, h, opts); errors.Is(err, errNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return f, nil
}

// takeDeclaration consumes a first line such as "sep=;", which Excel does not
// count as a row, and returns it.
func (s *splitter) takeDeclaration() string {
	first := splitter{buf: s.buf}
	if !first.split() {
		return ""
	}
	rest, ok := strings.CutPrefix(strings.ToLower(first.cells[0]), "sep=")
	// A spreadsheet that saves the line as a row pads it with more separators.
	if !ok || strings.IndexAny(rest, separators+":^~") != 0 || strings.Trim(rest, rest[:1]) != "" {
		return ""
	}
	s.separator, s.buf, s.lines = rest[0], first.buf, 1
	return first.raw[0] + first.end
}

// sample returns the first n rows with content that are in the buffer, and
// leaves s as it is.
func (s splitter) sample(n int) (rows []row) {
	s.src, s.cells, s.raw = nil, nil, nil
	for len(rows) < n {
		r, err := s.next()
		if err != nil {
			break
		}
		if slices.ContainsFunc(r.cells, hasContent) {
			rows = append(rows, r.clone())
		}
	}
	return rows
}

// findSeparator picks the separator that gives the best header or, failing
// that, the most even rows.
func findSeparator(text string, opts input.Options) byte {
	whole := splitter{buf: text}.sample(1)
	if len(whole) == 0 {
		return noSeparator
	}
	// A name is known whatever its punctuation, so "text;;" and "Object,Text" must be ruled out.
	if _, sure := column.Known(whole[0].cells, opts); sure && !strings.ContainsAny(whole[0].cells[0], separators) {
		return noSeparator
	}
	best, bestScore := byte(noSeparator), 0.0
	for _, separator := range []byte(separators) {
		rows := splitter{buf: text, separator: separator}.sample(2 * headerRows)
		h := findHeader(rows, opts)
		rows = rows[max(0, h.index):]
		even := consistency(rows)
		if even > 0 && h.sure && h.index == 0 {
			return separator
		}
		if even == 0 || h.known == 0 && (even <= 0.5 || separator != '\t' && isPunctuation(rows)) {
			continue
		}
		if score := float64(h.known) + even; score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// separators is in the order in which they win a tie.
const separators = "\t;,|"

// consistency returns the share of rows that have as many cells as the first,
// or 0 if that has only one.
func consistency(rows []row) float64 {
	if len(rows) == 0 || len(rows[0].cells) < 2 {
		return 0
	}
	same := 0
	for _, r := range rows {
		if len(r.cells) == len(rows[0].cells) {
			same++
		}
	}
	return float64(same) / float64(len(rows))
}

// isPunctuation reports whether the rows were cut as prose would be: always
// before a space, and after more than an id.
func isPunctuation(rows []row) bool {
	wordy := false
	for _, r := range rows {
		if len(r.cells) > 1 && !strings.HasPrefix(r.cells[1], " ") {
			return false
		}
		wordy = wordy || column.Words(r.cells[0]) > 1
	}
	return wordy
}

// isElement reports whether the row that next has just returned is an element.
// In a file with one column, only a line with nothing on it is not: an empty
// text is written there as "".
func (f *csvFile) isElement(r row) bool {
	if f.separator == noSeparator {
		return r.number > f.header && f.raw[0] != ""
	}
	return r.number > f.header && slices.ContainsFunc(r.cells, hasContent)
}

// mend notes the flaws of the row that next has just returned. If the row has
// more cells than the header, the text holds separators and lacks quotes, and
// its pieces are joined again.
func (f *csvFile) mend(r *row) {
	if f.stray && f.separator != noSeparator {
		f.strays.add(*r)
	}
	if f.spans > 0 && f.holdsRows() {
		f.swallowed.add(*r)
	}
	if f.width == 0 || len(r.cells) <= f.width || !slices.ContainsFunc(r.cells[f.width:], hasContent) {
		return
	}
	if l, _ := f.labels.Parse(column.Cell(r.cells, f.Label)); f.Label > f.Text && l != dataset.Unlabelled {
		return // the label is in its place, so the surplus is a note at the end
	}
	f.joined.add(*r)
	end := f.Text + 1 + len(r.cells) - f.width
	text := input.UnixLines(strings.Join(f.raw[f.Text:end], string(f.separator)))
	r.cells = slices.Replace(r.cells, f.Text, end, text)
	f.raw = slices.Replace(f.raw, f.Text, end, quote(text))
}

// unescape removes the apostrophe with which reqsift's own CSV keeps a cell from
// being a formula.
func (f *csvFile) unescape(r row) {
	if f.block == column.None {
		return
	}
	for i, cell := range r.cells {
		if rest, ok := strings.CutPrefix(cell, "'"); ok && strings.IndexAny(strings.TrimSpace(rest), "=+-@") == 0 {
			r.cells[i] = rest
		}
	}
}

// holdsRows reports whether each line of the last row would be a full row by
// itself, as when two stray quotes happen to pair up.
func (f *csvFile) holdsRows() bool {
	if f.width < 2 || f.width+int(f.spans) < 4 {
		return false
	}
	separator := string(f.separator)
	for line := range strings.Lines(input.UnixLines(strings.Join(f.raw, separator))) {
		if strings.Count(line, separator) != f.width-1 {
			return false
		}
	}
	return true
}

func (f *csvFile) report(opts input.Options) {
	f.strays.report(opts, "a quote opens a cell and does not close it, so it was read as text")
	f.joined.report(opts, "more cells than the header has, so the surplus was read as part of the text; put such a text in quotes")
	f.swallowed.report(opts, "a quoted cell spans lines that look like rows; if they are, remove or double the quotes")
}

func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
