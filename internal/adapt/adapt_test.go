package adapt

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/model"
)

// houseStyle returns a document of a company that counts "Goal:" sentences as
// requirements and "Draft:" sentences as information, with those labels.
func houseStyle(tb testing.TB, n int) (*model.Analysis, []dataset.Label) {
	parts := []string{"pump", "valve", "display", "fan", "heater", "sensor", "relay"}
	forms := []string{
		"Goal: the %s is quiet in mode %d.", "Draft: the %s shall stop within %d s.",
		"The %s shall start within %d s.", "The %s is shown in Figure %d.",
	}
	doc, labels := new(dataset.Document), make([]dataset.Label, n)
	for i := range labels {
		doc.Elements = append(doc.Elements, dataset.Element{Text: fmt.Sprintf(forms[i%len(forms)], parts[i%len(parts)], i)})
		labels[i] = dataset.LabelOf(i%2 == 0)
	}
	a, err := model.Chooser{}.Analyse(doc)
	if err != nil {
		tb.Fatal(err)
	}
	return a, labels
}

func TestNoLabelsGiveTheModel(t *testing.T) {
	a, _ := houseStyle(t, 20)
	results := a.Results(model.Options{})
	for i, score := range NewRows(a).Learn(make([]dataset.Label, 20)) {
		if got, want := Sigmoid(float64(score)), results[i].Probability; math.Abs(got-want) > 1e-5 {
			t.Errorf("row %d: probability %v, want the model's %v", i, got, want)
		}
	}
}

func TestLearnsAConvention(t *testing.T) {
	a, want := houseStyle(t, 200)
	given := make([]dataset.Label, len(want))
	copy(given, want[:40])
	scores := NewRows(a).Learn(given)
	for i, score := range scores {
		if dataset.LabelOf(score > 0) != want[i] {
			t.Errorf("%q scores %v, want %v", a.Document.Elements[i].Text, score, want[i])
		}
	}
	if !slices.Equal(scores, NewRows(a).Learn(given)) {
		t.Error("a second run gives other scores")
	}
}

func TestCrossFitNeverSeesARowsOwnLabel(t *testing.T) {
	a, _ := houseStyle(t, 40)
	rows, fold := NewRows(a), func(row int) int { return row % 3 }
	examples := make([]Example, 40)
	for i := range examples {
		examples[i] = Example{i, i%2 == 1}
	}
	before := rows.CrossFit(examples, 3)
	examples[7].Requirement = false
	for i, after := range rows.CrossFit(examples, 3) {
		if same, want := after == before[i], fold(i) == fold(7); same != want {
			t.Errorf("row %d: unchanged = %v, want %v", i, same, want)
		}
	}
}

func BenchmarkLearn(b *testing.B) {
	a, labels := houseStyle(b, 20_000)
	clear(labels[300:])
	rows := NewRows(a)
	for b.Loop() {
		rows.Learn(labels)
	}
}
