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
	Resampled string `json:"resampled"`
	// Precision and Recall are those of requirement.
	Precision [2]float64 `json:"precision"`
	Recall    [2]float64 `json:"recall"`
	MacroF1   [2]float64 `json:"macro_f1"`
	// Lead is the model's macro-F1 less the keyword rule's on the same draw.
	Lead [2]float64 `json:"lead_over_keyword"`
}

// bootstrap gives the same intervals for the same marks, or nil if they are few.
func bootstrap(marks []mark) *Intervals {
	const draws, fewestDocuments, fewestBlocks, longestBlock = 1000, 10, 20, 25
	if len(marks) < fewestBlocks {
		return nil
	}
	groups, unit := byDocument(marks), dataset.ByDocument
	if len(groups) < fewestDocuments {
		groups, unit = slices.Collect(slices.Chunk(marks, min(len(marks)/fewestBlocks, longestBlock))), dataset.ByBlock
	}
	type counts struct{ model, keyword score.Confusion }
	units := make([]counts, len(groups))
	for g, group := range groups {
		for _, m := range group {
			units[g].model.Add(m.Truth, m.Said)
			units[g].keyword.Add(m.Truth, m.keyword)
		}
	}
	var precision, recall, macroF1, lead [draws]float64
	random := rand.New(rand.NewPCG(1, 1))
	for d := range draws {
		var sum counts
		for range units {
			u := &units[random.IntN(len(units))]
			sum = counts{sum.model.Plus(u.model), sum.keyword.Plus(u.keyword)}
		}
		precision[d], recall[d], macroF1[d] = sum.model.Precision(), sum.model.Recall(), sum.model.MacroF1()
		lead[d] = macroF1[d] - sum.keyword.MacroF1()
	}
	middle := func(figures []float64) [2]float64 {
		slices.Sort(figures)
		return [2]float64{figures[draws/40], figures[draws-1-draws/40]}
	}
	return &Intervals{unit.String(), middle(precision[:]), middle(recall[:]), middle(macroF1[:]), middle(lead[:])}
}
