package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is returned for bytes that are not text in the expected encoding.
var ErrEncoding = errors.New("not UTF-8 text: name its encoding with --encoding, such as --encoding windows-1252")

// ErrNUL is returned for a NUL byte, the sign of binary data or of UTF-16.
var ErrNUL = errors.New("not UTF-8 text, as it holds a NUL byte: remove that, or name the encoding, such as --encoding utf-16le")

const utf8Mark = "\ufeff"

// Text returns r as UTF-8. A byte-order mark outranks Encoding.
func (o Options) Text(r io.Reader) (io.Reader, error) {
	e, err := o.named()
	if err != nil {
		return nil, err
	}
	return textReader{transform.NewReader(r, transform.Chain(unicode.BOMOverride(e.NewDecoder()), validator{}))}, nil
}

// A validator is encoding.UTF8Validator, but for the speed of utf8.Valid.
type validator struct{ transform.NopResetter }

func (validator) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if len(src) <= len(dst) && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	return encoding.UTF8Validator.Transform(dst, src, atEOF)
}

// String returns all of data as UTF-8 text.
func (o Options) String(data []byte) (string, error) {
	if o.Encoding == "" && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return strings.TrimPrefix(string(data), utf8Mark), nil
	}
	r, err := o.Text(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(len(data))
	_, err = io.Copy(&text, r)
	return text.String(), err
}

type textReader struct{ io.Reader }

func (t textReader) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return 0, ErrEncoding
	}
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, ErrNUL
	}
	return n, err
}

// UnixLines makes each CRLF and CR a line feed.
func UnixLines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Encoder returns the encoder for a changed copy of data: one that writes the
// encoding and the byte-order mark with which data is read.
func (o Options) Encoder(data []byte) (*encoding.Encoder, error) {
	e, err := o.named()
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte(utf8Mark)):
		e = unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		e = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		e = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return e.NewEncoder(), nil
}

func (o Options) named() (encoding.Encoding, error) {
	if o.Encoding == "" {
		return encoding.Nop, nil
	}
	e, err := htmlindex.Get(o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("unknown --encoding %q: use a name such as windows-1252 or utf-16le", o.Encoding)
	}
	return e, nil
}
