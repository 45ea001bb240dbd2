package report

import (
	"fmt"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
)

// A Tally counts results. Requirements, Information and Headings add up to Elements.
type Tally struct {
	Documents, Elements                 int
	Requirements, Information, Headings int
	LowConfidence, ByPerson             int
}

// Add counts the results of one or more whole documents.
func (t *Tally) Add(results []dataset.Result) {
	t.Elements += len(results)
	for i := range results {
		r := &results[i]
		if i == 0 || !SameDocument(r, &results[i-1]) {
			t.Documents++
		}
		switch {
		case r.Label == dataset.Requirement:
			t.Requirements++
		case r.Kind == dataset.Heading:
			t.Headings++
		default:
			t.Information++
		}
		if r.ByPerson {
			t.ByPerson++
		} else if r.LowConfidence {
			t.LowConfidence++
		}
	}
}

// SameDocument reports whether two results have one source and document.
func SameDocument(a, b *dataset.Result) bool { return a.Document == b.Document && a.Source == b.Source }

// String gives the counts by label.
func (t Tally) String() string { return t.describe("", "") }

// describe puts a listing's marks after the counts that they stand for.
func (t Tally) describe(doubtMark, personMark string) string {
	s := fmt.Sprintf("%s, %d information, %s; %d to check%s",
		flow.Count(t.Requirements, "requirement"), t.Information, flow.Count(t.Headings, "heading"), t.LowConfidence, doubtMark)
	if t.ByPerson > 0 {
		s += fmt.Sprintf(", %d decided by a person%s", t.ByPerson, personMark)
	}
	return s
}
