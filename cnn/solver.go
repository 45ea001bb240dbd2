package cnn

import (
	"gorgonia.org/gorgonia"

	"github.com/reqsift/reqsift/internal/simd"
)

// decay pulls weights towards anchor, or towards zero if that is nil.
type decay struct {
	rate   float64
	anchor []float32
}

// solver is AdamW or plain gradient descent, at a rate that falls linearly to 0.
// Gorgonia's own Adam takes longer than the rest of a step.
type solver struct {
	sgd         bool
	rate        float64
	step, steps int
	states      []weightState
}

type weightState struct {
	decay          decay
	means, squares []float32
}

var _ gorgonia.Solver = (*solver)(nil)

// add announces the next of the weight vectors that Step will get.
func (s *solver) add(size int, d decay) {
	s.states = append(s.states, weightState{d, make([]float32, size), make([]float32, size)})
}

func (s *solver) Step(model []gorgonia.ValueGrad) error {
	rate := s.rate * (1 - float64(s.step)/float64(s.steps))
	s.step++
	for i, node := range model {
		grad, err := node.Grad()
		if err != nil {
			return err
		}
		weights, state := floats(node.Value()), s.states[i]
		if pull := float32(min(rate*state.decay.rate, 1)); pull > 0 {
			simd.Axpy(weights, weights, -pull)
			if state.decay.anchor != nil {
				simd.Axpy(weights, state.decay.anchor, pull)
			}
		}
		if s.sgd {
			simd.Axpy(weights, floats(grad), float32(-rate))
		} else {
			simd.Adam(weights, floats(grad), state.means, state.squares, rate, s.step)
		}
	}
	return nil
}
