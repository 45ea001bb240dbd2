package decisions

import (
	"errors"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
	"github.com/reqsift/reqsift/internal/format"
)

// ErrStdin refuses to keep decisions about standard input.
var ErrStdin = errors.New("standard input has no place for a decisions file: name a file")

// Save adds to the decisions file of docs, which are those of one file, every
// Element.Decided that the file does not hold yet. It returns their number.
func Save(docs []*dataset.Document, via Via) (int, error) { return save(docs, via, nil) }

// Carry gives the later revision the decisions that still hold, and saves them.
// It also marks the elements whose decision was reopened, so that a review
// starts with them.
func Carry(changes []diff.Change, after []*dataset.Document) (int, error) {
	diff.Carry(changes)
	reopened := map[*dataset.Element]*Earlier{}
	for i := range changes {
		if c := &changes[i]; c.Reopened() {
			label, wording := c.Earlier()
			reopened[c.New] = &Earlier{label, wording}
		}
	}
	return save(after, Carried, reopened)
}

func save(docs []*dataset.Document, via Via, reopened map[*dataset.Element]*Earlier) (decided int, err error) {
	if len(docs) == 0 {
		return 0, nil
	}
	if docs[0].Source == format.Stdin {
		return 0, ErrStdin
	}
	file, err := Open(Path(docs[0].Source))
	if err != nil {
		return 0, err
	}
	var indexer Indexer
	var records []Record
	for _, doc := range docs {
		x := indexer.Next(doc)
		holds, _ := x.Resolve(file.Records)
		marked := x.marked(file.Records)
		for i, held := range holds {
			e := &doc.Elements[i]
			switch {
			case e.Decided != dataset.Unlabelled && (held == nil || held.Label != e.Decided):
				decided++
			case reopened[e] == nil || held != nil || marked[i] != nil:
				continue
			}
			r := x.Record(i, e.Decided)
			r.Via, r.Was = via, reopened[e]
			records = append(records, r)
		}
	}
	if err := file.Append(records...); err != nil {
		return 0, err
	}
	return decided, nil
}
