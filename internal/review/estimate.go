package review

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/adapt"
	"github.com/reqsift/reqsift/internal/decisions"
)

// Coverage is how often an Estimate's interval is meant to hold the truth.
const Coverage = 0.9

// Enough is the share of the requirements at which a review may stop.
const Enough = 0.95

// An Estimate counts the requirements that are undecided and labelled information.
type Estimate struct {
	Median int `json:"median"`
	Low    int `json:"low"`
	High   int `json:"high"`
	// Found is the share of the requirements that are labelled so, if High are missed.
	Found float64 `json:"found"`
	// Enough is the constant, for the page.
	Enough float64 `json:"enough"`
	// Sampled counts the decisions in the random sample, and SampledMisses the
	// requirements among them.
	Sampled       int `json:"sampled"`
	SampledMisses int `json:"sampledMisses"`
	// Stop is true if Enough are Found, the sample has begun or has nothing to draw
	// from, and nothing is left reopened.
	Stop bool `json:"stop"`
}

// The probabilities are off by an amount that differs from document to document.
// These describe it in log-odds, as found on sources that a model had not seen.
const (
	doubtfulMean, doubtfulSpread = -0.3, 1.2 // where the log-odds are 0
	sureMean, sureSpread         = -0.5, 1.2 // where they are sureLogOdds
	sureLogOdds                  = -5
	// Misses come in runs, such as a whole list. So a decision counts for less than
	// an independent trial, and the total varies by more than chance.
	trialWeight, runSpread = 0.5, 0.4
)

// Log-odds are counted in bins.
const lowestLogOdds, binsPerUnit, bins = -10, 2, 32

func binOf(logOdds float64) int {
	return int(math.Round(min(max((logOdds-lowestLogOdds)*binsPerUnit, 0), bins-1)))
}

// Missed estimates the requirements still missed, and says whether to stop.
func (q *Queue) Missed() Estimate {
	e, requirements := q.interval(), 0.0
	for i, r := range q.decided {
		switch {
		case r == nil && q.results[i].Label == dataset.Requirement:
			requirements += q.Probability(i)
		case r == nil:
		case r.Label == dataset.Requirement:
			requirements++
		}
		if r != nil && r.Via == decisions.Sample {
			if e.Sampled++; r.Label == dataset.Requirement {
				e.SampledMisses++
			}
		}
	}
	if e.Found, e.Enough = 1, Enough; e.High > 0 {
		e.Found = requirements / (requirements + float64(e.High))
	}
	e.Stop = e.Found >= Enough && (e.Sampled > 0 || e.High == 0 || !q.anyOpen(q.pool)) && !q.anyOpen(q.reopened)
	return e
}

func (q *Queue) anyOpen(elements []int) bool {
	return slices.ContainsFunc(elements, func(i int) bool { return q.decided[i] == nil })
}

// interval gives the Median, Low and High of an Estimate. It adds up the probabilities of
// the undecided information, under each way in which they may be off, and weighs
// those ways by how well they explain the decisions made in the queue. Only the
// random sample tells it about the confident end. What a person picked for
// themselves is no fair evidence, and is left out.
func (q *Queue) interval() Estimate {
	var open, found, confirmed [bins]float64
	most := 0
	for _, i := range q.ranked {
		switch r := q.decided[i]; {
		case q.results[i].Label == dataset.Requirement:
		case r == nil:
			open[binOf(float64(q.logOdds[i]))]++
			most++
		case r.Via != decisions.Queue && r.Via != decisions.Sample || !(r.Shown >= 0 && r.Shown <= 1):
		case r.Label == dataset.Requirement:
			found[binOf(math.Log(r.Shown/(1-r.Shown)))]++
		default:
			confirmed[binOf(math.Log(r.Shown/(1-r.Shown)))]++
		}
	}
	type draw struct {
		missed int
		weight float64 // its logarithm, at first
	}
	draws, random := make([]draw, 2000), rand.New(rand.NewPCG(1, 1))
	heaviest := math.Inf(-1)
	for n := range draws {
		doubtful, sure := doubtfulMean+doubtfulSpread*random.NormFloat64(), sureMean+sureSpread*random.NormFloat64()
		var expected, fit float64
		for bin := range bins {
			logOdds := lowestLogOdds + float64(bin)/binsPerUnit
			p := adapt.Sigmoid(logOdds + doubtful + (sure-doubtful)*max(logOdds/sureLogOdds, 0))
			if expected += open[bin] * p; found[bin]+confirmed[bin] > 0 {
				fit += found[bin]*math.Log(p) + confirmed[bin]*math.Log1p(-p)
			}
		}
		expected *= math.Exp(runSpread * random.NormFloat64())
		// The square root of a count of rare events has a spread of a half.
		root := max(math.Sqrt(expected)+random.NormFloat64()/2, 0)
		draws[n] = draw{min(int(math.Round(root*root-0.25)), most), trialWeight * fit}
		heaviest = max(heaviest, draws[n].weight)
	}
	slices.SortFunc(draws, func(a, b draw) int { return a.missed - b.missed })
	total := 0.0
	for n := range draws {
		total += math.Exp(draws[n].weight - heaviest)
		draws[n].weight = total
	}
	quantile := func(share float64) int {
		n, _ := slices.BinarySearchFunc(draws, share*total, func(d draw, sum float64) int { return cmp.Compare(d.weight, sum) })
		return draws[n].missed
	}
	return Estimate{Median: quantile(0.5), Low: quantile((1 - Coverage) / 2), High: quantile((1 + Coverage) / 2)}
}
