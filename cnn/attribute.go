package cnn

import (
	"cmp"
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
	first := 0
	for w, width := range n.Widths {
		for filter := range n.Filters {
			i := w*f.stride + filter
			if s.pooled[i] == 0 {
				continue
			}
			start := s.winner(first+filter, width) - 1 // rows begin with a boundary
			windows = append(windows, Window{
				Start: max(start, 0), End: min(start+width, len(tokens)),
				Share: s.pooled[i] * (f.output[len(s.pooled)+i] - f.output[i]),
			})
		}
		first += width * f.stride
	}
	return mergeWindows(windows), n.OutputBias[1] - n.OutputBias[0]
}

// winner returns the row at which the first best window starts, for the filter whose first tap is given.
func (s *Scorer) winner(tap, width int) int {
	best, winner := int32(-1), 0
	for t := range len(s.rows) - width + 1 {
		var sum int32
		for j, row := range s.rows[t : t+width] {
			sum += simd.Lane(row, tap+j*s.folded.stride)
		}
		if sum > best {
			best, winner = sum, t
		}
	}
	return winner
}

func mergeWindows(windows []Window) []Window {
	compare := func(a, b Window) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }
	slices.SortFunc(windows, compare)
	merged := windows[:0]
	for _, w := range windows {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], w) == 0 {
			merged[last].Share += w.Share
		} else {
			merged = append(merged, w)
		}
	}
	return merged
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
