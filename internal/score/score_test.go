package score

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// eight has 3 hits, 1 miss, 2 false alarms and 2 rejections, with a tie at 0.65.
func eight() []Answer {
	return []Answer{
		{Truth: false, Said: false, Probability: 0},
		{Truth: true, Said: true, Probability: 1},
		{Truth: true, Said: true, Probability: 0.9},
		{Truth: true, Said: true, Probability: 0.65, LowConfidence: true},
		{Truth: false, Said: true, Probability: 0.65, LowConfidence: true},
		{Truth: false, Said: true, Probability: 0.55, LowConfidence: true},
		{Truth: true, Said: false, Probability: 0.25},
		{Truth: false, Said: false, Probability: 0.15},
	}
}

func TestSummarise(t *testing.T) {
	if got, want := Count(eight()), (Confusion{Hits: 3, Misses: 1, FalseAlarms: 2, Rejections: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	s := Summarise(eight())
	near(t, "accuracy", s.Accuracy, 5.0/8)
	near(t, "precision", s.Requirement.Precision, 3.0/5)
	near(t, "recall", s.Requirement.Recall, 3.0/4)
	near(t, "F1", s.Requirement.F1, 2.0/3)
	near(t, "precision of information", s.Information.Precision, 2.0/3)
	near(t, "recall of information", s.Information.Recall, 1.0/2)
	near(t, "macro-F1", s.MacroF1, (2.0/3+4.0/7)/2)
	near(t, "precision at 95% recall", s.PrecisionAt95, 4.0/6)
	near(t, "calibration error", s.CalibrationError, (0.1+0.3+0.55+0.75+0.15)/8)
	near(t, "flagged", s.LowConfidence, 3.0/8)
	near(t, "accuracy of the rest", s.RestRight, 4.0/5)
}

func TestNoAnswersGiveZeros(t *testing.T) {
	if s := Summarise(nil); s != (Summary{}) {
		t.Errorf("got %+v", s)
	}
}

func TestCurveNeverCutsATie(t *testing.T) {
	want := []Point{{1, 1, 0.25}, {0.9, 1, 0.5}, {0.65, 0.75, 0.75}, {0.55, 0.6, 0.75}, {0.25, 4.0 / 6, 1}, {0.15, 4.0 / 7, 1}, {0, 0.5, 1}}
	if got := Rank(eight()).Curve(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPrecisionAt95CountsUnitsAsDrawn(t *testing.T) {
	answers := eight()
	answers[6].Unit = 1 // the miss
	near(t, "without the miss", Rank(answers).PrecisionAt95([]int{2, 0}, Confusion{6, 0, 4, 4}), 3.0/4)
	near(t, "with it twice", Rank(answers).PrecisionAt95([]int{1, 2}, Confusion{3, 2, 2, 2}), 5.0/7)
}

func TestMeanCoversEveryFigure(t *testing.T) {
	s := Summarise(eight())
	if got := Mean([]Summary{s, s}); got != s {
		t.Errorf("got %+v, want %+v", got, s)
	}
	near(t, "mean accuracy", Mean([]Summary{s, {}}).Accuracy, 5.0/16)
}

func TestInformationGain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, test := range []struct {
		name   string
		sample func(i int) Sample // for i below 400
		want   float64
	}{
		{"the class itself", func(i int) Sample { return Sample{float32(i % 2), i%2 == 0} }, 1},
		{"a rare class itself", func(i int) Sample { return Sample{float32(min(i%4, 1)), i%4 == 0} }, 0.8112781},
		{"right three times in four", func(i int) Sample { return Sample{float32(i / 200), (i < 200) == (i%4 == 0)} }, 0.1887219},
		{"a range in the middle", func(i int) Sample { return Sample{float32(i), i >= 100 && i < 300} }, 1},
		{"a constant", func(i int) Sample { return Sample{1, i%2 == 0} }, 0},
		{"noise", func(i int) Sample { return Sample{random.Float32(), i%2 == 0} }, 0},
		{"one class", func(i int) Sample { return Sample{float32(i), true} }, 0},
	} {
		samples := make([]Sample, 400)
		for i := range samples {
			samples[i] = test.sample(i)
		}
		near(t, test.name, InformationGain(samples), test.want)
	}
	// 64 documents of one class each, which only their own value gives away.
	samples := make([]Sample, 6400)
	for i := range samples {
		samples[i] = Sample{float32(i / 100), i/100%2 == 0}
	}
	if bits := InformationGain(samples); bits > 0.125 {
		t.Errorf("telling documents apart gains %v bits", bits)
	}
	near(t, "nothing", InformationGain(nil), 0)
}
