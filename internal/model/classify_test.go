package model

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/checkpoints"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

func rows(texts ...string) *dataset.Document {
	doc := new(dataset.Document)
	for _, s := range texts {
		doc.Elements = append(doc.Elements, dataset.Element{Text: s})
	}
	return doc
}

func classify(t *testing.T, c Chooser, doc *dataset.Document, opts Options) []dataset.Result {
	t.Helper()
	a, err := c.Analyse(doc)
	if err != nil {
		t.Fatal(err)
	}
	return a.Results(opts)
}

func TestBuiltinModels(t *testing.T) {
	for _, test := range [][]string{
		{"R The valve shall close within 20 ms."},
		{"I Figure 3 shows the layout of the hall."},
		{"R Das Ventil muss innerhalb von 20 ms schließen."},
		{"I Abbildung 3 zeigt den Grundriss der Halle."},
		// The same items, under two lead-ins.
		{"R The report shall contain:", "R a) the date;", "R b) the name of the operator."},
		{"I This chapter has the following parts:", "I a) the date;", "I b) the name of the operator."},
	} {
		doc := rows(test...)
		for i := range doc.Elements {
			doc.Elements[i].Text = test[i][2:]
		}
		for i, r := range classify(t, Chooser{}, doc, Options{}) {
			if r.Label != dataset.LabelOf(test[i][0] == 'R') {
				t.Errorf("%q: %s at %.2f", test[i], r.Label, r.Probability)
			}
		}
	}
	if size := max(len(checkpoints.English), len(checkpoints.German)); size > 8e6 {
		t.Errorf("a built-in model has %d bytes", size)
	}
}

func TestUnknownWordsAndLanguagesAreDoubted(t *testing.T) {
	if r := classify(t, Chooser{}, rows("Xqzzy frobnitz wubwub"), Options{})[0]; !r.LowConfidence || r.KnownWords != 0 || r.Label == dataset.Unlabelled {
		t.Errorf("no known word: %+v", r)
	}
	for want, test := range map[string]struct {
		model *Model
		text  string
	}{
		"neither English nor German":          {nil, "La pompe doit être arrêtée dans le puits."},
		"German and the model is for English": {keptModel(t, "hybrid"), "Die Pumpe muss in der Halle stehen."},
	} {
		var notice string
		r := classify(t, Chooser{Model: test.model, Notice: func(s string) { notice = s }}, rows(test.text), Options{})[0]
		if !r.LowConfidence || !strings.Contains(notice, want) {
			t.Errorf("%s: low confidence is %v, with the notice %q", test.text, r.LowConfidence, notice)
		}
	}
}

func TestReasonsAddUpToTheScore(t *testing.T) {
	models := []*Model{nil}
	for _, kind := range keptKinds {
		models = append(models, keptModel(t, kind))
	}
	for n, m := range models {
		for _, r := range classify(t, Chooser{Model: m}, keptDocument(t), Options{Explain: true}) {
			sum, said := 0.0, map[string]bool{}
			for _, reason := range r.Explanation.Reasons {
				if set, err := features.Named(reason.Feature); err == nil {
					if said[set[0].High] {
						t.Errorf("model %d, %q: %q repeats or contradicts another reason", n, r.Text, reason.Text)
					}
					said[set[0].High] = true
				}
				if sum += reason.Weight; reason.Kind == dataset.WordsReason && r.Text[reason.Span.Start:reason.Span.End] != reason.Text {
					t.Errorf("model %d: %+v is not at its place in %q", n, reason, r.Text)
				}
			}
			if math.Abs(sum-r.Explanation.Score) > 1e-3 || math.Abs(r.Explanation.Score) != r.OutputDifference {
				t.Errorf("model %d, %q: reasons %v, score %v, output difference %v", n, r.Text, sum, r.Explanation.Score, r.OutputDifference)
			}
		}
	}
}

func TestResultsDependOnNeitherThreadsNorLabels(t *testing.T) {
	doc := &dataset.Document{Elements: slices.Repeat(keptDocument(t).Elements, 3*chunk/10)}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := classify(t, Chooser{Model: keptModel(t, "hybrid")}, doc, Options{})
	runtime.GOMAXPROCS(4)
	for i := range doc.Elements {
		doc.Elements[i].Given = dataset.LabelOf(i%2 == 0)
		want[i].Given = doc.Elements[i].Given
	}
	if !reflect.DeepEqual(classify(t, Chooser{Model: keptModel(t, "hybrid")}, doc, Options{}), want) {
		t.Error("the results changed")
	}
}

func TestABatchEqualsOneAtATimeWithoutContext(t *testing.T) {
	m, doc := keptModel(t, "cnn"), keptDocument(t)
	for i, want := range m.Analyse(doc, text.English).Scores {
		if got := m.Analyse(&dataset.Document{Elements: doc.Elements[i : i+1]}, text.English).Scores[0]; got != want {
			t.Errorf("%q: %v alone, %v among others", doc.Elements[i].Text, got, want)
		}
	}
}

func TestThreshold(t *testing.T) {
	c := Calibration{Recall: []float64{4, 2, -2}}
	for recall, want := range map[float64]float64{0: 0, 0.25: 3, 0.5: 2, 0.875: -1, 1: math.Inf(-1)} {
		if got := c.Threshold(recall); got != want {
			t.Errorf("recall %v: got %v, want %v", recall, got, want)
		}
	}
}
