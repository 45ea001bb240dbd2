package page

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/reqsift/reqsift/internal/evaluate"
)

type figure struct {
	Title, Caption string
	SVG            template.HTML
	Wide           bool
}

// figuresOf draws each plot that r has the data for.
func figuresOf(r *evaluate.Report) (figures []figure, err error) {
	for _, f := range []struct {
		title string
		draw  func(*evaluate.Report) (c *chart, caption string)
	}{
		{"Precision and recall", precisionRecall},
		{"Calibration", calibration},
		{"Accuracy by output difference", byDifference},
		{"Known words and output difference", knownWords},
		{"Accuracy during training", training},
		{"Importance of the 20 features", paperImportance},
		{"Importance of wording and context", otherImportance},
	} {
		if c, caption := f.draw(r); c != nil {
			svg, err := c.svg()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", f.title, err)
			}
			figures = append(figures, figure{f.title, caption, svg, c.wide})
		}
	}
	return figures, nil
}

// mostPoints keeps the page small, however many elements were scored.
const mostPoints = 1000

// thinned returns up to mostPoints of n points, evenly spread from the first to the last.
func thinned(n int, point func(i int) plotter.XY) plotter.XYs {
	points := make(plotter.XYs, min(n, mostPoints))
	for i := range points {
		points[i] = point(i * (n - 1) / max(len(points)-1, 1))
	}
	return points
}

// tenths marks every nth tenth from 0 to 1.
func tenths(n int) (ticks plot.ConstantTicks) {
	for i := 0; i <= 10; i += n {
		ticks = append(ticks, plot.Tick{Value: float64(i) / 10, Label: fmt.Sprintf("%.1f", float64(i)/10)})
	}
	return ticks
}

func (c *chart) unitSquare() *chart {
	c.X.Min, c.X.Max, c.Y.Min, c.Y.Max = 0, 1, 0, 1
	c.X.Tick.Marker, c.Y.Tick.Marker = tenths(2), tenths(2)
	return c
}

func precisionRecall(r *evaluate.Report) (*chart, string) {
	c := newChart("recall", "precision")
	c.line("model, at each threshold", blue, thinned(len(r.PrecisionRecall), func(i int) plotter.XY {
		return plotter.XY{X: r.PrecisionRecall[i].Recall, Y: r.PrecisionRecall[i].Precision}
	}))
	model, keyword := r.Overall.Requirement, r.Overall.Keyword.Requirement
	c.dots("model, as scored", blue, 4, plotter.XYs{{X: model.Recall, Y: model.Precision}})
	c.dots("keyword rule", orange, 4, plotter.XYs{{X: keyword.Recall, Y: keyword.Precision}})
	c.Legend.Left, c.Legend.XOffs = true, 12
	return c.unitSquare(), fmt.Sprintf("Of requirement. At 95%% recall the precision is %.3f.", r.Overall.PrecisionAt95)
}

func calibration(r *evaluate.Report) (*chart, string) {
	var points plotter.XYs
	for _, bin := range r.Calibration {
		if bin.Count > 0 {
			points = append(points, plotter.XY{X: bin.Probability, Y: bin.Truth})
		}
	}
	c := newChart("probability of requirement", "share that are requirements")
	c.line("ideal", grey, plotter.XYs{{}, {X: 1, Y: 1}})
	c.line("model", blue, points)
	c.dots("", blue, 3, points)
	return c.unitSquare(), fmt.Sprintf("In ten bins. The expected calibration error is %.3f.", r.Overall.CalibrationError)
}

func byDifference(r *evaluate.Report) (*chart, string) {
	var accuracy, share plotter.XYs
	below := 0
	for _, band := range r.ByDifference {
		below += band.Elements
		accuracy = append(accuracy, plotter.XY{X: band.From + evaluate.BandWidth/2, Y: band.Accuracy})
		share = append(share, plotter.XY{X: band.From + evaluate.BandWidth, Y: float64(below) / float64(r.Overall.Elements)})
	}
	c := newChart("output difference", "share")
	c.line("accuracy", blue, accuracy)
	c.dots("", blue, 3, accuracy)
	c.line("elements up to this difference", orange, share)
	c.X.Min, c.Y.Min, c.Y.Max, c.Y.Tick.Marker = 0, 0, 1, tenths(2)
	return c, "In steps of 0.5, as in Figure 3 of Winkler and Vogelsang."
}

func knownWords(r *evaluate.Report) (*chart, string) {
	fit := r.KnownWords
	if fit == nil {
		return nil, ""
	}
	points := thinned(len(fit.Known), func(i int) plotter.XY { return plotter.XY{X: fit.Known[i], Y: fit.Difference[i]} })
	c := newChart("fraction of known words", "output difference")
	c.dots("", faintBlue, 2, points)
	c.line("", orange, plotter.XYs{{Y: fit.Intercept}, {X: 1, Y: fit.Intercept + fit.Slope}})
	c.Y.Min, c.X.Tick.Marker = 0, tenths(2)
	return c, fmt.Sprintf("As in Figure 4 of Winkler and Vogelsang, with %d of the elements shown. The regression line over all has a slope of %.2f, and the correlation is %.2f.",
		len(points), fit.Slope, fit.Correlation)
}

func training(r *evaluate.Report) (*chart, string) {
	if len(r.Training) == 0 {
		return nil, ""
	}
	var seen, unseen plotter.XYs
	for _, s := range r.Training {
		seen, unseen = append(seen, plotter.XY{X: float64(s.Step), Y: s.Training}), append(unseen, plotter.XY{X: float64(s.Step), Y: s.Validation})
	}
	c := newChart("training steps", "accuracy")
	c.line("training", orange, seen)
	c.dots("", orange, 3, seen)
	c.line("held out", blue, unseen)
	c.dots("", blue, 3, unseen)
	c.X.Min, c.Y.Min, c.Y.Max, c.Y.Tick.Marker = 0, min(c.Y.Min, 0.5), 1, tenths(1)
	return c, "The CNN of the first fold after each epoch, as in Figure 2 of Winkler and Vogelsang."
}

func paperImportance(r *evaluate.Report) (*chart, string) {
	paper, _ := evaluate.PaperGains(r.Features)
	return importance(paper, r.Features), "As in Figure 4 of Abualhaija et al. It is a property of the labelled data, and not of the model."
}

func otherImportance(r *evaluate.Report) (*chart, string) {
	paper, others := evaluate.PaperGains(r.Features)
	shown := min(len(paper), len(others))
	return importance(others[:shown], r.Features), fmt.Sprintf("The first %d of %d. A table below has them all. %s", shown, len(others), evaluate.StandInNote)
}

// importance draws a bar for each of gains, on a scale that fits all.
func importance(gains, all []evaluate.Gain) *chart {
	if len(gains) == 0 {
		return nil
	}
	var names []string
	var bits plotter.Values
	for _, gain := range slices.Backward(gains) {
		names, bits = append(names, gain.ID+": "+gain.Meaning), append(bits, gain.Bits)
	}
	c := newChart("information gain in bits", "")
	bars, err := plotter.NewBarChart(bits, 8)
	if c.err = cmp.Or(c.err, err); err == nil {
		bars.Horizontal, bars.Color, bars.LineStyle.Width = true, blue, 0
		c.add("", bars)
	}
	c.NominalY(names...)
	c.X.Min, c.X.Max, c.wide = 0, max(all[0].Bits, 0.1), true
	return c
}
