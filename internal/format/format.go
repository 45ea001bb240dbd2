// Package format reads any file that reqsift knows, and writes labels back into
// it. It picks the format; a package for each does the work.
package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/docx"
	"github.com/reqsift/reqsift/internal/format/html"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/format/markdown"
	"github.com/reqsift/reqsift/internal/format/pdf"
	"github.com/reqsift/reqsift/internal/format/plain"
	"github.com/reqsift/reqsift/internal/format/reqif"
	"github.com/reqsift/reqsift/internal/format/table"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

const (
	// maxElementBytes is the limit on the text of one element.
	maxElementBytes = 1 << 20
	// maxFileBytes is the limit on a file that must be held whole, which is any
	// but CSV, TSV and JSON Lines.
	maxFileBytes = 1 << 30
)

// Read reads the file called name from r, and emits its documents in order, each
// with Source and Name set and at least one element. The format follows from the
// extension or, failing that, from the first bytes. An error from emit ends the
// reading and is returned as it is; any other error opens with name.
func Read(name string, r io.Reader, opts input.Options, emit func(*dataset.Document) error) error {
	var emitErr error
	documents, emitting := 0, false
	err := guard(&emitting, func() error {
		return read(name, r, opts, func(doc *dataset.Document) error {
			if len(doc.Elements) == 0 {
				return nil
			}
			if err := checkLengths(doc); err != nil {
				return err
			}
			if doc.Source = name; doc.Name == "" {
				doc.Name = filepath.Base(name)
			}
			documents++
			emitting = true
			emitErr = emit(doc)
			emitting = false
			return emitErr
		})
	})
	if emitErr != nil {
		return emitErr
	}
	if err == nil && documents == 0 {
		opts.Noticef("holds no text to classify")
	}
	return named(name, err)
}

// ReadFile returns all documents of the file at path.
func ReadFile(path string, opts input.Options) (docs []*dataset.Document, err error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = Read(path, file, opts, func(doc *dataset.Document) error {
		docs = append(docs, doc)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return docs, nil
}

// Open is os.Open with errors worded as those of Read.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	return file, named(path, err)
}

func read(name string, r io.Reader, opts input.Options, emit func(*dataset.Document) error) error {
	size := sizeOf(r)
	buffered := bufio.NewReaderSize(r, headBytes)
	head, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	f, err := detect(name, head, opts)
	switch {
	case err != nil:
		return err
	case f == csvFormat, f == tsvFormat:
		return table.ReadCSV(buffered, opts, emit)
	case f == jsonlFormat:
		return table.ReadJSONL(buffered, opts, emit)
	}
	data, err := load(buffered, size)
	if err != nil {
		return err
	}
	docs, err := readWhole(f, data, opts)
	for i := 0; err == nil && i < len(docs); i++ {
		err = emit(docs[i])
	}
	return err
}

// sizeOf returns the size of r, or 0 if that is not known.
func sizeOf(r io.Reader) int64 {
	if data, ok := r.(*bytes.Reader); ok {
		return int64(data.Len())
	}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// load reads r, of about size bytes, to its end.
func load(r io.Reader, size int64) ([]byte, error) {
	if size <= maxFileBytes {
		data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if n, err := data.ReadFrom(io.LimitReader(r, maxFileBytes+1)); err != nil || n <= maxFileBytes {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("the file is %w of %d MB: split it", archive.ErrLimit, maxFileBytes>>20)
}

// Load returns the content of the file at path, for Read and then Annotate.
func Load(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := load(file, sizeOf(file))
	return data, named(path, err)
}

func readWhole(f fileFormat, data []byte, opts input.Options) ([]*dataset.Document, error) {
	f, err := refine(f, data)
	if err != nil {
		return nil, err
	}
	switch f {
	case xlsxFormat:
		return table.ReadXLSX(data, opts)
	case docxFormat:
		return docx.Read(data, opts)
	case reqifFormat, reqifzFormat:
		return reqif.Read(data, opts)
	case markdownFormat:
		return markdown.Read(data, opts)
	case htmlFormat:
		return html.Read(data, opts)
	case pdfFormat:
		return pdf.Read(data, opts)
	}
	return plain.Read(data, opts)
}

// CanAnnotate reports whether, going by their extensions, the output has the
// input's format and that format can be written back.
func CanAnnotate(inputName, outputName string) bool {
	switch f := byExtension(inputName); f {
	case unknownFormat, pdfFormat:
		return false
	case xlsxFormat, docxFormat: // Office refuses a file whose extension is wrong about its macros
		return extension(inputName) == extension(outputName)
	default:
		return f == byExtension(outputName)
	}
}

// Annotate writes data, the content of the file called name, with labels added.
// results has one entry for each element that Read gave, in order.
func Annotate(w io.Writer, name string, data []byte, opts input.Options, results []dataset.Result) error {
	opts.Notice = nil // Read has said it all
	return named(name, guard(new(bool), func() error {
		f, err := detect(name, data[:min(len(data), headBytes)], opts)
		if err == nil {
			f, err = refine(f, data)
		}
		if err != nil {
			return err
		}
		switch f {
		case csvFormat:
			return table.AnnotateCSV(w, data, ',', opts, results)
		case tsvFormat:
			return table.AnnotateCSV(w, data, '\t', opts, results)
		case jsonlFormat:
			return table.AnnotateJSONL(w, data, opts, results)
		case xlsxFormat:
			return table.AnnotateXLSX(w, data, opts, results)
		case reqifFormat, reqifzFormat:
			return reqif.Annotate(w, data, opts, results)
		case markdownFormat:
			return markdown.Annotate(w, data, opts, results)
		case htmlFormat:
			return html.Annotate(w, data, opts, results)
		case plainFormat:
			return plain.Annotate(w, data, opts, results)
		case docxFormat:
			return docx.Annotate(w, data, opts, results)
		}
		return errors.New("labels cannot be written back into this format: write .xlsx, .csv or .reqif")
	}))
}

// guard turns a panic into an error, since damaged files can trip the libraries
// that parse them. While *theirs is true the caller's code runs, and its panics
// pass.
func guard(theirs *bool, parse func() error) (err error) {
	defer func() {
		if *theirs {
			return
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged (%.200q): save or export it again", fmt.Sprint(cause))
		}
	}()
	return parse()
}

func checkLengths(doc *dataset.Document) error {
	for i := range doc.Elements {
		if e := &doc.Elements[i]; len(e.Text) > maxElementBytes {
			place := e.Location.String()
			if place == "" {
				place = fmt.Sprintf("element %d", i+1)
			}
			return fmt.Errorf("%s: the text that begins %.30q is %w of %d MB for one element: split it",
				place, e.Text, archive.ErrLimit, maxElementBytes>>20)
		}
	}
	return nil
}

// named puts the file's name before an error, once.
func named(name string, err error) error {
	if name == Stdin {
		name = "standard input"
	}
	pathErr, ok := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return nil
	case !ok || pathErr.Path != name:
		return fmt.Errorf("%s: %w", name, err)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: %w: check the name and the folder", name, fs.ErrNotExist)
	}
	return fmt.Errorf("%s: cannot be read (%w): check that it is a file, that you may read it, and that no other program locks it", name, pathErr.Err)
}
