package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is returned for bytes that are not text in the expected encoding.
var ErrEncoding = errors.New("not UTF-8 text: name its encoding with --encoding, such as --encoding windows-1252")

// Text returns r as UTF-8. A byte-order mark outranks Encoding.
func (o Options) Text(r io.Reader) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if o.Encoding != "" {
		named, err := htmlindex.Get(o.Encoding)
		if err != nil {
			return nil, fmt.Errorf("unknown --encoding %q: use a name such as windows-1252 or utf-16le", o.Encoding)
		}
		decoder = named.NewDecoder()
	}
	return textReader{transform.NewReader(r, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator))}, nil
}

// String returns all of data as UTF-8 text.
func (o Options) String(data []byte) (string, error) {
	r, err := o.Text(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

type textReader struct{ io.Reader }

func (t textReader) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	if errors.Is(err, encoding.ErrInvalidUTF8) || bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, ErrEncoding
	}
	return n, err
}
