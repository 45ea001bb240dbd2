package reqsift

import (
	"context"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/evaluate"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/train"
)

type (
	// An Evaluation holds the figures of a model or a recipe, for each document,
	// each source and overall, beside those of the keyword rule.
	Evaluation = evaluate.Report
	// A Comparison is an experiment that an Evaluation can add.
	Comparison = evaluate.Comparison
	// CrossValidation steers [CrossValidate]. The zero value follows the recipe.
	CrossValidation = evaluate.Options
)

// The parts of an [Evaluation].
type (
	// Scores are the figures of one document, one source or everything.
	Scores = evaluate.Scores
	// Figures hold a Summary of the model and one of the keyword rule.
	Figures = evaluate.Figures
	// A Summary holds Rates, and the figures that rest on probabilities.
	Summary = score.Summary
	// Rates are the figures that follow from a [Confusion].
	Rates = score.Rates
	// ClassRates are the precision, recall and F1 of one label.
	ClassRates = score.Class
	// Intervals hold the middle 95% of the figures of a bootstrap.
	Intervals = evaluate.Intervals
	// ClassIntervals are the intervals of ClassRates.
	ClassIntervals = evaluate.ClassIntervals
	// A Variant is a baseline, a learner or a set of feature groups, with its Rates.
	Variant = evaluate.Variant
	// A FeatureGain is the information gain of one feature.
	FeatureGain = evaluate.Gain
	// An EvaluationTable holds figures as text, for a person to read.
	EvaluationTable = evaluate.Table
)

// What the plots of an [Evaluation] show.
type (
	// Curves hold all of it but the training.
	Curves = evaluate.Curves
	// A DifferenceBand is the accuracy within one range of output differences.
	DifferenceBand = evaluate.Band
	// A Regression is the line of the output difference on the fraction of known words.
	Regression = evaluate.Regression
	// A CalibrationBin is the share of requirements within one range of probabilities.
	CalibrationBin = score.Bin
	// A CurvePoint is the precision and recall at one threshold.
	CurvePoint = score.Point
	// A TrainingStep is the CNN's accuracy after so many steps of training.
	TrainingStep = train.Step
)

// The comparisons of Abualhaija et al. The last two train, so only
// [CrossValidate] takes them.
const (
	CompareBaselines = evaluate.Baselines // the five rules B1 to B5
	CompareFeatures  = evaluate.Features  // the information gain of each feature
	CompareLearners  = evaluate.Learners  // five learners, without and with the cost of a miss
	CompareGroups    = evaluate.Groups    // feature groups, by quality and time
)

// Evaluate scores c against the given labels of docs.
func (c *Classifier) Evaluate(ctx context.Context, docs []*Document, compare ...Comparison) (*Evaluation, error) {
	chooser, err := c.chooser()
	if err != nil {
		return nil, err
	}
	return evaluate.Model(ctx, dataset.Settled(docs), chooser, c.Recall, compare)
}

// CrossValidate scores a recipe. Each fold of the labelled data is classified by
// a model that was trained without its labels and its text.
func CrossValidate(ctx context.Context, data TrainingData, cfg *Config, opts CrossValidation) (*Evaluation, error) {
	if err := (&Classifier{Recall: opts.Recall}).Validate(); err != nil {
		return nil, err
	}
	return evaluate.Recipe(ctx, settled(data), cfg, opts)
}

// A Trial is one recipe of a random search, with its held-out figures.
type Trial = evaluate.Trial

// Search tries cfg and up to n-1 recipes drawn from the ranges in cfg.Search, and
// returns them by falling macro-F1. The same seed draws the same recipes.
func Search(ctx context.Context, data TrainingData, cfg *Config, n int, observer Observer) ([]Trial, error) {
	return evaluate.Search(ctx, settled(data), cfg, n, observer)
}
