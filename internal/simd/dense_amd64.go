//go:build !purego

package simd

import "unsafe"

func dot(x, y []float32) float32 {
	if useAVX2 {
		return dotAVX2(x, y)
	}
	return dotGo(x, y)
}

func axpy(dst, x []float32, a float32) {
	if useAVX2 {
		axpyAVX2(dst, x, a)
		return
	}
	axpyGo(dst, x, a)
}

func mul(dst, x, y []float32) {
	if useAVX2 {
		mulAVX2(dst, x, y)
		return
	}
	mulGo(dst, x, y)
}

func gate(dst, by []float32) {
	if useAVX2 {
		gateAVX2(dst, by)
		return
	}
	gateGo(dst, by)
}

func rescale(dst, x, origin, scale []float32) {
	if useAVX2 {
		rescaleAVX2(dst, x, origin, scale)
		return
	}
	rescaleGo(dst, x, origin, scale)
}

func widen(dst []float32, x []int8, scale float32) {
	if useAVX2 {
		widenAVX2(dst, x, scale)
		return
	}
	widenGo(dst, x, scale)
}

func prefetch[T any](values []T) {
	prefetchLines((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

func adam(weights, grads, means, squares []float32, rate, epsilon float32) {
	if useAVX2 {
		adamAVX2(weights, grads, means, squares, rate, epsilon, 1-adamBeta1, 1-adamBeta2, adamFloor)
		return
	}
	adamGo(weights, grads, means, squares, rate, epsilon)
}

func poolPacked(best *[PackedFilters]float32, rows [][]uint64, width, first, tapStep int) {
	if useAVX2 {
		poolPackedAVX2(&best[0], rows, width, first, tapStep)
		return
	}
	poolPackedGo(best, rows, width, first, tapStep)
}

// pool and matMul work in blocks of a fixed size. A last block that would
// stick out is moved back, and computes some values a second time.

func pool(best []float32, winners []int32, rows [][]float32, width, first int) {
	const block = 32
	if !useAVX2 || len(best) < block {
		poolGo(best, winners, rows, width, first)
		return
	}
	for next := 0; next < len(best); next += block {
		f := min(next, len(best)-block)
		poolAVX2(&best[f], &winners[f], rows, width, first+f, len(best))
	}
}

func matMul(p *product) {
	const tileRows, tileColumns, stripColumns = 6, 16, 64
	if !useAVX2 || p.n < tileColumns {
		matMulGo(p)
		return
	}
	rows, columns, cRow, aRow := tileRows, tileColumns, p.n, p.aRow
	if p.m < tileRows {
		// With strides of zero, all rows of a tile are the same row.
		rows, cRow, aRow = 1, 0, 0
		if p.n >= stripColumns {
			columns = stripColumns
		}
	}
	for nextRow := 0; nextRow < p.m; nextRow += rows {
		i := min(nextRow, p.m-rows)
		for next := 0; next < p.n; next += columns {
			j := min(next, p.n-columns)
			c, a, b := &p.c[i*p.n+j], &p.a[i*p.aRow], &p.b[j]
			if columns == stripColumns {
				stripAVX2(c, a, b, cRow, aRow, p.aStep, p.n, p.k)
			} else {
				tileAVX2(c, a, b, cRow, aRow, p.aStep, p.n, p.k)
			}
		}
	}
}
