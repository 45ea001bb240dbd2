package decisions

import (
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
)

// An Earlier is a decision that no longer holds. It is shown to the reviewer, and
// never gives a label.
type Earlier struct {
	Label   dataset.Label `json:"label"`
	Wording string        `json:"text"`
}

// marked returns the elements that a carry has reopened, decided since or not.
func (x *Index) marked(records []Record) map[int]*Earlier {
	marked := map[int]*Earlier{}
	for n := range records {
		if r := &records[n]; r.Was != nil && r.Document == x.name {
			if i, _, ok := x.find(r); ok {
				marked[i] = r.Was
			}
		}
	}
	return marked
}

// Reopened returns the elements that a new revision has reopened, decided since
// or not: those that a carry marked and, where the file was replaced in place,
// those most like the decided texts that are gone.
func (x *Index) Reopened(records []Record) map[int]*Earlier {
	type identity struct {
		diff.Statement
		place string
	}
	reopened, met, kept := x.marked(records), map[identity]bool{}, map[int]bool{}
	var gone dataset.Document
	for n := range slices.Backward(records) {
		r := &records[n]
		if r.Document != x.name {
			continue
		}
		i, exact, ok := x.find(r)
		if ok {
			kept[i] = kept[i] || !exact
			continue
		}
		id, was := identity{Statement: r.Statement()}, Earlier{r.Label, r.Wording}
		if r.Repeated {
			id.place = r.Place
		}
		if r.Was != nil {
			was = *r.Was
		}
		if !met[id] && was.Label != dataset.Unlabelled {
			gone.Elements = append(gone.Elements, dataset.Element{Text: was.Wording, Decided: was.Label})
		}
		met[id] = true
	}
	if len(gone.Elements) == 0 {
		return reopened
	}
	var rest dataset.Document
	var indexes []int
	for i, p := range x.Outline().Prints {
		if !kept[i] && reopened[i] == nil {
			rest.Elements, indexes = append(rest.Elements, dataset.Element{Text: p.Wording}), append(indexes, i)
		}
	}
	for _, c := range diff.Compare([]*dataset.Document{&gone}, []*dataset.Document{&rest}) {
		if c.New == nil {
			continue
		}
		if c.Old != nil {
			reopened[indexes[0]] = &Earlier{c.Old.Decided, c.Old.Text}
		}
		indexes = indexes[1:]
	}
	return reopened
}
