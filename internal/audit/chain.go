package audit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/adapt"
)

// The chain is the audit's last stage, and a pure function of labels and
// log-odds. The true labels of a document are a linear-chain conditional random
// field: each follows its own evidence, and tends to agree with the one before.
// The given labels are the true ones with errors, which are a Markov chain too.
// So a label that stands alone against its neighbours is suspect, and yet a run of
// wrong labels cannot vouch for itself. How far to trust each source of evidence,
// how common errors are and how often they come in runs are all fitted to the
// given labels.

// The evidence for Requirement.
const (
	byBias         = iota
	byModel        // the model's log-odds
	byConventions  // the log-odds learned from other elements' labels
	byAdjacent     // the same for the two adjacent elements, which their labels would else count twice
	bySurroundings // how far the labels further around differ from what was expected of them
	evidences
)

// ties is the number of signs that an element shares the label of the one before.
const ties = 9

// A link is one element in the chain.
type link struct {
	given dataset.Label
	// follows is false where the element before says nothing about this one.
	follows  bool
	evidence [evidences]float64
	tie      [ties]float64
	// hard and hardest rise from 0 to 1 with the element's rank in the model's
	// doubt, the one gently and the other only for the last few in a hundred.
	hard, hardest float64
}

// The log-odds of an error, by their place in weights.
const (
	errorRate    = evidences + ties + iota // after a right label
	errorSkew                              // added for a true requirement, taken off for information
	errorHard                              // added in proportion to hard
	errorHardest                           // and to hardest
	errorRun                               // after a wrong label
)

// weights are the chain's parameters: one for each evidence and tie, and then
// those of the errors.
type weights [errorRun + 1]float64

// A matrix is indexed by the true label of the element before and of this one:
// 0 for Information and 1 for Requirement.
type matrix [2][2]float64

// A pass is the scratch space of the forward-backward algorithm.
type pass struct {
	free, given []matrix // the true labels without and with the given ones
	errors      []matrix // the probability of an error
	forward     [][2]float64
}

// smooth replaces each step's potentials by the joint probabilities of its two
// true labels, and returns the logarithm of the sum over all paths.
func smooth(steps []matrix, forward [][2]float64) (logSum float64) {
	f, product := [2]float64{1, 0}, 1.0
	for i := range steps {
		m := &steps[i]
		forward[i] = f
		a, b := f[0]*m[0][0]+f[1]*m[1][0], f[0]*m[0][1]+f[1]*m[1][1]
		f = [2]float64{a / (a + b), b / (a + b)}
		if product *= a + b; product < 1e-100 || product > 1e100 {
			logSum, product = logSum+math.Log(product), 1
		}
	}
	back := [2]float64{1, 1}
	for i := len(steps) - 1; i >= 0; i-- {
		m, f := &steps[i], forward[i]
		for y := range 2 {
			m[y][0], m[y][1] = m[y][0]*back[0], m[y][1]*back[1]
		}
		back = [2]float64{m[0][0] + m[0][1], m[1][0] + m[1][1]}
		scale := 1 / (f[0]*back[0] + f[1]*back[1])
		for y := range 2 {
			m[y][0], m[y][1], back[y] = m[y][0]*f[y]*scale, m[y][1]*f[y]*scale, back[y]*scale
		}
	}
	return logSum + math.Log(product)
}

// wrong reports whether a given label differs from the true label y.
func wrong(given dataset.Label, y int) bool {
	return given != dataset.Unlabelled && given != dataset.LabelOf(y == 1)
}

func bounded(x float64) float64 { return min(max(x, -30), 30) }

// errorLogOdds is of an error at l, after a right label.
func (w *weights) errorLogOdds(l *link) float64 {
	return w[errorRate] + w[errorHard]*l.hard + w[errorHardest]*l.hardest
}

// infer returns the log-likelihood of the given labels, and leaves the joint
// probabilities with and without them in p.
func (w *weights) infer(p *pass, links []link) float64 {
	n := len(links)
	if len(p.free) != n {
		*p = pass{make([]matrix, n), make([]matrix, n), make([]matrix, n), make([][2]float64, n)}
	}
	run := adapt.Sigmoid(bounded(w[errorRun]))
	for i := range links {
		l := &links[i]
		own, differ := math.Exp(bounded(floats.Dot(w[:evidences], l.evidence[:]))), 1.0
		if l.follows && i > 0 {
			differ = math.Exp(-bounded(floats.Dot(w[evidences:errorRate], l.tie[:])))
		}
		p.free[i] = matrix{{1, differ * own}, {differ, own}}
		p.given[i] = p.free[i]
		if l.given == dataset.Unlabelled {
			continue
		}
		base := w.errorLogOdds(l)
		rates := [2]float64{adapt.Sigmoid(bounded(base - w[errorSkew])), adapt.Sigmoid(bounded(base + w[errorSkew]))}
		for before := range 2 {
			for y, rate := range rates {
				if l.follows && i > 0 && wrong(links[i-1].given, before) {
					rate = run
				}
				if p.errors[i][before][y] = rate; !wrong(l.given, y) {
					rate = 1 - rate
				}
				p.given[i][before][y] *= rate
			}
		}
	}
	return smooth(p.given, p.forward) - smooth(p.free, p.forward)
}

// gradient returns the gradient of the log-likelihood that infer last gave.
func (p *pass) gradient(links []link) (g weights) {
	for i := range links {
		l, given, free := &links[i], &p.given[i], &p.free[i]
		follows := l.follows && i > 0
		floats.AddScaled(g[:evidences], given[0][1]+given[1][1]-free[0][1]-free[1][1], l.evidence[:])
		if follows {
			floats.AddScaled(g[evidences:errorRate], free[0][1]+free[1][0]-given[0][1]-given[1][0], l.tie[:])
		}
		if l.given == dataset.Unlabelled {
			continue
		}
		for before := range 2 {
			for y := range 2 {
				surprise := given[before][y] * (is(wrong(l.given, y)) - p.errors[i][before][y])
				if follows && wrong(links[i-1].given, before) {
					g[errorRun] += surprise
				} else {
					g[errorRate] += surprise
					g[errorSkew] += surprise * float64(2*y-1)
					g[errorHard] += surprise * l.hard
					g[errorHardest] += surprise * l.hardest
				}
			}
		}
	}
	return g
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// A verdict holds the log-odds that an element's true label is Requirement.
type verdict struct {
	alone float64 // by its own evidence
	blind float64 // with the labels around it
	final float64 // with its own given label too
}

// addVerdicts adds a share of w's verdict on each link.
func (w *weights) addVerdicts(verdicts []verdict, share float64, links []link) {
	const leastWorth = 1.5 // of a given label, in log-odds
	var p pass
	w.infer(&p, links)
	for i, m := range p.given {
		l, v := &links[i], &verdicts[i]
		final := bounded(math.Log((m[0][1] + m[1][1]) / (m[0][0] + m[1][0])))
		v.alone += share * floats.Dot(w[:byAdjacent], l.evidence[:byAdjacent])
		v.blind += share * (final - sign(l.given)*max(-w.errorLogOdds(l), leastWorth))
		v.final += share * final
	}
}
