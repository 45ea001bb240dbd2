package simd

import "math"

// The vector kernels work on as many elements as their first argument has,
// and panic if another argument has fewer.

// Dot returns the sum of x[i]*y[i].
func Dot(x, y []float32) float32 { return dot(x, y[:len(x):len(y)]) }

// Axpy adds a*x to dst.
func Axpy(dst, x []float32, a float32) { axpy(dst, x[:len(dst):len(x)], a) }

// Mul sets dst[i] to x[i]*y[i].
func Mul(dst, x, y []float32) { mul(dst, x[:len(dst):len(x)], y[:len(dst):len(y)]) }

// Gate zeroes dst[i] unless by[i] is positive. Gate(x, x) is ReLU, and
// Gate(gradient, x) its derivative.
func Gate(dst, by []float32) { gate(dst, by[:len(dst):len(by)]) }

// Rescale sets dst[i] to (x[i]-origin[i])*scale[i].
func Rescale(dst, x, origin, scale []float32) {
	n := len(dst)
	rescale(dst, x[:n:len(x)], origin[:n:len(origin)], scale[:n:len(scale)])
}

// Widen sets dst[i] to x[i]*scale.
func Widen(dst []float32, x []int8, scale float32) { widen(dst, x[:len(dst):len(x)], scale) }

// Prefetch hints that values will be read soon. In plain Go it does nothing.
func Prefetch[T any](values []T) { prefetch(values) }

// Adam's constants are those of Kingma and Ba.
const (
	adamBeta1   = 0.9
	adamBeta2   = 0.999
	adamEpsilon = 1e-8
	// adamFloor is added to each gradient. Without it the moments of an idle
	// weight decay into subnormal numbers, which many processors are slow at.
	adamFloor = 1e-15
)

// Adam makes update number step, counted from 1, of weights and of the running
// means of their gradients and squared gradients.
func Adam(weights, grads, means, squares []float32, rate float64, step int) {
	n := len(weights)
	correction := math.Sqrt(1 - math.Pow(adamBeta2, float64(step)))
	rate *= correction / (1 - math.Pow(adamBeta1, float64(step)))
	adam(weights, grads[:n:len(grads)], means[:n:len(means)], squares[:n:len(squares)],
		float32(rate), float32(adamEpsilon*correction))
}

func dotGo(x, y []float32) float32 {
	var s0, s1, s2, s3 float32
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		s0 += x[i] * y[i]
		s1 += x[i+1] * y[i+1]
		s2 += x[i+2] * y[i+2]
		s3 += x[i+3] * y[i+3]
	}
	for ; i < len(x); i++ {
		s0 += x[i] * y[i]
	}
	return s0 + s1 + s2 + s3
}

func axpyGo(dst, x []float32, a float32) {
	x = x[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i] += a * x[i]
		dst[i+1] += a * x[i+1]
		dst[i+2] += a * x[i+2]
		dst[i+3] += a * x[i+3]
	}
	for ; i < len(dst); i++ {
		dst[i] += a * x[i]
	}
}

func mulGo(dst, x, y []float32) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func gateGo(dst, by []float32) {
	for i, b := range by[:len(dst)] {
		// Choosing between integers compiles to a conditional move; the sign is unpredictable.
		bits := math.Float32bits(dst[i])
		if int32(math.Float32bits(b)) <= 0 {
			bits = 0
		}
		dst[i] = math.Float32frombits(bits)
	}
}

func rescaleGo(dst, x, origin, scale []float32) {
	x, origin, scale = x[:len(dst)], origin[:len(dst)], scale[:len(dst)]
	for i := range dst {
		dst[i] = (x[i] - origin[i]) * scale[i]
	}
}

func widenGo(dst []float32, x []int8, scale float32) {
	for i, v := range x[:len(dst)] {
		dst[i] = float32(v) * scale
	}
}

func adamGo(weights, grads, means, squares []float32, rate, epsilon float32) {
	grads, means, squares = grads[:len(weights)], means[:len(weights)], squares[:len(weights)]
	for i := range weights {
		g := grads[i] + adamFloor
		m := means[i] + (1-adamBeta1)*(g-means[i])
		v := squares[i] + (1-adamBeta2)*(g*g-squares[i])
		means[i], squares[i] = m, v
		weights[i] -= rate * m / (float32(math.Sqrt(float64(v))) + epsilon)
	}
}
