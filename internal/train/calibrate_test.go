package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reqsift/reqsift/internal/model"
)

// The truth follows a known curve of the score, and each fit must find its part of it.
func TestCalibrationFindsAKnownCurve(t *testing.T) {
	truth, random := model.Calibration{Scale: 0.5, Shift: -1}, rand.New(rand.NewPCG(1, 1))
	samples := make([]sample, 20_000)
	for i := range samples {
		score := 12 * random.NormFloat64()
		samples[i] = sample{row{known: 1}, score, 1, random.Float64() < truth.Probability(score)}
	}
	var c model.Calibration
	if c.Scale, c.Shift = platt(samples); math.Abs(c.Scale-truth.Scale) > 0.03 || math.Abs(c.Shift-truth.Shift) > 0.1 {
		t.Errorf("scale %v, shift %v", c.Scale, c.Shift)
	}
	c.Recall = recallScores(samples)
	fitTrust(&c, samples)
	var requirements, found, trusted, right float64
	for _, s := range samples {
		if s.truth {
			if requirements++; s.score >= c.Threshold(0.95) {
				found++
			}
		}
		if said := s.score >= 0; !c.Doubts(said, s.score, 1) {
			if trusted++; said == s.truth {
				right++
			}
		}
	}
	if math.Abs(found/requirements-0.95) > 0.002 || right/trusted < trustedAccuracy || trusted < (1-mostFlagged)*float64(len(samples)) {
		t.Errorf("recall %v; %v are trusted, and %v of them right", found/requirements, trusted, right/trusted)
	}
}
