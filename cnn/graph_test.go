package cnn

import (
	"fmt"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// loadedTrainer returns a trainer whose graph has run on the examples, in order.
func loadedTrainer(t *testing.T, n *Network, examples []Example, cfg Config) *trainer {
	t.Helper()
	cfg.Batch = len(examples)
	tr := must(newTrainer(n, examples, cfg))
	t.Cleanup(func() { tr.graph.machine.Close() })
	inOrder := slices.Clone(tr.sampler.order)
	tr.sampler.epoch() // shuffles the masks
	tr.load(inOrder)
	must(tr.graph.run())
	return tr
}

// checkGradients compares the gradient of every weight with finite differences.
// ReLU, pooling and the hinge have kinks, where the two one-sided differences
// disagree and the gradient lies between them.
func checkGradients(t *testing.T, g *graph) {
	t.Helper()
	const h, tolerance = 2e-3, 3e-4
	centre := must(g.run())
	grads := make([][]float32, len(g.weights))
	for i, node := range g.weights {
		grads[i] = slices.Clone(floats(must(node.Grad())))
	}
	for i, node := range g.weights {
		if maxAbs(grads[i]) < 10*tolerance {
			t.Errorf("the gradient of %s is too small to check", node.Name())
		}
		weights := floats(node.Value())
		for j, weight := range weights {
			weights[j] = weight + h
			above := (must(g.run()) - centre) / h
			weights[j] = weight - h
			below := (centre - must(g.run())) / h
			weights[j] = weight
			if got := float64(grads[i][j]); !(got > min(above, below)-tolerance && got < max(above, below)+tolerance) {
				t.Fatalf("%s[%d]: gradient %v, differences %v and %v", node.Name(), j, got, below, above)
			}
		}
	}
}

func TestNetworkGradientsMatchFiniteDifferences(t *testing.T) {
	cfg := plainConfig()
	cfg.Filters, cfg.TuneEmbeddings, cfg.Dropout, cfg.WordDropout = 5, true, 0.3, 0.2
	checkGradients(t, loadedTrainer(t, randomNetwork(cfg), randomExamples(8), cfg).graph)
}

func TestHybridGradientsMatchFiniteDifferences(t *testing.T) {
	for _, loss := range []string{"log", "hinge"} {
		cfg, rows := smallHybridConfig(), xorRows(7)
		cfg.Loss, rows.Targets[0], rows.Margins[1], rows.Margins[2] = loss, 0.3, 2, -2
		tr := &hybridTrainer{
			layer: must(startingMembers(rows, cfg, nil))[0], rows: rows,
			shares:  must(lossShares([]float32{1, 2, 3, 0, 1, 2, 3}, 7)),
			sampler: newSampler(newRandom(), 7, 7, rows.Width, 0.2),
		}
		if err := tr.build(cfg, &Hybrid{}); err != nil {
			t.Fatal(err)
		}
		for batch := range tr.sampler.epoch() {
			tr.load(batch)
		}
		checkGradients(t, tr.graph)
		tr.graph.machine.Close()
	}
}

// stockNetwork builds a network from gorgonia's own operations. Look-ups and
// shifts are products with matrices of zeros and ones.
type stockNetwork struct {
	*Network
	graph                                              *gorgonia.ExprGraph
	taps, bias, learned, embedding, output, outputBias *gorgonia.Node
}

func (s *stockNetwork) input(values []float32, shape ...int) *gorgonia.Node {
	return gorgonia.NodeFromAny(s.graph, tensor.New(tensor.WithShape(shape...), tensor.WithBacking(slices.Clone(values))),
		gorgonia.WithName(fmt.Sprint("input", len(s.graph.AllNodes()))))
}

// pick returns count rows of m, of which row i is row from(i) of m, or zero if that is negative.
func (s *stockNetwork) pick(m *gorgonia.Node, count int, from func(i int) int) *gorgonia.Node {
	rows := m.Shape()[0]
	choice := make([]float32, count*rows)
	for i := range count {
		if row := from(i); row >= 0 {
			choice[i*rows+row] = 1
		}
	}
	return must(gorgonia.Mul(s.input(choice, count, rows), m))
}

func (s *stockNetwork) loss(e Example, mask []float32) *gorgonia.Node {
	tokens := slices.Concat([]Token{{Word: Boundary}}, e.Tokens, []Token{{Word: Boundary}})
	either := func(ok bool, row int32) int { return map[bool]int{true: int(row), false: -1}[ok] }
	x := must(gorgonia.ReduceAdd(gorgonia.Nodes{
		s.pick(s.embedding, len(tokens), func(i int) int { return either(tokens[i].Word > Boundary, tokens[i].Word) }),
		s.pick(s.learned, len(tokens), func(i int) int { return either(tokens[i].Word <= Boundary, tokens[i].Word) }),
		s.pick(s.learned, len(tokens), func(i int) int { return either(tokens[i].Shape > 0, 1+tokens[i].Shape) }),
	}))
	var maxima gorgonia.Nodes
	position := 0
	for _, width := range s.Widths {
		var terms gorgonia.Nodes
		for j := range width {
			shifted := s.pick(x, len(tokens)-width+1, func(i int) int { return i + j })
			taps := s.pick(s.taps, s.Filters, func(f int) int { return position*s.Filters + f })
			terms = append(terms, must(gorgonia.Mul(shifted, must(gorgonia.Transpose(taps)))))
			position++
		}
		maxima = append(maxima, must(gorgonia.Max(must(gorgonia.ReduceAdd(terms)), 0)))
	}
	pooled := must(gorgonia.Rectify(must(gorgonia.Add(must(gorgonia.Concat(0, maxima...)), s.bias))))
	kept := must(gorgonia.HadamardProd(pooled, s.input(mask, len(mask))))
	outputs := must(gorgonia.Add(must(gorgonia.Mul(s.output, kept)), s.outputBias))
	label := []float32{1, 0}
	if e.Requirement {
		slices.Reverse(label)
	}
	logSum := must(gorgonia.Log(must(gorgonia.Sum(must(gorgonia.Exp(outputs))))))
	return must(gorgonia.Sub(logSum, must(gorgonia.Sum(must(gorgonia.HadamardProd(outputs, s.input(label, 2)))))))
}

func TestFusedGraphMatchesStockOperations(t *testing.T) {
	cfg := plainConfig()
	cfg.TuneEmbeddings, cfg.Dropout = true, 0.3
	n := randomNetwork(cfg)
	// Stock Max gives the gradient to every tied window, so no token repeats, and
	// the two boundaries get a zero vector, which ReLU or another token beats.
	e := Example{Tokens: []Token{{5, 0}, {Unknown, 1}, {9, 2}, {5, 1}, {30, 0}, {12, 2}}, Requirement: true}
	clear(n.Learned[Boundary*testDim:][:testDim])
	for f := range n.Filters {
		n.FilterBias[f] = -0.05
	}
	tr := loadedTrainer(t, n, []Example{e}, cfg)

	s := &stockNetwork{Network: n, graph: gorgonia.NewGraph()}
	matrix := func(values []float32, columns int) *gorgonia.Node {
		return s.input(values, len(values)/columns, columns)
	}
	s.taps, s.learned, s.embedding = matrix(n.Taps, testDim), matrix(n.Learned, testDim), matrix(n.Embedding.Vectors(), testDim)
	s.bias, s.output, s.outputBias = s.input(n.FilterBias, n.PooledSize()), matrix(n.Output, n.PooledSize()), s.input(n.OutputBias, 2)
	cost := s.loss(e, tr.masks)
	var loss gorgonia.Value
	gorgonia.Read(cost, &loss)
	grads := must(gorgonia.Grad(cost, s.taps, s.bias, s.learned, s.embedding, s.output, s.outputBias))
	values := make([]gorgonia.Value, len(grads))
	for i, node := range grads {
		gorgonia.Read(node, &values[i])
	}
	machine := gorgonia.NewTapeMachine(s.graph)
	defer machine.Close()
	if err := machine.RunAll(); err != nil {
		t.Fatal(err)
	}

	near(t, "loss", tr.graph.losses[0], loss.Data().(float32), 1e-5)
	for i, node := range tr.graph.weights {
		want := floats(values[i])
		for j, got := range floats(must(node.Grad())) {
			near(t, fmt.Sprintf("gradient of %s[%d]", node.Name(), j), got, want[j], 1e-5)
		}
	}
}

func TestMasksDropTheShareAndKeepTheMean(t *testing.T) {
	const draws, width = 20_000, 5
	s := newSampler(newRandom(), 1, 1, width, 0.2)
	s.epoch()
	var dropped, sums [width]float32
	for range draws {
		for i, v := range s.mask() {
			sums[i] += v
			if v == 0 {
				dropped[i]++
			}
		}
	}
	for i := range width {
		near(t, "share dropped", dropped[i]/draws, 0.2, 0.015)
		near(t, "mean", sums[i]/draws, 1, 0.015)
	}
}
