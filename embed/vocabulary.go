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
	row   int32 // in the layers
	start int   // its index in Options.Start, or -1 for a new word
}

// A vocabulary deals the words into parts, in turn, and gives each a row of the
// layers. A part's rows lie together: a processor fetches past the end of a row,
// and would keep taking the next one from the thread that is writing it.
type vocabulary struct {
	entries []entry // the most frequent first
	parts   int     // 1 or 2
	// second is the first row of the second part.
	second int32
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
		e := entry{word: word, id: int32(id), count: c.counts[id], start: -1}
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
	v := vocabulary{parts: 2, draws: make([]draw, len(c.words))}
	if opts.CBOW {
		v.parts = 1
	}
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
	v.second = int32((len(v.entries) + v.parts - 1) / v.parts)
	for i := range v.entries {
		e, keep := &v.entries[i], 1.0
		e.row = int32(i%v.parts)*v.second + int32(i/v.parts)
		if opts.Subsample > 0 {
			// The formula of word2vec's program, which differs from its paper's.
			ratio := opts.Subsample * float64(total) / float64(e.count)
			keep = min(1, math.Sqrt(ratio)+ratio)
		}
		v.draws[e.id] = draw{e.row, uint32(keep * (1 << 31))}
	}
	return v
}

// partOf returns the part that a row is in.
func (v *vocabulary) partOf(row int32) uint32 { return 1 - below(uint32(row), uint32(v.second)) }

// A noise table draws negatives in constant time, by Walker's alias method.
type noise []noiseSlot

type noiseSlot struct {
	rows [2]int32 // the alias and the slot's own row
	own  uint32   // the own row's share of 2^31
}

// noise returns a table of one part's rows, each weighted by its count to the
// power 3/4, as in the paper.
func (v *vocabulary) noise(part int) noise {
	var table noise
	var weights []float64
	var sum float64
	for i := part; i < len(v.entries); i += v.parts {
		e := &v.entries[i]
		w := math.Pow(float64(e.count), 0.75)
		table = append(table, noiseSlot{rows: [2]int32{e.row, e.row}})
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
