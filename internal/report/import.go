package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/reqif"
)

// reqifWriter holds all results until Close, since ReqIF lists every object
// before the first hierarchy.
type reqifWriter struct {
	w       io.Writer
	zipped  bool
	results []dataset.Result
}

func (r *reqifWriter) Write(results []dataset.Result) error {
	r.results = append(r.results, results...)
	return nil
}

func (r *reqifWriter) Close() error { return reqif.Write(r.w, r.results, r.zipped) }

// doorsWriter writes a row for each clause, in the columns that DOORS Next
// imports. It has no column "id", which would ask to update existing artifacts.
type doorsWriter struct {
	lines
	started bool
}

func (d *doorsWriter) Write(results []dataset.Result) error {
	if !d.started {
		d.started = true
		if _, err := io.WriteString(d.w, "Artifact Type,Name,Primary Text,isHeading\r\n"); err != nil {
			return err
		}
	}
	return d.write(dataset.Clauses(results), appendArtifact)
}

func (d *doorsWriter) Close() error { return d.Write(nil) }

func appendArtifact(b []byte, clause *dataset.Result) []byte {
	const longestName = 80
	artifactType := "Information"
	switch {
	case clause.Label == dataset.Requirement:
		artifactType = "Requirement"
	case clause.Kind == dataset.Heading:
		artifactType = "Heading"
	}
	name := []rune(strings.Join(strings.Fields(clause.Text), " "))
	if len(name) > longestName {
		name = append(name[:longestName-1], '…')
	}
	b = AppendCell(append(append(b, artifactType...), ','), string(name))
	b = AppendCell(append(b, ','), clause.Text)
	return append(strconv.AppendBool(append(b, ','), artifactType == "Heading"), "\r\n"...)
}
