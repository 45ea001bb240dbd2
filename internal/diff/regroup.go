package diff

import (
	"slices"
	"strings"
)

// A side is one revision, as far as it has no partner with the same wording.
type side struct {
	*Outline
	words [][]string // of each loose element; nil for the others
}

func newSide(o, other *Outline, partners []int) *side {
	s := &side{o, make([][]string, len(partners))}
	for i, partner := range partners {
		if wording := o.Prints[i].Wording; partner < 0 || other.Prints[partner].Wording != wording {
			s.words[i] = slices.DeleteFunc(strings.Fields(wording), func(word string) bool { return word == "|" || word == "•" })
		}
	}
	return s
}

// regrouped finds the runs of elements that have the same words in both revisions
// and are only cut differently, as a Word file's sentences and a ReqIF file's
// clauses are. It marks the old elements, and gives the new ones their old run.
// stays marks the new elements that kept their place.
func (m *matching) regrouped(stays []bool) (before []bool, origins []run) {
	before, origins = make([]bool, len(m.newOf)), make([]run, len(m.oldOf))
	a, b := newSide(m.old, m.new, m.newOf), newSide(m.new, m.old, m.oldOf)
	expected := 0
	for j := 0; j < len(b.words); j++ {
		if i, endA, endB := a.findRun(b, j, expected); endA > i {
			for ; j < endB; j++ {
				origins[j] = run{m.old, i, endA}
			}
			for ; i < endA; i++ {
				before[i], a.words[i] = true, nil
			}
			expected, j = endA, endB-1
		} else if stays[j] {
			expected = m.oldOf[j] + 1
		}
	}
	return before, origins
}

// findRun looks near expected for the run of s that has the words of the run of
// other from j. The run is empty if there is none.
func (s *side) findRun(other *side, j, expected int) (i, end, otherEnd int) {
	const reach = 8
	for i := max(expected-reach, 0); i < min(expected+reach, len(s.words)); i++ {
		if end, otherEnd, ok := s.agree(other, i, j); ok && end-i+otherEnd-j > 2 {
			return i, end, otherEnd
		}
	}
	return 0, 0, 0
}

// agree reads both sides on from i and j, until both end an element at one word.
func (s *side) agree(other *side, i, j int) (end, otherEnd int, ok bool) {
	for a, b := s.words[i], other.words[j]; len(a) > 0 && len(b) > 0; {
		n := min(len(a), len(b))
		if !slices.Equal(a[:n], b[:n]) {
			break
		}
		switch a, b = a[n:], b[n:]; {
		case len(a)+len(b) == 0:
			return i + 1, j + 1, true
		case len(a) == 0:
			i++
			a = s.continued(i, b[0])
		default:
			j++
			b = other.continued(j, a[0])
		}
	}
	return 0, 0, false
}

// continued returns the words of element i, if there is one, and its number too if
// that is the next word on the other side.
func (s *side) continued(i int, next string) []string {
	switch {
	case i == len(s.words) || s.words[i] == nil:
		return nil
	case s.Prints[i].Number == next:
		return slices.Concat([]string{next}, s.words[i])
	}
	return s.words[i]
}
