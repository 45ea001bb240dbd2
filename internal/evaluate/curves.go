package evaluate

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/reqsift/reqsift/internal/score"
)

// Curves hold what the plots show.
type Curves struct {
	// ByDifference is Figure 3 of Winkler and Vogelsang.
	ByDifference []Band `json:"accuracy_by_output_difference"`
	// KnownWords is their Figure 4. It is nil where all words are known, as
	// they are to a model without a CNN.
	KnownWords      *Regression   `json:"known_words,omitempty"`
	Calibration     [10]score.Bin `json:"calibration"`
	PrecisionRecall []score.Point `json:"-"`
}

// BandWidth is the range of output differences in one Band, as in the paper.
const BandWidth = 0.5

// A Band holds the elements whose output difference lies from From to
// From+BandWidth. The band from 10 has no end.
type Band struct {
	From     float64 `json:"from"`
	Elements int     `json:"elements"`
	Accuracy float64 `json:"accuracy"`
}

// A Regression is the least-squares line of the output difference on the
// fraction of known words.
type Regression struct {
	Slope       float64 `json:"slope"`
	Intercept   float64 `json:"intercept"`
	Correlation float64 `json:"correlation"`
	// Known and Difference are the points that it was fitted to.
	Known      []float64 `json:"-"`
	Difference []float64 `json:"-"`
}

func curvesOf(marks []mark) Curves {
	const lastBand = 10 / BandWidth
	answers := answersOf(marks)
	c := Curves{Calibration: score.Calibration(answers), PrecisionRecall: score.Rank(answers).Curve()}
	var bands [int(lastBand) + 1]score.Confusion
	line := new(Regression)
	for _, m := range marks {
		bands[int(min(m.difference/BandWidth, lastBand))].Add(m.Truth, m.Said)
		line.Known, line.Difference = append(line.Known, m.known), append(line.Difference, m.difference)
	}
	for i, band := range bands {
		if band.Total() > 0 {
			c.ByDifference = append(c.ByDifference, Band{float64(i) * BandWidth, band.Total(), band.Accuracy()})
		}
	}
	varies := func(values []float64) bool { return slices.Min(values) < slices.Max(values) }
	if varies(line.Known) && varies(line.Difference) {
		line.Intercept, line.Slope = stat.LinearRegression(line.Known, line.Difference, nil, false)
		line.Correlation = stat.Correlation(line.Known, line.Difference, nil)
		c.KnownWords = line
	}
	return c
}
