package table

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// ReadJSONL reads one JSON object a line, with its keys as columns, and emits
// each document as soon as it ends.
func ReadJSONL(r io.Reader, opts input.Options, emit func(*dataset.Document) error) error {
	f, err := openJSONL(r, opts)
	if err != nil {
		return err
	}
	var l layout
	var sample [][]string
	var pending []row
	c := collector{layout: &l, opts: opts, emit: emit}
	for {
		r, err := f.next()
		last := errors.Is(err, io.EOF)
		switch {
		case last:
		case err != nil:
			return err
		case len(sample) < sampleRows:
			r = r.clone()
			sample, pending = append(sample, r.cells), append(pending, r)
			continue
		default:
			pending = append(pending, r)
		}
		// A key such as "label" may first turn up after the sample.
		if len(pending) > 0 && (l.names == nil || len(f.names) > len(l.names)) {
			first := l.names == nil
			l.names = f.names
			if err := l.assign(sample, opts); err != nil {
				return err
			}
			if first && !l.isPlain() {
				opts.Noticef("%s", l.Describe(l.names))
			}
		}
		for _, r := range pending {
			if err := c.add(r); err != nil {
				return err
			}
		}
		if pending = pending[:0]; last {
			return c.finish()
		}
	}
}

// maxKeys is how many different keys become columns.
const maxKeys = 256

// A jsonlFile gives the objects of JSON Lines as rows.
type jsonlFile struct {
	lines   lineReader
	names   []string
	columns map[string]int
	decoder jsontext.Decoder
	source  strings.Reader
	cells   []string
}

func openJSONL(r io.Reader, opts input.Options) (*jsonlFile, error) {
	text, err := opts.Text(r)
	return &jsonlFile{lines: lineReader{splitter{src: text}}, columns: map[string]int{}}, err
}

// A lineReader gives the lines of a splitter's text, whatever their quotes.
type lineReader struct{ splitter }

// next returns the next line with its line end, or io.EOF.
func (l *lineReader) next() (string, error) {
	for {
		n := lineLength(l.buf)
		if l.src == nil && l.buf == "" {
			return "", io.EOF
		}
		if l.src == nil || n+len("\r\n") <= len(l.buf) {
			line := l.buf[:n+len(lineEnd(l.buf[n:]))]
			l.buf = l.buf[len(line):]
			l.lines++
			return line, nil
		}
		if err := l.fill(); err != nil {
			return "", err
		}
	}
}

// next returns the next object, whose cells are valid until the next call, or io.EOF.
func (f *jsonlFile) next() (row, error) {
	for {
		line, err := f.lines.next()
		if err != nil {
			return row{}, err
		}
		if hasContent(line) {
			clear(f.cells)
			err := f.members(line, f.set)
			return row{cells: f.cells, line: f.lines.lines}, err
		}
	}
}

// set stores a member in its column. Numbers and booleans are taken as they are
// written; null, arrays and objects are empty cells.
func (f *jsonlFile) set(rawName, value string) {
	name := unquoteJSON(rawName)
	i, ok := f.columns[name]
	if !ok {
		if len(f.names) >= maxKeys {
			if known, _ := column.Known([]string{name}, input.Options{}); known == 0 || len(f.names) >= 2*maxKeys {
				return
			}
		}
		i, name = len(f.names), strings.Clone(name)
		f.columns[name], f.names, f.cells = i, append(slices.Clip(f.names), name), append(f.cells, "")
	}
	switch value[0] {
	case '"':
		f.cells[i] = input.UnixLines(unquoteJSON(value))
	case 'n', '[', '{':
	default:
		f.cells[i] = value
	}
}

// members calls visit with each name and value, as written, of the object on a line.
func (f *jsonlFile) members(line string, visit func(name, value string)) error {
	d := &f.decoder
	f.source.Reset(line)
	d.Reset(&f.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	read := func() (string, error) {
		value, err := d.ReadValue()
		end := int(d.InputOffset())
		return line[end-len(value) : end], err
	}
	open, err := d.ReadToken()
	if err == nil && open.Kind() == '{' {
		for err == nil && d.PeekKind() == '"' {
			var name, value string
			if name, err = read(); err == nil {
				if value, err = read(); err == nil {
					visit(name, value)
				}
			}
		}
		if err == nil {
			if _, err = d.ReadToken(); err == nil && !hasContent(line[d.InputOffset():]) {
				return nil
			}
		}
	}
	return fmt.Errorf(`line %d: not valid JSON Lines after byte %d: each line must be one whole object, such as {"text": "..."}`, f.lines.lines, d.InputOffset())
}

// unquoteJSON decodes a string that the decoder has accepted.
func unquoteJSON(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	// The only error left is half a surrogate pair, which becomes U+FFFD.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(text)
}
