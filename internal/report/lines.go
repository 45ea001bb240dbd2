package report

import (
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/parallel"
)

// lines encodes results on all processors, and writes them in order.
type lines struct {
	w       io.Writer
	buffers [8][]byte
}

func (l *lines) write(results []dataset.Result, appendLine func([]byte, *dataset.Result) []byte) error {
	const chunk = 1024
	for batch := range slices.Chunk(results, chunk*len(l.buffers)) {
		parallel.Chunks(len(batch), chunk, func(from, to int) {
			b := l.buffers[from/chunk][:0]
			for i := from; i < to; i++ {
				b = appendLine(b, &batch[i])
			}
			l.buffers[from/chunk] = b
		})
		for _, b := range l.buffers[:(len(batch)+chunk-1)/chunk] {
			if _, err := l.w.Write(b); err != nil {
				return err
			}
		}
	}
	return nil
}

// A record's numbers have six decimals.
const scale = 1e6

// Round returns x as records give it.
func Round(x float64) float64 { return math.Round(x*scale) / scale }

// AppendNumber appends Round(x), with a decimal point and no exponent.
func AppendNumber(b []byte, x float64) []byte {
	n := uint64(math.Round(math.Abs(x) * scale))
	if x < 0 && n > 0 {
		b = append(b, '-')
	}
	b = strconv.AppendUint(b, n/scale, 10)
	point := len(b)
	b = strconv.AppendUint(b, scale+n%scale, 10) // the leading 1 keeps the zeros, and makes room for the point
	b[point] = '.'
	for len(b) > point+2 && b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	return b
}
