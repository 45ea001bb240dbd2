package audit

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/reqsift/reqsift/internal/adapt"
	"github.com/reqsift/reqsift/internal/parallel"
)

// A view is what is expected of the weights before any label is seen: an
// independent normal prior on each. With few labels the weights stay there.
type view struct{ mean, spread weights }

// views returns two accounts of the errors: that they stand alone, so that
// neighbours' labels are good witnesses, and that they come in runs, so that
// neighbours may be wrong together.
func views() (alone, runs view) {
	for j := range alone.spread {
		alone.spread[j] = 0.5
	}
	expect := func(v *view, j int, mean, spread float64) { v.mean[j], v.spread[j] = mean, spread }
	expect(&alone, byModel, 0, 0.4)
	expect(&alone, byConventions, 1, 0.07)
	expect(&alone, evidences, 0.5, 1) // the tie that every element has
	expect(&alone, errorSkew, 0, 0.3)
	runs = alone
	expect(&alone, errorRate, -3.3, 1)
	expect(&alone, errorRun, -2.5, 0.5)
	expect(&alone, errorHard, 0.7, 2.5) // people err more where the model is unsure
	expect(&alone, errorHardest, 0.5, 3)
	expect(&runs, errorRate, -4.6, 0.4)
	expect(&runs, errorRun, 1.2, 0.5)
	expect(&runs, errorHard, 0, 0)
	expect(&runs, errorHardest, 0, 0)
	return alone, runs
}

// weigh fits both views to the links in learn, and returns a function that gives
// the verdicts on a document's links. Each view counts as far as it explains the
// labels.
func weigh(learn []link) func([]link) []verdict {
	const (
		againstRuns = 2    // log-odds: a stretch that the model misreads looks like a run too
		mostRuns    = 0.85 // so that a lone error keeps a voice
	)
	alone, runs := views()
	aloneWeights, aloneCost := alone.fit(learn)
	runsWeights, runsCost := runs.fit(learn)
	share := mostRuns * adapt.Sigmoid(aloneCost-runsCost-againstRuns)
	return func(links []link) []verdict {
		verdicts := make([]verdict, len(links))
		aloneWeights.addVerdicts(verdicts, 1-share, links)
		runsWeights.addVerdicts(verdicts, share, links)
		return verdicts
	}
}

// fit returns the likeliest weights, and their negative log-probability. It
// samples from a long chain, since so few weights need no more.
func (v *view) fit(links []link) (*weights, float64) {
	const piece, mostPieces = 512, 48
	var pieces [][]link
	for from, step := 0, max(piece, len(links)/mostPieces); from < len(links); from += step {
		pieces = append(pieces, links[from:min(from+piece, len(links))])
	}
	// The search runs over each weight's distance from its mean, in spreads.
	at := func(x []float64) *weights {
		w := new(weights)
		floats.Add(floats.MulTo(w[:], x, v.spread[:]), v.mean[:])
		return w
	}
	passes, logs, gradients := make([]pass, len(pieces)), make([]float64, len(pieces)), make([]weights, len(pieces))
	var last []float64
	cost := func(x []float64) float64 {
		if !floats.Equal(x, last) {
			w := at(x)
			parallel.Each(len(pieces), func(k int) {
				logs[k], gradients[k] = w.infer(&passes[k], pieces[k]), passes[k].gradient(pieces[k])
			})
			last = append(last[:0], x...)
		}
		return floats.Dot(x, x)/2 - floats.Sum(logs)
	}
	gradient := func(g, x []float64) {
		cost(x)
		for j := range g {
			g[j] = x[j]
			for k := range gradients {
				g[j] -= gradients[k][j] * v.spread[j]
			}
		}
	}
	x := make([]float64, len(v.mean))
	settings := &optimize.Settings{MajorIterations: 100, Converger: &optimize.FunctionConverge{Absolute: 0.02, Iterations: 3}}
	// An error means that the line search stalled, which leaves the best point so far.
	if result, _ := optimize.Minimize(optimize.Problem{Func: cost, Grad: gradient}, x, settings, &optimize.LBFGS{}); result != nil {
		x = result.X
	}
	return at(x), cost(x)
}
