package features

import (
	"math"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// A Context relates the elements of one document. It is safe for concurrent use.
type Context struct {
	facts   []Facts
	places  []place
	german  bool
	nothing Facts // stands in where there is no neighbour
	frequencies
	style
	// sums holds running totals over the elements before each index, headings left out.
	sums []total
}

type total struct{ p, n float64 }

// A place is an element's position in the structure. Indexes are -1 where there
// is no such element.
type place struct {
	// own is the probability of requirement from the element's words alone, and p
	// the evidence that it gives the other elements.
	own, p float32

	lead, outerLead int32 // the nearest and outermost lead-in of a list item
	itemsEnd        int32 // of a lead-in: where its list ends
	colon           int32 // the last element that ended in a colon
	breaks          int32 // full sentences without a marker since then
	binding         int32 // the last element with a binding modal
	nextBinding     int32
	clause          int32 // the last element with a clause number, this one included
	section, block  span
	slot            uint32   // a key for its place in its section
	heading         text.Cue // the cues in that section's heading
}

type span struct{ start, end int32 }

// NewContext relates facts, which are those of one document in reading order.
// Without a CNN, modal verbs stand in for its margins. It does only the work that
// the features in s need.
func (s Set) NewContext(facts []Facts, language text.Language, hasCNN bool) *Context {
	c := &Context{facts: facts, places: make([]place, len(facts)), german: language == text.German, sums: make([]total, len(facts)+1)}
	for i := range facts {
		at := &c.places[i]
		if at.own = is(facts[i].modals&text.Binding != 0); hasCNN {
			at.own = logistic(facts[i].Margin)
		}
		at.p = at.own
	}
	if s.needs(Frequency) {
		c.count(facts)
	}
	if s.needs() {
		c.findStyle()
		c.findStructure()
		c.weighEvidence()
	}
	return c
}

// Revise takes a score for each element as the evidence that it gives the others,
// in place of its words alone. Nothing else may use c meanwhile.
func (c *Context) Revise(scores []float32) {
	for i, score := range scores {
		c.places[i].p = logistic(score)
	}
	c.weighEvidence()
}

func logistic(score float32) float32 { return float32(1 / (1 + math.Exp(-float64(score)))) }

func (c *Context) weighEvidence() {
	for i := range c.facts {
		sum := c.sums[i]
		if c.facts[i].Kind != dataset.Heading {
			sum = total{sum.p + float64(c.places[i].p), sum.n + 1}
		}
		c.sums[i+1] = sum
	}
	c.compareEvidence()
}

// around returns how far the mean evidence of the elements from and up to to
// lies above the document's, with the element skip left out. It is 0 where there
// are none.
func (c *Context) around(from, to, skip int) float32 {
	from, to = max(from, 0), min(to, len(c.facts))
	if from >= to {
		return 0
	}
	p, n := c.sums[to].p-c.sums[from].p, c.sums[to].n-c.sums[from].n
	if skip >= from && skip < to {
		p, n = p-float64(c.places[skip].p), n-(c.sums[skip+1].n-c.sums[skip].n)
	}
	if n == 0 {
		return 0
	}
	return float32(p/n) - c.mean
}
