package cnn

import (
	"errors"
	"slices"

	"github.com/reqsift/reqsift/internal/simd"
)

// Hybrid scores a row of features x together with a margin from elsewhere:
//
//	z     = (x - Mean) * Scale
//	score = margin + Bias + z·Linear + ReLU(z·Hidden + HiddenBias)·Output
//
// Its methods are safe for concurrent use.
type Hybrid struct {
	Mean, Scale []float32 // for each feature; Scale is 1 over the standard deviation, or 0 for a constant feature
	Linear      []float32 // for each feature
	Hidden      []float32 // features x units, row-major
	HiddenBias  []float32 // for each unit
	Output      []float32 // for each unit
	Bias        float32
}

// Width returns the number of features in a row.
func (h *Hybrid) Width() int { return len(h.Mean) }

// Units returns the number of ReLU units, those of all members together.
func (h *Hybrid) Units() int { return len(h.Output) }

// Validate checks that the sizes agree and that the weights are finite.
// Call it on a layer read from a file before any other method.
func (h *Hybrid) Validate() error {
	width, units := h.Width(), h.Units()
	if width == 0 {
		return errors.New("hybrid layer: it has no features")
	}
	return checkArrays("hybrid layer",
		array{"means", h.Mean, width},
		array{"scales", h.Scale, width},
		array{"linear weights", h.Linear, width},
		array{"hidden weights", h.Hidden, width * units},
		array{"hidden biases", h.HiddenBias, units},
		array{"output weights", h.Output, units},
		array{"bias", []float32{h.Bias}, 1},
	)
}

// Clone returns a copy that shares nothing.
func (h *Hybrid) Clone() *Hybrid {
	return &Hybrid{
		Mean: slices.Clone(h.Mean), Scale: slices.Clone(h.Scale), Linear: slices.Clone(h.Linear), Bias: h.Bias,
		Hidden: slices.Clone(h.Hidden), HiddenBias: slices.Clone(h.HiddenBias), Output: slices.Clone(h.Output),
	}
}

// blockRows is the number of rows scored at a time: few enough to stay in the
// first-level cache, and a multiple of the matrix kernel's tile.
const blockRows = 24

// Scores writes the scores of len(dst) rows. features is row-major. margins has
// one value for each row and may be dst itself, or nil for zeros.
// A row's score does not depend on the other rows.
func (h *Hybrid) Scores(features, margins, dst []float32) {
	if margins == nil {
		clear(dst)
	} else {
		copy(dst, margins[:len(dst)])
	}
	width, block := h.Width(), min(blockRows, len(dst))
	z, active := make([]float32, block*width), make([]float32, block*h.Units())
	for from := 0; from < len(dst); from += block {
		scores := dst[from:min(from+block, len(dst))]
		for r := range scores {
			simd.Rescale(z[r*width:][:width], features[(from+r)*width:], h.Mean, h.Scale)
		}
		h.addScores(scores, z, active)
	}
}

// addScores adds the layer's part to the scores of standardised rows z, and
// leaves the units' activations in active.
func (h *Hybrid) addScores(scores, z, active []float32) {
	width, units := h.Width(), h.Units()
	active = active[:len(scores)*units]
	simd.MatMul(active, z, h.Hidden, len(scores), width, units)
	for r := range scores {
		simd.Axpy(active[r*units:][:units], h.HiddenBias, 1)
	}
	simd.Gate(active, active)
	for r := range scores {
		scores[r] += h.Bias + simd.Dot(h.Linear, z[r*width:]) + simd.Dot(h.Output, active[r*units:])
	}
}

// average merges layers with the same scaling into one wide layer that gives the mean of their scores.
func average(members []*Hybrid) *Hybrid {
	first, share := members[0], 1/float32(len(members))
	h := &Hybrid{Mean: first.Mean, Scale: first.Scale, Linear: make([]float32, first.Width())}
	for _, m := range members {
		h.Bias += share * m.Bias
		simd.Axpy(h.Linear, m.Linear, share)
		h.HiddenBias = append(h.HiddenBias, m.HiddenBias...)
		for _, weight := range m.Output {
			h.Output = append(h.Output, share*weight)
		}
	}
	for i := range h.Width() {
		for _, m := range members {
			h.Hidden = append(h.Hidden, m.Hidden[i*m.Units():][:m.Units()]...)
		}
	}
	return h
}
