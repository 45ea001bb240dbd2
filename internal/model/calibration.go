package model

import "math"

// Calibration turns scores into probabilities, labels and doubt. Training fits
// it on elements that were held out.
type Calibration struct {
	// Boundary is the network's raw score at which the label changes. It is
	// taken off, so a Score is positive for a requirement.
	Boundary float64 `json:"boundary"`
	// The probability of requirement is the logistic function of Scale*score + Shift.
	Scale float64 `json:"scale"`
	Shift float64 `json:"shift"`
	// A label is trusted from these output differences, the first for information
	// and the second for requirement, and from this fraction of known words.
	TrustInformation float64 `json:"trust_information"`
	TrustRequirement float64 `json:"trust_requirement"`
	TrustKnownWords  float64 `json:"trust_known_words"`
	// Recall holds the score that reached each recall from 0 to 1, in equal steps.
	Recall []float64 `json:"recall"`
}

// Probability returns the probability of requirement for a score.
func (c *Calibration) Probability(score float64) float64 {
	return 1 / (1 + math.Exp(-(c.Scale*score + c.Shift)))
}

// Threshold returns the score from which elements must be called requirements
// to reach recall. A recall of 0 gives the default, which is 0.
func (c *Calibration) Threshold(recall float64) float64 {
	switch {
	case recall <= 0:
		return 0
	case recall >= 1:
		return math.Inf(-1)
	}
	step, part := math.Modf(recall * float64(len(c.Recall)-1))
	return c.Recall[int(step)]*(1-part) + c.Recall[int(step)+1]*part
}

// Doubts reports whether a person should look at a label.
func (c *Calibration) Doubts(requirement bool, score, knownWords float64) bool {
	if knownWords < c.TrustKnownWords || knownWords == 0 {
		return true
	}
	if requirement {
		return score < c.TrustRequirement
	}
	return -score < c.TrustInformation
}
