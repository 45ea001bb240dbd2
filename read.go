package reqsift

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/input"
)

// A Reader reads CSV, TSV, JSON Lines, XLSX, DOCX, PDF, ReqIF, Markdown, HTML and
// plain text. The zero value finds formats and columns by itself.
type Reader struct {
	// Encoding names the encoding of text without a byte-order mark, such as
	// "windows-1252". Empty means UTF-8.
	Encoding string
	// The columns of a table, or the attributes of a ReqIF file, by name.
	TextColumn, LabelColumn, IDColumn, HeadingColumn string
	// Labels maps your own label values.
	Labels dataset.LabelMap
	// Decisions, if set, outrank those in the decisions file beside each file.
	Decisions *Decisions
	// IgnoreDecisions leaves the decisions file beside each file unread.
	IgnoreDecisions bool
	// Stdin is what the path "-" reads. Nil means os.Stdin.
	Stdin io.Reader
	// Notice, if set, is told what was read and what was set aside: a line at a
	// time, in order, and on the caller's goroutine.
	Notice func(string)
}

// A ReadError lists the files that could not be read, a line for each.
type ReadError struct {
	Errors []error
	// Read counts the other files, which were read to their end.
	Read int
}

func (e *ReadError) Error() string { return errors.Join(e.Errors...).Error() }

// Unwrap returns Errors.
func (e *ReadError) Unwrap() []error { return e.Errors }

// Read returns the documents in content. The extension of name, or else the
// first bytes, tell the format.
func (r Reader) Read(name string, content io.Reader) (docs []*Document, err error) {
	if err := format.Read(name, content, r.options(name), collect(&docs)); err != nil {
		return nil, err
	}
	return docs, nil
}

// ReadFiles returns the documents of files, folders and patterns, in order. With
// a [*ReadError] it returns those that could be read.
func (r Reader) ReadFiles(ctx context.Context, paths ...string) (docs []*Document, err error) {
	err = stream(ctx, r, paths, func(doc *Document) (*Document, error) { return doc, nil }, collect(&docs))
	return docs, err
}

// Expand returns the files that paths stand for, each once. A folder gives the
// files of known formats in and below it. The error has a line for each path that
// gives none, and the files of the others come with it.
func (r Reader) Expand(paths ...string) ([]string, error) { return format.Expand(paths, r.Notice) }

func collect(docs *[]*Document) func(*Document) error {
	return func(doc *Document) error {
		*docs = append(*docs, doc)
		return nil
	}
}

func (r Reader) readFile(path string, emit func(*Document) error) error {
	content := r.Stdin
	if path != format.Stdin {
		file, err := format.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		content = file
	} else if content == nil {
		content = os.Stdin
	}
	return r.readDecided(path, content, emit)
}

func (r Reader) options(name string) input.Options {
	opts := input.Options{
		Encoding: r.Encoding, Labels: r.Labels,
		TextColumn: r.TextColumn, LabelColumn: r.LabelColumn, IDColumn: r.IDColumn, HeadingColumn: r.HeadingColumn,
	}
	if name == format.Stdin {
		name = "standard input"
	}
	if r.Notice != nil {
		opts.Notice = func(line string) { r.Notice(name + ": " + line) }
	}
	return opts
}

// readAndKeep also returns the bytes that were read, so that labels can be written
// back into them even if the file changes.
func (r Reader) readAndKeep(path string) (docs []*Document, data []byte, err error) {
	if data, err = format.Load(path); err != nil {
		return nil, nil, err
	}
	err = r.readDecided(path, bytes.NewReader(data), collect(&docs))
	return docs, data, err
}
