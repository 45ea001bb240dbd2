package cnn

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// array is a named slice and the length that it should have.
type array struct {
	name   string
	values []float32
	want   int
}

// checkArrays reports the first array with a wrong length or a value that is not finite.
func checkArrays(owner string, arrays ...array) error {
	for _, a := range arrays {
		if len(a.values) != a.want {
			return fmt.Errorf("%s: %s: found %d values, need %d", owner, a.name, len(a.values), a.want)
		}
		if !finite(float64(maxAbs(a.values))) {
			return fmt.Errorf("%s: %s: a value is infinite or not a number", owner, a.name)
		}
	}
	return nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// maxAbs returns the greatest magnitude, or NaN if there is one.
func maxAbs(values []float32) float32 {
	var top uint32 // magnitudes are ordered as their bits are
	for _, v := range values {
		top = max(top, math.Float32bits(v)&math.MaxInt32)
	}
	return math.Float32frombits(top)
}

// transpose writes the matrix src, which has the given number of columns, to dst column by column.
func transpose(dst, src []float32, columns int) {
	const band = 16 // rows of src that fill one cache line of dst
	rows := len(src) / columns
	for from := 0; from < rows; from += band {
		for c := range columns {
			part := dst[c*rows+from:][:min(band, rows-from)]
			for r := range part {
				part[r] = src[(from+r)*columns+c]
			}
		}
	}
}

// initial returns n starting weights for units with fanIn inputs.
func initial(random *rand.Rand, n, fanIn int) []float32 {
	limit := float32(1 / math.Sqrt(float64(fanIn)))
	weights := make([]float32, n)
	for i := range weights {
		weights[i] = (2*random.Float32() - 1) * limit
	}
	return weights
}
