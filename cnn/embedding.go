package cnn

import (
	"fmt"
	"math"

	"github.com/reqsift/reqsift/internal/simd"
)

// Embedding holds one vector for each word, as int8 with a scale per row:
// element i of word w is Values[w*Dim+i]*Scales[w].
//
// This package never writes to an Embedding, so networks can share one.
// Rows Unknown and Boundary must exist but are not used: a network learns its own.
type Embedding struct {
	Dim    int
	Values []int8
	Scales []float32
}

// Quantise converts row-major vectors of dim elements each.
func Quantise(vectors []float32, dim int) Embedding {
	e := Embedding{Dim: dim, Values: make([]int8, len(vectors)), Scales: make([]float32, len(vectors)/max(dim, 1))}
	if dim < 1 {
		return e // Validate refuses it
	}
	for w := range e.Scales {
		row := vectors[w*dim:][:dim]
		e.Scales[w] = maxAbs(row) / math.MaxInt8
		if e.Scales[w] == 0 {
			continue
		}
		for i, v := range row {
			e.Values[w*dim+i] = int8(math.RoundToEven(float64(v / e.Scales[w])))
		}
	}
	return e
}

// Words returns the number of rows.
func (e Embedding) Words() int { return len(e.Scales) }

// Vectors returns all rows as float32, row-major.
func (e Embedding) Vectors() []float32 {
	vectors := make([]float32, len(e.Values))
	for w := range e.Scales {
		e.expand(vectors[w*e.Dim:], w)
	}
	return vectors
}

func (e Embedding) expand(dst []float32, word int) {
	simd.Widen(dst[:e.Dim], e.Values[word*e.Dim:], e.Scales[word])
}

// Validate checks that the sizes agree and that the scales are finite.
func (e Embedding) Validate() error {
	if e.Dim < 1 || e.Words() <= Boundary || len(e.Values)%e.Dim != 0 || len(e.Values)/e.Dim != e.Words() {
		return fmt.Errorf("embedding: %d values and %d scales do not make two or more vectors of %d dimensions",
			len(e.Values), e.Words(), e.Dim)
	}
	return checkArrays("embedding", array{"scales", e.Scales, e.Words()})
}
