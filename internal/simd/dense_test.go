package simd

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// guarded returns n small multiples of 1/4, whose sums and products are exact,
// so that every order of summing gives the same bits. One more lies beyond the
// slice's length, where no kernel may write.
func guarded(t *rapid.T, n int) []float32 {
	state := rapid.Uint32().Draw(t, "seed")
	values := make([]float32, n+1)
	for i := range values {
		state = state*1664525 + 1013904223
		values[i] = float32(int32(state)>>27) / 4
	}
	return values[:n]
}

func withGuard(values []float32) []float32 { return values[:len(values)+1] }

func TestVectorKernels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 70).Draw(t, "n")
		start, x, y, z := guarded(t, n), guarded(t, n), guarded(t, n), guarded(t, n)
		check := func(name string, element func(i int) float32, kernels ...func(dst []float32)) {
			want := slices.Clone(withGuard(start))
			for i := range n {
				want[i] = element(i)
			}
			for form, kernel := range kernels {
				got := slices.Clone(withGuard(start))
				if kernel(got[:n]); !slices.Equal(got, want) {
					t.Fatalf("%s, form %d: got %v, want %v", name, form, got, want)
				}
			}
		}
		check("Axpy", func(i int) float32 { return start[i] - 1.5*x[i] },
			func(dst []float32) { Axpy(dst, x, -1.5) }, func(dst []float32) { axpyGo(dst, x, -1.5) })
		check("Mul", func(i int) float32 { return x[i] * y[i] },
			func(dst []float32) { Mul(dst, x, y) }, func(dst []float32) { mulGo(dst, x, y) })
		check("Rescale", func(i int) float32 { return (x[i] - y[i]) * z[i] },
			func(dst []float32) { Rescale(dst, x, y, z) }, func(dst []float32) { rescaleGo(dst, x, y, z) })
		check("Gate", func(i int) float32 { return start[i] * min(1, max(0, 4*x[i])) },
			func(dst []float32) { Gate(dst, x) }, func(dst []float32) { gateGo(dst, x) })
		bytes := make([]int8, n)
		for i, v := range x {
			bytes[i] = int8(32 * v)
		}
		check("Widen", func(i int) float32 { return 16 * x[i] },
			func(dst []float32) { Widen(dst, bytes, 0.5) }, func(dst []float32) { widenGo(dst, bytes, 0.5) })

		var want float32
		for i := range x {
			want += x[i] * y[i]
		}
		if got, plain := Dot(x, y), dotGo(x, y); got != want || plain != want {
			t.Fatalf("Dot: got %v and in plain Go %v, want %v", got, plain, want)
		}
	})
}

func TestAdamFollowsThePaper(t *testing.T) {
	const rate = 0.1
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 30).Draw(t, "n")
		got, means, squares := guarded(t, n), make([]float32, n), make([]float32, n)
		plain, plainMeans, plainSquares := slices.Clone(got), make([]float32, n), make([]float32, n)
		want, m, v := slices.Clone(withGuard(got)), make([]float64, n), make([]float64, n)
		for step := 1; step <= 4; step++ {
			grads := guarded(t, n)
			c1, c2 := 1-math.Pow(0.9, float64(step)), 1-math.Pow(0.999, float64(step))
			Adam(got, grads, means, squares, rate, step)
			adamGo(plain, grads, plainMeans, plainSquares, float32(rate*math.Sqrt(c2)/c1), float32(1e-8*math.Sqrt(c2)))
			for i, g := range grads {
				m[i], v[i] = 0.9*m[i]+0.1*float64(g), 0.999*v[i]+0.001*float64(g*g)
				want[i] -= float32(rate * m[i] / c1 / (math.Sqrt(v[i]/c2) + 1e-8))
			}
		}
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
		if !slices.EqualFunc(withGuard(got), want, near) || !slices.EqualFunc(plain, want[:n], near) {
			t.Fatalf("got %v and in plain Go %v, want %v", got, plain, want)
		}
	})
}

func TestMatrixProducts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, k := rapid.IntRange(0, 20).Draw(t, "m"), rapid.IntRange(0, 11).Draw(t, "k")
		n := rapid.SampledFrom([]int{0, 1, 15, 16, 17, 32, 63, 64, 65, 150}).Draw(t, "n")
		a, b, start := guarded(t, m*k), guarded(t, k*n), withGuard(guarded(t, m*n))
		want, transposed := slices.Clone(start), make([]float32, len(a))
		clear(want[:m*n])
		for at, v := range a {
			i, p := at/k, at%k
			transposed[p*m+i] = v
			for j := range n {
				want[i*n+j] += v * b[p*n+j]
			}
		}
		kernels := map[string]func(c []float32){
			"MatMul":           func(c []float32) { MatMul(c, a, b, m, k, n) },
			"MatMulTransposed": func(c []float32) { MatMulTransposed(c, transposed, b, m, k, n) },
			"plain Go":         func(c []float32) { matMulGo(&product{c[:m*n], a, b, m, k, n, k, 1}) },
		}
		for name, kernel := range kernels {
			got := slices.Clone(start)
			if kernel(got); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", name, got, want)
			}
		}
	})
}

// bestWindows is Pool by its definition.
func bestWindows(rows [][]float32, filters, width, first int) (best []float32, winners []int32) {
	for f := range filters {
		sums := make([]float32, len(rows)-width+1)
		for at := range sums {
			for j := range width {
				sums[at] += rows[at+j][first+j*filters+f]
			}
		}
		best = append(best, slices.Max(sums))
		winners = append(winners, int32(slices.Index(sums, best[f])))
	}
	return best, winners
}

func TestPool(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		filters := rapid.SampledFrom([]int{1, 7, 31, 32, 33, 64, 100}).Draw(t, "filters")
		width, first := rapid.IntRange(1, 5).Draw(t, "width"), rapid.IntRange(0, 9).Draw(t, "first")
		rows := make([][]float32, width+rapid.IntRange(0, 12).Draw(t, "more rows"))
		for i := range rows {
			rows[i] = guarded(t, first+width*filters)
		}
		want, wantWinners := bestWindows(rows, filters, width, first)
		for form, kernel := range []func([]float32, []int32, [][]float32, int, int){Pool, poolGo} {
			best, winners := guarded(t, filters), slices.Repeat([]int32{-1}, filters)
			if kernel(best, winners, rows, width, first); !slices.Equal(best, want) || !slices.Equal(winners, wantWinners) {
				t.Fatalf("form %d: got %v at %v, want %v at %v", form, best, winners, want, wantWinners)
			}
		}
	})
}

func TestPoolPacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		filters := PackedFilters * rapid.IntRange(1, 3).Draw(t, "passes")
		width, first := rapid.IntRange(1, 5).Draw(t, "width"), rapid.IntRange(0, 9).Draw(t, "first")
		rows := make([][]float32, width+rapid.IntRange(0, 12).Draw(t, "more rows"))
		packed := make([][]uint64, len(rows))
		for i := range rows {
			rows[i] = guarded(t, first*PackedLanes+width*filters)
			packed[i] = make([]uint64, len(rows[i])/PackedLanes)
			for j, v := range rows[i] {
				lane := int(4*v+16) * (PackedMax / width) / 31 // from 0 to the most that is allowed
				rows[i][j] = float32(lane)
				packed[i][j/PackedLanes] |= uint64(lane) << (j % PackedLanes * 16)
			}
		}
		want, _ := bestWindows(rows, filters, width, first*PackedLanes)
		got, plain := make([]float32, filters), [PackedFilters]float32{}
		PoolPacked(got, packed, width, first)
		poolPackedGo(&plain, packed, width, first, filters/PackedLanes)
		if !slices.Equal(got, want) || !slices.Equal(plain[:], want[:PackedFilters]) {
			t.Fatalf("got %v and in plain Go %v, want %v", got, plain, want)
		}
	})
}

func TestShortArgumentsNeverReachAssembly(t *testing.T) {
	long, short := make([]float32, 64), make([]float32, 63, 64)
	for name, call := range map[string]func(){
		"Dot":        func() { Dot(long, short) },
		"Axpy":       func() { Axpy(long, short, 1) },
		"Mul":        func() { Mul(long, long, short) },
		"Gate":       func() { Gate(long, short) },
		"Rescale":    func() { Rescale(long, long, long, short) },
		"Adam":       func() { Adam(long, long, long, short, 1, 1) },
		"MatMul":     func() { MatMul(long, long, short, 1, 1, 64) },
		"Pool":       func() { Pool(long, make([]int32, 64), [][]float32{long, short}, 1, 0) },
		"PoolPacked": func() { PoolPacked(long, [][]uint64{make([]uint64, 32)}, 2, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
