package dataset

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Unit is what a split keeps together on one side.
type Unit uint8

// The units, from the largest.
const (
	BySource Unit = iota
	ByDocument
	ByBlock // a run of neighbouring elements
	ByElement
)

func (u Unit) String() string {
	return [...]string{"sources", "documents", "blocks of rows", "single elements"}[u]
}

// Scored reports whether e has a given label that counts: headings do not.
func (e *Element) Scored() bool { return e.Given != Unlabelled && e.Kind != Heading }

type place struct{ doc, element int }

// Folds deals the scored elements of docs into k folds of similar size, and
// returns the fold of each element of each document. An element that is not
// scored is in fold 0.
//
// A unit that holds over half of the elements is cut into the next smaller
// ones, and so are all units where they are fewer than k. used is the largest
// unit that stayed whole.
func Folds(docs []*Document, unit Unit, k int, seed uint64) (folds [][]int, used Unit) {
	var all []place
	folds = make([][]int, len(docs))
	for d, doc := range docs {
		folds[d] = make([]int, len(doc.Elements))
		for i := range doc.Elements {
			if doc.Elements[i].Scored() {
				all = append(all, place{d, i})
			}
		}
	}
	random, total := rand.New(rand.NewPCG(seed, uint64(k))), len(all)
	used = ByElement
	for ; len(all) > 0; unit++ {
		groups := group(docs, all, unit, k)
		if len(groups) < k && unit < ByElement && len(all) == total {
			continue
		}
		random.Shuffle(len(groups), func(a, b int) { groups[a], groups[b] = groups[b], groups[a] })
		slices.SortStableFunc(groups, func(a, b []place) int { return cmp.Compare(len(b), len(a)) })
		sizes := make([]int, k)
		all = nil
		for _, g := range groups {
			if 2*len(g) > total && unit < ByElement {
				all = g
				continue
			}
			fold := slices.Index(sizes, slices.Min(sizes))
			sizes[fold], used = sizes[fold]+len(g), min(used, unit)
			for _, at := range g {
				folds[at.doc][at.element] = fold
			}
		}
	}
	return folds, used
}

// group sorts places into units, in order of first appearance.
func group(docs []*Document, places []place, unit Unit, k int) [][]place {
	const blocksPerFold, longestBlock = 3, 50
	type key struct {
		source, name string
		n            int
	}
	block := min(max(len(places)/(blocksPerFold*k), 1), longestBlock)
	index := map[key]int{}
	var groups [][]place
	for n, at := range places {
		doc := docs[at.doc]
		id := [...]key{BySource: {source: doc.Source}, ByDocument: {doc.Source, doc.Name, 0}, ByBlock: {n: n / block}, ByElement: {n: n}}[unit]
		g, ok := index[id]
		if !ok {
			g, groups = len(groups), append(groups, nil)
			index[id] = g
		}
		groups[g] = append(groups[g], at)
	}
	return groups
}
