package reqsift

import (
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// Config is a training recipe. Its fields are the keys of configs/cnn.yaml,
// which explains each. Begin from [DefaultConfig] or [LoadConfig].
type Config = config.Config

// The sections of a Config, and the types of their values.
type (
	// ValidationConfig says how data are held out.
	ValidationConfig = config.Validation
	// PrepareConfig holds the steps of data preparation.
	PrepareConfig = config.Prepare
	// EmbeddingConfig holds the settings of word2vec.
	EmbeddingConfig = config.Embedding
	// CNNConfig holds the sizes of the network and the settings of its training.
	CNNConfig = config.CNN
	// FeaturesConfig chooses the features.
	FeaturesConfig = config.Features
	// HybridConfig holds the settings of the hybrid layer.
	HybridConfig = config.Hybrid
	// ForestConfig holds the settings of the random forest.
	ForestConfig = config.Forest
	// A SearchRange holds the values that [Search] may give to one key.
	SearchRange = config.Range
	// FeatureGroup names a group of features, such as "syntactic".
	FeatureGroup = features.Group
	// Tagging is "words" or "context".
	Tagging = text.Tagging
)

// DefaultConfig returns the default recipe, with no data.
func DefaultConfig() *Config { return config.Default() }

// LoadConfig reads the recipe at path, or else at configs/path, over the
// defaults, and the REQSIFT_* variables over that. With an empty path it reads
// only the variables.
func LoadConfig(path string) (*Config, error) { return config.Load(path) }
