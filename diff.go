package reqsift

import (
	"io"

	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/diff"
	"github.com/reqsift/reqsift/internal/report"
)

type (
	// A Change is an element of either of two revisions, and what became of it.
	Change = diff.Change
	// A ChangeKind says what became of an element.
	ChangeKind = diff.Kind
	// An Edit is a stretch of a changed wording, before and after.
	Edit = diff.Edit
	// A Callout is a change to a number, a unit, a modal or a negation.
	Callout = diff.Callout
)

// The kinds of Change. A new number alone is no change.
const (
	Unchanged = diff.Unchanged
	Moved     = diff.Moved
	Changed   = diff.Changed
	Added     = diff.Added
	Removed   = diff.Removed
)

// Diff matches the elements of two revisions, which may be in different formats.
// The changes are in the order of the later one, and point into the documents.
func Diff(before, after []*Document) []Change { return diff.Compare(before, after) }

// Carry copies the decisions that still hold into the later revision and into
// its decisions file, and returns how many it added there. changes are what
// [Diff] gave for after, which are all documents of one file. A decision that
// after already has stays. One that was reopened comes first in a review.
func Carry(changes []Change, after []*Document) (int, error) { return decisions.Carry(changes, after) }

// WriteChanges writes changes as [Listing], [JSONL], [CSV] or [XLSX]. A listing
// only counts what is unchanged or regrouped.
func WriteChanges(w io.Writer, format Format, opts WriteOptions, changes []Change) error {
	return report.WriteChanges(w, format, opts.report(), changes)
}
