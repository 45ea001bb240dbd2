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
	// first is, for each row, the first row with the same bins. Such rows take
	// the same way through a tree, so they go as one.
	first   []int32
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
	data.findRepeats()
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

func (b *binned) findRepeats() {
	seen, key := map[string]int32{}, make([]byte, len(b.columns))
	for i := range b.targets {
		for j, column := range b.columns {
			key[j] = column[i]
		}
		first, ok := seen[string(key)]
		if !ok {
			first, seen[string(key)] = int32(i), int32(i)
		}
		b.first = append(b.first, first)
	}
}

type grower struct {
	*binned
	Config
	tree      *Forest
	random    *rand.Rand
	histogram [bins]sums
}

// A member stands for the n rows in a tree's sample that equal row, with their
// weight in all and as requirements.
type member struct {
	row, n   int32
	all, yes float32
}

func (g *grower) sample() (members []member, total sums) {
	drawn := make([]float32, len(g.targets))
	for i := range drawn {
		if g.Bootstrap {
			i = g.random.IntN(len(drawn))
		}
		drawn[i]++
	}
	all := make([]member, len(drawn))
	for i, times := range drawn {
		if weight := times * g.weights[i]; weight > 0 {
			m := &all[g.first[i]]
			*m = member{g.first[i], m.n + 1, m.all + weight, m.yes + weight*g.targets[i]}
		}
	}
	members = slices.DeleteFunc(all, func(m member) bool { return m.n == 0 })
	for _, m := range members {
		total.add(m)
	}
	return members, total
}

type sums struct {
	n        int
	all, yes float64
}

func (s *sums) add(m member) {
	s.n, s.all, s.yes = s.n+int(m.n), s.all+float64(m.all), s.yes+float64(m.yes)
}

func (s sums) minus(t sums) sums { return sums{s.n - t.n, s.all - t.all, s.yes - t.yes} }

// impurity is Gini's, times the weight.
func (s sums) impurity() float64 { return s.yes * (s.all - s.yes) / s.all }

// grow adds the subtree for members, which only the given columns may split.
func (g *grower) grow(members []member, total sums, columns []int, depth int) {
	t, node := g.tree, len(g.tree.Feature)
	t.Feature, t.Right, t.Threshold = append(t.Feature, -1), append(t.Right, 0), append(t.Threshold, 0)
	t.Value = append(t.Value, float32(total.yes/max(total.all, 1e-30)))
	if total.n < 2*g.MinLeaf || total.impurity() < 1e-9*total.all || depth == g.MaxDepth && depth > 0 {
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
		var left sums
		splits := false
		for b, h := range g.count(members, total, j) {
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

// count returns the sums of the members in each bin of column j.
func (g *grower) count(members []member, total sums, j int) []sums {
	column, histogram := g.columns[j], g.histogram[:len(g.cuts[j])]
	if len(histogram) == 2 { // as most are: one sum in registers is much faster
		upper, factor := sums{}, [2]float32{0, 1}
		for _, m := range members {
			bin := column[m.row] & 1
			share := factor[bin]
			upper = sums{upper.n + int(bin)*int(m.n), upper.all + float64(share*m.all), upper.yes + float64(share*m.yes)}
		}
		histogram[0], histogram[1] = total.minus(upper), upper
		return histogram
	}
	clear(histogram)
	for _, m := range members {
		histogram[column[m.row]].add(m)
	}
	return histogram
}
