//go:build !amd64 || purego

package simd

func dot(x, y []float32) float32 {
	return dotGo(x, y)
}

func axpy(dst, x []float32, a float32) {
	axpyGo(dst, x, a)
}

func mul(dst, x, y []float32) {
	mulGo(dst, x, y)
}

func gate(dst, by []float32) {
	gateGo(dst, by)
}

func rescale(dst, x, origin, scale []float32) {
	rescaleGo(dst, x, origin, scale)
}

func widen(dst []float32, x []int8, scale float32) {
	widenGo(dst, x, scale)
}

func prefetch[T any]([]T) {}

func adam(weights, grads, means, squares []float32, rate, epsilon float32) {
	adamGo(weights, grads, means, squares, rate, epsilon)
}

func poolPacked(best *[PackedFilters]float32, rows [][]uint64, width, first, tapStep int) {
	poolPackedGo(best, rows, width, first, tapStep)
}

func pool(best []float32, winners []int32, rows [][]float32, width, first int) {
	poolGo(best, winners, rows, width, first)
}

func matMul(p *product) {
	matMulGo(p)
}
