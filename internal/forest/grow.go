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
			g := grower{binned: data, Config: cfg, tree: &trees[t], random: rand.New(rand.NewPCG(cfg.Seed, uint64(t)))}
			members, total := g.sample()
			g.grow(members, total, g.random.Perm(width), 0)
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
	tree      *Forest
	random    *rand.Rand
	histogram [bins]sums
}

// A member is a row in a tree's sample, with its weight in all and as a requirement.
type member struct {
	row      int32
	all, yes float32
}

func (g *grower) sample() (members []member, total sums) {
	members = make([]member, len(g.targets))
	for i := range members {
		if g.Bootstrap {
			i = g.random.IntN(len(members))
		}
		members[i].all += g.weights[i]
	}
	for i, m := range members {
		if m.all > 0 {
			members[total.n] = member{int32(i), m.all, m.all * g.targets[i]}
			total.add(members[total.n])
		}
	}
	return members[:total.n], total
}

type sums struct {
	n        int
	all, yes float64
}

func (s *sums) add(m member) { s.n, s.all, s.yes = s.n+1, s.all+float64(m.all), s.yes+float64(m.yes) }

func (s sums) minus(t sums) sums { return sums{s.n - t.n, s.all - t.all, s.yes - t.yes} }

// impurity is Gini's, times the weight.
func (s sums) impurity() float64 { return s.yes * (s.all - s.yes) / s.all }

// grow adds the subtree for members, which only the given columns may split.
func (g *grower) grow(members []member, total sums, columns []int, depth int) {
	t, node := g.tree, len(g.tree.Feature)
	t.Feature, t.Right, t.Threshold = append(t.Feature, -1), append(t.Right, 0), append(t.Threshold, 0)
	t.Value = append(t.Value, float32(total.yes/max(total.all, 1e-30)))
	if len(members) < 2*g.MinLeaf || total.impurity() < 1e-9*total.all || depth == g.MaxDepth && depth > 0 {
		return
	}
	best, columns := g.bestSplit(members, total, columns)
	if best.left.n == 0 {
		return
	}
	left, column := 0, g.columns[best.feature]
	for i, m := range members { // swapping always is faster than a branch that cannot be predicted
		members[i], members[left] = members[left], m
		if int(column[m.row]) <= best.bin {
			left++
		}
	}
	t.Feature[node], t.Threshold[node] = int32(best.feature), g.cuts[best.feature][best.bin]
	g.grow(members[:left], best.left, columns, depth+1)
	t.Right[node] = int32(len(t.Feature))
	g.grow(members[left:], total.minus(best.left), columns, depth+1)
}

// A split sends the members up to a bin of a feature to the left.
type split struct {
	feature, bin int
	left         sums
}

// bestSplit tries columns at random, and returns the zero split if none gains
// anything. A column that cannot split the members does not count as tried. It
// cannot split a part of them either, so it is moved behind the rest.
func (g *grower) bestSplit(members []member, total sums, columns []int) (best split, rest []int) {
	least := total.impurity() * (1 - 1e-9)
	for tried := 0; tried < min(g.Features, len(columns)); {
		pick := tried + g.random.IntN(len(columns)-tried)
		j, to := columns[pick], len(columns)-1
		column, histogram := g.columns[j], g.histogram[:len(g.cuts[j])]
		clear(histogram)
		for _, m := range members {
			histogram[column[m.row]].add(m)
		}
		var left sums
		splits := false
		for b, h := range histogram {
			left = sums{left.n + h.n, left.all + h.all, left.yes + h.yes}
			if h.n == 0 || left.n < g.MinLeaf || total.n-left.n < g.MinLeaf {
				continue
			}
			splits = true
			if impurity := left.impurity() + total.minus(left).impurity(); impurity < least {
				best, least = split{j, b, left}, impurity
			}
		}
		if splits {
			to, tried = tried, tried+1
		}
		if columns[pick], columns[to] = columns[to], j; !splits {
			columns = columns[:to]
		}
	}
	return best, columns
}
