// Package diff matches the elements of two revisions of a specification, and
// says what changed.
//
// Only Outline.Find decides that an element is the same as before, and only its
// matches carry a decision. The looser matches serve to show what was edited.
package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// Kind says what became of an element.
type Kind string

// The kinds of change. A new number alone is no change.
const (
	Unchanged Kind = "unchanged"
	Moved     Kind = "moved"
	Changed   Kind = "changed" // in its wording, whether or not it moved
	Added     Kind = "added"
	Removed   Kind = "removed"
)

// A Change is an element of either revision, or of both.
type Change struct {
	Kind Kind
	// Old is nil if the element was added, and New if it was removed.
	Old, New *dataset.Element
	// Document holds New or, failing that, Old.
	Document *dataset.Document
	// Same is true if a decision about Old holds for New: the wording and the
	// lead-ins are the same, and no other element could be meant.
	Same bool
	// LeadInChanged is true for the same wording under another lead-in.
	LeadInChanged bool
	// Regrouped is true for an element that was Changed, Added or Removed only in
	// that the same words are split or joined differently.
	Regrouped bool
	// Edits and Callouts say how the wording Changed, unless it was Regrouped.
	Edits    []Edit
	Callouts []Callout

	from run // what New came from: Old or, if Regrouped, all that was cut anew
}

// A run is some elements in a row. Its zero value is empty.
type run struct {
	*Outline
	start, end int
}

// Earlier returns the decision about what New came from, and the Print.Wording
// that it was made on. Of several, it prefers a requirement.
func (c *Change) Earlier() (label dataset.Label, wording string) {
	for i := c.from.start; i < c.from.end; i++ {
		if decided := c.from.elements[i].Decided; decided > label {
			label, wording = decided, c.from.Prints[i].Wording
		}
	}
	return label, wording
}

// Compare returns the changes from one revision to the next, in the order of
// the next. A removed element stands after what came before it.
func Compare(before, after []*dataset.Document) []Change {
	m := newMatching(NewOutline(before...), NewOutline(after...))
	m.matchSure()
	sure := slices.Clone(m.oldOf)
	m.matchSimilar()

	stays, lexicon := inOrder(m.oldOf), text.NewLexicon(m.new.language, text.TagNone, nil)
	oldRegrouped, origins := m.regrouped(stays)
	changes, nextOld := make([]Change, 0, len(m.oldOf)), 0
	removeUpTo := func(end int) {
		for ; nextOld < end; nextOld++ {
			if m.newOf[nextOld] < 0 {
				changes = append(changes, Change{Kind: Removed, Old: m.old.elements[nextOld], Document: m.old.documents[nextOld], Regrouped: oldRegrouped[nextOld]})
			}
		}
	}
	for j, i := range m.oldOf {
		c := Change{Kind: Added, New: m.new.elements[j], Document: m.new.documents[j], Same: sure[j] >= 0}
		if c.Regrouped = origins[j] != (run{}) && (i < 0 || oldRegrouped[i]); c.Regrouped {
			c.from = origins[j]
		} else if i >= 0 {
			c.from = run{m.old, i, i + 1}
		}
		if i >= 0 {
			c.Kind, c.Old = Moved, m.old.elements[i]
			if stays[j] {
				c.Kind = Unchanged
				removeUpTo(i)
			}
			c.describe(&m.old.Prints[i], &m.new.Prints[j], lexicon)
		}
		changes = append(changes, c)
	}
	removeUpTo(len(m.newOf))
	return changes
}

func (c *Change) describe(before, after *Print, lexicon *text.Lexicon) {
	from, to := before.Wording, after.Wording
	if !sameSeries(before.Number, after.Number) {
		from, to = before.Number+" "+from, after.Number+" "+to
	}
	// A Word style may show a heading in capitals, and a PDF then holds those.
	if from == to || c.Old.Text == c.New.Text || c.Old.Kind == dataset.Heading && c.New.Kind == dataset.Heading && strings.EqualFold(from, to) {
		// Two formats often disagree on whether an element has a lead-in at all.
		c.LeadInChanged = before.LeadIn != after.LeadIn && before.LeadIn != "" && after.LeadIn != ""
		return
	}
	if c.Kind = Changed; !c.Regrouped {
		c.Edits, c.Callouts = compareWords(from, to, lexicon)
	}
}

// inOrder marks a longest rising subsequence of the values that are not negative.
func inOrder(values []int) []bool {
	var ends []int // of the best subsequence of each length
	previous := make([]int, len(values))
	for j, value := range values {
		if value < 0 {
			continue
		}
		n := sort.Search(len(ends), func(k int) bool { return values[ends[k]] > value })
		if previous[j] = -1; n > 0 {
			previous[j] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = j
	}
	marked := make([]bool, len(values))
	if len(ends) > 0 {
		for j := ends[len(ends)-1]; j >= 0; j = previous[j] {
			marked[j] = true
		}
	}
	return marked
}

// Carry gives each new element that has no decision the one of its old self,
// where that is sure.
func Carry(changes []Change) {
	for _, c := range changes {
		if c.Same && c.New.Decided == dataset.Unlabelled {
			c.New.Decided = c.Old.Decided
		}
	}
}

// Reopened reports a new element that has no decision, because the Earlier one
// does not hold for it.
func (c *Change) Reopened() bool {
	earlier, _ := c.Earlier()
	return earlier != dataset.Unlabelled && !c.Same && c.New.Decided == dataset.Unlabelled
}
