package features

import (
	"fmt"
	"math"
	"slices"

	"github.com/reqsift/reqsift/internal/text"
)

// A Feature is one number about an element. Model files name their features by
// ID, so a feature never changes its meaning: a better one gets a new ID.
type Feature struct {
	ID    string
	Group Group
	// High and Low say in plain words what a value above and below the usual means.
	High, Low string

	rule rule
}

// A rule gives a feature's value: by a function, or else 1 for an element that has
// any of some signs. Testing bits takes a fraction of the time of a call.
type rule struct {
	compute func(*element) float32
	signs   uint64
}

func computed(compute func(*element) float32) rule { return rule{compute: compute} }
func flagged(flags flag) rule                      { return rule{signs: signs(flags, 0, 0)} }
func says(modals text.Modal) rule                  { return rule{signs: signs(0, modals, 0)} }
func cued(cues text.Cue) rule                      { return rule{signs: signs(0, 0, cues)} }

// signs packs three sets of bits. There is room for 24 cues.
func signs(flags flag, modals text.Modal, cues text.Cue) uint64 {
	return uint64(flags) | uint64(modals)<<32 | uint64(cues)<<40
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

// Alike sorts the columns into groups that are put in the same plain words.
func (s Set) Alike() (groups [][]int) {
	index := make(map[string]int, len(s))
	for j, f := range s {
		if _, ok := index[f.High]; !ok {
			index[f.High], groups = len(groups), append(groups, nil)
		}
		groups[index[f.High]] = append(groups[index[f.High]], j)
	}
	return groups
}

// NeedTags reports whether any feature rests on parts of speech. Only the token
// group does without.
func (s Set) NeedTags() bool {
	return slices.ContainsFunc(s, func(f Feature) bool { return f.Group != Token })
}

// Rows writes the features of the elements from and up to to, a row for each, to dst.
func (s Set) Rows(dst []float32, c *Context, from, to int) {
	e := &element{doc: c}
	for i := from; i < to; i++ {
		e.Facts, e.place, e.i = &c.facts[i], &c.places[i], i
		row, present := dst[(i-from)*len(s):][:len(s)], signs(e.flags, e.modals, e.cues)
		for j := range s {
			if r := &s[j].rule; r.compute == nil {
				row[j] = is(present&r.signs != 0)
			} else {
				row[j] = r.compute(e)
			}
		}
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

// logCount is how a count enters a model. It is close to log2(1+n): exact at
// powers of two and straight between them, which costs far less than the logarithm
// and is the same on any machine.
func logCount(n float32) float32 {
	return float32(math.Float32bits(1+n))/(1<<23) - 127
}
