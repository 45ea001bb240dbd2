package evaluate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/train"
)

// corpus returns four sources of 60 rows. "shall" always marks a requirement and
// "is" never does. "will" does two times in five, so that the cost decides.
func corpus() (data train.Data) {
	for s := range 4 {
		var rows []string
		for i := range 60 {
			verb := []string{"R shall be", "I is", "I will be"}[i%3]
			if i%3 == 2 && i%5 < 2 {
				verb = "R will be"
			}
			rows = append(rows, fmt.Sprintf("%c The red pump %d %s very quiet.", verb[0], 100*(s+1)+i, verb[2:]))
		}
		data.Labelled = append(data.Labelled, document(fmt.Sprint(s, ".csv"), "", append(rows, "? It shall run and shall stop.")...))
	}
	return data
}

func smallForest() *config.Config {
	cfg := config.Default()
	cfg.Model, cfg.Augment, cfg.Forest.Trees, cfg.Validation.Folds = config.ModelForest, false, 10, 2
	cfg.Features.Groups = paperGroups()
	return cfg
}

func validated(t *testing.T, data train.Data, cfg *config.Config, opts Options) *Report {
	t.Helper()
	r, err := Recipe(t.Context(), data, cfg, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRecipeScoresEachElementOnce(t *testing.T) {
	for want, opts := range map[string]Options{
		"2 folds of documents":        {},
		"4 folds of sources":          {Split: config.SplitSource},
		"10 folds of single elements": {Split: config.SplitRandom, Folds: 10},
		"5 folds of blocks of rows":   {Folds: 5},
	} {
		r := validated(t, corpus(), smallForest(), opts)
		equal(t, "validation", r.Validation, want)
		equal(t, want+": elements", r.Overall.Elements, 240)
		equal(t, want+": seen in training", r.SeenInTraining, 0)
		equal(t, want+": warned", len(r.Warnings) > 0, opts.Split == config.SplitRandom)
		if r.Overall.Accuracy < 0.75 {
			t.Errorf("%s: accuracy %v", want, r.Overall.Accuracy)
		}
	}
}

// A forest learns random labels by heart, so any leak would show.
func TestRecipeCannotLearnNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows []string
	for range 300 {
		rows = append(rows, []string{"R ", "I "}[random.IntN(2)]+strings.Repeat("pump ", 1+random.IntN(40))+strings.Repeat("x ", random.IntN(40)))
	}
	cfg := smallForest()
	cfg.Forest.MinLeaf, cfg.Forest.Bootstrap = 1, false
	r := validated(t, train.Data{Labelled: []*dataset.Document{document("a.csv", "", rows...)}}, cfg, Options{Split: config.SplitRandom})
	if r.Overall.Accuracy > 0.6 {
		t.Errorf("accuracy %v on random labels", r.Overall.Accuracy)
	}
}

func TestWithoutHidesAFoldsText(t *testing.T) {
	data := train.Data{
		Labelled:   []*dataset.Document{document("a", "", "H Scope", "R one", "I two"), document("b", "", "H Scope", "R three"), document("c", "", "I four")},
		Unlabelled: []*dataset.Document{document("u", "", "? one", "? two", "? three")},
	}
	rest, held := without(data, [][]int{{0, 0, 1}, {0, 0}, {1}}, 0)
	equal(t, "held", held, []int{0, 1})
	equal(t, "labelled", rest.Labelled, []*dataset.Document{document("a", "", "H Scope", "I two"), document("c", "", "I four")})
	equal(t, "unlabelled", rest.Unlabelled, []*dataset.Document{document("u", "", "? two")})
	equal(t, "the caller's", data.Unlabelled[0], document("u", "", "? one", "? two", "? three"))
}

func TestFoldsForSources(t *testing.T) {
	for want, sizes := range map[int][]int{2: {9}, 3: {4, 4, 4}, 4: {20, 1, 1, 1, 1}} {
		var docs []*dataset.Document
		for i, size := range sizes {
			docs = append(docs, document(fmt.Sprint(i), "", slices.Repeat([]string{"R x"}, size)...))
		}
		equal(t, fmt.Sprint(sizes), foldsForSources(docs, 2), want)
	}
}

func TestCostTradesPrecisionForRecall(t *testing.T) {
	cfg := smallForest()
	cfg.Hybrid.Epochs, cfg.Hybrid.LearningRate, cfg.Hybrid.Members = 100, 0.1, 1
	cfg.Hybrid.Dropout, cfg.Hybrid.WeightDecay = 0, 0
	cfg.MissCost, cfg.Prepare.Balance = 4, true
	learners := validated(t, corpus(), cfg, Options{Compare: []Comparison{Learners}}).Learners
	equal(t, "learners", len(learners), 10)
	for pair := range slices.Chunk(learners, 2) {
		plain, costly := pair[0], pair[1]
		equal(t, plain.Name+": costs", [2]float64{plain.MissCost, costly.MissCost}, [2]float64{1, 4})
		// Without the cost "will" is information, and with it a requirement.
		equal(t, plain.Name+": precision", [2]float64{plain.Requirement.Precision, costly.Requirement.Precision}, [2]float64{1, 112.0 / 160})
		equal(t, plain.Name+": recall", [2]float64{plain.Requirement.Recall, costly.Requirement.Recall}, [2]float64{80.0 / 112, 1})
	}
}

func TestEveryLearnerLearnsFromFewElements(t *testing.T) {
	cfg := smallForest()
	cfg.Hybrid.Members = 1
	for _, v := range validated(t, corpus(), cfg, Options{Compare: []Comparison{Learners}}).Learners {
		if v.Accuracy < 0.79 { // which is that of calling every "will" a requirement
			t.Errorf("%s with a cost of %v has an accuracy of %.3f", v.Name, v.MissCost, v.Accuracy)
		}
	}
}

func TestGroups(t *testing.T) {
	cfg := smallForest()
	cfg.MissCost = 1
	groups := validated(t, corpus(), cfg, Options{Compare: []Comparison{Groups}}).Groups
	equal(t, "groups", len(groups), 5)
	// Only the frequency group tells "shall" from "will".
	if tok, all := groups[0], groups[3]; tok.Accuracy > 0.81 || all.Accuracy < 0.86 {
		t.Errorf("got %+v and %+v", tok, all)
	}
}

func TestSearchFindsTheBetterRecipe(t *testing.T) {
	cfg := smallForest()
	cfg.Forest.MinLeaf, cfg.Features.Groups = 1000, []features.Group{features.Syntactic, features.Frequency}
	cfg.Search = []config.Range{{Key: "forest.min_leaf", Values: []any{5, 1000}}}
	trials, err := Search(t.Context(), corpus(), cfg, 10, train.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	if len(trials) != 2 || trials[0].Recipe.Forest.MinLeaf != 5 || trials[0].MacroF1 < 0.75 || trials[1].Number != 1 || trials[1].MacroF1 > 0.5 {
		t.Errorf("got %+v", trials)
	}
}

func TestSearchRefusesABadTrialBeforeAnyIsTrained(t *testing.T) {
	cfg := config.Default()
	cfg.Search = []config.Range{{Key: "cnn.filters", Values: []any{3}}}
	observer := train.Observer{Progress: func(stage string, _, _ int) { t.Errorf("began %s", stage) }}
	if _, err := Search(t.Context(), corpus(), cfg, 2, observer); err == nil || !strings.Contains(err.Error(), "set start: none") {
		t.Errorf("got %v", err)
	}
}
