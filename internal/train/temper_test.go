package train

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/model"
)

func TestTunedShare(t *testing.T) {
	for name, test := range map[string]struct {
		labels, count int
		verdict       verdict
		want          float64
	}{
		"both are right":        {250, 50, verdict{true, 2, 5}, 0.2},
		"tuning does harm":      {250, 50, verdict{true, 2, -5}, 0.2},
		"a few cured":           {250, 3, verdict{true, -9, 1}, 0.2},
		"many cured":            {250, 20, verdict{true, -9, 1}, 0.92},
		"cured by half the way": {250, 20, verdict{false, 2, -2}, 0.52},
		"many labels":           {9000, 50, verdict{true, 2, 5}, 0.9},
	} {
		if got := tunedShare(test.labels, slices.Repeat([]verdict{test.verdict}, test.count)); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestTuningOnNoiseKeepsWhatTheStartKnew(t *testing.T) {
	builtin, err := model.Builtin("en")
	if err != nil {
		t.Fatal(err)
	}
	cfg := config.Default()
	cfg.Validation.Folds = 2
	outcome, notices := mustTrain(t, corpus(3, "stood near", "stood near"), cfg)
	doc := usualCorpus()[0]
	if before, after := accuracy(builtin, doc), accuracy(outcome.Model, doc); before < 0.8 || after < before-0.05 {
		t.Errorf("accuracy %v before tuning and %v after", before, after)
	}
	if !strings.Contains(notices, "% of the tuning") {
		t.Errorf("notices %q", notices)
	}
}

func TestTuningOverturnsASureAnswer(t *testing.T) {
	builtin, err := model.Builtin("en")
	if err != nil {
		t.Fatal(err)
	}
	docs, cfg := corpus(4, "will stop", "should stop"), config.Default()
	cfg.Validation.Folds = 2
	outcome, notices := mustTrain(t, docs[1:], cfg)
	if before, after := accuracy(builtin, docs[0]), accuracy(outcome.Model, docs[0]); before > 0.6 || after < 0.95 {
		t.Errorf("accuracy %v before tuning and %v after: %s", before, after, notices)
	}
}
