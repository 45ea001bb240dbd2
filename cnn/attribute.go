package cnn

import (
	"slices"

	"github.com/reqsift/reqsift/internal/simd"
)

// Window is a run of tokens that won the pooling of one or more filters.
type Window struct {
	// Start and End delimit tokens[Start:End]. Boundaries are left out, so a
	// window that held nothing else is empty.
	Start, End int
	Share      float32 // of the margin; positive speaks for requirement
}

// Attribute splits the margin, the requirement output minus the information
// output, into a share for each winning window and a bias. They add up to the
// margin but for float32 rounding. The windows are distinct and ordered by
// Start, then End. They may overlap.
func (s *Scorer) Attribute(tokens []Token) (windows []Window, bias float32) {
	s.pool(tokens)
	f, n := s.folded, s.folded.net
	lengths := slices.Max(n.Widths) + 1
	shares := make([]float32, (len(tokens)+1)*lengths) // by start, then length
	var winners [simd.PackedLanes]int
	first := 0
	for w, width := range n.Widths {
		for filter := range n.Filters {
			if filter%simd.PackedLanes == 0 {
				winners = simd.WinnersPacked(s.rows, width, (first+filter)/simd.PackedLanes, f.stride/simd.PackedLanes)
			}
			i, at := w*f.stride+filter, winners[filter%simd.PackedLanes]-1 // rows begin with a boundary
			start, end := max(at, 0), min(at+width, len(tokens))
			shares[start*lengths+end-start] += s.pooled[i] * (f.output[len(s.pooled)+i] - f.output[i])
		}
		first += width * f.stride
	}
	windows = make([]Window, 0, min(len(shares), n.PooledSize()))
	for i, share := range shares {
		if share != 0 {
			windows = append(windows, Window{i / lengths, i/lengths + i%lengths, share})
		}
	}
	return windows, n.OutputBias[1] - n.OutputBias[0]
}

// Attribute splits the score of one row, less its margin, into a share for each
// feature and a bias, which is the score of the mean row. They add up but for
// float32 rounding. The shares follow DeepLIFT's rescale rule (Shrikumar,
// Greenside and Kundaje, 2017), with the mean row as the reference.
func (h *Hybrid) Attribute(features []float32) (shares []float32, bias float32) {
	width, units := h.Width(), h.Units()
	shares, changes := make([]float32, width), make([]float32, units)
	simd.Rescale(shares, features, h.Mean, h.Scale)
	simd.MatMul(changes, shares, h.Hidden, 1, width, units)

	bias = h.Bias
	multipliers := make([]float32, units) // from each unit's input to the score
	for u, before := range h.HiddenBias {
		after := before + changes[u]
		bias += h.Output[u] * max(before, 0)
		if after != before {
			multipliers[u] = h.Output[u] * (max(after, 0) - max(before, 0)) / (after - before)
		} else if before > 0 {
			multipliers[u] = h.Output[u]
		}
	}
	for i := range shares {
		shares[i] *= h.Linear[i] + simd.Dot(multipliers, h.Hidden[i*units:])
	}
	return shares, bias
}
