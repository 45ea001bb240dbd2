package train

import (
	"math"
	"math/rand/v2"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/model"
)

// A few hundred labels hold one document's quirks as well as a company's
// conventions, and a model that learns them in full does worse on the next
// document than its start did. So tuned weights are moved part of the way back.

// tunes reports whether every learner began from the start's weights.
func (t *trainer) tunes() bool {
	return t.start != nil && t.start.Hybrid != nil && t.cfg.Model == config.ModelHybrid
}

// A verdict is a held-out label, with the log odds of requirement from the start
// and from the fully tuned learners, both measured from the threshold.
type verdict struct {
	truth        bool
	start, tuned float64
}

// errorsAt estimates how many verdicts are wrong when share of the tuning is kept.
func errorsAt(verdicts []verdict, share float64) (errors int) {
	for _, v := range verdicts {
		if v.truth != (blend(v.tuned, v.start, share) >= 0) {
			errors++
		}
	}
	return errors
}

// tunedShare returns how much of the change from the start to keep. The number of
// labels sets the least, and each step beyond it must pay with cured errors.
func tunedShare(labels int, verdicts []verdict) float64 {
	const (
		startWorth = 1000 // labels
		price      = 6    // errors, for the whole way
		steps      = 20
	)
	least := float64(labels) / float64(labels+startWorth)
	best, lowest := least, math.Inf(1)
	for step := range steps + 1 {
		share := blend(1, least, float64(step)/steps)
		if cost := float64(errorsAt(verdicts, share)) + price*share; cost < lowest {
			best, lowest = share, cost
		}
	}
	return best
}

// chooseShare sets the answers of the fully tuned learners against the start's.
func (t *trainer) chooseShare(tuned []HeldOut) {
	logOdds := func(p float64) float64 {
		const surest = 30
		return min(max(math.Log(t.cfg.MissCost*p/(1-p)), -surest), surest)
	}
	var verdicts []verdict
	labels := 0
	for _, p := range t.parts {
		if labels += p.scored; len(tuned) == 0 || tuned[0].Document != p.Document { // both are in one order
			continue
		}
		before := t.startProbabilities(p)
		for i, a := range tuned[0].Answers {
			verdicts = append(verdicts, verdict{a.Truth, logOdds(before[tuned[0].Elements[i]]), logOdds(a.Probability)})
		}
		tuned = tuned[1:]
	}
	t.share = tunedShare(labels, verdicts)
	t.watch.noticef("the starting model gets %d of the labels wrong, and a fully tuned one %d: keeping %.0f%% of the tuning",
		errorsAt(verdicts, 0), errorsAt(verdicts, 1), 100*t.share)
}

// startProbabilities returns the start's answer for each element of p, with no
// help from a sorted order.
func (t *trainer) startProbabilities(p *part) []float64 {
	arrange := each(func(*dataset.Element) {})
	if p.sorted {
		arrange = shuffled
	}
	elements, origin := arrange(p.Elements, rand.New(rand.NewPCG(t.cfg.Seed, 0)))
	probabilities := make([]float64, len(elements))
	for i, r := range t.start.Analyse(&dataset.Document{Elements: elements}, p.language).Results(model.Options{}) {
		probabilities[origin[i]] = r.Probability
	}
	return probabilities
}

// temper moves the model's weights, and those of each fold, back towards the start's.
func (t *trainer) temper(folds []*network, drafts, heads []*cnn.Hybrid) {
	t.temperNetwork(t.model.CNN)
	for _, n := range folds {
		t.temperNetwork(n.Network)
	}
	t.temperLayers(t.start.Hybrid, append(heads, t.model.Hybrid))
	if t.hasDraft() {
		t.temperLayers(t.start.Draft, append(drafts, t.model.Draft))
	}
}

func (t *trainer) temperNetwork(n *cnn.Network) {
	start := t.start.CNN
	t.blendAll(n.Learned, start.Learned)
	t.blendAll(n.Taps, start.Taps)
	t.blendAll(n.FilterBias, start.FilterBias)
	t.blendAll(n.Output, start.Output)
	t.blendAll(n.OutputBias, start.OutputBias)
}

func (t *trainer) temperLayers(start *cnn.Hybrid, layers []*cnn.Hybrid) {
	for _, h := range layers {
		t.blendAll(h.Linear, start.Linear)
		t.blendAll(h.Hidden, start.Hidden)
		t.blendAll(h.HiddenBias, start.HiddenBias)
		t.blendAll(h.Output, start.Output)
		h.Bias = blend(h.Bias, start.Bias, t.share)
	}
}

func (t *trainer) blendAll(tuned, start []float32) {
	for i := range tuned {
		tuned[i] = blend(tuned[i], start[i], t.share)
	}
}

func blend[F float32 | float64](tuned, start F, share float64) F {
	return start + F(share)*(tuned-start)
}
