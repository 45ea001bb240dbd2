package evaluate

import (
	"context"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/train"
)

// Options steer a cross-validation. The zero value follows the recipe.
type Options struct {
	// Split is what is held out together: document, source or random.
	Split string
	// Folds is the number of models that are trained. Where sources are held
	// out, the default is enough for each to be held out in turn.
	Folds int
	// Recall, above 0, moves the threshold as it does in classifying.
	Recall  float64
	Compare []Comparison
	train.Observer
}

// Recipe cross-validates cfg. Each fold is scored by a model that was trained
// from the beginning, word vectors included, without its labels and its text.
func Recipe(ctx context.Context, data train.Data, cfg *config.Config, opts Options) (*Report, error) {
	if err := check(data.Labelled, opts.Compare); err != nil {
		return nil, err
	}
	outer, err := outerRecipe(data.Labelled, cfg, opts)
	if err != nil {
		return nil, err
	}
	k := outer.Validation.Folds
	folds, unit := dataset.Folds(data.Labelled, outer.Validation.Unit(), k, cfg.Seed)
	language, _ := text.ParseLanguage(cfg.Language)
	s := newSheet(data.Labelled)
	var curve []train.Step
	for fold := range k {
		name := fmt.Sprintf("fold %d of %d", fold+1, k)
		rest, held := without(data, folds, fold)
		if len(held) == 0 {
			return nil, fmt.Errorf("the labelled elements do not fill %d folds: label more, or lower --folds", k)
		}
		outcome, err := train.Train(ctx, rest, cfg, within(opts.Observer, name, fold == 0))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if fold == 0 {
			curve = outcome.Curve
		}
		chooser := model.Chooser{Model: outcome.Model, Language: language, Notice: opts.Notice}
		for _, d := range held {
			if err := s.mark(d, chooser, opts.Recall, func(i int) bool { return folds[d][i] == fold }); err != nil {
				return nil, err
			}
		}
	}
	r := s.report(language, opts.Compare)
	r.Validation, r.Training = fmt.Sprintf("%d folds of %s", k, unit), curve
	if unit == dataset.ByElement {
		r.Warnings = append(r.Warnings, "single elements were held out, so the model had learned from the rest of their documents: "+
			"--split document on several documents tells how it does on new ones")
	}
	// Training scores only what the data preparation leaves, so the comparisons
	// go without it, and cover the same elements as the rest of the report.
	outer.Prepare, data.Template = config.Prepare{}, nil
	if slices.Contains(opts.Compare, Learners) {
		r.Learners, err = compareLearners(ctx, data, r.Overall.Elements, outer, opts.Observer)
	}
	if err == nil && slices.Contains(opts.Compare, Groups) {
		r.Groups, err = compareGroups(ctx, data, outer, opts.Observer)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// outerRecipe returns cfg with the validation that opts ask for.
func outerRecipe(docs []*dataset.Document, cfg *config.Config, opts Options) (*config.Config, error) {
	outer := *cfg
	v := &outer.Validation
	if opts.Split != "" {
		v.Split = opts.Split
	}
	if opts.Folds != 0 {
		v.Folds = opts.Folds
	}
	if err := outer.Validate(); err != nil {
		return nil, err
	}
	if opts.Folds == 0 && v.Split == config.SplitSource {
		v.Folds = foldsForSources(docs, v.Folds)
	}
	return &outer, nil
}

// foldsForSources returns a fold for each source. One with over half of the
// elements needs none, since its documents are spread over all folds.
func foldsForSources(docs []*dataset.Document, usual int) int {
	sizes, total, largest := map[string]int{}, 0, 0
	for _, doc := range docs {
		for i := range doc.Elements {
			if doc.Elements[i].Scored() {
				sizes[doc.Source]++
				total, largest = total+1, max(largest, sizes[doc.Source])
			}
		}
	}
	switch {
	case len(sizes) == 1:
		return usual
	case 2*largest > total && len(sizes) > usual:
		return min(len(sizes)-1, config.MostFolds)
	}
	return min(len(sizes), config.MostFolds)
}

// without returns data less the elements of one fold, and the indexes of the
// documents that have any. A document with no other labels goes altogether.
func without(data train.Data, folds [][]int, fold int) (rest train.Data, held []int) {
	rest = train.Data{Extra: data.Extra, Template: data.Template}
	hidden := map[string]bool{}
	for d, doc := range data.Labelled {
		kept := &dataset.Document{Source: doc.Source, Name: doc.Name}
		for i, e := range doc.Elements {
			if e.Scored() && folds[d][i] == fold {
				hidden[e.Text] = true
			} else {
				kept.Elements = append(kept.Elements, e)
			}
		}
		if len(kept.Elements) == len(doc.Elements) {
			rest.Labelled = append(rest.Labelled, doc)
			continue
		}
		if held = append(held, d); slices.ContainsFunc(kept.Elements, isScored) {
			rest.Labelled = append(rest.Labelled, kept)
		}
	}
	// A folder of unlabelled text often holds the labelled specifications too.
	for _, doc := range data.Unlabelled {
		kept := *doc
		kept.Elements = slices.DeleteFunc(slices.Clone(doc.Elements), func(e dataset.Element) bool { return hidden[e.Text] })
		rest.Unlabelled = append(rest.Unlabelled, &kept)
	}
	return rest, held
}

// within returns an observer for one training of many. They give the same
// notices, so only one need pass them on.
func within(o train.Observer, name string, notices bool) (inner train.Observer) {
	if o.Notice != nil && notices {
		inner.Notice = func(line string) { o.Notice(name + ": " + line) }
	}
	if o.Progress != nil {
		inner.Progress = func(stage string, done, total int) { o.Progress(name+": "+stage, done, total) }
	}
	return inner
}
