package features

import (
	"fmt"
	"math"
	"slices"
)

// A Feature is one number about an element. Model files name their features by
// ID, so a feature never changes its meaning: a better one gets a new ID.
type Feature struct {
	ID    string
	Group Group
	// High and Low say in plain words what a value above and below the usual means.
	High, Low string

	value func(*element) float32
	count bool // the value is a count, which a network takes as its logarithm
}

// Group is a set of features that can be switched on and off together.
type Group string

// The groups. The first four are the paper's.
const (
	Token     Group = "token"
	Syntactic Group = "syntactic"
	Semantic  Group = "semantic"
	Frequency Group = "frequency"
	// Wording holds further cues from the element itself.
	Wording Group = "wording"
	// Style sets the element against its whole document, in any order.
	Style Group = "style"
	// Neighbours depends on the order of the elements.
	Neighbours Group = "neighbours"
)

// Groups returns every group.
func Groups() []Group {
	return []Group{Token, Syntactic, Semantic, Frequency, Wording, Style, Neighbours}
}

// A Set is a list of features: the columns of a feature matrix.
type Set []Feature

func all() Set {
	return slices.Concat(paperFeatures, wordingFeatures, styleFeatures, neighbourFeatures)
}

// InGroups returns the features of the groups.
func InGroups(groups ...Group) Set {
	return slices.DeleteFunc(all(), func(f Feature) bool { return !slices.Contains(groups, f.Group) })
}

// Named returns the features with the given IDs, in that order.
func Named(ids ...string) (Set, error) {
	known, set := all(), make(Set, len(ids))
	for i, id := range ids {
		at := slices.IndexFunc(known, func(f Feature) bool { return f.ID == id })
		if at < 0 {
			return nil, fmt.Errorf("unknown feature %q", id)
		}
		set[i] = known[at]
	}
	return set, nil
}

// IDs returns the features' ids.
func (s Set) IDs() []string {
	ids := make([]string, len(s))
	for i, f := range s {
		ids[i] = f.ID
	}
	return ids
}

// NeedTags reports whether any feature rests on parts of speech. Only the token
// group does without.
func (s Set) NeedTags() bool {
	return slices.ContainsFunc(s, func(f Feature) bool { return f.Group != Token })
}

// Rows writes the features of the elements from and up to to, a row for each,
// to dst. A count n appears as log(1+n).
func (s Set) Rows(dst []float32, c *Context, from, to int) {
	// Going down a column calls one function again and again, which the processor predicts.
	const block = 32
	elements := make([]element, min(block, to-from))
	for ; from < to; from += block {
		elements = elements[:min(block, to-from)]
		for r := range elements {
			elements[r] = element{&c.facts[from+r], &c.places[from+r], c, from + r}
		}
		for j := range s {
			s[j].column(dst[j:], len(s), elements)
		}
		dst = dst[len(elements)*len(s):]
	}
}

func (f *Feature) column(dst []float32, stride int, elements []element) {
	value := f.value
	for r := range elements {
		dst[r*stride] = value(&elements[r])
	}
	for r := 0; f.count && r < len(elements); r++ {
		dst[r*stride] = logCount(dst[r*stride])
	}
}

// An element is what a feature looks at.
type element struct {
	*Facts
	*place
	doc *Context
	i   int
}

// is returns 1 or 0. Choosing between integers takes no branch to mispredict.
func is(b bool) float32 {
	var bits uint32
	if b {
		bits = math.Float32bits(1)
	}
	return math.Float32frombits(bits)
}

// logCount is close to log2(1+n): exact at powers of two and straight between
// them, which costs far less than the logarithm and is the same on any machine.
func logCount(n float32) float32 {
	return float32(math.Float32bits(1+n))/(1<<23) - 127
}
