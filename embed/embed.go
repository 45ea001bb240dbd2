// Package embed learns word vectors with word2vec (Mikolov et al., 2013), and
// reads and writes them as text.
//
// Fill a [Corpus] with sentences of tokens and pass it to [Train]. On one
// machine, the same corpus and [Options] give the same bytes at any thread count.
package embed

import (
	"context"
	"errors"
	"fmt"
)

// maxDim is far above any published embedding, and refuses a typing error
// before it fills the memory.
const maxDim = 4096

// ErrNoWords is wrapped by Train's error for a corpus with nothing to learn from.
var ErrNoWords = errors.New("no words to learn vectors from")

// Options steer Train. Begin with DefaultOptions: the zero value is not valid.
type Options struct {
	// CBOW predicts a word from the mean of its window. False is skip-gram.
	CBOW bool
	// Dim is the length of a vector. With Start set, Start.Dim is used instead.
	Dim int
	// Window is the most words on each side that count as context.
	Window int
	// Negatives is the number of noise words for each prediction.
	Negatives int
	// Subsample thins out words whose share of the corpus is above it. 0 keeps all.
	Subsample float64
	// MinCount is how often a word must occur to get a vector.
	MinCount int
	// MaxWords keeps only so many of the most frequent words. 0 keeps all.
	MaxWords int
	// Epochs is the number of passes over the corpus.
	Epochs int
	// LearningRate is the first step size. It falls linearly to nearly zero.
	LearningRate float64
	Seed         uint64
	// Threads is the most threads to use, and 0 is all. Skip-gram can use two,
	// and CBOW one. It does not change the result.
	Threads int

	// Start, if set, is trained further on the corpus, and is not modified. The
	// result holds all its words in their order, then the new ones. MinCount and
	// MaxWords apply to the new words alone. New words are placed by the words of
	// Start around them, so the two must share a language and a letter case.
	// Before any of Start's vectors moves, up to 30 passes (or Epochs, if more)
	// are made with them held.
	Start *Vectors
	// FreezeStart keeps Start's vectors exactly as they are, so that a network
	// trained on them stays valid, and places the new words among them.
	FreezeStart bool

	// Progress, if set, is called on Train's goroutine with the words passed so
	// far and in all, after every 33,000 or so and at the end of each pass.
	Progress func(done, total int)
}

// DefaultOptions returns skip-gram with word2vec's usual settings, in 128 dimensions.
func DefaultOptions() Options {
	return Options{Dim: 128, Window: 5, Negatives: 5, Subsample: 1e-3, MinCount: 5, Epochs: 5, LearningRate: 0.025, Seed: 1}
}

func (o Options) check() error {
	for _, limit := range []struct {
		name             string
		value, low, high float64
	}{
		{"dimensions", float64(o.Dim), 1, maxDim},
		{"window", float64(o.Window), 1, maxSentence},
		{"negatives", float64(o.Negatives), 1, 1000},
		{"subsample", o.Subsample, 0, 1},
		{"min count", float64(o.MinCount), 0, 1e9},
		{"max words", float64(o.MaxWords), 0, 1e9},
		{"epochs", float64(o.Epochs), 1, 1e5},
		{"learning rate", o.LearningRate, 1e-6, 1},
		{"threads", float64(o.Threads), 0, 1e5},
	} {
		if !(limit.value >= limit.low && limit.value <= limit.high) {
			return fmt.Errorf("word2vec: %s is %.10g: use a value from %.10g to %.10g", limit.name, limit.value, limit.low, limit.high)
		}
	}
	return nil
}

// Train learns a vector for each word of the corpus that is frequent enough, and
// returns them with the most frequent first. If ctx ends, it returns ctx's error.
func Train(ctx context.Context, corpus *Corpus, opts Options) (*Vectors, error) {
	if opts.Start == nil {
		opts.Start = &Vectors{Dim: opts.Dim}
	}
	opts.Dim = opts.Start.Dim
	if err := opts.check(); err != nil {
		return nil, err
	}
	if err := opts.Start.check(); err != nil {
		return nil, fmt.Errorf("word2vec: start vectors: %w", err)
	}
	vocab := newVocabulary(corpus, opts)
	if len(vocab.entries)+len(opts.Start.Words) == 0 {
		return nil, fmt.Errorf("%w: of %d words, none occurs %d times: add text or lower the min count", ErrNoWords, corpus.Len(), max(opts.MinCount, 1))
	}
	t := newTrainer(corpus, vocab, opts)
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	vectors := t.vectors()
	if vectors.check() != nil {
		return nil, fmt.Errorf("word2vec: training diverged: use a learning rate below %g", opts.LearningRate)
	}
	return vectors, nil
}
