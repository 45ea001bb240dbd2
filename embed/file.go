package embed

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/input"
)

// ErrFormat is wrapped by Read's errors for anything but a sound vector file.
var ErrFormat = errors.New("use a UTF-8 text vector file from wego, word2vec (-binary 0) or fastText (.vec)")

// maxLine leaves 64 bytes for each value of the widest vector.
const maxLine = 64 * maxDim

// Write writes v in wego's text format: a line for each word, holding the word
// and its values, each followed by a space. Read gives back the same bits.
// It writes nothing if a word is empty, is not UTF-8, or holds a space, tab, NUL
// or line break.
func (v *Vectors) Write(w io.Writer) error {
	if err := v.check(); err != nil {
		return err
	}
	for _, word := range v.Words {
		if word == "" || strings.ContainsAny(word, " \t\r\n\x00") || !utf8.ValidString(word) {
			return fmt.Errorf("a vector file cannot hold the word %q: use UTF-8 words without white space", word)
		}
	}
	out := bufio.NewWriterSize(w, 1<<16)
	var line []byte
	if len(v.Words) > 0 && strings.HasPrefix(v.Words[0], "\ufeff") {
		line = append(line, "\ufeff"...) // or the word's own would be taken for a byte-order mark
	}
	for i, word := range v.Words {
		line = append(append(line, word...), ' ')
		for _, x := range v.Row(i) {
			line = strconv.AppendFloat(line, float64(x), 'f', -1, 32)
			if v.Dim == 1 && x == float32(int64(x)) {
				line = append(line, ".0"...) // two integers would be taken for a header
			}
			line = append(line, ' ')
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		line = line[:0]
	}
	return out.Flush()
}

// Read reads wego's text format, or word2vec's and fastText's, which add a first
// line with the number of words and of dimensions. That line is checked against
// what follows. Blank lines are skipped, and a repeated word keeps its first vector.
func Read(r io.Reader) (*Vectors, error) {
	text, err := input.Options{}.Text(r)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLine)
	p := parser{vectors: &Vectors{}, seen: map[string]bool{}}
	n := 1
	// After a failed read the scanner still hands out a cut line.
	for ; lines.Scan() && lines.Err() == nil; n++ {
		if err := p.line(lines.Text()); err != nil {
			return nil, fmt.Errorf("line %d: %w: %w", n, err, ErrFormat)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, input.ErrEncoding), errors.Is(err, input.ErrNUL):
		return nil, fmt.Errorf("line %d or later: binary data or another encoding: %w", n, ErrFormat)
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: longer than %d bytes: %w", n, maxLine, ErrFormat)
	case err != nil:
		return nil, err
	case p.rows == 0:
		return nil, fmt.Errorf("no vectors: %w", ErrFormat)
	case p.declared > 0 && p.declared != p.rows:
		return nil, fmt.Errorf("line 1: declares %d words, but %d follow, so the file is cut or edited: %w", p.declared, p.rows, ErrFormat)
	}
	return p.vectors, nil
}

type parser struct {
	vectors        *Vectors
	seen           map[string]bool
	rows, declared int
}

func (p *parser) line(text string) error {
	// Not strings.Fields: fastText's words can hold a no-break space.
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
	if len(fields) == 0 {
		return nil
	}
	v, word, values := p.vectors, fields[0], fields[1:]
	if v.Dim == 0 {
		v.Dim = len(values)
		if count, dim, ok := header(fields); ok {
			p.declared, v.Dim = count, dim
			return nil
		}
	}
	if len(values) == 0 {
		return fmt.Errorf("%.40q has no values", word)
	}
	if len(values) > maxDim {
		return fmt.Errorf("more than %d values", maxDim)
	}
	if len(values) != v.Dim {
		return fmt.Errorf("%.40q has %d values, not %d", word, len(values), v.Dim)
	}
	for _, value := range values {
		x, err := strconv.ParseFloat(value, 32)
		if err != nil || !finite(x) {
			return fmt.Errorf("%.40q is not a finite number", value)
		}
		v.Data = append(v.Data, float32(x))
	}
	p.rows++
	if !p.seen[word] {
		word = strings.Clone(word)
		p.seen[word] = true
		v.Words = append(v.Words, word)
	}
	v.Data = v.Data[:len(v.Words)*v.Dim]
	return nil
}

func header(fields []string) (count, dim int, ok bool) {
	if len(fields) != 2 {
		return 0, 0, false
	}
	count, countErr := strconv.Atoi(fields[0])
	dim, dimErr := strconv.Atoi(fields[1])
	return count, dim, countErr == nil && dimErr == nil && count > 0 && dim > 0
}
