package embed

import (
	"math/rand/v2"

	"github.com/reqsift/reqsift/internal/simd"
)

// A worker owns one part of the input rows, with its own scratch and random numbers.
type worker struct {
	t       *trainer
	part    uint32
	random  rand.PCG
	inputs  []int32
	targets simd.Target
	// mean holds CBOW's mean of a window as its only input row.
	mean simd.Layers
	_    [64]byte // keeps the workers on separate cache lines
}

func newWorker(t *trainer, part int) *worker {
	return &worker{
		t: t, part: uint32(part), random: *rand.NewPCG(t.opts.Seed, uint64(part)+1),
		inputs: make([]int32, 2*t.opts.Window+32),
		mean:   simd.Layers{In: make([]float32, 2*t.layers.Width), Out: t.layers.Out, Mobility: []float32{1}, Width: t.layers.Width},
	}
}

// train passes over the round, and predicts the words of one part.
func (w *worker) train(part int) {
	t := w.t
	from := 0
	for _, end := range t.round.ends {
		sentence := t.round.rows[from:end]
		from = end
		for i, word := range sentence {
			if int(t.vocab.partOf(word)) != part {
				continue
			}
			// A random reach weights near words more.
			reach := 1 + int((w.random.Uint64()>>32)*uint64(t.opts.Window)>>32)
			n := 0
			for j := max(i-reach, 0); j < min(i+reach+1, len(sentence)); j++ {
				w.inputs[n] = sentence[j]
				n += int(below(t.vocab.partOf(sentence[j])^w.part, 1) &^ below(uint32(j^i), 1))
			}
			switch {
			case n == 0:
			case t.opts.CBOW:
				w.predictFromMean(w.inputs[:n], word)
			default:
				w.predict(&t.layers, w.inputs[:n], word, t.noise[part])
			}
		}
	}
}

// predict trains each input to tell word from negatives, which they all share.
func (w *worker) predict(layers *simd.Layers, inputs []int32, word int32, noise noise) {
	set, rate := &w.targets, w.t.round.rate
	set.Rows[0], set.Labels[0], set.Rates[0] = word, 1, rate
	for left, slot := w.t.opts.Negatives, 1; left > 0; slot = 0 {
		for ; slot < simd.Targets; slot++ {
			row := word
			if left > 0 {
				row = noise.draw(w.random.Uint64())
				left--
			}
			set.Rows[slot], set.Labels[slot], set.Rates[slot] = row, 0, rate
			if row == word {
				set.Rates[slot] = 0
			}
		}
		layers.Contrast(inputs, set)
	}
}

// predictFromMean is CBOW's step. As in word2vec, every input gets the mean's whole update.
func (w *worker) predictFromMean(inputs []int32, word int32) {
	t := w.t
	mean, before := w.mean.In[:w.mean.Width], w.mean.In[w.mean.Width:]
	clear(mean)
	for _, row := range inputs {
		simd.Axpy(mean[:t.opts.Dim], t.input(row), 1/float32(len(inputs)))
	}
	copy(before, mean)
	w.predict(&w.mean, []int32{0}, word, t.noise[0])
	simd.Axpy(mean, before, -1)
	for _, row := range inputs {
		simd.Axpy(t.input(row), mean, t.layers.Mobility[row])
	}
}
