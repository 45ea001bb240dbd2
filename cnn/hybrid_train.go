package cnn

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"
	"gorgonia.org/gorgonia"

	"github.com/reqsift/reqsift/internal/simd"
)

// Rows is the training data of a Hybrid. It is read in place and never written to.
type Rows struct {
	Width    int
	Features []float32 // row-major
	Margins  []float32 // added to each row's score; nil means zeros
	Targets  []float32 // 0 for information, 1 for requirement, or between
	Weights  []float32 // relative to each other; nil or all 0 means equal
}

func (r Rows) validate() error {
	count := len(r.Targets)
	if r.Width < 1 {
		return fmt.Errorf("rows: width is %d: give at least one feature", r.Width)
	}
	for i, target := range r.Targets {
		if !(target >= 0 && target <= 1) {
			return fmt.Errorf("rows: row %d has target %v: use 0 to 1", i, target)
		}
	}
	arrays := []array{{"features", r.Features, count * r.Width}}
	if r.Margins != nil {
		arrays = append(arrays, array{"margins", r.Margins, count})
	}
	if r.Weights != nil {
		arrays = append(arrays, array{"weights", r.Weights, count})
	}
	return checkArrays("rows", arrays...)
}

// scaling returns a Hybrid's Mean and Scale. Rows count equally, whatever their weights.
func (r Rows) scaling() (means, scales []float32) {
	// Measuring from the first row keeps a constant feature's deviation exactly 0.
	origin := r.Features[:r.Width]
	sums, squares := make([]float64, len(origin)), make([]float64, len(origin))
	for from := 0; from < len(r.Features); from += r.Width {
		for i, v := range r.Features[from:][:len(origin)] {
			d := float64(v - origin[i])
			sums[i] += d
			squares[i] += d * d
		}
	}
	count := float64(len(r.Targets))
	means, scales = make([]float32, r.Width), make([]float32, r.Width)
	for i, sum := range sums {
		shift := sum / count
		mean, deviation := float64(origin[i])+shift, math.Sqrt(max(0, squares[i]/count-shift*shift))
		means[i] = float32(mean)
		// Anything less is float32 rounding, which scaling would blow up.
		if deviation > 1e-12+2e-7*math.Abs(mean) {
			scales[i] = float32(1 / deviation)
		}
	}
	return means, scales
}

// TrainHybrid fits a layer to rows, with a goroutine for each member.
//
// If start is not nil, training goes on from a copy of it as a single member:
// it keeps start's scaling and units, whatever cfg.Hidden and cfg.Members say,
// and weight decay pulls towards start's weights and not towards zero.
func TrainHybrid(ctx context.Context, rows Rows, cfg HybridConfig, start *Hybrid) (*Hybrid, error) {
	if err := cmp.Or(cfg.Validate(), rows.validate()); err != nil {
		return nil, err
	}
	if rows.Weights == nil {
		rows.Weights = make([]float32, len(rows.Targets))
	}
	shares, err := lossShares(rows.Weights, cfg.Batch)
	if err != nil {
		return nil, err
	}
	members, err := startingMembers(rows, cfg, start)
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, member := range members {
		group.Go(func() error {
			random := rand.New(rand.NewPCG(cfg.Seed, streamMembers+uint64(i)))
			t := &hybridTrainer{
				layer: member, rows: rows, shares: shares,
				sampler: newSampler(random, len(shares), cfg.Batch, rows.Width, cfg.InputDropout),
			}
			if err := t.build(cfg, cmp.Or(start, &Hybrid{})); err != nil {
				return err
			}
			defer t.graph.machine.Close()
			return t.train(ctx, cfg.Epochs)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	h := average(members)
	if h.Validate() != nil {
		return nil, errDiverged
	}
	return h, nil
}

func startingMembers(rows Rows, cfg HybridConfig, start *Hybrid) ([]*Hybrid, error) {
	if start != nil {
		if start.Width() != rows.Width {
			return nil, fmt.Errorf("rows: they have %d features and the starting layer has %d: use the same features", rows.Width, start.Width())
		}
		return []*Hybrid{start.Clone()}, start.Validate()
	}
	means, scales := rows.scaling()
	random := rand.New(rand.NewPCG(cfg.Seed, streamWeights))
	members := make([]*Hybrid, max(cfg.Members, 1))
	for m := range members {
		members[m] = &Hybrid{
			Mean: means, Scale: scales, Linear: make([]float32, rows.Width),
			Hidden:     initial(random, rows.Width*cfg.Hidden, rows.Width),
			HiddenBias: initial(random, cfg.Hidden, rows.Width),
			Output:     initial(random, cfg.Hidden, cfg.Hidden),
		}
	}
	return members, nil
}

// hybridTrainer trains one member in place.
type hybridTrainer struct {
	layer   *Hybrid
	rows    Rows
	shares  []float32
	sampler *sampler
	graph   *graph

	bias           []float32 // the layer's, in a form that a node can hold
	z, margins     []float32 // the batch: standardised features after dropout, and margins
	active, deltas []float32 // batch x units: activations and the gradient of their inputs
}

// build makes the graph. Weight decay pulls towards those weights that anchor has.
func (t *hybridTrainer) build(cfg HybridConfig, anchor *Hybrid) error {
	h, batch := t.layer, t.sampler.batch
	t.bias, t.z, t.margins = []float32{h.Bias}, make([]float32, batch*h.Width()), make([]float32, batch)
	t.active, t.deltas = make([]float32, batch*h.Units()), make([]float32, batch*h.Units())

	g := newGraph(batch, &solver{rate: cfg.LearningRate, steps: cfg.Epochs * t.sampler.steps()})
	t.graph = g
	inputs := gorgonia.Nodes{
		g.weight("bias", t.bias, decay{}),
		g.weight("linear", h.Linear, decay{cfg.WeightDecay, anchor.Linear}),
	}
	if h.Units() > 0 {
		inputs = append(inputs,
			g.weight("output", h.Output, decay{cfg.WeightDecay, anchor.Output}),
			g.weight("hidden bias", h.HiddenBias, decay{}),
			g.weight("hidden", h.Hidden, decay{cfg.WeightDecay, anchor.Hidden}),
		)
	}
	layer := &op{
		name: "hybrid", out: newVector(make([]float32, batch)),
		forward: t.forward, backward: t.backward, differentiable: len(inputs),
	}
	l := logLoss()
	if cfg.Loss == "hinge" {
		l = hingeLoss()
	}
	return g.compile(l, layer, append(inputs, g.input("features", t.z), g.input("margins", t.margins))...)
}

// forward and backward reach their inputs through t, whose slices the nodes hold.
func (t *hybridTrainer) forward(scores []float32, _ [][]float32) {
	t.layer.Bias = t.bias[0]
	copy(scores, t.margins)
	t.layer.addScores(scores, t.z, t.active)
}

func (t *hybridTrainer) backward(grads [][]float32, grad []float32, _ [][]float32) {
	batch, width, units := len(grad), t.layer.Width(), t.layer.Units()
	for _, g := range grad {
		grads[0][0] += g
	}
	simd.MatMul(grads[1], grad, t.z, 1, batch, width)
	if units == 0 {
		return
	}
	simd.MatMul(grads[2], grad, t.active, 1, batch, units)
	simd.MatMul(t.deltas, grad, t.layer.Output, batch, 1, units)
	simd.Gate(t.deltas, t.active)
	for r := range batch {
		simd.Axpy(grads[3], t.deltas[r*units:], 1)
	}
	simd.MatMulTransposed(grads[4], t.z, t.deltas, width, batch, units)
}

func (t *hybridTrainer) train(ctx context.Context, epochs int) error {
	for range epochs {
		for batch := range t.sampler.epoch() {
			t.load(batch)
			if _, err := t.graph.step(); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
		}
	}
	t.layer.Bias = t.bias[0]
	return nil
}

// load fills the graph's inputs. Places beyond a short batch get no share of the loss.
func (t *hybridTrainer) load(batch []int32) {
	g, h, width := t.graph, t.layer, t.rows.Width
	clear(g.shares[len(batch):])
	for i, row := range batch {
		g.targets[i], g.shares[i] = t.rows.Targets[row], t.shares[row]
		if t.rows.Margins != nil {
			t.margins[i] = t.rows.Margins[row]
		}
	}
	const ahead = 4 // rows; shuffled rows come from main memory
	features := func(i int) []float32 { return t.rows.Features[int(batch[i])*width:][:width] }
	for i := range batch {
		simd.Prefetch(features(min(i+ahead, len(batch)-1)))
		z := t.z[i*width:][:width]
		simd.Rescale(z, features(i), h.Mean, h.Scale)
		simd.Mul(z, z, t.sampler.mask())
	}
}
