package reqsift

import (
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/diff"
)

// A Change is an element of either of two revisions, and what became of it.
type Change = diff.Change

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
// after already has stays.
func Carry(changes []Change, after []*Document) (int, error) {
	diff.Carry(changes)
	return decisions.Save(after, decisions.Carried)
}
