package forest

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

const width = 5

// examples returns rows whose target is the exclusive or of two columns. Of the
// others two are noise and one is constant.
func examples(n int, seed uint64) (rows, targets, weights []float32) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range n {
		flag, level := random.IntN(2), random.Float32()
		rows = append(rows, random.Float32(), float32(flag), 7, level, float32(random.IntN(3)))
		if level > 0.3 {
			flag ^= 1
		}
		targets, weights = append(targets, float32(flag)), append(weights, 1)
	}
	return rows, targets, weights
}

func usual() Config { return Config{Trees: 20, MinLeaf: 1, Bootstrap: true, Seed: 1} }

func grow(t testing.TB, rows, targets, weights []float32, cfg Config) *Forest {
	t.Helper()
	f, err := Grow(t.Context(), rows, targets, weights, cfg)
	if err == nil {
		err = f.Validate(len(rows) / len(targets))
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func scoresOf(f *Forest, rows []float32, n int) []float32 {
	scores := make([]float32, n)
	f.Scores(rows, scores)
	return scores
}

func accuracy(f *Forest, rows, targets []float32) (right float64) {
	for i, score := range scoresOf(f, rows, len(targets)) {
		if (score > 0) == (targets[i] == 1) {
			right++
		}
	}
	return right / float64(len(targets))
}

func TestOverfitsATinySet(t *testing.T) {
	rows, targets, weights := examples(40, 1)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(targets), func(a, b int) { targets[a], targets[b] = targets[b], targets[a] })
	tree := grow(t, rows, targets, weights, Config{Trees: 1, MinLeaf: 1, Features: width})
	if got := accuracy(tree, rows, targets); got != 1 {
		t.Errorf("a single tree fits %v of random labels, want all", got)
	}
}

func TestGeneralises(t *testing.T) {
	rows, targets, weights := examples(2000, 1)
	f := grow(t, rows, targets, weights, usual())
	if rows, targets, _ = examples(1000, 2); accuracy(f, rows, targets) < 0.97 {
		t.Errorf("accuracy on new rows is %v, want 0.97", accuracy(f, rows, targets))
	}
}

func TestBatchEqualsOneAtATime(t *testing.T) {
	rows, targets, weights := examples(200, 1)
	f := grow(t, rows, targets, weights, usual())
	for i, want := range scoresOf(f, rows, len(targets)) {
		if got := scoresOf(f, rows[i*width:][:width], 1)[0]; got != want {
			t.Fatalf("row %d scores %v alone and %v in a batch", i, got, want)
		}
	}
}

func TestSeedRepeatsAtAnyThreadCount(t *testing.T) {
	rows, targets, weights := examples(200, 1)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	cfg := usual()
	serial := grow(t, rows, targets, weights, cfg)
	if runtime.GOMAXPROCS(4); !reflect.DeepEqual(serial, grow(t, rows, targets, weights, cfg)) {
		t.Error("one seed gave two forests")
	}
	if cfg.Seed++; reflect.DeepEqual(serial, grow(t, rows, targets, weights, cfg)) {
		t.Error("two seeds gave one forest")
	}
}

func TestWeightsDecideAMixedLeaf(t *testing.T) {
	rows, targets := []float32{1, 1, 1, 1, 1}, []float32{1, 1, 0, 0, 0}
	for cost, want := range map[float32]float32{1: 2.0 / 5, 2: 4.0 / 7, 0: 0} {
		f := grow(t, rows, targets, []float32{cost, cost, 1, 1, 1}, Config{Trees: 1, MinLeaf: 1})
		if !slices.Equal(f.Value, []float32{want}) {
			t.Errorf("with a cost of %v the nodes are %v, want one of %v", cost, f.Value, want)
		}
	}
}

func TestLimits(t *testing.T) {
	rows, targets, weights := examples(300, 1)
	if stump := grow(t, rows, targets, weights, Config{Trees: 1, MaxDepth: 1, MinLeaf: 1, Features: width}); len(stump.Feature) != 3 {
		t.Errorf("a tree of depth 1 has %d nodes, want 3", len(stump.Feature))
	}
	tree, sizes := grow(t, rows, targets, weights, Config{Trees: 1, MinLeaf: 25, Features: width}), map[int32]int{}
	for row := range slices.Chunk(rows, width) {
		node := tree.Roots[0]
		for tree.Feature[node] >= 0 {
			node = tree.child(node, row)
		}
		sizes[node]++
	}
	for leaf, size := range sizes {
		if size < 25 || len(sizes) < 3 {
			t.Errorf("leaf %d of %d holds %d rows, want several leaves of 25 or more", leaf, len(sizes), size)
		}
	}
}

func TestAttributionAddsUpAndFindsTheCause(t *testing.T) {
	rows, targets, weights := examples(1000, 1)
	f := grow(t, rows, targets, weights, usual())
	var size [width]float64
	for row := range slices.Chunk(rows[:100*width], width) {
		shares, sum := f.Attribute(row)
		for j, share := range shares {
			sum, size[j] = sum+share, size[j]+math.Abs(float64(share))
		}
		if want := scoresOf(f, row, 1)[0]; math.Abs(float64(sum-want)) > 1e-3 {
			t.Fatalf("the shares add up to %v, and the score is %v", sum, want)
		}
	}
	if size[2] != 0 || min(size[1], size[3]) < 3*max(size[0], size[4]) {
		t.Errorf("the columns' shares are %v: want columns 1 and 3 to lead, and none for the constant", size)
	}
}

func TestValidateRefusesBrokenTrees(t *testing.T) {
	rows, targets, weights := examples(50, 1)
	for name, damage := range map[string]func(*Forest){
		"no tree":        func(f *Forest) { f.Roots = nil },
		"root outside":   func(f *Forest) { f.Roots[1] = int32(len(f.Value)) },
		"loop":           func(f *Forest) { f.Right[0] = 0 },
		"child outside":  func(f *Forest) { f.Right[0] = int32(len(f.Value)) },
		"column outside": func(f *Forest) { f.Feature[0] = width },
		"short array":    func(f *Forest) { f.Threshold = f.Threshold[1:] },
	} {
		f := grow(t, rows, targets, weights, usual())
		if damage(f); f.Validate(width) == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestGrowStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows, targets, weights := examples(50, 1)
	if _, err := Grow(ctx, rows, targets, weights, usual()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func BenchmarkGrow(b *testing.B) {
	rows, targets, weights := examples(20_000, 1)
	for b.Loop() {
		grow(b, rows, targets, weights, usual())
	}
}
