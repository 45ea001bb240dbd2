package evaluate

import (
	"context"
	"fmt"
	"time"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/train"
)

// heldOut trains cfg once, and scores it on the folds that training holds out by
// itself. That costs a fraction of a training for each fold.
func heldOut(ctx context.Context, data train.Data, cfg config.Config, name string, observer train.Observer) (*model.Model, score.Rates, error) {
	outcome, err := train.Train(ctx, data, &cfg, within(observer, name, false))
	if err != nil {
		return nil, score.Rates{}, fmt.Errorf("%s: %w", name, err)
	}
	var c score.Confusion
	for _, held := range outcome.HeldOut {
		c = c.Plus(score.Count(held.Answers))
	}
	return outcome.Model, c.Rates(), nil
}

// compareLearners trains the five learners of Table III on the recipe's
// features, without and with a cost of a miss: the recipe's, or else the paper's.
func compareLearners(ctx context.Context, data train.Data, elements int, recipe *config.Config, observer train.Observer) (variants []Variant, err error) {
	costs := []float64{1, recipe.MissCost}
	if recipe.MissCost == 1 {
		costs[1] = 2
	}
	linear := func(loss string) func(*config.Config) {
		return func(c *config.Config) {
			c.Model, c.Hybrid.Hidden, c.Hybrid.Members, c.Hybrid.Loss = config.ModelFeatures, 0, 1, loss
		}
	}
	for _, learner := range []struct {
		name   string
		change func(*config.Config)
	}{
		{"random forest", func(c *config.Config) { c.Model = config.ModelForest }},
		{"decision tree", func(c *config.Config) {
			c.Model, c.Forest.Trees, c.Forest.Bootstrap = config.ModelForest, 1, false
			c.Forest.Features = len(features.InGroups(c.Features.Groups...))
		}},
		{"feed-forward network", func(c *config.Config) {
			if c.Model, c.Hybrid.Loss = config.ModelFeatures, "log"; c.Hybrid.Hidden == 0 {
				c.Hybrid.Hidden = config.Default().Hybrid.Hidden
			}
		}},
		{"logistic regression", linear("log")},
		{"linear SVM", linear("hinge")},
	} {
		for _, cost := range costs {
			cfg, v := *recipe, Variant{Name: learner.name, MissCost: cost}
			cfg.MissCost, cfg.Validation.Refit, cfg.Hybrid.Passes = cost, true, 1 // all read the same features
			cfg.Hybrid.Epochs = enoughEpochs(cfg.Hybrid, elements)
			learner.change(&cfg)
			if _, v.Rates, err = heldOut(ctx, data, cfg, learner.name, observer); err != nil {
				return nil, err
			}
			variants = append(variants, v)
		}
	}
	return variants, nil
}

// enoughEpochs returns the recipe's epochs, or more where the elements are so few
// that a layer would stay near its random start and lose to the trees for that.
func enoughEpochs(h config.Hybrid, elements int) int {
	const fewestSteps = 1000
	return max(h.Epochs, fewestSteps/(1+elements/h.Batch))
}

// compareGroups trains a forest on each set of feature groups in Table VI, and
// on all that there are.
func compareGroups(ctx context.Context, data train.Data, recipe *config.Config, observer train.Observer) (variants []Variant, err error) {
	const tok, syn, sem, frq = features.Token, features.Syntactic, features.Semantic, features.Frequency
	for _, set := range []struct {
		name   string
		groups []features.Group
	}{
		{"Tok", []features.Group{tok}},
		{"TokSem", []features.Group{tok, sem}},
		{"TokSynFrq", []features.Group{tok, syn, frq}},
		{"All 20", paperGroups()},
		{"All 20 and context", features.Groups()},
	} {
		cfg := *recipe
		cfg.Model, cfg.Features.Groups, cfg.Validation.Refit = config.ModelForest, set.groups, true
		m, rates, err := heldOut(ctx, data, cfg, set.name, observer)
		if err != nil {
			return nil, err
		}
		variants = append(variants, Variant{Name: set.name, Rates: rates, Microseconds: timeFeatures(m, data.Labelled)})
	}
	return variants, nil
}

// timeFeatures returns the microseconds that m's features take for an element.
// Each document counts with its fastest pass, which other programs disturbed
// least. As in the paper, the learner is left out.
func timeFeatures(m *model.Model, docs []*dataset.Document) float64 {
	const passes = 10
	extractor := &model.Model{Encoder: m.Encoder, Features: m.Features}
	var total time.Duration
	elements := 0
	for _, doc := range docs {
		fastest := time.Hour
		for range passes {
			start := time.Now()
			extractor.Analyse(doc, m.Language)
			fastest = min(fastest, time.Since(start))
		}
		total, elements = total+fastest, elements+len(doc.Elements)
	}
	return 1e6 * total.Seconds() / float64(elements)
}
