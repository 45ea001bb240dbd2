// Package adapt learns a user's conventions from some of their labels, on top
// of a model's scores: regularised logistic regression over the model's features
// and the elements' words, with the model's log-odds as its offset. With no
// labels it gives those log-odds, and it leaves them only as far as the labels ask.
//
// The same input gives the same scores, at any thread count.
package adapt

import (
	"math"
	"math/rand/v2"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/simd"
)

// An Example is a row with its label.
type Example struct {
	Row         int
	Requirement bool
}

// Learn returns the log-odds of requirement for every row. labels has an entry
// for each row, and Unlabelled ones are not learned from. With a few hundred
// labels, 20,000 rows take a few milliseconds.
func (r *Rows) Learn(labels []dataset.Label) []float32 {
	var examples []Example
	for i, label := range labels {
		if label != dataset.Unlabelled {
			examples = append(examples, Example{i, label == dataset.Requirement})
		}
	}
	w, scores := r.fit(examples, 0), make([]float32, len(r.rows))
	parallel.Chunks(len(scores), 1024, func(from, to int) {
		for i := from; i < to; i++ {
			scores[i] = w.score(&r.rows[i])
		}
	})
	return scores
}

// CrossFit returns the log-odds of requirement for every row, each from a fit
// that saw no example of the row's own fold. Rows are dealt into the folds in turn.
// Unlike Learn it expects some labels to be wrong.
func (r *Rows) CrossFit(examples []Example, folds int) []float32 {
	const errorRate = 0.03
	scores := make([]float32, len(r.rows))
	parallel.Each(folds, func(k int) {
		others := make([]Example, 0, len(examples))
		for _, e := range examples {
			if e.Row%folds != k {
				others = append(others, e)
			}
		}
		w := r.fit(others, errorRate)
		for i := k; i < len(r.rows); i += folds {
			scores[i] = w.score(&r.rows[i])
		}
	})
	return scores
}

type weights struct {
	dense  []float32
	sparse *[buckets]float32
}

func (w weights) score(x *row) float32 {
	sum := func(keys []uint32) (total float32) {
		for _, key := range keys {
			total += w.sparse[key%buckets]
		}
		return total
	}
	return x.offset + simd.Dot(w.dense[x.denseAt:][:len(x.dense)], x.dense) + sum(x.marks)*markValue + sum(x.words)*x.wordValue
}

func (w weights) add(x *row, step float32) {
	simd.Axpy(w.dense[x.denseAt:][:len(x.dense)], x.dense, step)
	for _, key := range x.marks {
		w.sparse[key%buckets] += step * markValue
	}
	for _, key := range x.words {
		w.sparse[key%buckets] += step * x.wordValue
	}
}

// fit runs dual coordinate ascent, which needs no learning rate and does as well
// on five examples as on a million. It reorders examples. With an errorRate
// above 0, a label counts as far as the other examples leave it credible.
func (r *Rows) fit(examples []Example, errorRate float64) weights {
	const (
		variance     = 1.5 // of the prior on each weight
		fewestPasses = 3
		mostPasses   = 30
		steps        = 10_000 // small sets get further passes up to this many steps
	)
	w := weights{make([]float32, r.width), new([buckets]float32)}
	trust := math.Log((1 - errorRate) / errorRate)
	duals, random := make([]float32, len(r.rows)), rand.New(rand.NewPCG(1, 1))
	for range min(max(steps/(len(examples)+1), fewestPasses), mostPasses) {
		random.Shuffle(len(examples), func(a, b int) { examples[a], examples[b] = examples[b], examples[a] })
		for _, e := range examples {
			x := &r.rows[e.Row]
			score, label := w.score(x), -trust
			if e.Requirement {
				label = trust
			}
			p, others := float32(Sigmoid(float64(score))), float64(score-duals[e.Row]*x.norm)
			// At the optimum the dual is variance*(label - p). This is a Newton step
			// towards it, with the curvature kept from vanishing where p is far off.
			want := float32(Sigmoid(others+label)) - duals[e.Row]/variance
			curvature := max(p*(1-p), want*(1-want), max(want-p, p-want)/4)
			step := variance * (want - p) / (1 + variance*x.norm*curvature)
			duals[e.Row] += step
			w.add(x, step)
		}
	}
	return w
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
