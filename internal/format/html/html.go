// Package html reads HTML pages, and the markup in table cells and Markdown.
//
// It follows the tags as they come and builds no tree, so that each element
// keeps its place in the source.
package html

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
)

// Read returns the one document of an HTML file.
func Read(data []byte, opts input.Options) ([]*dataset.Document, error) {
	t, err := transcribe(data, opts)
	if err != nil {
		return nil, err
	}
	return t.Documents(), nil
}

// Annotate writes the file with a mark after each requirement, in place of any
// marks from an earlier run.
func Annotate(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	t, err := transcribe(data, opts)
	if err != nil {
		return err
	}
	return t.Annotate(w, results)
}

func transcribe(data []byte, opts input.Options) (*flow.Transcript, error) {
	// A page saved again as UTF-8 often keeps its old declaration, so that counts
	// only for other bytes. The library reads it from the first 1024.
	if opts.Encoding == "" && !utf8.Valid(data) && bytes.Contains(bytes.ToLower(data[:min(len(data), 1024)]), []byte("charset")) {
		if _, name, _ := charset.DetermineEncoding(data, ""); name != "utf-8" {
			opts.Encoding = name
		}
	}
	p, err := NewPage(data, opts)
	if err != nil {
		return nil, err
	}
	p.Markup(0, len(p.Source))
	return p.Finish()
}
