// Package model takes a Document and gives Results, and reads and writes the
// model file.
package model

import (
	"sync"

	"github.com/reqsift/reqsift/cnn"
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

	folded  *cnn.Folded
	workers pool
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
	rows   []float32
}

// A pool keeps idle workers. Unlike sync.Pool it holds on to them through a
// garbage collection, since their lexicons are costly to fill.
type pool struct {
	sync.Mutex
	idle []*worker
}

func (m *Model) worker() *worker {
	m.workers.Lock()
	defer m.workers.Unlock()
	if n := len(m.workers.idle) - 1; n >= 0 {
		w := m.workers.idle[n]
		m.workers.idle = m.workers.idle[:n]
		return w
	}
	w := &worker{Reader: m.NewReader()}
	if m.CNN != nil {
		if m.folded == nil {
			m.folded = m.CNN.Fold()
		}
		w.scorer = m.folded.NewScorer()
	}
	return w
}

func (m *Model) release(w *worker) {
	m.workers.Lock()
	defer m.workers.Unlock()
	m.workers.idle = append(m.workers.idle, w)
}
