package cnn

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"github.com/reqsift/reqsift/internal/simd"
)

// Example is a labelled element of any length.
type Example struct {
	Tokens      []Token
	Requirement bool
	Weight      float32 // relative to the others; if all are 0 they count equally
}

// Progress describes a training so far.
type Progress struct {
	Epoch       int  // from 1
	EpochDone   bool // this step was the epoch's last
	Step, Steps int  // done, and planned over all epochs
	// Loss and Accuracy are weighted means over the examples since the last
	// report, as they were scored in training, with dropout.
	Loss, Accuracy float64
}

// Train goes on from the network's present weights, on one thread.
//
// hook, unless nil, is called every cfg.ReportEvery steps and after each epoch.
// It may Fold or Clone the network, and ends the training by returning false.
// With cfg.TuneEmbeddings the network gets a new Embedding; the old one is not
// written to. After an error the weights may be partly trained.
func (n *Network) Train(ctx context.Context, examples []Example, cfg Config, hook func(Progress) bool) error {
	t, err := newTrainer(n, examples, cfg)
	if err != nil {
		return err
	}
	defer t.graph.machine.Close()
	if err := t.train(ctx, hook); err != nil {
		return err
	}
	t.publish()
	if n.Validate() != nil {
		return errDiverged
	}
	return nil
}

type trainer struct {
	cfg      Config
	examples []Example
	shares   []float32
	sampler  *sampler
	graph    *graph
	conv     *convolution
	masks    []float32
	tokens   []Token // one example after dropout

	loss, right, seen float64 // weighted sums since the last report
}

func newTrainer(n *Network, examples []Example, cfg Config) (*trainer, error) {
	cfg.Widths, cfg.Filters, cfg.Shapes = n.Widths, n.Filters, n.Shapes
	if err := cmp.Or(n.Validate(), cfg.Validate()); err != nil {
		return nil, err
	}
	weights := make([]float32, len(examples))
	for i, e := range examples {
		weights[i] = e.Weight
		for _, token := range e.Tokens {
			if n.clamp(token) != token {
				return nil, fmt.Errorf("example %d has word %d with shape %d: the network takes words 0 to %d and shapes 0 to %d",
					i, token.Word, token.Shape, n.Embedding.Words()-1, n.Shapes)
			}
		}
	}
	shares, err := lossShares(weights, cfg.Batch)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(cfg.Seed, streamTraining))
	t := &trainer{
		cfg: cfg, examples: examples, shares: shares,
		sampler: newSampler(random, len(examples), cfg.Batch, n.PooledSize(), cfg.Dropout),
	}
	return t, t.build(n)
}

func (t *trainer) build(n *Network) error {
	batch, shrink := t.sampler.batch, decay{rate: t.cfg.WeightDecay}
	g := newGraph(batch, &solver{
		sgd: t.cfg.Optimizer == "sgd", rate: t.cfg.LearningRate, steps: t.cfg.Epochs * t.sampler.steps(),
	})
	inputs := gorgonia.Nodes{
		g.weight("taps", n.Taps, shrink),
		g.weight("filter bias", n.FilterBias, decay{}),
		g.weight("learned", n.Learned, decay{}),
	}
	var tuned []float32
	if t.cfg.TuneEmbeddings {
		tuned = n.Embedding.Vectors()
		inputs = append(inputs, g.weight("embedding", tuned, decay{}))
	}
	t.graph, t.conv, t.masks = g, newConvolution(n, batch, tuned), make([]float32, batch*n.PooledSize())

	pooled := g.apply(t.conv.op(), inputs...)
	kept := g.apply(dropoutOp(len(t.masks)), pooled, g.input("masks", t.masks))
	return g.compile(logLoss(), marginOp(batch),
		kept, g.weight("output", n.Output, shrink), g.weight("output bias", n.OutputBias, decay{}))
}

// dropoutOp multiplies values by a mask. Gorgonia's Dropout seeds from the
// clock, and its gradient is right only for a rate of 0.5.
func dropoutOp(size int) *op {
	return &op{
		name: "dropout", out: newVector(make([]float32, size)), differentiable: 1,
		forward:  func(out []float32, in [][]float32) { simd.Mul(out, in[0], in[1]) },
		backward: func(grads [][]float32, grad []float32, in [][]float32) { simd.Mul(grads[0], grad, in[1]) },
	}
}

// marginOp maps pooled vectors, output weights and output biases to the second output minus the first.
func marginOp(batch int) *op {
	return &op{
		name: "margin", out: newVector(make([]float32, batch)), differentiable: 3,
		forward: func(out []float32, in [][]float32) {
			size := len(in[1]) / 2
			for i := range out {
				information, requirement := logits(in[0][i*size:][:size], in[1], in[2])
				out[i] = requirement - information
			}
		},
		backward: func(grads [][]float32, grad []float32, in [][]float32) {
			size := len(in[1]) / 2
			for i, g := range grad {
				for class, signed := range [2]float32{-g, g} {
					simd.Axpy(grads[0][i*size:][:size], in[1][class*size:], signed)
					simd.Axpy(grads[1][class*size:][:size], in[0][i*size:], signed)
					grads[2][class] += signed
				}
			}
		},
	}
}

func logits(pooled, weights, bias []float32) (information, requirement float32) {
	return simd.Dot(pooled, weights) + bias[0], simd.Dot(pooled, weights[len(pooled):]) + bias[1]
}

func (t *trainer) train(ctx context.Context, hook func(Progress) bool) error {
	solver := t.graph.solver
	for epoch := 1; epoch <= t.cfg.Epochs; epoch++ {
		for batch := range t.sampler.epoch() {
			if err := cmp.Or(ctx.Err(), t.step(batch)); err != nil {
				return err
			}
			done := solver.step%t.sampler.steps() == 0
			due := t.cfg.ReportEvery > 0 && solver.step%t.cfg.ReportEvery == 0
			if hook == nil || !done && !due {
				continue
			}
			t.publish()
			p := Progress{Epoch: epoch, EpochDone: done, Step: solver.step, Steps: solver.steps}
			if t.seen > 0 {
				p.Loss, p.Accuracy = t.loss/t.seen, t.right/t.seen
			}
			t.loss, t.right, t.seen = 0, 0, 0
			if !hook(p) {
				return nil
			}
		}
	}
	return nil
}

func (t *trainer) step(batch []int32) error {
	g := t.graph
	t.load(batch)
	loss, err := g.step()
	t.loss += loss
	for i, share := range g.shares {
		t.seen += float64(share)
		if (g.scores[i] > 0) == (g.targets[i] > 0) {
			t.right += float64(share)
		}
	}
	return err
}

// load fills the graph's inputs. Places beyond a short batch get no share of the loss.
func (t *trainer) load(batch []int32) {
	t.conv.reset()
	clear(t.graph.shares)
	clear(t.graph.targets)
	for i, index := range batch {
		e := t.examples[index]
		t.conv.add(t.drop(e.Tokens))
		copy(t.masks[i*t.sampler.width:], t.sampler.mask())
		t.graph.shares[i] = t.shares[index]
		if e.Requirement {
			t.graph.targets[i] = 1
		}
	}
}

// drop applies word and shape dropout. The result lasts until the next call.
func (t *trainer) drop(tokens []Token) []Token {
	random := t.sampler.random
	shapeless := random.Float64() < t.cfg.ShapeDropout
	t.tokens = append(t.tokens[:0], tokens...)
	for i := range t.tokens {
		if random.Float64() < t.cfg.WordDropout {
			t.tokens[i].Word = Unknown
		}
		if shapeless {
			t.tokens[i].Shape = 0
		}
	}
	return t.tokens
}

// publish hands the tuned vectors to the network. Its other weights are trained in place.
func (t *trainer) publish() {
	if n := t.conv.net; t.conv.tuned != nil {
		n.Embedding = Quantise(t.conv.tuned, n.Embedding.Dim)
	}
}
