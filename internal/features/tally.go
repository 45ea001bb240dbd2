package features

// A tally counts keys that are hashes already, and sums a value for each. It is
// several times as fast as a map, which matters at one entry for every word.
type tally struct {
	slots []slot // open addressing; the length is a power of two
	used  int
}

type slot struct {
	key        uint32
	count, sum float32
}

// reset empties the tally. It grows as needed, so expected is only a hint.
func (t *tally) reset(expected int) {
	size := 4
	for size < min(expected, 1<<16) {
		size *= 2
	}
	if t.used = 0; len(t.slots) < size {
		t.slots = make([]slot, size)
	}
	clear(t.slots) // new ones too: a fresh page that is read before it is written faults twice
}

// find returns the key's slot, or the empty one that it would take.
func (t *tally) find(key uint32) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := key * 0x9e3779b1 >> 8; ; i++ {
		if s := &t.slots[i&mask]; s.key == key || s.count == 0 {
			return s
		}
	}
}

func (t *tally) add(key uint32, value float32) {
	s := t.find(key)
	s.key, s.count, s.sum = key, s.count+1, s.sum+value
	if s.count > 1 {
		return
	}
	if t.used++; 2*t.used > len(t.slots) {
		old := t.slots
		t.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.count > 0 {
				*t.find(s.key) = s
			}
		}
	}
}
