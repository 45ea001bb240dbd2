package embed

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
)

// Vectors holds a vector for each word. It can be built as a literal, and read
// from several goroutines. Words must not change after the first look-up.
type Vectors struct {
	Words []string
	Dim   int
	// Data holds the vector of Words[i] at [i*Dim, (i+1)*Dim).
	Data []float32

	once  sync.Once
	index map[string]int
}

// Row returns the vector of Words[i], as a part of Data.
func (v *Vectors) Row(i int) []float32 { return v.Data[i*v.Dim : (i+1)*v.Dim : (i+1)*v.Dim] }

// Index returns the place of word in Words.
func (v *Vectors) Index(word string) (i int, ok bool) {
	v.once.Do(func() {
		v.index = make(map[string]int, len(v.Words))
		for i, w := range slices.Backward(v.Words) {
			v.index[w] = i
		}
	})
	i, ok = v.index[word]
	return i, ok
}

// Lookup returns the vector of word, or nil if it is unknown.
func (v *Vectors) Lookup(word string) []float32 {
	if i, ok := v.Index(word); ok {
		return v.Row(i)
	}
	return nil
}

// Nearest returns up to n other words, by falling cosine similarity to word.
// It returns nil if word is unknown.
func (v *Vectors) Nearest(word string, n int) []string {
	target := v.Lookup(word)
	if target == nil {
		return nil
	}
	var others []int
	scores := make([]float64, len(v.Words))
	for i, w := range v.Words {
		if row := v.Row(i); w != word {
			others = append(others, i)
			scores[i] = dot(row, target) / math.Sqrt(dot(row, row)) // NaN, for a zero row, sorts last
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var words []string
	for _, i := range others[:min(max(n, 0), len(others))] {
		words = append(words, v.Words[i])
	}
	return words
}

// check reports vectors that have the wrong shape or a value that is not finite.
func (v *Vectors) check() error {
	if v.Dim < 1 || len(v.Data) != len(v.Words)*v.Dim {
		return fmt.Errorf("%d values do not make %d vectors of %d dimensions", len(v.Data), len(v.Words), v.Dim)
	}
	for i, x := range v.Data {
		if !finite(float64(x)) {
			return fmt.Errorf("the vector of %q holds %v", v.Words[i/v.Dim], x)
		}
	}
	return nil
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }

// dot sums in float64, where the squares of a file's values cannot overflow.
func dot(a, b []float32) float64 {
	var sum float64
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}
