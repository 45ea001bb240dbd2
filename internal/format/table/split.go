package table

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// The limits on one row of a text file.
const (
	maxRowBytes = 16 << 20
	maxColumns  = 16_384 // as in Excel
)

// noSeparator is the separator of a file with one column. Text never holds it.
const noSeparator = 0

// A splitter cuts delimited text into rows. It reads RFC 4180 as encoding/csv
// does, and differs where that package would lose rows or cannot say what
// write-back needs: a quote that opens a cell and does not close it is an
// ordinary character, a lone CR ends a line, empty lines are rows, and each
// cell is also given as it was written.
type splitter struct {
	src       io.Reader // nil once all is in buf
	buf       string    // read and not yet split
	chunk     []byte    // what fill reads into
	separator byte
	rows      int32 // how many were returned
	lines     int32 // how many they took

	// Of the last row, until the next call:
	cells []string
	raw   []string // the cells with their quotes
	end   string   // the line end
	stray bool     // a cell opens with a quote that does not close it
	spans int32    // the line breaks inside its cells
}

// fill reads on. The buffer doubles, so a long row is scanned in linear time.
func (s *splitter) fill() error {
	const chunk = 128 << 10
	if len(s.buf) > maxRowBytes {
		return fmt.Errorf("line %d: the row is %w of %d MB: split it, or look for a quote that is never closed", s.lines+1, archive.ErrLimit, maxRowBytes>>20)
	}
	if size := max(chunk, len(s.buf)); len(s.chunk) < size {
		s.chunk = make([]byte, size)
	}
	n, err := io.ReadFull(s.src, s.chunk)
	var b strings.Builder
	b.Grow(len(s.buf) + n)
	b.WriteString(s.buf)
	b.Write(s.chunk[:n])
	if s.buf = b.String(); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.src, err = nil, nil
	}
	return err
}

// next returns the next row, whose cells are valid until the next call, or io.EOF.
func (s *splitter) next() (row, error) {
	for {
		if s.buf == "" && s.src == nil {
			return row{}, io.EOF
		}
		if s.split() {
			r := row{cells: s.cells, number: s.rows + 1, line: s.lines + 1}
			s.rows++
			s.lines += 1 + s.spans
			return r, nil
		}
		if err := s.fill(); err != nil {
			return row{}, err
		}
	}
}

// split takes one row off buf. It reports false if the row may go on beyond buf.
func (s *splitter) split() bool {
	s.cells, s.raw, s.stray, s.spans = s.cells[:0], s.raw[:0], false, 0
	rest, more := s.buf, s.src != nil
	line := lineLength(rest) // what is left of the current line
	for {
		cell, n := "", -1
		if open := skipSpaces(rest, 0); open < len(rest) && rest[open] == '"' {
			closing, doubled := closingQuote(rest, open+1)
			n = skipSpaces(rest, closing+1)
			switch {
			case n >= len(rest) && more:
				return false
			case n > len(rest), n < len(rest) && rest[n] != s.separator && rest[n] != '\n' && rest[n] != '\r':
				n, s.stray = -1, true
			default:
				if cell = rest[open+1 : closing]; doubled {
					cell = strings.ReplaceAll(cell, `""`, `"`)
				}
				if n > line {
					cell = input.UnixLines(cell)
					s.spans += int32(strings.Count(cell, "\n"))
					line = n + lineLength(rest[n:])
				}
			}
		}
		if n < 0 {
			if n = strings.IndexByte(rest[:line], s.separator); n < 0 {
				n = line
			}
			cell = rest[:n]
		}
		if len(s.cells) <= maxColumns { // one more shows that the row is too wide
			s.cells, s.raw = append(s.cells, cell), append(s.raw, rest[:n])
		}
		if n == line {
			rest = rest[n:]
			break
		}
		rest, line = rest[n+1:], line-n-1
	}
	if len(rest) < len("\r\n") && more {
		return false
	}
	s.end = lineEnd(rest)
	s.buf = rest[len(s.end):]
	return true
}

// lineLength returns the index of the first CR or LF, or len(text). It looks at
// a window at a time, since a file may have only one of the two.
func lineLength(text string) int {
	const window = 512
	for start := 0; start < len(text); start += window {
		part := text[start:min(start+window, len(text))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		}
		if lf >= 0 {
			return start + lf
		}
	}
	return len(text)
}

// lineEnd returns the line end that opens rest, which is "" at the end of the text.
func lineEnd(rest string) string {
	if strings.HasPrefix(rest, "\r\n") {
		return "\r\n"
	}
	return rest[:min(1, len(rest))]
}

func skipSpaces(text string, i int) int {
	for i < len(text) && text[i] == ' ' {
		i++
	}
	return i
}

// closingQuote returns the index of the first quote from i on that is not
// doubled, or len(text), and whether it passed a doubled one.
func closingQuote(text string, i int) (at int, doubled bool) {
	for {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return len(text), doubled
		}
		if i += n; !strings.HasPrefix(text[i+1:], `"`) {
			return i, doubled
		}
		i, doubled = i+2, true
	}
}
