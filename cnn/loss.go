package cnn

import "math"

// loss is the cost of a score for a target from 0 to 1, and its derivative.
type loss struct {
	value, slope func(score, target float64) float64
}

// logLoss is cross-entropy. Over a margin it equals softmax over the two outputs.
func logLoss() loss {
	return loss{
		value: func(s, t float64) float64 { return max(s, 0) - s*t + math.Log(1+math.Exp(-math.Abs(s))) },
		slope: func(s, t float64) float64 { return 1/(1+math.Exp(-s)) - t },
	}
}

// hingeLoss is the loss of a support vector machine.
func hingeLoss() loss {
	return loss{
		value: func(s, t float64) float64 { return t*max(0, 1-s) + (1-t)*max(0, 1+s) },
		slope: func(s, t float64) float64 {
			switch {
			case s >= 1:
				return 1 - t
			case s <= -1:
				return -t
			}
			return 1 - 2*t
		},
	}
}

// op maps scores and targets to losses.
func (l loss) op(losses []float32) *op {
	return &op{
		name: "loss", out: newVector(losses), differentiable: 1,
		forward: func(out []float32, in [][]float32) {
			for i := range out {
				out[i] = float32(l.value(float64(in[0][i]), float64(in[1][i])))
			}
		},
		backward: func(grads [][]float32, grad []float32, in [][]float32) {
			for i, g := range grad {
				grads[0][i] = g * float32(l.slope(float64(in[0][i]), float64(in[1][i])))
			}
		},
	}
}
