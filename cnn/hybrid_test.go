package cnn

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// xorRows are requirements where the first two features differ in sign about
// their means, which no linear model can learn. The last feature is constant.
func xorRows(count int) Rows {
	random := newRandom()
	rows := Rows{Width: 4, Margins: normal(random, count, 0.1)}
	for i := range count {
		a, b, noise := float32(i%2), float32(i/2%2), normal(random, 3, 0.05)
		rows.Features = append(rows.Features, 1000+100*(a+noise[0]), (b+noise[1])/100, noise[2], 0.1)
		rows.Targets = append(rows.Targets, (a-b)*(a-b))
	}
	return rows
}

func smallHybridConfig() HybridConfig {
	return HybridConfig{Hidden: 17, Members: 2, Epochs: 30, Batch: 16, LearningRate: 0.03, Seed: 1}
}

func scores(h *Hybrid, rows Rows) []float32 {
	dst := make([]float32, len(rows.Targets))
	h.Scores(rows.Features, rows.Margins, dst)
	return dst
}

func TestHybridOverfits(t *testing.T) {
	for _, loss := range []string{"log", "hinge"} {
		cfg, rows := smallHybridConfig(), xorRows(60)
		cfg.Loss = loss
		h := must(TrainHybrid(t.Context(), rows, cfg, nil))
		for i, score := range scores(h, rows) {
			if score*(2*rows.Targets[i]-1) < 0.5 {
				t.Errorf("%s: row %d has score %v and target %v", loss, i, score, rows.Targets[i])
			}
		}
	}
}

func TestLogisticRegressionFindsTheOdds(t *testing.T) {
	// Odds are 1:4 without the feature, from a soft target, and 3:1 with it, from weights.
	rows := Rows{
		Width: 1, Features: []float32{0, 1, 1}, Margins: []float32{2, -1, -1},
		Targets: []float32{0.2, 1, 0}, Weights: []float32{1, 3, 1},
	}
	got := scores(must(TrainHybrid(t.Context(), rows, HybridConfig{Epochs: 300, Batch: 8, LearningRate: 0.1}, nil)), rows)
	near(t, "score without", got[0], float32(math.Log(0.25)), 0.01)
	near(t, "score with", got[1], float32(math.Log(3)), 0.01)
}

func TestHybridRepeats(t *testing.T) {
	cfg, rows := smallHybridConfig(), xorRows(53)
	cfg.InputDropout, cfg.Epochs = 0.2, 3
	h := must(TrainHybrid(t.Context(), rows, cfg, nil))
	if !reflect.DeepEqual(h, must(TrainHybrid(t.Context(), rows, cfg, nil))) {
		t.Error("one seed gave two layers")
	}
	cfg.Seed++
	if reflect.DeepEqual(h, must(TrainHybrid(t.Context(), rows, cfg, nil))) {
		t.Error("two seeds gave one layer")
	}
	all := scores(h, rows)
	if !slices.Equal(all, scores(reload(t, h), rows)) {
		t.Error("scores differ after loading")
	}
	for i, want := range all {
		one := []float32{rows.Margins[i]}
		h.Scores(rows.Features[i*rows.Width:], one, one)
		near(t, "score of a row alone", one[0], want, 0)
	}
	h.Scores(nil, nil, nil)
}

func TestAverageScoresTheMean(t *testing.T) {
	rows := xorRows(8)
	members := must(startingMembers(rows, smallHybridConfig(), nil))
	members[0].Bias, members[1].Linear[1] = 1, 2
	a, b := scores(members[0], rows), scores(members[1], rows)
	for i, got := range scores(average(members), rows) {
		near(t, "score", got, (a[i]+b[i])/2, 1e-5)
	}
}

func TestDecayPullsTowardsTheStart(t *testing.T) {
	cfg, rows := smallHybridConfig(), xorRows(60)
	start := must(TrainHybrid(t.Context(), rows, cfg, nil))
	original := start.Clone()
	for i, target := range rows.Targets {
		rows.Targets[i] = 1 - target
	}
	free := must(TrainHybrid(t.Context(), rows, cfg, start))
	if score := scores(free, rows)[0]; score <= 0 {
		t.Errorf("without decay the new label was not learned: score %v", score)
	}
	cfg.WeightDecay = 30
	held := must(TrainHybrid(t.Context(), rows, cfg, start))
	for i, weight := range held.Hidden {
		near(t, "held weight", weight, start.Hidden[i], 0.1)
	}
	if !reflect.DeepEqual(start, original) {
		t.Error("training changed the starting layer")
	}
}

func TestHybridAttributionsAddUp(t *testing.T) {
	for _, hidden := range []int{0, 17} {
		cfg, rows := smallHybridConfig(), xorRows(20)
		cfg.Hidden = hidden
		rows.Features[3] = math.Nextafter32(rows.Features[3], 1)
		h := must(TrainHybrid(t.Context(), rows, cfg, nil))
		rows.Features[3] = 1 // the feature that was constant
		copy(rows.Features[rows.Width:], h.Mean)
		for i, score := range scores(h, rows) {
			shares, sum := h.Attribute(rows.Features[i*rows.Width:][:rows.Width])
			for _, share := range shares {
				sum += share
			}
			near(t, "sum of shares", sum+rows.Margins[i], score, 1e-4)
			near(t, "share of a constant feature", shares[3], 0, 0)
		}
	}
}

func TestRescaleRule(t *testing.T) {
	// The unit's input rises from -1 to 3, so three quarters of each feature's push get through.
	h := Hybrid{
		Mean: []float32{1, 0}, Scale: []float32{1, 2}, Linear: []float32{0, 10}, Bias: 5,
		Hidden: []float32{3, -1}, HiddenBias: []float32{-1}, Output: []float32{2},
	}
	if shares, bias := h.Attribute([]float32{3, 1}); !slices.Equal(shares, []float32{9, 17}) || bias != 5 {
		t.Errorf("got %v and %v, want [9 17] and 5", shares, bias)
	}
}

func TestTrainHybridRefuses(t *testing.T) {
	type job struct {
		Rows
		HybridConfig
		start *Hybrid
	}
	for want, spoil := range map[string]func(*job){
		"nothing to train on":  func(j *job) { j.Rows = Rows{Width: 4} },
		"width is 0":           func(j *job) { j.Width = 0 },
		"features: found":      func(j *job) { j.Width = 3 },
		"features: a value":    func(j *job) { j.Features[5] = float32(math.Inf(-1)) },
		"margins: found":       func(j *job) { j.Margins = j.Margins[1:] },
		"weights: found":       func(j *job) { j.Weights = []float32{1} },
		"target 2":             func(j *job) { j.Targets[1] = 2 },
		`loss is "square"`:     func(j *job) { j.Loss = "square" },
		"hidden units is -1":   func(j *job) { j.Hidden = -1 },
		"starting layer has 0": func(j *job) { j.start = &Hybrid{} },
		"scales: found":        func(j *job) { j.start = &Hybrid{Mean: make([]float32, 4)} },
	} {
		j := job{Rows: xorRows(8), HybridConfig: smallHybridConfig()}
		spoil(&j)
		if _, err := TrainHybrid(t.Context(), j.Rows, j.HybridConfig, j.start); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
