package evaluate

import (
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/score"
)

// Intervals hold the middle 95% of the figures of a bootstrap.
type Intervals struct {
	// Resampled names what was drawn: documents where there are ten or more, and
	// else runs of neighbouring elements, since mistakes come in runs.
	Resampled     string         `json:"resampled"`
	Accuracy      [2]float64     `json:"accuracy"`
	Requirement   ClassIntervals `json:"requirement"`
	Information   ClassIntervals `json:"information"`
	MacroF1       [2]float64     `json:"macro_f1"`
	PrecisionAt95 [2]float64     `json:"precision_at_95_recall"`
	// Lead is the model's macro-F1 less the keyword rule's on the same draw.
	Lead [2]float64 `json:"lead_over_keyword"`
}

// ClassIntervals are the intervals of one label's figures.
type ClassIntervals struct {
	Precision [2]float64 `json:"precision"`
	Recall    [2]float64 `json:"recall"`
	F1        [2]float64 `json:"f1"`
}

// A draw holds the counts of a unit, or of a sample of units.
type draw struct {
	model, keyword score.Confusion
	precisionAt95  float64
}

// bootstrap gives the same intervals for the same marks, or nil if they are few.
func bootstrap(marks []mark) *Intervals {
	const fewestDocuments, fewestBlocks, longestBlock = 10, 20, 25
	if len(marks) < fewestBlocks {
		return nil
	}
	groups, unit := byDocument(marks), dataset.ByDocument
	if len(groups) < fewestDocuments {
		groups, unit = slices.Collect(slices.Chunk(marks, min(len(marks)/fewestBlocks, longestBlock))), dataset.ByBlock
	}
	draws := resample(groups)
	middle := func(figure func(draw) float64) [2]float64 {
		figures := make([]float64, len(draws))
		for i, d := range draws {
			figures[i] = figure(d)
		}
		slices.Sort(figures)
		return [2]float64{figures[len(draws)/40], figures[len(draws)-1-len(draws)/40]}
	}
	class := func(counts func(draw) score.Confusion) ClassIntervals {
		return ClassIntervals{
			Precision: middle(func(d draw) float64 { return counts(d).Precision() }),
			Recall:    middle(func(d draw) float64 { return counts(d).Recall() }),
			F1:        middle(func(d draw) float64 { return counts(d).F1() }),
		}
	}
	return &Intervals{
		Resampled:     unit.String(),
		Accuracy:      middle(func(d draw) float64 { return d.model.Accuracy() }),
		Requirement:   class(func(d draw) score.Confusion { return d.model }),
		Information:   class(func(d draw) score.Confusion { return d.model.Information() }),
		MacroF1:       middle(func(d draw) float64 { return d.model.MacroF1() }),
		PrecisionAt95: middle(func(d draw) float64 { return d.precisionAt95 }),
		Lead:          middle(func(d draw) float64 { return d.model.MacroF1() - d.keyword.MacroF1() }),
	}
}

// resample draws as many groups as there are, with replacement, a thousand times.
func resample(groups [][]mark) []draw {
	units := make([]draw, len(groups))
	var answers []score.Answer
	for g, group := range groups {
		for _, m := range group {
			units[g].model.Add(m.Truth, m.Said)
			units[g].keyword.Add(m.Truth, m.keyword)
			m.Unit = int32(g)
			answers = append(answers, m.Answer)
		}
	}
	ranking := score.Rank(answers)
	draws, times, random := make([]draw, 1000), make([]int, len(groups)), rand.New(rand.NewPCG(1, 1))
	for i := range draws {
		d := &draws[i]
		clear(times)
		for range units {
			g := random.IntN(len(units))
			d.model, d.keyword = d.model.Plus(units[g].model), d.keyword.Plus(units[g].keyword)
			times[g]++
		}
		d.precisionAt95 = ranking.PrecisionAt95(times, d.model)
	}
	return draws
}
