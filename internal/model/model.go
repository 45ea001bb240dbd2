// Package model takes a Document and gives Results, and reads and writes the
// model file.
package model

import (
	"sync"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/forest"
	"github.com/reqsift/reqsift/internal/text"
)

// A Model is everything that a model file holds. It is safe for concurrent use,
// and must not change once it has been used.
type Model struct {
	Language text.Language
	Encoder
	// CNN is nil in a model of features alone.
	CNN *cnn.Network
	// Features are the columns of Hybrid or Forest, of which at most one is set.
	Features features.Set
	Usual    []float32 // the mean of each feature in training
	Hybrid   *cnn.Hybrid
	// Draft, if set, scores the document before Hybrid does. Its scores are then
	// the evidence that each element gives its context.
	Draft       *cnn.Hybrid
	Forest      *forest.Forest
	Calibration Calibration
	Provenance  Provenance

	lexicons struct {
		sync.Once
		english, german *text.Lexicon
	}
	fold    sync.Once
	folded  *cnn.Folded
	workers sync.Pool
}

// Kind returns the value of the recipe's model key that gives such a model.
func (m *Model) Kind() string {
	switch {
	case m.Forest != nil:
		return "forest"
	case m.CNN == nil:
		return "features"
	case m.Hybrid == nil:
		return "cnn"
	}
	return "hybrid"
}

// A worker is the scratch space of one goroutine.
type worker struct {
	*Reader
	scorer *cnn.Scorer
	inputs []cnn.Token // of a chunk of elements
	rows   []float32
	// words and others are the reasons for one element.
	words, others []dataset.Reason
	alike         [][]int // features.Set.Alike, once a reason is asked for
}

func (m *Model) worker() *worker {
	if w, ok := m.workers.Get().(*worker); ok {
		return w
	}
	w := &worker{Reader: m.NewReader()}
	if m.CNN != nil {
		m.fold.Do(func() { m.folded = m.CNN.Fold() })
		w.scorer = m.folded.NewScorer()
	}
	return w
}

func (m *Model) release(w *worker) { m.workers.Put(w) }
