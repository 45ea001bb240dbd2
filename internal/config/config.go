// Package config reads training recipes. configs/cnn.yaml explains every key.
package config

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// Config is a recipe.
type Config struct {
	Data            []string         `yaml:"data"`
	Extra           []string         `yaml:"extra"`
	Unlabelled      []string         `yaml:"unlabelled"`
	LabelByCapitals bool             `yaml:"label_by_capitals"`
	Labels          dataset.LabelMap `yaml:"labels"`
	Output          string           `yaml:"output"`

	Start    string  `yaml:"start"`
	Model    string  `yaml:"model"`
	Language string  `yaml:"language"`
	Seed     uint64  `yaml:"seed"`
	MissCost float64 `yaml:"miss_cost"`
	Augment  bool    `yaml:"augment"`
	Reweigh  bool    `yaml:"reweigh"`

	Validation Validation `yaml:"validation"`
	Prepare    Prepare    `yaml:"prepare"`
	Embedding  Embedding  `yaml:"embedding"`
	CNN        CNN        `yaml:"cnn"`
	Features   Features   `yaml:"features"`
	Hybrid     Hybrid     `yaml:"hybrid"`
	Forest     Forest     `yaml:"forest"`

	Search []Range `yaml:"search,omitempty"`
}

// The values of Start that are no path.
const (
	StartNone    = "none"
	StartBuiltin = "builtin"
)

// The values of Model.
const (
	ModelHybrid   = "hybrid"
	ModelCNN      = "cnn"
	ModelFeatures = "features"
	ModelForest   = "forest"
)

// The values of Validation.Split.
const (
	SplitDocument = "document"
	SplitSource   = "source"
	SplitRandom   = "random"
)

// Validation says how data are held out.
type Validation struct {
	Split string `yaml:"split"`
	Folds int    `yaml:"folds"`
	Refit bool   `yaml:"refit"`
}

// MostFolds is the limit on Validation.Folds.
const MostFolds = 100

// Unit returns what Split keeps together.
func (v Validation) Unit() dataset.Unit {
	return map[string]dataset.Unit{SplitSource: dataset.BySource, SplitDocument: dataset.ByDocument, SplitRandom: dataset.ByElement}[v.Split]
}

// Prepare holds the steps of data preparation.
type Prepare struct {
	DropDuplicates bool   `yaml:"drop_duplicates"`
	Template       string `yaml:"template"`
	SentencesOnly  bool   `yaml:"sentences_only"`
	LowerCase      bool   `yaml:"lower_case"`
	StopWords      bool   `yaml:"stop_words"`
	Balance        bool   `yaml:"balance"`
}

// Embedding holds the settings of word2vec.
type Embedding struct {
	Vectors      string  `yaml:"vectors"`
	Method       string  `yaml:"method"`
	Dimensions   int     `yaml:"dimensions"`
	Window       int     `yaml:"window"`
	Negatives    int     `yaml:"negatives"`
	Subsample    float64 `yaml:"subsample"`
	MinCount     int     `yaml:"min_count"`
	MaxWords     int     `yaml:"max_words"`
	Epochs       int     `yaml:"epochs"`
	LearningRate float64 `yaml:"learning_rate"`
}

// CNN holds the sizes of the network and the settings of its training.
type CNN struct {
	Widths         []int   `yaml:"widths"`
	Filters        int     `yaml:"filters"`
	Dropout        float64 `yaml:"dropout"`
	WordDropout    float64 `yaml:"word_dropout"`
	TuneEmbeddings bool    `yaml:"tune_embeddings"`
	Optimizer      string  `yaml:"optimizer"`
	LearningRate   float64 `yaml:"learning_rate"`
	Batch          int     `yaml:"batch"`
	Epochs         int     `yaml:"epochs"`
	Patience       int     `yaml:"patience"`
}

// Features chooses the features and the tagging behind them.
type Features struct {
	Groups []features.Group `yaml:"groups"`
	Tags   text.Tagging     `yaml:"tags"`
}

// Hybrid holds the sizes of the hybrid layer and the settings of its training.
type Hybrid struct {
	Hidden       int     `yaml:"hidden"`
	Members      int     `yaml:"members"`
	Passes       int     `yaml:"passes"`
	Loss         string  `yaml:"loss"`
	Dropout      float64 `yaml:"dropout"`
	LearningRate float64 `yaml:"learning_rate"`
	WeightDecay  float64 `yaml:"weight_decay"`
	Batch        int     `yaml:"batch"`
	Epochs       int     `yaml:"epochs"`
}

// Forest holds the settings of the random forest.
type Forest struct {
	Trees     int  `yaml:"trees"`
	MaxDepth  int  `yaml:"max_depth"`
	MinLeaf   int  `yaml:"min_leaf"`
	Features  int  `yaml:"features"`
	Bootstrap bool `yaml:"bootstrap"`
}

// HasCNN reports whether the model has a CNN.
func (c *Config) HasCNN() bool { return c.Model == ModelHybrid || c.Model == ModelCNN }
