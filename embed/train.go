package embed

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/reqsift/reqsift/internal/simd"
)

// roundWords is how much text passes between the threads' meetings.
const roundWords = 1 << 15

// A trainer runs stochastic gradient descent in rounds.
//
// Skip-gram splits the rows of both layers into two parts. A pair of words
// then falls in one of four blocks, and takes its negatives from its own block.
// Two blocks that share no row run at once, then the other two, so there are no
// racing updates and nothing to merge. CBOW's mean mixes rows of both parts, so
// it runs as one block.
type trainer struct {
	opts      Options
	vocab     vocabulary
	sentences [][]int32
	layers    simd.Layers
	scale     float32 // from Options.Start's units to the layers'
	random    *rand.PCG
	workers   []*worker
	noise     []noise // for each part
	round     round

	size, done, total int // words in one epoch, so far and in all
}

// A round is a stretch of the corpus after subsampling.
type round struct {
	rows []int32
	ends []int // of each sentence in rows
	rate float32
}

func newTrainer(corpus *Corpus, vocab vocabulary, opts Options) *trainer {
	t := &trainer{opts: opts, vocab: vocab, sentences: slices.Clone(corpus.sentences), size: corpus.size, random: rand.NewPCG(opts.Seed, 0)}
	t.initLayers()
	for part := range vocab.parts {
		t.noise = append(t.noise, vocab.noise(part))
		t.workers = append(t.workers, newWorker(t, part))
	}
	return t
}

// run trains in up to two stages. Start comes without output weights, so these
// are first learned against its fixed vectors; untrained ones would drag the
// vectors out of their space.
func (t *trainer) run(ctx context.Context) error {
	fixed, free := 0, t.opts.Epochs
	if slices.Contains(t.layers.Mobility, 0) {
		fixed = max(t.opts.Epochs, min(warmEpochs, warmWords/t.size))
		if t.opts.FreezeStart {
			free = 0
			if !slices.Contains(t.layers.Mobility, 1) {
				return ctx.Err() // there is no new word to place
			}
		}
	}
	t.total = (fixed + free) * t.size
	if err := t.stage(ctx, fixed); err != nil {
		return err
	}
	for row := range t.layers.Mobility {
		t.layers.Mobility[row] = 1
	}
	return t.stage(ctx, free)
}

// stage runs epochs while the learning rate falls from its first value.
func (t *trainer) stage(ctx context.Context, epochs int) error {
	first, words := t.done, epochs*t.size
	for range epochs {
		rand.New(t.random).Shuffle(len(t.sentences), func(i, j int) {
			t.sentences[i], t.sentences[j] = t.sentences[j], t.sentences[i]
		})
		for rest := t.sentences; len(rest) > 0; {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.round.rate = float32(t.opts.LearningRate * max(1-float64(t.done-first)/float64(words), 1e-4))
			rest = t.subsample(rest)
			for shift := range t.workers {
				t.blocks(shift)
			}
			if t.opts.Progress != nil {
				t.opts.Progress(t.done, t.total)
			}
		}
	}
	return ctx.Err()
}

// subsample fills the round from the front of sentences, and returns the rest.
func (t *trainer) subsample(sentences [][]int32) [][]int32 {
	rows := slices.Grow(t.round.rows[:0], roundWords+maxSentence)[:roundWords+maxSentence]
	t.round.ends = t.round.ends[:0]
	n := 0
	for stop := t.done + roundWords; len(sentences) > 0 && t.done < stop; sentences = sentences[1:] {
		for _, id := range sentences[0] {
			d := t.vocab.draws[id]
			rows[n] = d.row
			n += int(below(uint32(t.random.Uint64()>>33), d.keep))
		}
		t.round.ends = append(t.round.ends, n)
		t.done += len(sentences[0])
	}
	t.round.rows = rows[:n]
	return sentences
}

// blocks has each worker train its input rows against the output rows of the
// part that lies shift places on.
func (t *trainer) blocks(shift int) {
	var group sync.WaitGroup
	for i, w := range t.workers {
		part := (i + shift) % len(t.workers)
		if t.opts.Threads == 1 || i == len(t.workers)-1 {
			w.train(part)
		} else {
			group.Go(func() { w.train(part) })
		}
	}
	group.Wait()
}
