package decisions

import (
	"fmt"
	"os"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/flow"
)

// A Set is the decisions in a decisions file or in a review workbook. It is safe
// for concurrent use.
type Set struct {
	path     string
	records  []Record
	workbook *Workbook
}

// Load reads a decisions file or, if path does not end in .jsonl, a workbook.
func Load(path string) (*Set, error) {
	if !strings.HasSuffix(strings.ToLower(path), ".jsonl") {
		workbook, err := ReadWorkbook(path)
		return &Set{path: path, workbook: workbook}, err
	}
	exists, err := format.Open(path)
	if err != nil {
		return nil, err
	}
	exists.Close()
	file, err := Open(path)
	return &Set{path: path, records: file.Records}, err
}

// Beside returns the decisions in the file beside source, or nil if there is none.
func Beside(source string) (*Set, error) {
	if _, err := os.Lstat(Path(source)); source == format.Stdin || err != nil && !os.IsPermission(err) {
		return nil, nil // a name that has become too long is no file either
	}
	return Load(Path(source))
}

func (s *Set) resolve(doc *dataset.Document, x *Index) (labels []dataset.Label, lapsed int) {
	if s.workbook != nil {
		return s.workbook.resolve(doc, x)
	}
	holds, lapsed := x.Resolve(s.records)
	labels = make([]dataset.Label, len(holds))
	for i, r := range holds {
		if r != nil {
			labels[i] = r.Label
		}
	}
	return labels, lapsed
}

// An Applier sets Element.Decided in the documents of one file.
type Applier struct {
	indexer Indexer
	tallies []tally
}

type tally struct {
	*Set
	applied, lapsed, reopened int
}

// NewApplier returns an Applier in which later sets outrank earlier ones. Nil
// sets are skipped.
func NewApplier(sets ...*Set) *Applier {
	a := new(Applier)
	for _, set := range sets {
		if set != nil {
			a.tallies = append(a.tallies, tally{Set: set})
		}
	}
	return a
}

// Apply takes the file's next document.
func (a *Applier) Apply(doc *dataset.Document) {
	if len(a.tallies) == 0 {
		return
	}
	x := a.indexer.Next(doc)
	for n := range a.tallies {
		t := &a.tallies[n]
		labels, lapsed := t.resolve(doc, x)
		t.lapsed += lapsed
		for i, label := range labels {
			if label != dataset.Unlabelled {
				doc.Elements[i].Decided = label
				t.applied++
			}
		}
		for i := range x.marked(t.records) {
			if doc.Elements[i].Decided == dataset.Unlabelled {
				t.reopened++
			}
		}
	}
}

// Notices says what was applied, in a line for each set.
func (a *Applier) Notices() (lines []string) {
	for _, t := range a.tallies {
		line := fmt.Sprintf("applied %s from %s", flow.Count(t.applied, "decision"), t.path)
		if t.lapsed > 0 {
			line += fmt.Sprintf("; left out %d whose text or context has changed", t.lapsed)
		}
		if t.reopened > 0 {
			line += fmt.Sprintf("; %d reopened and not yet reviewed", t.reopened)
		}
		if t.applied+t.lapsed+t.reopened == 0 && (t.workbook != nil || len(t.records) > 0) {
			line += ", which holds none for this file's documents"
		}
		lines = append(lines, line)
	}
	return lines
}
