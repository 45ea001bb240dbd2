package embed

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/internal/simd"
)

const (
	// usualNorm is the length that word2vec's vectors reach. Start is scaled to
	// it during training, so that one learning rate suits vectors from any source.
	usualNorm = 3
	// A small corpus needs many passes to place new words among Start's, but past
	// warmEpochs they drift away again. warmWords bounds the cost of those passes.
	warmEpochs = 30
	warmWords  = 2_000_000
)

// input returns a word's vector, without the padding of its row.
func (t *trainer) input(row int32) []float32 {
	return t.layers.In[int(row)*t.layers.Width:][:t.opts.Dim]
}

// initLayers gives Start's words their vectors, held fixed, and new words random ones.
func (t *trainer) initLayers() {
	rows := len(t.vocab.entries)
	width := (t.opts.Dim + simd.RowAlign - 1) / simd.RowAlign * simd.RowAlign
	t.layers = simd.Layers{In: make([]float32, rows*width), Out: make([]float32, rows*width), Mobility: make([]float32, rows), Width: width}
	start := t.opts.Start
	t.scale = 1
	if squares := dot(start.Data, start.Data); squares > 0 {
		t.scale = float32(usualNorm / math.Sqrt(squares/float64(len(start.Words))))
	}
	random := rand.New(t.random)
	for _, e := range t.vocab.entries {
		vector := t.input(e.row)
		if e.start >= 0 {
			simd.Axpy(vector, start.Row(e.start), t.scale)
			continue
		}
		t.layers.Mobility[e.row] = 1
		for d := range vector {
			vector[d] = (2*random.Float32() - 1) / float32(len(vector))
		}
	}
}

// vectors returns Start with what was learned, and then the new words.
func (t *trainer) vectors() *Vectors {
	v := &Vectors{Words: slices.Clone(t.opts.Start.Words), Dim: t.opts.Dim, Data: slices.Clone(t.opts.Start.Data)}
	v.Data = slices.Grow(v.Data, len(t.vocab.entries)*v.Dim)
	for _, e := range t.vocab.entries {
		i := e.start
		if i < 0 {
			i = len(v.Words)
			v.Words, v.Data = append(v.Words, e.word), v.Data[:(i+1)*v.Dim]
		} else if t.opts.FreezeStart {
			continue
		}
		for d, x := range t.input(e.row) {
			v.Row(i)[d] = x / t.scale
		}
	}
	return v
}
