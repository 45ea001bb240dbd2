// Package decisions keeps the labels that people gave, in a file beside the
// specification, and finds the elements that they belong to. docs/review.md
// defines the file.
package decisions

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
)

// A Record is one line of a decisions file. Later ones outrank earlier ones.
type Record struct {
	// Label is Unlabelled where a decision is withdrawn.
	Label dataset.Label `json:"label"`
	// Document is the name of a document within the file, unless it is the file's.
	Document string `json:"document,omitempty"`
	// Print finds the element after the document was edited.
	diff.Print
	// Key finds it while the hash of the document's text is still Revision.
	Key      string    `json:"key,omitempty"`
	Revision string    `json:"revision,omitempty"`
	Time     time.Time `json:"time,omitzero"`
	// Via says how the element came up. Shown is the probability of requirement
	// that it had then, if that was through the queue.
	Via   Via     `json:"via,omitempty"`
	Shown float64 `json:"shown,omitempty"`
	// Was is set, with no Label, where a new revision reopened a decision.
	Was *Earlier `json:"was,omitempty"`
}

// Via is the way in which an element came to be decided. It is empty if the
// person picked the element.
type Via string

// The ways.
const (
	Queue    Via = "queue"
	Reopened Via = "reopened" // the head of the queue, after a new revision
	Sample   Via = "sample"   // the queue's random sample
	Carried  Via = "carry"    // from an earlier revision
	Copied   Via = "copy"     // from a workbook or another decisions file
)

// An Index ties records to the elements of one document.
type Index struct {
	// Revision is a hash of the document's text.
	Revision string
	// Outline is made on first use: an unedited document does not need it.
	Outline func() *diff.Outline

	name  string
	keys  []string
	byKey map[string]int
}

// An Indexer makes the Index of each document of one file, in their order. Its
// zero value is ready.
type Indexer struct{ seen map[string]int }

// Next returns the Index of the next document.
func (n *Indexer) Next(doc *dataset.Document) *Index {
	x := &Index{name: doc.Name, keys: doc.Keys(), byKey: make(map[string]int, len(doc.Elements))}
	if x.name == filepath.Base(doc.Source) {
		x.name = "" // so that the file can be renamed
	}
	if n.seen == nil {
		n.seen = map[string]int{}
	}
	if n.seen[x.name]++; n.seen[x.name] > 1 {
		x.name += "#" + strconv.Itoa(n.seen[x.name])
	}
	for i, key := range x.keys {
		x.byKey[key] = i
	}
	x.Revision = Revision(x.keys)
	x.Outline = sync.OnceValue(func() *diff.Outline { return diff.NewOutline(doc) })
	return x
}

// Revision returns a hash of the text of a document, given its Keys.
func Revision(keys []string) string {
	sum := sha256.Sum256([]byte(strings.Join(keys, "\n")))
	return hex.EncodeToString(sum[:8])
}

// Record returns the record that gives element i a label.
func (x *Index) Record(i int, label dataset.Label) Record {
	return Record{
		Label: label, Document: x.name, Print: x.Outline().Prints[i],
		Key: x.keys[i], Revision: x.Revision, Time: time.Now().UTC().Truncate(time.Second),
	}
}

// find returns the element of r. It is exact if the document is as it was then.
func (x *Index) find(r *Record) (i int, exact, ok bool) {
	if i, ok = x.byKey[r.Key]; ok && r.Revision == x.Revision {
		return i, true, true
	}
	i, ok = x.Outline().Find(&r.Print)
	return i, false, ok
}

// Resolve returns the decision that holds for each element, or nil, and counts
// the texts that were decided and are no longer found.
func (x *Index) Resolve(records []Record) (holds []*Record, lapsed int) {
	holds = make([]*Record, len(x.keys))
	// A record that finds no element may have overruled one that still does.
	overruled := map[diff.Statement][dataset.Requirement + 1]bool{}
	settled := make([]bool, len(x.keys))
	for n := len(records) - 1; n >= 0; n-- {
		r := &records[n]
		if r.Document != x.name {
			continue
		}
		i, exact, ok := x.find(r)
		if !ok {
			labels, met := overruled[r.Statement()]
			if !met && r.Label != dataset.Unlabelled {
				lapsed++
			}
			for label := range labels {
				labels[label] = labels[label] || dataset.Label(label) != r.Label
			}
			overruled[r.Statement()] = labels
			continue
		}
		// Copies that were told apart in one revision do not overrule each other.
		if !settled[i] && r.Label != dataset.Unlabelled && (exact || r.Repeated || !overruled[r.Statement()][r.Label]) {
			holds[i] = r
		}
		settled[i] = true
	}
	return holds, lapsed
}
