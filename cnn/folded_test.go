package cnn

import (
	"math"
	"slices"
	"sync"
	"testing"
)

func checkFoldedMatchesGraph(t *testing.T, n *Network, examples []Example) {
	t.Helper()
	tr, scorer := loadedTrainer(t, n, examples, plainConfig()), n.Fold().NewScorer()
	pooled := make([]float32, n.PooledSize())
	tolerance := 1e-3*maxAbs(tr.conv.pooled) + 1e-6
	for i, e := range examples {
		scorer.Pooled(e.Tokens, pooled)
		for f, got := range pooled {
			near(t, "pooled value", got, tr.conv.pooled[i*len(pooled)+f], tolerance)
		}
		near(t, "margin", margin(scorer, e.Tokens), tr.graph.scores[i], tolerance)
	}
}

func TestFoldedMatchesGraph(t *testing.T) {
	for _, filters := range []int{1, 35, 64, 70} {
		cfg := plainConfig()
		cfg.Filters = filters
		// The last example is long, and all that counts in it comes at the end.
		long := append(slices.Repeat([]Token{{Word: 2}}, 70_000), Token{3, 1}, Token{4, 2})
		checkFoldedMatchesGraph(t, randomNetwork(cfg), append(randomExamples(16), Example{Tokens: long}))
	}
}

func TestFoldedCannotOverflow(t *testing.T) {
	// Every element of every vector is at its limit, in line with the taps or against them.
	for _, size := range []float32{0, 1e-20, 1, 1e12} {
		n := randomNetwork(plainConfig())
		for i := range n.Taps {
			n.Taps[i] = size * float32(1-i/testDim%n.Filters%2*2)
		}
		for i := range n.Embedding.Values {
			n.Embedding.Values[i] = []int8{math.MinInt8, math.MaxInt8}[i/testDim%2]
			n.Embedding.Scales[i/testDim] = size
		}
		for i := range n.Learned {
			n.Learned[i] = size * float32(100*(i/testDim%2*2-1))
		}
		checkFoldedMatchesGraph(t, n, []Example{
			{Tokens: slices.Repeat([]Token{{2, 1}}, 5)}, {Tokens: slices.Repeat([]Token{{3, 2}}, 5)},
		})
	}
}

func TestPrepareGivesTheSameBits(t *testing.T) {
	n, examples := randomNetwork(plainConfig()), randomExamples(40)
	lazy, prepared := n.Fold().NewScorer(), n.Fold().NewScorer()
	tokens := []Token{{Word: -1}}
	for _, e := range examples {
		tokens = append(tokens, e.Tokens...)
	}
	prepared.Prepare(tokens)
	for _, token := range tokens {
		if prepared.folded.rows[n.tokenIndex(n.clamp(token))].Load() == nil {
			t.Fatalf("%v has no products", token)
		}
	}
	for i, e := range examples {
		if got, want := margin(prepared, e.Tokens), margin(lazy, e.Tokens); got != want {
			t.Errorf("example %d: got %v, want %v", i, got, want)
		}
	}
}

func TestScorersShareOneFolded(t *testing.T) {
	n, examples := randomNetwork(plainConfig()), randomExamples(40)
	var want []float32
	for _, e := range examples {
		want = append(want, margin(n.Fold().NewScorer(), e.Tokens))
	}
	folded := n.Fold()
	if err := n.Train(t.Context(), examples, plainConfig(), nil); err != nil { // must not reach folded
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			scorer := folded.NewScorer()
			for i, e := range examples {
				if got := margin(scorer, e.Tokens); got != want[i] {
					t.Errorf("example %d: margin %v among others, %v alone", i, got, want[i])
				}
			}
		})
	}
	group.Wait()
}

func TestLogitsDoesNotAllocate(t *testing.T) {
	scorer, tokens := randomNetwork(plainConfig()).Fold().NewScorer(), randomExamples(8)[7].Tokens
	if allocations := testing.AllocsPerRun(10, func() { scorer.Logits(tokens) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestIdsOutOfRangeAreUnknown(t *testing.T) {
	scorer := randomNetwork(plainConfig()).Fold().NewScorer()
	near(t, "margin", margin(scorer, []Token{{-1, 1}, {testWords, -1}, {5, 3}}),
		margin(scorer, []Token{{Unknown, 1}, {Unknown, 0}, {5, 0}}), 0)
}

func TestAttributionsAddUp(t *testing.T) {
	scorer := randomNetwork(plainConfig()).Fold().NewScorer()
	for _, e := range randomExamples(24) {
		windows, sum := scorer.Attribute(e.Tokens)
		seen := map[[2]int]bool{}
		for _, w := range windows {
			if w.Start < 0 || w.Start > w.End || w.End > len(e.Tokens) || seen[[2]int{w.Start, w.End}] {
				t.Fatalf("bad or repeated window %+v over %d tokens", w, len(e.Tokens))
			}
			seen[[2]int{w.Start, w.End}] = true
			sum += w.Share
		}
		near(t, "sum of shares", sum, margin(scorer, e.Tokens), 1e-5)
	}
}

func TestAttributionFindsThePhrase(t *testing.T) {
	// One filter, which fires on word 2 followed by word 3.
	n := &Network{
		Embedding: Quantise([]float32{0, 0, 0, 0, 1, 0, 0, 1}, 2), Widths: []int{2}, Filters: 1,
		Learned: make([]float32, 4), Taps: []float32{1, 0, 0, 1}, FilterBias: []float32{-1},
		Output: []float32{1, -2}, OutputBias: []float32{0, 0.5},
	}
	windows, bias := n.Fold().NewScorer().Attribute([]Token{{Word: 3}, {Word: 2}, {Word: 2}, {Word: 3}, {Word: 3}})
	if len(windows) != 1 || windows[0].Start != 2 || windows[0].End != 4 || bias != 0.5 {
		t.Fatalf("got %+v and bias %v, want tokens 2 to 4 and 0.5", windows, bias)
	}
	near(t, "share", windows[0].Share, -3, 1e-3)
}
