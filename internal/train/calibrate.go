package train

import (
	"cmp"
	"math"
	"slices"

	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
)

// A sample is a held-out element of the labelled data.
type sample struct {
	row
	score, weight float64
	truth         bool
}

// The aims of the low-confidence flag: the share of the other elements that are
// right, unless that takes flagging more than a reviewer would read.
const (
	trustedAccuracy = 0.97
	mostFlagged     = 0.25
)

// calibrate fits the model's calibration to the held-out scores, and returns the
// answers that they then give.
func (t *trainer) calibrate(all *table, scores []float32) []HeldOut {
	var samples []sample
	var weight float64
	for i, r := range all.about {
		if r.form == 0 && !r.part.extra && r.fold() < t.rounds {
			samples = append(samples, sample{r, float64(scores[i]), float64(all.Weights[i]), all.Targets[i] == 1})
			weight += float64(all.Weights[i])
		}
	}
	for i := range samples {
		samples[i].weight *= float64(len(samples)) / weight
	}
	c := &t.model.Calibration
	scale, shift := platt(samples)
	if t.share < 1 {
		start := &t.start.Calibration
		scale, shift = blend(scale, start.Scale, t.share), blend(shift, start.Shift-start.Scale*start.Boundary, t.share)
	}
	if t.model.Forest == nil { // a forest has learned the cost already
		c.Boundary = (-math.Log(t.cfg.MissCost) - shift) / scale
	}
	c.Scale, c.Shift = scale, shift+scale*c.Boundary
	for i := range samples {
		samples[i].score -= c.Boundary
		if t.model.CNN == nil {
			samples[i].known = 1
		}
	}
	c.Recall = recallScores(samples)
	fitTrust(c, samples)

	var held []HeldOut
	for _, s := range samples {
		if len(held) == 0 || held[len(held)-1].Document != s.part.Document {
			held = append(held, HeldOut{Document: s.part.Document})
		}
		h, said := &held[len(held)-1], s.score >= 0
		h.Elements = append(h.Elements, s.element)
		h.Answers = append(h.Answers, score.Answer{
			Truth: s.truth, Said: said, Probability: c.Probability(s.score), LowConfidence: c.Doubts(said, s.score, float64(s.known)),
		})
	}
	return held
}

// platt fits a logistic curve to the scores by Newton's method. A prior worth a
// few dozen elements holds it near the identity where data are few.
func platt(samples []sample) (scale, shift float64) {
	const prior, leastScale = 10, 0.25
	scale = 1
	for range 50 {
		ga, gb, haa, hab, hbb := prior*(scale-1), prior*shift, float64(prior), 0.0, float64(prior)
		for _, s := range samples {
			p := 1 / (1 + math.Exp(-(scale*s.score + shift)))
			slope, curve := s.weight*p, s.weight*max(p*(1-p), 0.01)
			if s.truth {
				slope -= s.weight
			}
			ga, gb = ga+slope*s.score, gb+slope
			haa, hab, hbb = haa+curve*s.score*s.score, hab+curve*s.score, hbb+curve
		}
		det := haa*hbb - hab*hab
		scale, shift = max(scale-(hbb*ga-hab*gb)/det/2, leastScale), shift-(haa*gb-hab*ga)/det/2
	}
	return scale, shift
}

// recallScores returns the score that reaches each whole percent of recall.
func recallScores(samples []sample) []float64 {
	const steps = 100
	found := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !s.truth })
	if len(found) == 0 {
		return []float64{0, 0}
	}
	slices.SortFunc(found, func(a, b sample) int { return cmp.Compare(b.score, a.score) })
	var total, reached float64
	for _, s := range found {
		total += s.weight
	}
	var scores []float64
	for _, s := range found {
		for reached += s.weight; float64(len(scores)) <= steps*reached/total; {
			scores = append(scores, math.Floor(1000*s.score)/1000)
		}
	}
	return scores
}

// fitTrust sets the thresholds of the low-confidence flag. Elements are trusted
// from the likeliest to be right downwards, for as long as the aims allow.
func fitTrust(c *model.Calibration, samples []sample) {
	const mostDoubt, leastDoubt = 0.25, 0.02
	doubt := func(s sample) float64 {
		if s.score >= 0 {
			return 1 - c.Probability(s.score)
		}
		return c.Probability(s.score)
	}
	ranked := slices.SortedFunc(slices.Values(samples), func(a, b sample) int { return cmp.Compare(doubt(a), doubt(b)) })
	var trusted, wrong float64
	limit := leastDoubt
	for _, s := range ranked {
		if trusted += s.weight; s.truth != (s.score >= 0) {
			wrong += s.weight
		}
		if wrong <= (1-trustedAccuracy)*trusted || trusted <= (1-mostFlagged)*float64(len(samples)) {
			limit = min(max(doubt(s), leastDoubt), mostDoubt)
		}
	}
	logit := math.Log((1 - limit) / limit)
	c.TrustRequirement, c.TrustInformation = max(0, (logit-c.Shift)/c.Scale), max(0, (logit+c.Shift)/c.Scale)

	// Few known words earn doubt up to the fraction below which the elements
	// that would be trusted are wrong more often than that limit.
	const fewest = 0.4 // below it, the CNN paper found its network unreliable
	c.TrustKnownWords = fewest
	for _, known := range []float64{0.5, 0.6, 0.7, 0.8} {
		trusted, wrong = 10, 0 // as if ten were right, so that one error decides nothing
		for _, s := range samples {
			if float64(s.known) < known && float64(s.known) >= fewest && doubt(s) <= limit {
				if trusted += s.weight; s.truth != (s.score >= 0) {
					wrong += s.weight
				}
			}
		}
		if wrong > limit*trusted {
			c.TrustKnownWords = known
		}
	}
}
