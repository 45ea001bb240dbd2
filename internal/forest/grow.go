package forest

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/internal/parallel"
)

// Config holds the settings of Grow.
type Config struct {
	Trees    int
	MaxDepth int // 0 is no limit
	MinLeaf  int
	// Features is how many columns each split tries. 0 is the root of their number.
	Features  int
	Bootstrap bool
	Seed      uint64
}

// bins is how many distinct values of a column are told apart.
const bins = 64

// binned is the training data, a column at a time, with each value replaced by
// the index of the first cut that it does not exceed.
type binned struct {
	columns [][]uint8
	cuts    [][]float32
	targets []float32
	weights []float32
}

// Grow trains a forest on rows, with a target of 0 or 1 and a weight for each.
// The result depends on the seed and not on the number of threads.
func Grow(ctx context.Context, rows, targets, weights []float32, cfg Config) (*Forest, error) {
	width := len(rows) / len(targets)
	if cfg.Features == 0 {
		cfg.Features = int(math.Ceil(math.Sqrt(float64(width))))
	}
	data := &binned{targets: targets, weights: weights}
	for j := range width {
		data.addColumn(rows[j:], width)
	}
	trees := make([]Forest, cfg.Trees)
	err := parallel.Try(len(trees), func(t int) error {
		if ctx.Err() == nil {
			g := grower{data, cfg, &trees[t], rand.New(rand.NewPCG(cfg.Seed, uint64(t)))}
			g.grow(g.sample(), 0)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	f := new(Forest)
	for _, tree := range trees {
		root := int32(len(f.Feature))
		for _, right := range tree.Right {
			f.Right = append(f.Right, root+right)
		}
		f.Roots, f.Feature = append(f.Roots, root), append(f.Feature, tree.Feature...)
		f.Threshold, f.Value = append(f.Threshold, tree.Threshold...), append(f.Value, tree.Value...)
	}
	return f, nil
}

// addColumn bins every stride-th of values: by its distinct values where they
// are few, and by quantiles otherwise.
func (b *binned) addColumn(values []float32, stride int) {
	sorted := make([]float32, len(b.targets))
	for i := range sorted {
		sorted[i] = values[i*stride]
	}
	slices.Sort(sorted)
	cuts := slices.Compact(slices.Clone(sorted))
	if len(cuts) > bins {
		cuts = cuts[:0]
		for q := 1; q <= bins; q++ {
			cuts = append(cuts, sorted[q*len(sorted)/bins-1])
		}
		cuts = slices.Compact(cuts)
	}
	column := make([]uint8, len(sorted))
	for i := range column {
		bin, _ := slices.BinarySearch(cuts, values[i*stride])
		column[i] = uint8(bin)
	}
	b.columns, b.cuts = append(b.columns, column), append(b.cuts, cuts)
}

type grower struct {
	*binned
	Config
	tree   *Forest
	random *rand.Rand
}

// A member is a row in a tree's sample, with its weight in each class.
type member struct {
	row      int32
	all, yes float32
}

func (g *grower) sample() []member {
	members := make([]member, len(g.targets))
	for i := range members {
		if g.Bootstrap {
			i = g.random.IntN(len(members))
		}
		m := &members[i]
		m.row, m.all, m.yes = int32(i), m.all+g.weights[i], m.yes+g.weights[i]*g.targets[i]
	}
	return slices.DeleteFunc(members, func(m member) bool { return m.all == 0 })
}

type sums struct {
	n        int
	all, yes float64
}

func (s *sums) add(m member) { s.n, s.all, s.yes = s.n+1, s.all+float64(m.all), s.yes+float64(m.yes) }

// impurity is Gini's, times the weight.
func (s sums) impurity() float64 { return s.yes * (s.all - s.yes) / s.all }

func (g *grower) grow(members []member, depth int) {
	var total sums
	for _, m := range members {
		total.add(m)
	}
	t, node := g.tree, len(g.tree.Feature)
	t.Feature, t.Right, t.Threshold = append(t.Feature, -1), append(t.Right, 0), append(t.Threshold, 0)
	t.Value = append(t.Value, float32(total.yes/max(total.all, 1e-30)))
	if len(members) < 2*g.MinLeaf || total.impurity() < 1e-12 || depth == g.MaxDepth && depth > 0 {
		return
	}
	feature, bin := g.bestSplit(members, total)
	if feature < 0 {
		return
	}
	left := 0
	for i, m := range members {
		if int(g.columns[feature][m.row]) <= bin {
			members[i], members[left] = members[left], m
			left++
		}
	}
	t.Feature[node], t.Threshold[node] = int32(feature), g.cuts[feature][bin]
	g.grow(members[:left], depth+1)
	t.Right[node] = int32(len(t.Feature))
	g.grow(members[left:], depth+1)
}

// bestSplit tries columns at random. One that cannot split the members does not
// count as tried. feature is -1 when no split gains anything.
func (g *grower) bestSplit(members []member, total sums) (feature, bin int) {
	feature, least, tried := -1, total.impurity()*(1-1e-9), 0
	for _, j := range g.random.Perm(len(g.columns)) {
		var histogram [bins]sums
		column := g.columns[j]
		for _, m := range members {
			histogram[column[m.row]].add(m)
		}
		var left sums
		splits := false
		for b, h := range histogram[:len(g.cuts[j])-1] {
			left = sums{left.n + h.n, left.all + h.all, left.yes + h.yes}
			right := sums{total.n - left.n, total.all - left.all, total.yes - left.yes}
			if h.n == 0 || left.n < g.MinLeaf || right.n < g.MinLeaf {
				continue
			}
			splits = true
			if impurity := left.impurity() + right.impurity(); impurity < least {
				feature, bin, least = j, b, impurity
			}
		}
		if splits {
			if tried++; tried == g.Features {
				break
			}
		}
	}
	return feature, bin
}
