package embed

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// An entry is a word that takes part in training.
type entry struct {
	word  string
	id    int32 // in the corpus
	count int
	start int // its index in Options.Start, or -1 for a new word
}

// A vocabulary gives each word a row of the layers, the most frequent first.
type vocabulary struct {
	entries []entry
	// draws has an item for each corpus id.
	draws []draw
}

// A draw tells subsampling about a word: it stays when 31 random bits are below keep.
type draw struct {
	row  int32
	keep uint32
}

func newVocabulary(c *Corpus, opts Options) vocabulary {
	var all []entry
	for id, word := range c.words {
		e := entry{word, int32(id), c.counts[id], -1}
		if i, ok := opts.Start.Index(word); ok {
			e.start = i
		}
		if e.count > 0 && (e.start >= 0 || e.count >= opts.MinCount) {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b entry) int {
		return cmp.Or(cmp.Compare(b.count, a.count), strings.Compare(a.word, b.word))
	})
	v := vocabulary{draws: make([]draw, len(c.words))}
	added, total := 0, 0
	for _, e := range all {
		if e.start < 0 {
			if added++; opts.MaxWords > 0 && added > opts.MaxWords {
				continue
			}
		}
		v.entries = append(v.entries, e)
		total += e.count
	}
	for row, e := range v.entries {
		keep := 1.0
		if opts.Subsample > 0 {
			// The formula of word2vec's program, which differs from its paper's.
			ratio := opts.Subsample * float64(total) / float64(e.count)
			keep = min(1, math.Sqrt(ratio)+ratio)
		}
		v.draws[e.id] = draw{int32(row), uint32(keep * (1 << 31))}
	}
	return v
}

// A noise table draws negatives in constant time, by Walker's alias method.
type noise []noiseSlot

type noiseSlot struct {
	rows [2]int32 // the alias and the slot's own row
	own  uint32   // the own row's share of 2^31
}

// noise returns a table of every stride-th row from first, each weighted by its
// count to the power 3/4, as in the paper.
func (v vocabulary) noise(first, stride int) noise {
	var table noise
	var weights []float64
	var sum float64
	for row := first; row < len(v.entries); row += stride {
		w := math.Pow(float64(v.entries[row].count), 0.75)
		table = append(table, noiseSlot{rows: [2]int32{int32(row), int32(row)}})
		weights = append(weights, w)
		sum += w
	}
	// Weights fall, so the slots with too much come first. Each fills up the last
	// open slots until it is short itself, and is then filled by the next.
	mean := sum / float64(len(table))
	fill := func(slot, from int) {
		table[slot].own = uint32(min(max(weights[slot]/mean, 0), 1) * (1 << 31))
		table[slot].rows[0] = table[from].rows[1]
		weights[from] -= mean - weights[slot]
	}
	for rich, poor := 0, len(table)-1; rich < poor; {
		if weights[rich] < mean {
			fill(rich, rich+1)
			rich++
		} else {
			fill(poor, rich)
			poor--
		}
	}
	return table
}

func (n noise) draw(bits uint64) int32 {
	slot := &n[(bits>>32)*uint64(len(n))>>32]
	return slot.rows[below(uint32(bits)>>1, slot.own)]
}

// below returns 1 if a < b and else 0, for values up to 2^31. It has no branch,
// since random values would defeat the processor's prediction.
func below(a, b uint32) uint32 { return (a - b) >> 31 }
