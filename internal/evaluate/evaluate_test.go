package evaluate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/forest"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
)

// document takes rows such as "R text". R and I are labels, H is a heading and ? has no label.
func document(source, name string, rows ...string) *dataset.Document {
	doc := &dataset.Document{Source: source, Name: name}
	for _, row := range rows {
		doc.Elements = append(doc.Elements, map[byte]dataset.Element{
			'R': {Text: row[2:], Given: dataset.Requirement},
			'I': {Text: row[2:], Given: dataset.Information},
			'H': {Text: row[2:], Given: dataset.Information, Kind: dataset.Heading},
			'?': {Text: row[2:]},
		}[row[0]])
	}
	return doc
}

// modalRule is a model that scores 2 for any modal verb, and else -3.
func modalRule(t *testing.T) model.Chooser {
	set, err := features.Named("Syn2")
	if err != nil {
		t.Fatal(err)
	}
	return model.Chooser{Model: &model.Model{
		Language: text.English, Tagging: text.TagWords, Features: set, Usual: []float32{0.5},
		Forest: &forest.Forest{
			Roots: []int32{0}, Feature: []int32{0, -1, -1}, Right: []int32{2, 0, 0}, Threshold: make([]float32, 3), Value: []float32{0.5, 0.125, 0.75},
		},
		Calibration: model.Calibration{Scale: 1, TrustRequirement: 2.5, Recall: []float64{2, -3, -3}},
	}}
}

func specifications() []*dataset.Document {
	return []*dataset.Document{
		document("a.csv", "pump",
			"H Scope",
			"R 1.1 The pump shall stop.",
			"R The pump shall start.",
			"R The pump must be quiet.",
			"R 1.2 The pump runs at night.",
			"I The pump may be red.",
			"I 1.3 The pump is in the cellar.",
			"I The cellar is dry.",
			"? The pump shall hum."),
		document("a.csv", "valve", "R The valve must close.", "I The valve is new."),
		document("b.csv", "", "R The lid shall lock.", "I The lid is blue."),
	}
}

func evaluated(t *testing.T, docs []*dataset.Document, compare ...Comparison) *Report {
	t.Helper()
	r, err := Model(t.Context(), docs, modalRule(t), 0, compare)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func equal(t *testing.T, name string, got, want any) {
	t.Helper()
	if x, ok := got.(float64); ok && math.Abs(x-want.(float64)) < 1e-9 {
		return
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", name, got, want)
	}
}

func TestModel(t *testing.T) {
	r := evaluated(t, specifications())
	equal(t, "headline", r.Headline(), "Scored 11 elements in 3 documents from 2 sources: forest model")
	equal(t, "confusion", r.Overall.Confusion, score.Confusion{Hits: 5, Misses: 1, FalseAlarms: 1, Rejections: 4})
	equal(t, "keyword rule", r.Overall.KeywordConfusion, score.Confusion{Hits: 5, Misses: 1, Rejections: 5})
	equal(t, "first document", r.Documents[0].Confusion, score.Confusion{Hits: 3, Misses: 1, FalseAlarms: 1, Rejections: 2})
	equal(t, "mean over sources", r.Mean.Accuracy, (7.0/9+1)/2)
	equal(t, "the keyword rule's mean", r.Mean.Keyword.Accuracy, (8.0/9+1)/2)
	equal(t, "flagged", r.Overall.LowConfidence, 6.0/11)
	equal(t, "bands", r.ByDifference, []Band{{2, 6, 5.0 / 6}, {3, 5, 4.0 / 5}})
	equal(t, "miss", r.Misses[0].Text, "1.2 The pump runs at night.")
	equal(t, "reason of the false alarm", r.FalseAlarms[0].Explanation.Reasons[0].Feature, "Syn2")
	if r.KnownWords != nil || r.Overall.Intervals != nil || r.Warnings != nil || len(r.Tables()) != 4 {
		t.Errorf("the report has more than it should: %+v", r)
	}
}

func TestRecallMovesTheThreshold(t *testing.T) {
	r, err := Model(t.Context(), specifications(), modalRule(t), 0.95, nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "confusion", r.Overall.Confusion, score.Confusion{Hits: 6, FalseAlarms: 5})
}

func TestBaselines(t *testing.T) {
	r := evaluated(t, specifications(), Baselines)
	// The pump's most frequent modal is "shall", and the valve's is "must".
	for b, found := range [][2]int{{3, 1}, {2, 0}, {2, 1}, {4, 2}, {3, 1}} {
		want := score.Confusion{Hits: found[0], Misses: 4 - found[0], FalseAlarms: found[1], Rejections: 3 - found[1]}
		equal(t, "pump", r.Documents[0].Baselines[b], Variant{Name: fmt.Sprint("B", b+1), Rates: want.Rates()})
	}
	equal(t, "B2 on the valve", r.Documents[1].Baselines[1].Accuracy, 1.0)
	equal(t, "row", r.baselineTable().Rows[1], []string{"a.csv: pump", "71/75/75", "71/75/75", "71/100/50", "57/67/50", "71/67/100", "71/75/75"})
}

func TestFeatureGains(t *testing.T) {
	rows := slices.Repeat([]string{"R The pump shall run at 5 kW.", "R The pump shall run at night.", "I The pump ran at 5 kW.", "I The pump ran at night."}, 10)
	r := evaluated(t, []*dataset.Document{document("a.csv", "", rows...)}, Features)
	bits := map[string]float64{}
	for _, g := range r.Features {
		bits[g.ID] = g.Bits
	}
	paper, others := PaperGains(r.Features)
	equal(t, "Syn2", bits["Syn2"], 1.0)
	equal(t, "Tok6", bits["Tok6"], 0.0)
	equal(t, "the first", paper[0].Bits, 1.0)
	equal(t, "the paper's", len(paper), 20)
	equal(t, "the others", len(others), len(features.InGroups(features.Groups()...))-20)
}

func TestWarnings(t *testing.T) {
	const seen = "The pump shall stop when the tank is full."
	chooser := modalRule(t)
	hash, _ := model.Fingerprint(seen)
	chooser.Model.Provenance.Seen = []uint32{hash}
	docs := []*dataset.Document{document("a.csv", "", "R "+seen, "R The lid shall lock when the tank is full.", "? "+seen), document("b.txt", "", "? Hello.")}
	r, err := Model(t.Context(), docs, chooser, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"1 of the 2 scored elements (50.0%)", "all scored elements have the same label", "b.txt: no element has a label"} {
		if !strings.Contains(strings.Join(r.Warnings, "\n"), want) {
			t.Errorf("%q lack %q", r.Warnings, want)
		}
	}
}

func TestModelErrors(t *testing.T) {
	refuses := func(want string, docs []*dataset.Document, compare ...Comparison) {
		if _, err := Model(t.Context(), docs, modalRule(t), 0, compare); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refuses("no element has a label", []*dataset.Document{document("a.csv", "", "H Scope", "? It runs.")})
	refuses(`cannot compare "colours"`, specifications(), "colours")
	refuses("give a recipe", specifications(), Learners)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Model(ctx, specifications(), modalRule(t), 0, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after an interrupt", err)
	}
}

func TestKeepWorst(t *testing.T) {
	var worst []mistake
	for _, n := range []int{7, 3, 12, 1, 1, 9, 5, 11, 2, 8, 4, 10, 6} {
		miss := dataset.Result{Text: fmt.Sprint(n), Label: dataset.Information, Probability: float64(n) / 100}
		worst = keepWorst(worst, mistake{Result: miss})
	}
	var texts []string
	for _, m := range worst {
		texts = append(texts, m.Text)
	}
	equal(t, "kept", texts, strings.Fields("1 2 3 4 5 6 7 8 9 10"))
}

func TestCurves(t *testing.T) {
	right, wrong := score.Answer{}, score.Answer{Truth: true}
	c := curvesOf([]mark{
		{Answer: wrong, known: 0, difference: 0.25}, {Answer: right, known: 0, difference: 0.49},
		{Answer: right, known: 0, difference: 0.5}, {Answer: right, known: 1, difference: 40},
	})
	equal(t, "bands", c.ByDifference, []Band{{0, 2, 0.5}, {0.5, 1, 1}, {10, 1, 1}})
	equal(t, "intercept", c.KnownWords.Intercept, 1.24/3)
	equal(t, "slope", c.KnownWords.Slope, 40-1.24/3)
}

func TestBootstrap(t *testing.T) {
	// Of 400 requirements, each a document, the model and the keyword rule find the same 80%.
	var marks []mark
	for i := range 400 {
		marks = append(marks, mark{Truth: true, Said: i >= 80, keyword: i >= 80, document: i})
	}
	got := bootstrap(marks)
	if margin := 1.96 * math.Sqrt(0.8*0.2/400); math.Abs(got.Requirement.Recall[0]-(0.8-margin)) > 0.006 || math.Abs(got.Requirement.Recall[1]-(0.8+margin)) > 0.006 {
		t.Errorf("recall lies in %v, want 0.8 ± %.3f", got.Requirement.Recall, margin)
	}
	equal(t, "unit", got.Resampled, "documents")
	equal(t, "lead", got.Lead, [2]float64{})
	equal(t, "accuracy", got.Accuracy, got.Requirement.Recall)
	equal(t, "information", got.Information, ClassIntervals{})
	equal(t, "a second run", bootstrap(marks), got)

	for i := range marks {
		marks[i].document = 0
	}
	if run := bootstrap(marks); run.Resampled != "blocks of rows" || run.Requirement.Recall[0] > 0.7 {
		t.Errorf("mistakes in one run give %+v, want a wider interval", run)
	}
}

func TestBootstrapOfPrecisionAt95(t *testing.T) {
	// Half of 400 documents are a requirement, and no threshold tells them apart.
	var marks []mark
	for i := range 400 {
		marks = append(marks, mark{Truth: i < 200, Probability: 0.5, document: i})
	}
	got, margin := bootstrap(marks).PrecisionAt95, 1.96*math.Sqrt(0.5*0.5/400)
	if math.Abs(got[0]-(0.5-margin)) > 0.008 || math.Abs(got[1]-(0.5+margin)) > 0.008 {
		t.Errorf("it lies in %v, want 0.5 ± %.3f", got, margin)
	}
}
