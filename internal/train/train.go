// Package train builds a model from labelled documents and a recipe.
//
// Every element is held out once. The CNN's logits on held-out elements train
// the hybrid layer, which so meets the CNN as it behaves on new text, and the
// hybrid layer's scores on held-out elements calibrate the model.
package train

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
)

// Data is the text to learn from. Train does not change it.
type Data struct {
	Labelled []*dataset.Document
	// Extra is learned from, and never scored or calibrated on.
	Extra []*dataset.Document
	// Unlabelled serves the word vectors, and label_by_capitals.
	Unlabelled []*dataset.Document
	// Template holds the elements to leave out.
	Template []*dataset.Document
}

// An Observer is told how training goes. Either function may be nil. They are
// never called at the same time.
type Observer struct {
	Notice   func(string)
	Progress func(stage string, done, total int)
}

// An Outcome is a model, and how it did on the elements that were held out.
type Outcome struct {
	Model   *model.Model
	HeldOut []HeldOut
	// Curve is the accuracy of the first fold's CNN after each epoch.
	Curve []Step
}

// HeldOut holds the answers for one document, each from learners that had not
// seen that element's label.
type HeldOut struct {
	Document *dataset.Document
	Elements []int // the index of each answer's element
	Answers  []score.Answer
}

// A Step is the CNN's accuracy after so many training steps.
type Step struct {
	Step       int     `json:"step"`
	Training   float64 `json:"training"`
	Validation float64 `json:"validation"`
}

type trainer struct {
	cfg   *config.Config
	watch *watcher
	parts []*part
	// rounds is how many of the folds are held out in turn.
	rounds int
	start  *model.Model // nil for start: none
	// share is how much of the change from the start is kept.
	share float64
	model *model.Model
}

// Train builds a model. The same data, recipe and machine give the same model at
// any thread count.
func Train(ctx context.Context, data Data, cfg *config.Config, observer Observer) (*Outcome, error) {
	t, err := newTrainer(data, cfg, observer)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Model: t.model}
	var folds []*network
	if cfg.HasCNN() {
		embedding, err := t.learnVectors(ctx, data.Unlabelled)
		if err != nil {
			return nil, err
		}
		if folds, err = t.trainNetworks(ctx, embedding); err != nil {
			return nil, err
		}
		outcome.Curve = folds[0].curve
	}
	table := t.tabulate(folds, nil)
	var drafts []*cnn.Hybrid
	if t.hasDraft() {
		if drafts, err = t.trainDrafts(ctx, table); err != nil {
			return nil, err
		}
		table = t.tabulate(folds, drafts)
	}
	scores, heads, err := t.trainHead(ctx, table)
	if err != nil {
		return nil, err
	}
	outcome.HeldOut = t.calibrate(table, scores)
	if t.tunes() {
		t.chooseShare(outcome.HeldOut)
		t.temper(folds, drafts, heads)
		table = t.tabulate(folds, drafts)
		scores = slices.Clone(table.Margins)
		for fold, head := range heads {
			table.score(fold, layerScorer(head), scores)
		}
		outcome.HeldOut = t.calibrate(table, scores)
	}
	return outcome, t.describe(outcome)
}

// Check returns the error that Train would give before it learns anything.
func Check(data Data, cfg *config.Config) error {
	_, err := newTrainer(data, cfg, Observer{})
	return err
}

func newTrainer(data Data, cfg *config.Config, observer Observer) (*trainer, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	t := &trainer{cfg: cfg, watch: &watcher{Observer: observer}, model: new(model.Model), rounds: 1, share: 1}
	if cfg.Validation.Refit {
		t.rounds = cfg.Validation.Folds
	}
	if err := t.divide(data); err != nil {
		return nil, err
	}
	m := t.model
	if err := t.loadStart(); err != nil {
		return nil, err
	}
	if t.start != nil {
		m.Encoder = t.start.Encoder
		if cfg.Model == config.ModelHybrid {
			m.Features = t.start.Features
		}
	} else {
		m.Encoder = model.Encoder{Tagging: text.TagNone, HideCase: cfg.Prepare.LowerCase, HideStopWords: cfg.Prepare.StopWords}
	}
	if cfg.Model != config.ModelCNN && len(m.Features) == 0 {
		m.Features, m.Tagging = features.InGroups(t.featureGroups()...), cfg.Features.Tags
		if len(m.Features) == 0 {
			return nil, fmt.Errorf("the data are sorted by label, so neighbours mean nothing: add another group to features.groups")
		}
		if !m.Features.NeedTags() {
			m.Tagging = text.TagNone
		}
	}
	return t, nil
}

// loadStart finds the model to begin from. Only a CNN can be begun from.
func (t *trainer) loadStart() (err error) {
	cfg := t.cfg
	t.model.Provenance.Start = config.StartNone
	switch {
	case cfg.Start == config.StartNone || !cfg.HasCNN():
		return nil
	case cfg.Embedding.Vectors != "":
		return fmt.Errorf("embedding.vectors is set, but start: %s brings its own vectors: set start: none", cfg.Start)
	case cfg.Start == config.StartBuiltin:
		t.start, err = model.Builtin(t.model.Language)
	default:
		t.start, err = model.Load(cfg.Start)
	}
	if err != nil {
		return err
	}
	if t.start.CNN == nil {
		return fmt.Errorf("%s has no CNN to begin from: name another model, or set start: none", cfg.Start)
	}
	t.model.Provenance.Start = filepath.Base(cfg.Start)
	return t.checkStartSizes()
}

// checkStartSizes refuses a recipe that asks for sizes which the start would
// silently overrule.
func (t *trainer) checkStartSizes() error {
	usual, cfg := config.Default(), t.cfg
	changed := func(key string, value, usual any) error {
		if fmt.Sprint(value) == fmt.Sprint(usual) {
			return nil
		}
		return fmt.Errorf("%s is %v, but start: %s brings its own: set start: none", key, value, cfg.Start)
	}
	return cmp.Or(
		changed("embedding.dimensions", cfg.Embedding.Dimensions, usual.Embedding.Dimensions),
		changed("cnn.widths", cfg.CNN.Widths, usual.CNN.Widths),
		changed("cnn.filters", cfg.CNN.Filters, usual.CNN.Filters),
		changed("hybrid.hidden", cfg.Hybrid.Hidden, usual.Hybrid.Hidden),
		changed("hybrid.passes", cfg.Hybrid.Passes, usual.Hybrid.Passes),
		changed("features.groups", cfg.Features.Groups, usual.Features.Groups),
		changed("features.tags", cfg.Features.Tags, usual.Features.Tags),
		changed("prepare.lower_case", cfg.Prepare.LowerCase, false),
		changed("prepare.stop_words", cfg.Prepare.StopWords, false),
	)
}
