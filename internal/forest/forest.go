// Package forest is a random forest of decision trees for two classes, with
// weighted examples for cost-sensitive learning.
package forest

import "errors"

// A Forest holds the nodes of all its trees, as parallel slices. A node's
// children follow it: its left child is the next node.
type Forest struct {
	Roots []int32
	// Feature is the column that a node tests, or -1 for a leaf.
	Feature []int32
	// Right is the child for values above Threshold.
	Right     []int32
	Threshold []float32
	// Value is the weighted share of requirements at a node.
	Value []float32
}

// steepness turns a share of votes into a score that is comparable with a
// logit, and is still a sum over trees and splits.
const steepness = 8

// Validate checks that every path through f ends, and reads only the columns of
// a row of the given width.
func (f *Forest) Validate(width int) error {
	n := len(f.Feature)
	ok := len(f.Roots) > 0 && len(f.Right) == n && len(f.Threshold) == n && len(f.Value) == n
	for _, root := range f.Roots {
		ok = ok && root >= 0 && int(root) < n
	}
	for i := 0; ok && i < n; i++ {
		ok = f.Feature[i] < 0 || int(f.Feature[i]) < width && int(f.Right[i]) > i+1 && int(f.Right[i]) < n
	}
	if !ok {
		return errors.New("the forest's nodes do not form trees")
	}
	return nil
}

func (f *Forest) child(node int32, row []float32) int32 {
	if row[f.Feature[node]] > f.Threshold[node] {
		return f.Right[node]
	}
	return node + 1
}

// Scores writes a score for each row of rows to dst. It is positive where the
// trees lean towards requirement.
func (f *Forest) Scores(rows, dst []float32) {
	clear(dst)
	width := len(rows) / max(len(dst), 1)
	for _, root := range f.Roots { // tree by tree, so that each stays in the cache
		for i := range dst {
			row, node := rows[i*width:], root
			for f.Feature[node] >= 0 {
				node = f.child(node, row)
			}
			dst[i] += f.Value[node]
		}
	}
	for i, sum := range dst {
		dst[i] = steepness * (sum/float32(len(f.Roots)) - 0.5)
	}
}

// Attribute splits a row's score into a share for each feature and a bias: each
// split is credited with the change that it makes on the way to the leaf.
func (f *Forest) Attribute(row []float32) (shares []float32, bias float32) {
	shares, scale := make([]float32, len(row)), steepness/float32(len(f.Roots))
	for _, node := range f.Roots {
		bias += scale * (f.Value[node] - 0.5)
		for f.Feature[node] >= 0 {
			next := f.child(node, row)
			shares[f.Feature[node]] += scale * (f.Value[next] - f.Value[node])
			node = next
		}
	}
	return shares, bias
}
