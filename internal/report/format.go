// Package report writes results for people and for other programs: a listing,
// records as JSON Lines, CSV or a workbook, and the formats that requirements
// tools import. In each of them a user's text stays text.
package report

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
)

// Format names a way to write results. Where it has an extension, that is its name.
type Format string

// The formats.
const (
	Text      Format = "text"
	JSONL     Format = "jsonl"
	CSV       Format = "csv"
	XLSX      Format = "xlsx"
	ReqIF     Format = "reqif"
	ReqIFz    Format = "reqifz"
	DOORSNext Format = "doors-next"
	HTML      Format = "html"
)

// JSON is the format of a single account, such as an evaluation.
const JSON Format = "json"

// Formats returns the formats that NewWriter takes.
func Formats() []Format { return []Format{Text, JSONL, CSV, XLSX, ReqIF, ReqIFz, DOORSNext, HTML} }

// Binary reports whether the format is unfit for a terminal.
func (f Format) Binary() bool { return f == XLSX || f == ReqIFz }

// Choose returns the one of allowed that name asks for or, with no name, that
// the extension of path does. With neither, it is the first.
func Choose(name, path string, allowed []Format) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	f := Format(strings.ToLower(name))
	switch {
	case name != "":
	case extension == "":
		return allowed[0], nil
	case extension == ".txt":
		f = Text
	default:
		f = Format(extension[1:])
	}
	switch {
	case slices.Contains(allowed, f):
		return f, nil
	case name != "":
		return "", fmt.Errorf("unknown format %q: use %s", name, List(allowed))
	}
	return "", fmt.Errorf("%s: a %s file cannot be made of this: change the extension, or set --format to %s", path, extension, List(allowed))
}

// List words formats as in "text, jsonl or csv".
func List(formats []Format) string {
	var list string
	for i, f := range formats {
		switch {
		case i == 0:
		case i == len(formats)-1:
			list += " or "
		default:
			list += ", "
		}
		list += string(f)
	}
	return list
}

// A Writer writes results in one format.
type Writer interface {
	// Write takes the results of one whole document.
	Write(results []dataset.Result) error
	// Close finishes the output. It must be called, and leaves the io.Writer open.
	Close() error
}

// Options steer a Writer.
type Options struct {
	// Terminal says how a listing is wrapped and coloured.
	Terminal Terminal
	// ByteOrderMark opens CSV records with the mark by which Excel knows UTF-8.
	ByteOrderMark bool
	// Context, if set, ends the making of a workbook when it ends.
	Context context.Context
	// Notice, if set, is told what a format cannot hold.
	Notice func(string)
}

// NewWriter returns a Writer for one of Formats.
func NewWriter(w io.Writer, format Format, opts Options) (Writer, error) {
	switch format {
	case Text:
		return &listing{w: w, terminal: opts.Terminal}, nil
	case JSONL:
		return &jsonWriter{w: w}, nil
	case CSV:
		return &csvWriter{w: w, byteOrderMark: opts.ByteOrderMark}, nil
	case XLSX:
		return &reviewWriter{w: w, opts: opts}, nil
	case ReqIF, ReqIFz:
		return &reqifWriter{w: w, zipped: format == ReqIFz}, nil
	case HTML:
		return &htmlWriter{w: w}, nil
	case DOORSNext:
		return &doorsWriter{w: w}, nil
	}
	return nil, fmt.Errorf("unknown format %q: use %s", format, List(Formats()))
}
