package dataset

import (
	"fmt"
	"slices"
	"testing"
)

func TestFolds(t *testing.T) {
	for _, test := range []struct {
		sizes      []int // of the documents; two share a source
		unit, used Unit
		whole      int // documents that lie in one fold
	}{
		{[]int{20, 20, 20, 20, 20, 20}, BySource, BySource, 6},
		{[]int{20, 20, 20, 20}, BySource, ByDocument, 4},
		{[]int{90}, ByDocument, ByBlock, 0},
		{[]int{200, 10, 10, 10}, ByDocument, ByDocument, 3},
		{[]int{30, 30, 30}, ByElement, ByElement, 0},
	} {
		var docs []*Document
		for d, size := range test.sizes {
			docs = append(docs, &Document{Source: fmt.Sprint(d / 2), Name: fmt.Sprint(d), Elements: slices.Repeat([]Element{{Given: Requirement}}, size)})
		}
		folds, used := Folds(docs, test.unit, 3, 1)
		whole, sizes := 0, make([]int, 3)
		for d, of := range folds {
			if slices.Min(of) == slices.Max(of) {
				whole++
			}
			if used == BySource && of[0] != folds[d^1][0] {
				t.Errorf("%v: source %d is in two folds", test.sizes, d/2)
			}
			for _, fold := range of {
				sizes[fold]++
			}
		}
		if used != test.used || whole != test.whole || slices.Max(sizes) > 2*slices.Min(sizes) {
			t.Errorf("%v by %s: folds of %v %s, with %d whole documents", test.sizes, test.unit, sizes, used, whole)
		}
	}
}
