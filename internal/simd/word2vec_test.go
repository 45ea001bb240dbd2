package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomLayers(width int) *Layers {
	const rows = 10
	random := rand.New(rand.NewPCG(1, 2))
	l := &Layers{Width: width}
	for range rows * width {
		l.In, l.Out = append(l.In, 2*random.Float32()-1), append(l.Out, 2*random.Float32()-1)
	}
	for row := range rows {
		l.Mobility = append(l.Mobility, float32(min(row, 1)))
	}
	return l
}

func TestContrastMatchesPlainGo(t *testing.T) {
	target := &Target{Rows: [Targets]int32{3, 0, 9, 9, 5, 7}, Labels: [8]float32{1}, Rates: [8]float32{.1, .2, .1, .3, 0, .1}}
	for _, width := range []int{16, 48, 128, 1024} {
		for _, inputs := range [][]int32{{}, {9}, {0, 4, 4}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1}} {
			got, want, before := randomLayers(width), randomLayers(width), randomLayers(width)
			got.Contrast(inputs, target)
			for batch := range slices.Chunk(inputs, contrastBatch) {
				contrastGo(want, batch, target)
			}
			expected := slices.Concat(want.In, want.Out)
			for i, x := range slices.Concat(got.In, got.Out) {
				if !(math.Abs(float64(x-expected[i])) < 1e-4) {
					t.Fatalf("width %d, inputs %v: value %d is %v, want %v", width, inputs, i, x, expected[i])
				}
			}
			if !slices.Equal(got.In[:width], before.In[:width]) || !slices.Equal(got.Out[5*width:6*width], before.Out[5*width:6*width]) {
				t.Errorf("width %d, inputs %v: a held row moved", width, inputs)
			}
			if slices.Equal(got.In, before.In) != (len(inputs) == 0) {
				t.Errorf("width %d, inputs %v: rows must move just when there are inputs", width, inputs)
			}
		}
	}
}

func TestRoughSigmoid(t *testing.T) {
	for x := -600.0; x < 600; x += 0.125 {
		if got, want := roughSigmoid(float32(x)), 1/(1+math.Exp(-x)); !(math.Abs(float64(got)-want) < 0.002) {
			t.Fatalf("roughSigmoid(%v) = %v, want %v", x, got, want)
		}
	}
}

func BenchmarkContrast(b *testing.B) {
	l := randomLayers(128)
	target := &Target{Rows: [Targets]int32{3, 0, 9, 8, 5, 7}, Labels: [8]float32{1}, Rates: [8]float32{.01, .01, .01, .01, .01, .01}}
	for b.Loop() {
		l.Contrast([]int32{1, 4, 6}, target)
	}
}
