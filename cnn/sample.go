package cnn

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
)

// sampler deals out the batches and dropout masks of one training.
type sampler struct {
	random *rand.Rand
	order  []int32
	batch  int
	// A mask is a stretch of this ring, which costs one random number and not
	// one for each value. The first width values are repeated at the end.
	ring  []float32
	width int
}

const maskRing = 4096

// newSampler prepares batches from so many examples, and masks of width values
// that are 0 with probability dropout and have a mean of 1.
func newSampler(random *rand.Rand, examples, batch, width int, dropout float64) *sampler {
	s := &sampler{
		random: random, order: make([]int32, examples), batch: min(batch, examples),
		ring: make([]float32, maskRing+width), width: width,
	}
	for i := range s.order {
		s.order[i] = int32(i)
	}
	kept := maskRing - int(dropout*maskRing)
	for i := range kept {
		s.ring[i] = maskRing / float32(kept)
	}
	return s
}

// steps returns the number of batches in an epoch.
func (s *sampler) steps() int { return (len(s.order) + s.batch - 1) / s.batch }

// epoch shuffles the examples and the masks. The last batch may be short.
func (s *sampler) epoch() iter.Seq[[]int32] {
	shuffle(s.random, s.order)
	shuffle(s.random, s.ring[:maskRing])
	for i := range s.width {
		s.ring[maskRing+i] = s.ring[i]
	}
	return slices.Chunk(s.order, s.batch)
}

func (s *sampler) mask() []float32 { return s.ring[s.random.Uint64()%maskRing:][:s.width] }

func shuffle[T any](random *rand.Rand, values []T) {
	random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
}

// lossShares scales weights so that those of an average batch add up to 1.
// Weights that are all 0 count as equal.
func lossShares(weights []float32, batch int) ([]float32, error) {
	if len(weights) == 0 {
		return nil, errors.New("nothing to train on: give at least one labelled example")
	}
	total := 0.0
	for i, w := range weights {
		if w < 0 || !finite(float64(w)) {
			return nil, fmt.Errorf("example %d has weight %v: use a finite weight of 0 or more", i, w)
		}
		total += float64(w)
	}
	batch = min(batch, len(weights))
	if total == 0 {
		return slices.Repeat([]float32{1 / float32(batch)}, len(weights)), nil
	}
	scale := float64(len(weights)) / float64(batch) / total
	shares := make([]float32, len(weights))
	for i, w := range weights {
		shares[i] = float32(float64(w) * scale)
	}
	return shares, nil
}
