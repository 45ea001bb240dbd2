package score

import (
	"cmp"
	"math"
	"slices"
)

// A Sample is the value of a feature for one element, with the element's class.
type Sample struct {
	Value float32
	Truth bool
}

// InformationGain returns how many bits a feature tells of the class. It sorts
// samples. The values are cut into ranges by the rule of Fayyad and Irani, which
// keeps only the cuts that pay for their own description, so noise gains nothing.
func InformationGain(samples []Sample) float64 {
	slices.SortFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Value, b.Value) })
	var runs []classes // one for each distinct value
	for i, s := range samples {
		if i == 0 || s.Value != samples[i-1].Value {
			runs = append(runs, classes{})
		}
		if run := &runs[len(runs)-1]; s.Truth {
			run.yes++
		} else {
			run.no++
		}
	}
	// Eight ranges at most: with more, a feature whose exact value differs by
	// document would get the credit for telling the documents apart.
	const deepest = 3
	return bitsSaved(runs, deepest) / float64(max(len(samples), 1))
}

type classes struct{ yes, no float64 }

// bits returns the entropy of the class, times the number of samples.
func (c classes) bits() float64 {
	if c.yes == 0 || c.no == 0 {
		return 0
	}
	return -c.yes*math.Log2(c.yes/(c.yes+c.no)) - c.no*math.Log2(c.no/(c.yes+c.no))
}

// codeLength is the term k·Ent(S) of Fayyad and Irani, for two classes.
func (c classes) codeLength() float64 { return 2 * c.bits() / (c.yes + c.no) }

func bitsSaved(runs []classes, depth int) float64 {
	var all, left, bestLeft, bestRight classes
	for _, run := range runs {
		all = classes{all.yes + run.yes, all.no + run.no}
	}
	cut, saved, whole := 0, 0.0, all.bits()
	for i := 1; i < len(runs) && depth > 0; i++ {
		left = classes{left.yes + runs[i-1].yes, left.no + runs[i-1].no}
		right := classes{all.yes - left.yes, all.no - left.no}
		if s := whole - left.bits() - right.bits(); s > saved {
			cut, saved, bestLeft, bestRight = i, s, left, right
		}
	}
	if cut == 0 || saved <= math.Log2(7*float64(len(runs)-1))-all.codeLength()+bestLeft.codeLength()+bestRight.codeLength() {
		return 0
	}
	return saved + bitsSaved(runs[:cut], depth-1) + bitsSaved(runs[cut:], depth-1)
}
