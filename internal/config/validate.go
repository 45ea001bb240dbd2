package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// Validate returns an error that names the first key with an impossible value.
// It brings the words among the values into lower case.
func (c *Config) Validate() error {
	if isStartWord(c.Start) {
		c.Start = strings.ToLower(c.Start)
	}
	_, badLanguage := text.ParseLanguage(c.Language)
	errs := []error{
		badLanguage,
		oneOf("model", &c.Model, ModelHybrid, ModelCNN, ModelFeatures, ModelForest),
		within("miss_cost", c.MissCost, 0.01, 100),
		oneOf("validation.split", &c.Validation.Split, SplitDocument, SplitSource, SplitRandom),
		within("validation.folds", c.Validation.Folds, 2, MostFolds),
		oneOf("embedding.method", &c.Embedding.Method, "skip-gram", "cbow"),
		within("embedding.dimensions", c.Embedding.Dimensions, 1, 1024),
		within("embedding.window", c.Embedding.Window, 1, 50),
		within("embedding.negatives", c.Embedding.Negatives, 1, 50),
		within("embedding.subsample", c.Embedding.Subsample, 0, 1),
		within("embedding.min_count", c.Embedding.MinCount, 1, 1e6),
		within("embedding.max_words", c.Embedding.MaxWords, 1, 1e6),
		within("embedding.epochs", c.Embedding.Epochs, 0, 1000),
		within("embedding.learning_rate", c.Embedding.LearningRate, 1e-6, 1),
		within("the length of cnn.widths", len(c.CNN.Widths), 1, 10),
		within("cnn.filters", c.CNN.Filters, 1, 1024),
		within("cnn.dropout", c.CNN.Dropout, 0, 0.95),
		within("cnn.word_dropout", c.CNN.WordDropout, 0, 0.95),
		oneOf("cnn.optimizer", &c.CNN.Optimizer, "adam", "sgd"),
		within("cnn.learning_rate", c.CNN.LearningRate, 1e-6, 10),
		within("cnn.batch", c.CNN.Batch, 1, 4096),
		within("cnn.epochs", c.CNN.Epochs, 1, 1000),
		within("cnn.patience", c.CNN.Patience, 0, 1000),
		oneOf("features.tags", &c.Features.Tags, text.TagWords, text.TagContext),
		within("hybrid.hidden", c.Hybrid.Hidden, 0, 1024),
		within("hybrid.members", c.Hybrid.Members, 1, 32),
		within("hybrid.passes", c.Hybrid.Passes, 1, 2),
		oneOf("hybrid.loss", &c.Hybrid.Loss, "log", "hinge"),
		within("hybrid.dropout", c.Hybrid.Dropout, 0, 0.95),
		within("hybrid.learning_rate", c.Hybrid.LearningRate, 1e-6, 10),
		within("hybrid.weight_decay", c.Hybrid.WeightDecay, 0, 100),
		within("hybrid.batch", c.Hybrid.Batch, 1, 4096),
		within("hybrid.epochs", c.Hybrid.Epochs, 1, 1000),
		within("forest.trees", c.Forest.Trees, 1, 2000),
		within("forest.max_depth", c.Forest.MaxDepth, 0, 1000),
		within("forest.min_leaf", c.Forest.MinLeaf, 1, 1e6),
		within("forest.features", c.Forest.Features, 0, 1000),
	}
	for _, width := range c.CNN.Widths {
		errs = append(errs, within("cnn.widths", width, 1, 10))
	}
	for i := range c.Features.Groups {
		errs = append(errs, oneOf("features.groups", &c.Features.Groups[i], features.Groups()...))
	}
	for _, value := range c.Labels.Information {
		if label, _ := c.Labels.Parse(value); label == dataset.Requirement {
			errs = append(errs, fmt.Errorf("labels has %q as both requirement and information: keep one", value))
		}
	}
	switch {
	case c.Start == "":
		errs = append(errs, errors.New("start is empty: use builtin, none or a model's path"))
	case len(c.Features.Groups) == 0 && c.Model != ModelCNN:
		errs = append(errs, errors.New("features.groups is empty: name a group, or use model: cnn"))
	case !c.Validation.Refit && c.Model != ModelCNN:
		errs = append(errs, errors.New("validation.refit is false: that needs model: cnn"))
	}
	return cmp.Or(errs...)
}

func within[T int | float64](key string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v: use a value from %v to %v", key, value, least, most)
}

func oneOf[T ~string](key string, value *T, allowed ...T) error {
	*value = T(strings.ToLower(strings.TrimSpace(string(*value))))
	if slices.Contains(allowed, *value) {
		return nil
	}
	return fmt.Errorf("%s is %q: use one of %v", key, *value, allowed)
}
