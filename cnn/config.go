package cnn

import (
	"cmp"
	"fmt"
	"slices"
)

// Config describes a Network and its training. Start from DefaultConfig.
type Config struct {
	// New reads the sizes. Train takes them from the network.
	Widths  []int // of the filters, in tokens
	Filters int   // of each width
	Shapes  int   // the greatest Token.Shape

	Epochs         int
	Batch          int
	Dropout        float64 // share of the pooled values that are zeroed
	WordDropout    float64 // share of the words that are replaced by Unknown
	ShapeDropout   float64 // share of the examples that lose all their shapes
	LearningRate   float64 // at the first step; it falls linearly to 0
	WeightDecay    float64 // decoupled, as in AdamW; on Taps and Output only
	Optimizer      string  // "adam" (or empty) or "sgd"
	TuneEmbeddings bool
	ReportEvery    int // steps between calls of the hook; 0 means after epochs only
	Seed           uint64
}

// DefaultConfig returns the network of Winkler and Vogelsang, trained with Adam.
func DefaultConfig() Config {
	return Config{
		Widths: []int{1, 2, 3}, Filters: 64,
		Epochs: 3, Batch: 64, Dropout: 0.5, WordDropout: 0.15, ShapeDropout: 0.5,
		LearningRate: 2e-3, Optimizer: "adam", ReportEvery: 100, Seed: 1,
	}
}

// Validate reports the first setting that is out of range.
func (c Config) Validate() error {
	return cmp.Or(
		checkSizes(c.Widths, c.Filters, c.Shapes),
		checkSchedule(c.Epochs, c.Batch, c.LearningRate, c.WeightDecay),
		checkDropout("dropout", c.Dropout),
		checkRange("word dropout", c.WordDropout, 0, 1),
		checkRange("shape dropout", c.ShapeDropout, 0, 1),
		checkChoice("optimizer", c.Optimizer, "adam", "sgd"),
	)
}

// HybridConfig describes a Hybrid and its training. Start from DefaultHybridConfig.
type HybridConfig struct {
	Hidden       int // ReLU units of each member; 0 gives a linear model
	Members      int // layers trained from different seeds, at once, and averaged; 0 means 1
	Epochs       int
	Batch        int
	InputDropout float64 // share of the features that are replaced by their mean
	LearningRate float64 // of Adam at the first step; it falls linearly to 0
	WeightDecay  float64 // decoupled, as in AdamW; not on biases
	Loss         string  // "log" (or empty) or "hinge"
	Seed         uint64
}

// DefaultHybridConfig returns three members of 32 units.
func DefaultHybridConfig() HybridConfig {
	return HybridConfig{
		Hidden: 32, Members: 3, Epochs: 4, Batch: 512,
		InputDropout: 0.2, LearningRate: 3e-3, WeightDecay: 0.5, Loss: "log", Seed: 1,
	}
}

// Validate reports the first setting that is out of range.
func (c HybridConfig) Validate() error {
	return cmp.Or(
		checkRange("hidden units", c.Hidden, 0, maxUnits),
		checkRange("members", c.Members, 0, maxMembers),
		checkSchedule(c.Epochs, c.Batch, c.LearningRate, c.WeightDecay),
		checkDropout("input dropout", c.InputDropout),
		checkChoice("loss", c.Loss, "log", "hinge"),
	)
}

// These limits lie far beyond any useful setting. They turn a slip of the
// keyboard into an error, where it would exhaust memory.
const (
	maxWidths  = 16
	maxWidth   = 32
	maxUnits   = 2048
	maxShapes  = 255
	maxMembers = 64
	maxEpochs  = 1_000_000
	maxBatch   = 65536
	maxRate    = 1000
)

func checkSizes(widths []int, filters, shapes int) error {
	err := checkRange("number of filter widths", len(widths), 1, maxWidths)
	for _, width := range widths {
		err = cmp.Or(err, checkRange("filter width", width, 1, maxWidth))
	}
	return cmp.Or(err, checkRange("filters", filters, 1, maxUnits), checkRange("shapes", shapes, 0, maxShapes))
}

func checkSchedule(epochs, batch int, rate, decay float64) error {
	if rate <= 0 {
		return fmt.Errorf("learning rate is %v: set it above 0", rate)
	}
	return cmp.Or(
		checkRange("epochs", epochs, 1, maxEpochs),
		checkRange("batch", batch, 1, maxBatch),
		checkRange("learning rate", rate, 0, maxRate),
		checkRange("weight decay", decay, 0, maxRate),
	)
}

func checkDropout(name string, share float64) error { return checkRange(name, share, 0, 0.99) }

func checkRange[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v: set it from %v to %v", name, value, low, high)
}

func checkChoice(name, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s is %q: choose one of %q", name, value, choices)
}
