package train

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
)

func tinyRecipe(kind string) *config.Config {
	cfg := config.Default()
	cfg.Start, cfg.Model, cfg.Validation.Folds = config.StartNone, kind, 2
	cfg.Embedding.Dimensions, cfg.Embedding.Epochs = 16, 30
	cfg.CNN.Filters, cfg.CNN.LearningRate, cfg.CNN.Dropout, cfg.CNN.TuneEmbeddings = 8, 0.02, 0, true
	cfg.Hybrid.Hidden, cfg.Hybrid.Members, cfg.Hybrid.Epochs, cfg.Forest.Trees = 2, 1, 4, 10
	return cfg
}

// corpus returns documents of 40 sentences, where the verb decides the label.
func corpus(documents int, requirement, information string) (docs []*dataset.Document) {
	random := rand.New(rand.NewPCG(1, 2))
	things := strings.Fields("pump valve sensor door motor lamp relay brake")
	for d := range documents {
		doc := &dataset.Document{Source: filepath.Join("home", "secret", fmt.Sprint("spec-", d, ".csv"))}
		for range 40 {
			label := dataset.LabelOf(random.IntN(2) == 0)
			verb := map[dataset.Label]string{dataset.Requirement: requirement, dataset.Information: information}[label]
			doc.Elements = append(doc.Elements, dataset.Element{
				Text: fmt.Sprintf("The %s %s the %s in the hall.", things[random.IntN(len(things))], verb, things[random.IntN(len(things))]), Given: label,
			})
		}
		docs = append(docs, doc)
	}
	return docs
}

func usualCorpus() []*dataset.Document { return corpus(4, "shall stop", "stood near") }

func mustTrain(t *testing.T, docs []*dataset.Document, cfg *config.Config) (outcome *Outcome, notices string) {
	t.Helper()
	outcome, err := Train(t.Context(), Data{Labelled: docs}, cfg, Observer{Notice: func(line string) { notices += line + "\n" }})
	if err != nil {
		t.Fatal(err)
	}
	return outcome, notices
}

func accuracy(m *model.Model, doc *dataset.Document) float64 {
	var confusion score.Confusion
	for _, r := range m.Analyse(doc, m.Language).Results(model.Options{}) {
		confusion.Add(r.Given == dataset.Requirement, r.Label == dataset.Requirement)
	}
	return confusion.Accuracy()
}

func mustMarshal(t *testing.T, m *model.Model) []byte {
	t.Helper()
	data, err := m.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryKindFitsATinySetAndSurvivesSaving(t *testing.T) {
	for _, kind := range []string{config.ModelHybrid, config.ModelCNN, config.ModelFeatures, config.ModelForest} {
		docs := usualCorpus()
		outcome, _ := mustTrain(t, docs, tinyRecipe(kind))
		m := outcome.Model
		if got := accuracy(m, docs[0]); m.Kind() != kind || got < 1 || m.Provenance.MacroF1 < 0.95 {
			t.Errorf("%s: a %s model with accuracy %v, and macro-F1 %v on held-out elements", kind, m.Kind(), got, m.Provenance.MacroF1)
		}
		data := mustMarshal(t, m)
		loaded, err := model.Unmarshal(data)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(m.Analyse(docs[0], m.Language).Scores, loaded.Analyse(docs[0], m.Language).Scores) {
			t.Errorf("%s: the scores changed in the file", kind)
		}
		if bytes.Contains(data, []byte("secret")) || bytes.Contains(data, []byte("in the hall")) {
			t.Errorf("%s: the file holds a path or a sentence", kind)
		}
		if got := loaded.TrainedOn(docs[1]); got != len(docs[1].Elements) {
			t.Errorf("%s: it knows %d of its training elements", kind, got)
		}
	}
}

func TestASeedRepeatsAtAnyThreadCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	train := func(threads int, seed uint64) *model.Model {
		runtime.GOMAXPROCS(threads)
		cfg := tinyRecipe(config.ModelHybrid)
		cfg.Seed = seed
		outcome, _ := mustTrain(t, usualCorpus(), cfg)
		return outcome.Model
	}
	first := train(1, 1)
	if !bytes.Equal(mustMarshal(t, first), mustMarshal(t, train(4, 1))) {
		t.Error("four threads gave another model than one")
	}
	if slices.Equal(first.CNN.Taps, train(1, 2).CNN.Taps) {
		t.Error("another seed gave the same model")
	}
}

// Labels that the text does not explain must score as chance does.
func TestHeldOutElementsWereNotSeen(t *testing.T) {
	docs, random := corpus(8, "meets", "meets"), rand.New(rand.NewPCG(3, 4))
	for _, doc := range docs {
		for i := range doc.Elements {
			name := string(rune('a'+random.IntN(26))) + string(rune('a'+random.IntN(26))) + string(rune('a'+random.IntN(26)))
			doc.Elements[i].Text += strings.Repeat(" x"+name, 3) // a word to remember it by
		}
	}
	cfg := tinyRecipe(config.ModelCNN)
	cfg.CNN.Patience, cfg.CNN.Epochs, cfg.MissCost = 0, 30, 1
	outcome, _ := mustTrain(t, docs, cfg)
	if seen, held := accuracy(outcome.Model, docs[0]), outcome.Model.Provenance.MacroF1; seen < 0.9 || held > 0.6 {
		t.Errorf("accuracy %v on elements that it saw, and macro-F1 %v on held-out ones", seen, held)
	}
}

func TestSortedRowsAreLearnedWithoutNeighbours(t *testing.T) {
	docs := usualCorpus()
	for _, doc := range docs {
		slices.SortStableFunc(doc.Elements, func(a, b dataset.Element) int { return cmp.Compare(a.Given, b.Given) })
	}
	outcome, notices := mustTrain(t, docs, tinyRecipe(config.ModelHybrid))
	if slices.ContainsFunc(outcome.Model.Features, func(f features.Feature) bool { return f.Group == features.Neighbours }) ||
		!strings.Contains(notices, "sorted by label") {
		t.Errorf("features %v, notices %q", outcome.Model.Features.IDs(), notices)
	}
	if got := accuracy(outcome.Model, usualCorpus()[0]); got < 1 {
		t.Errorf("accuracy %v on rows in another order", got)
	}
}

func TestTuningLearnsAHouseStyleAndItsWords(t *testing.T) {
	builtin, err := model.Builtin("en")
	if err != nil {
		t.Fatal(err)
	}
	docs, cfg := corpus(6, "frobnicates", "will check"), config.Default()
	cfg.Validation.Folds = 2
	outcome, _ := mustTrain(t, docs[1:], cfg)
	if before, after := accuracy(builtin, docs[0]), accuracy(outcome.Model, docs[0]); before > 0.7 || after < 0.95 {
		t.Errorf("accuracy %v before tuning and %v after", before, after)
	}
	old, words := builtin.Vocabulary.Words(), outcome.Model.Vocabulary.Words()
	if !slices.Contains(words, "frobnicates") || len(words) <= len(old) {
		t.Errorf("%d words became %d, without the new one", len(old), len(words))
	}
}

func TestTrainRefuses(t *testing.T) {
	unknown := marked("R It shall stop.", "I It is red.")
	unknown.Elements[1].SetGiven("maybe", dataset.LabelMap{})
	for want, test := range map[string]struct {
		doc    *dataset.Document
		change func(*config.Config)
	}{
		"no labelled element":        {doc: marked()},
		"are requirements":           {doc: marked("R It shall stop.", "R It shall start.")},
		"are information":            {doc: marked("I It is red.")},
		"too few for 4 folds":        {doc: marked("R It shall stop.", "I It is red.")},
		`values "maybe" (1)`:         {doc: unknown},
		"brings its own: set start:": {usualCorpus()[0], func(c *config.Config) { c.CNN.Filters = 8 }},
		"no such model file":         {usualCorpus()[0], func(c *config.Config) { c.Start = "missing.safetensors" }},
	} {
		cfg := config.Default()
		if test.change != nil {
			test.change(cfg)
		}
		if _, err := Train(t.Context(), Data{Labelled: []*dataset.Document{test.doc}}, cfg, Observer{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellingAtAnyStageEndsTraining(t *testing.T) {
	for _, stage := range []string{"word vectors", "CNN", "features", "first pass"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Train(ctx, Data{Labelled: usualCorpus()}, tinyRecipe(config.ModelHybrid), Observer{Progress: func(now string, _, _ int) {
			if now == stage {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", stage, err)
		}
	}
}
