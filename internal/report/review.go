package report

import (
	"io"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
)

// RecordColumns returns the fields of a record as the columns of a workbook,
// with those first that a reviewer reads.
func RecordColumns(explained bool) []Column {
	columns := []Column{
		{Name: "id", Width: 15}, {Name: "text", Width: 80}, {Name: "label", Width: 13}, {Name: "probability", Width: 14},
		{Name: "low_confidence", Width: 18}, {Name: "location", Width: 22}, {Name: "kind", Width: 11},
		{Name: "given_label", Width: 15}, {Name: "decided_by", Width: 14}, {Name: "output_difference", Width: 21},
		{Name: "known_words", Width: 17}, {Name: "block", Width: 9}, {Name: "source", Width: 40, OneLine: true}, {Name: "document", Width: 36, OneLine: true},
	}
	if explained {
		return slices.Insert(columns, reasonsColumn, Column{Name: "reasons", Width: 70})
	}
	return columns
}

// Where columns are put in among the others.
const decisionColumn, reasonsColumn = 3, 5

// RecordCells returns r's values for RecordColumns.
func RecordCells(r *dataset.Result, explained bool) []any {
	cells := []any{
		r.ID, r.Text, r.Label.String(), r.Probability,
		r.LowConfidence, r.Location.String(), r.Kind.String(),
		r.Given.String(), r.DecidedBy(), r.OutputDifference,
		r.KnownWords, r.Block, r.Source, r.Document,
	}
	if explained {
		return slices.Insert(cells, reasonsColumn, any(reasonsCell(r, false)))
	}
	return cells
}

// reviewWriter adds two columns to the records: one for a person's decision, and
// the element's key, which with source and document finds it again in any order.
type reviewWriter struct {
	w         io.Writer
	opts      Options
	book      *Workbook
	explained bool
}

func (x *reviewWriter) Write(results []dataset.Result) (err error) {
	if x.book == nil {
		x.explained = explained(results)
		decision := Column{Name: "decision", Width: 14, Choices: []string{dataset.Requirement.String(), dataset.Information.String()}}
		columns := append(slices.Insert(RecordColumns(x.explained), decisionColumn, decision), Column{Name: "key", Width: 34})
		if x.book, err = NewWorkbook("Review", columns, x.opts.Notice); err != nil {
			return err
		}
		if x.opts.Context != nil {
			x.book.StopOn(x.opts.Context)
		}
	}
	for i, key := range decisions.WorkbookKeys(dataset.KeysOf(results)) {
		r := &results[i]
		var decision any
		if r.ByPerson {
			decision = r.Label.String()
		}
		if err := x.book.Add(tintOf(r), append(slices.Insert(RecordCells(r, x.explained), decisionColumn, decision), key)...); err != nil {
			return err
		}
	}
	return nil
}

func (x *reviewWriter) Close() error {
	if err := x.Write(nil); err != nil {
		return err
	}
	return x.book.Finish(x.w)
}

func tintOf(r *dataset.Result) Tint {
	switch {
	case r.LowConfidence && !r.ByPerson:
		return YellowTint
	case r.Label == dataset.Requirement:
		return GreenTint
	case r.Kind == dataset.Heading:
		return HeadingTint
	}
	return NoTint
}
