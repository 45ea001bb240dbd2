package table

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// AnnotateCSV writes data with the results in columns of their own. The
// encoding, separator, line ends and cells stay as they are, except that a cell
// which lacked its quotes gets them. A file with one column has no separator
// yet, and gets the one given.
func AnnotateCSV(w io.Writer, data []byte, separator byte, opts input.Options, results []dataset.Result) error {
	f, err := openCSV(bytes.NewReader(data), opts)
	if f == nil {
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	// With all text in the buffer, next fails only at the end, and a copy of f can read ahead.
	if err := f.fillAll(len(data)); err != nil {
		return err
	}
	width, elements := f.measure()
	if elements != len(results) {
		return errResults
	}
	if f.separator != noSeparator {
		separator = f.separator
	}
	columns := placeMarks(f.names, width, results)
	width = max(width, slices.Max(columns)+1)
	return encode(w, data, opts, func(w *bufio.Writer) error {
		line := []byte(f.declaration)
		for r, err := f.next(); err == nil; r, err = f.next() {
			isElement := f.isElement(r)
			if isElement {
				f.mend(&r)
			}
			cells := f.quoted(r, separator)
			if isElement || r.number == f.header {
				cells = append(cells, make([]string, width-len(cells))...)
				for m, i := range columns {
					if isElement {
						cells[i] = csvCell(mark(m).value(&results[0]), separator)
					} else {
						cells[i] = mark(m).name()
					}
				}
			}
			if isElement {
				results = results[1:]
			}
			for _, cell := range cells {
				line = append(append(line, cell...), separator)
			}
			if _, err := w.Write(append(line[:len(line)-1], f.end...)); err != nil {
				return err
			}
			line, f.raw = line[:0], cells
		}
		return nil
	})
}

// quoted returns the cells of the last row as they were written, with quotes
// around any that would be misread without them.
func (s *splitter) quoted(r row, separator byte) []string {
	for i, raw := range s.raw {
		if raw == r.cells[i] && (strings.IndexByte(raw, separator) >= 0 || strings.HasPrefix(raw[skipSpaces(raw, 0):], `"`)) {
			s.raw[i] = quote(raw)
		}
	}
	return s.raw
}

// fillAll reads the rest of the text, of about size bytes, into the buffer.
func (s *splitter) fillAll(size int) error {
	if s.src == nil {
		return nil
	}
	var b strings.Builder
	b.Grow(size)
	_, err := io.Copy(&b, io.MultiReader(strings.NewReader(s.buf), s.src))
	s.buf, s.src = b.String(), nil
	return err
}

// measure returns the width of the table and the number of its elements.
func (f csvFile) measure() (width, elements int) {
	width = f.width
	for r, err := f.next(); err == nil; r, err = f.next() {
		if f.isElement(r) {
			f.mend(&r)
			width, elements = max(width, len(r.cells)), elements+1
		}
	}
	return width, elements
}

func csvCell(value any, separator byte) string {
	switch v := value.(type) {
	case bool:
		return strconv.FormatBool(v)
	case float64:
		if separator == ';' {
			// Excel saves semicolons where the comma is the decimal sign, and there it reads 0.9731 as 9731.
			return strings.Replace(formatNumber(v), ".", ",", 1)
		}
		return formatNumber(v)
	}
	text := value.(string)
	if strings.ContainsAny(text, "\"\r\n") || strings.IndexByte(text, separator) >= 0 {
		return quote(text)
	}
	return text
}

// AnnotateJSONL writes data with the results as further members of each object.
func AnnotateJSONL(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	f, err := openJSONL(bytes.NewReader(data), opts)
	if err != nil {
		return err
	}
	return encode(w, data, opts, func(w *bufio.Writer) error {
		for {
			line, err := f.lines.next()
			switch {
			case errors.Is(err, io.EOF) && len(results) == 0:
				return nil
			case errors.Is(err, io.EOF), len(results) == 0 && hasContent(line):
				return errResults
			case err != nil:
				return err
			case hasContent(line):
				err, results = f.annotate(w, line, &results[0]), results[1:]
			default:
				_, err = w.WriteString(line)
			}
			if err != nil {
				return err
			}
		}
	})
}

// annotate writes a line with new marks in place of any that it had.
func (f *jsonlFile) annotate(w *bufio.Writer, line string, r *dataset.Result) error {
	done := strings.IndexByte(line, '{') + 1
	out, empty := append(w.AvailableBuffer(), line[:done]...), true
	err := f.members(line, func(name, _ string) {
		member := line[done:f.decoder.InputOffset()]
		done += len(member)
		for m := range allMarks {
			if unquoteJSON(name) == m.name() {
				return
			}
		}
		if empty {
			member = strings.TrimPrefix(strings.TrimLeft(member, " \t"), ",")
		}
		out, empty = append(out, member...), false
	})
	for m := range allMarks {
		if m == reasonsMark && r.Explanation == nil {
			break
		}
		if !empty {
			out = append(out, ',')
		}
		out, empty = appendJSON(append(appendJSON(out, m.name()), ':'), m.value(r)), false
	}
	if err == nil {
		_, err = w.Write(append(out, line[done:]...))
	}
	return err
}

func appendJSON(b []byte, value any) []byte {
	switch v := value.(type) {
	case bool:
		return strconv.AppendBool(b, v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return append(b, "null"...)
		}
		return append(b, formatNumber(v)...)
	}
	b, _ = jsontext.AppendQuote(b, value.(string)) // invalid UTF-8 becomes U+FFFD
	return b
}

// encode passes on what write writes, in the encoding that data has.
func encode(w io.Writer, data []byte, opts input.Options, write archive.Content) error {
	encoder, err := opts.Encoder(data)
	if err != nil {
		return err
	}
	encoded := transform.NewWriter(w, encoding.ReplaceUnsupported(encoder))
	if err := write.Fill(encoded); err != nil {
		return err
	}
	return encoded.Close()
}
