package train

import (
	"math"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/model"
)

func TestTunedShare(t *testing.T) {
	for _, test := range []struct {
		labels, before, after int
		want                  float64
	}{
		{250, 0, 0, 0.2},
		{250, 5, 9, 0.2},     // tuning did harm
		{250, 10, 0, 0.4},    // a handful cured
		{250, 90, 0, 0.848},  // a convention
		{250, 90, 40, 0.4},   // noise remains
		{9000, 90, 90, 0.90}, // many labels speak for themselves
	} {
		if got := tunedShare(test.labels, test.before, test.after); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%+v: got %v", test, got)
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
