// Package score measures answers against true labels. Requirement is the
// positive class.
package score

import (
	"cmp"
	"math"
	"slices"
)

// An Answer is one scored element.
type Answer struct {
	Truth, Said   bool
	Probability   float64
	LowConfidence bool
	// Unit numbers the answers that a bootstrap draws together. Elsewhere it is 0.
	Unit int32
}

// Confusion counts answers by truth and by what was said.
type Confusion struct {
	Hits        int `json:"true_positives"`
	Misses      int `json:"false_negatives"`
	FalseAlarms int `json:"false_positives"`
	Rejections  int `json:"true_negatives"`
}

// Count returns the confusion matrix of answers.
func Count(answers []Answer) Confusion {
	var c Confusion
	for _, a := range answers {
		c.Add(a.Truth, a.Said)
	}
	return c
}

// Add counts one answer.
func (c *Confusion) Add(truth, said bool) {
	switch {
	case truth && said:
		c.Hits++
	case truth:
		c.Misses++
	case said:
		c.FalseAlarms++
	default:
		c.Rejections++
	}
}

// Total returns the number of answers.
func (c Confusion) Total() int { return c.Hits + c.Misses + c.FalseAlarms + c.Rejections }

// Accuracy returns the share of right answers.
func (c Confusion) Accuracy() float64 { return share(c.Hits+c.Rejections, c.Total()) }

// Precision returns the share of the elements called requirements that are.
func (c Confusion) Precision() float64 { return share(c.Hits, c.Hits+c.FalseAlarms) }

// Recall returns the share of the requirements that were found.
func (c Confusion) Recall() float64 { return share(c.Hits, c.Hits+c.Misses) }

// F1 returns the harmonic mean of precision and recall.
func (c Confusion) F1() float64 { return share(2*c.Hits, 2*c.Hits+c.Misses+c.FalseAlarms) }

// Information returns the matrix with information as the positive class.
func (c Confusion) Information() Confusion {
	return Confusion{Hits: c.Rejections, Misses: c.FalseAlarms, FalseAlarms: c.Misses, Rejections: c.Hits}
}

// MacroF1 returns the mean F1 of the two classes.
func (c Confusion) MacroF1() float64 { return (c.F1() + c.Information().F1()) / 2 }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// A Point is the precision and recall of calling every element at or above a
// probability a requirement.
type Point struct{ Threshold, Precision, Recall float64 }

// A Ranking holds answers by falling probability.
type Ranking []Answer

// Rank sorts answers.
func Rank(answers []Answer) Ranking {
	return slices.SortedFunc(slices.Values(answers), func(a, b Answer) int { return cmp.Compare(b.Probability, a.Probability) })
}

// Curve returns a point for each distinct probability, the highest first.
func (r Ranking) Curve() []Point {
	all := Count(r)
	var curve []Point
	hits := 0
	for i, a := range r {
		if a.Truth {
			hits++
		}
		if i+1 == len(r) || r[i+1].Probability < a.Probability {
			curve = append(curve, Point{a.Probability, share(hits, i+1), share(hits, all.Hits+all.Misses)})
		}
	}
	return curve
}

// PrecisionAt95 returns the best precision of any threshold that reaches a recall
// of 95%. Each answer counts times[Unit] times, which gives the matrix all.
func (r Ranking) PrecisionAt95(times []int, all Confusion) float64 {
	requirements := all.Hits + all.Misses
	hits, called := requirements, all.Total()
	bestHits, bestCalled := hits, called
	for i := len(r) - 1; i > 0; i-- { // raise the threshold, in whole numbers for speed
		n := times[r[i].Unit]
		if called -= n; r[i].Truth {
			hits -= n
		}
		if 100*hits < 95*requirements {
			break
		}
		if r[i-1].Probability > r[i].Probability && hits*bestCalled > bestHits*called {
			bestHits, bestCalled = hits, called
		}
	}
	return share(bestHits, bestCalled)
}

// A Bin holds the answers whose probability lies in one tenth of the range.
type Bin struct {
	Count int `json:"elements"`
	// Probability is their mean probability, and Truth the share that are requirements.
	Probability float64 `json:"probability"`
	Truth       float64 `json:"requirements"`
}

// Calibration sorts answers into ten bins of equal width.
func Calibration(answers []Answer) [10]Bin {
	var bins [10]Bin
	for _, a := range answers {
		b := &bins[min(9, int(a.Probability*10))]
		b.Count++
		b.Probability += a.Probability
		if a.Truth {
			b.Truth++
		}
	}
	for i, b := range bins {
		n := float64(max(b.Count, 1))
		bins[i].Probability, bins[i].Truth = b.Probability/n, b.Truth/n
	}
	return bins
}

// CalibrationError returns the expected calibration error over ten bins.
func CalibrationError(answers []Answer) float64 {
	gap := 0.0
	for _, b := range Calibration(answers) {
		gap += math.Abs(b.Probability-b.Truth) * share(b.Count, len(answers))
	}
	return gap
}

// Flagged returns the share of answers with low confidence, and the accuracy of
// the others.
func Flagged(answers []Answer) (flagged, restRight float64) {
	var rest Confusion
	for _, a := range answers {
		if !a.LowConfidence {
			rest.Add(a.Truth, a.Said)
		}
	}
	return share(len(answers)-rest.Total(), len(answers)), rest.Accuracy()
}
