package train

import (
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

// tunedShare returns how much of the change from the start to keep. It grows with
// the number of labels, and with the part of the start's errors that tuning cured:
// a convention explains nearly all of them, and chance only some.
func tunedShare(labels, errorsBefore, errorsAfter int) float64 {
	const (
		startWorth = 1000 // labels
		incurable  = 10   // errors, so that curing a handful proves little
	)
	least := float64(labels) / float64(labels+startWorth)
	cured := float64(max(errorsBefore-errorsAfter, 0)) / float64(errorsBefore+incurable)
	return least + (1-least)*cured*cured
}

// chooseShare compares the answers of the fully tuned learners with the start's.
func (t *trainer) chooseShare(tuned []HeldOut) {
	var labels, before, after int
	for _, p := range t.parts {
		if labels += p.scored; !p.extra {
			before += t.startErrors(p)
		}
	}
	for _, h := range tuned {
		for _, a := range h.Answers {
			if a.Said != a.Truth {
				after++
			}
		}
	}
	t.share = tunedShare(labels, before, after)
	t.watch.noticef("the starting model gets %d of the labels wrong, and a fully tuned one %d: keeping %.0f%% of the tuning",
		before, after, 100*t.share)
}

// startErrors counts the labels of p that the start gets wrong, at the recipe's
// cost of a miss and with no help from a sorted order.
func (t *trainer) startErrors(p *part) (errors int) {
	doc := *p.Document
	if p.sorted {
		doc.Elements, _ = shuffled(doc.Elements, rand.New(rand.NewPCG(t.cfg.Seed, 0)))
	}
	for _, r := range t.start.Analyse(&doc, p.language).Results(model.Options{}) {
		if r.Scored() && r.Given != dataset.LabelOf(r.Probability >= 1/(1+t.cfg.MissCost)) {
			errors++
		}
	}
	return errors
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
