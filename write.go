package reqsift

import (
	"context"
	"io"

	"github.com/reqsift/reqsift/internal/outfile"
	"github.com/reqsift/reqsift/internal/report"
)

// Format names a way to write results.
type Format = report.Format

// The formats.
const (
	Listing   = report.Text      // for a person to read
	JSONL     = report.JSONL     // a record a line
	CSV       = report.CSV       // a record a row
	XLSX      = report.XLSX      // the records as a workbook for review
	ReqIF     = report.ReqIF     // an object a clause, with headings as the hierarchy
	ReqIFz    = report.ReqIFz    // the same, zipped
	DOORSNext = report.DOORSNext // CSV with a row a clause, in DOORS Next's columns
	HTML      = report.HTML      // the review page as one read-only file
)

// A Writer writes results in one format, a whole document to each call of Write.
// Close finishes the output, and leaves the io.Writer open.
type Writer = report.Writer

// WriteOptions steer a Writer. The zero value suits a pipe.
type WriteOptions struct {
	// Width, above 0, wraps a listing to that many columns.
	Width int
	// Colour gives a listing a terminal's colours.
	Colour bool
	// ByteOrderMark opens CSV records with the mark by which Excel knows UTF-8.
	ByteOrderMark bool
	// Context, if set, ends the making of a workbook when it ends.
	Context context.Context
	// Notice, if set, is told what a format cannot hold.
	Notice func(string)
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer, format Format, opts WriteOptions) (Writer, error) {
	return report.NewWriter(w, format, opts.report())
}

func (o WriteOptions) report() report.Options {
	return report.Options{
		Terminal:      report.Terminal{Width: o.Width, Colour: o.Colour},
		ByteOrderMark: o.ByteOrderMark, Context: o.Context, Notice: o.Notice,
	}
}

// WriteFile writes the results of any number of documents to path, in the format
// that its extension names. The file is replaced whole or not at all, and never
// if it is the source of a result.
func WriteFile(path string, results []Result) error {
	format, err := report.Choose("", path, report.Formats())
	if err != nil {
		return err
	}
	var documents [][]Result
	var sources []string
	for start, end := 0, 1; end <= len(results); end++ {
		if end == len(results) || !report.SameDocument(&results[start], &results[end]) {
			documents, sources, start = append(documents, results[start:end]), append(sources, results[start].Source), end
		}
	}
	if err := outfile.Check(path, sources...); err != nil {
		return err
	}
	return outfile.Write(context.Background(), path, func(w io.Writer) error {
		writer, err := NewWriter(w, format, WriteOptions{ByteOrderMark: true})
		if err != nil {
			return err
		}
		for _, document := range documents {
			if err := writer.Write(document); err != nil {
				writer.Close()
				return err
			}
		}
		return writer.Close()
	})
}
