package diff

import (
	"cmp"
	"slices"

	"github.com/reqsift/reqsift/internal/text"
)

// A matching pairs old elements with new ones. An index of -1 means no partner.
type matching struct {
	old, new     *Outline
	newOf, oldOf []int
	// The sorted words of each element that had no sure partner, by number.
	oldWords, newWords [][]int
	vocabulary         map[string]int
}

func newMatching(before, after *Outline) *matching {
	return &matching{
		old: before, newOf: slices.Repeat([]int{-1}, len(before.Prints)),
		new: after, oldOf: slices.Repeat([]int{-1}, len(after.Prints)),
		vocabulary: map[string]int{},
	}
}

func (m *matching) pair(i, j int) { m.newOf[i], m.oldOf[j] = j, i }

func (m *matching) matchSure() {
	for i := range m.old.Prints {
		if j, ok := m.new.Find(&m.old.Prints[i]); ok {
			m.pair(i, j)
		}
	}
}

// matchSimilar pairs what is left, best pairs first. Each round has more pairs
// to tell it where to look.
func (m *matching) matchSimilar() {
	const rounds = 3
	m.oldWords, m.newWords = m.words(m.old, m.newOf), m.words(m.new, m.oldOf)
	for range rounds {
		candidates := m.candidates()
		if len(candidates) == 0 {
			break
		}
		slices.SortFunc(candidates, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(b.score, a.score), a.new-b.new, a.old-b.old)
		})
		for _, c := range candidates {
			if m.newOf[c.old] < 0 && m.oldOf[c.new] < 0 {
				m.pair(c.old, c.new)
			}
		}
	}
	// Many copies of one text can outnumber the candidates.
	copies := m.leftByWording()
	for j, i := range m.oldOf {
		if wording := m.new.Prints[j].Wording; i < 0 && len(copies[wording]) > 0 {
			m.pair(copies[wording][0], j)
			copies[wording] = copies[wording][1:]
		}
	}
}

func (m *matching) words(o *Outline, partners []int) [][]int {
	words := make([][]int, len(partners))
	for i, partner := range partners {
		if partner >= 0 {
			continue
		}
		for word := range text.Words(o.Prints[i].Wording) {
			n, ok := m.vocabulary[word]
			if !ok {
				n = len(m.vocabulary)
				m.vocabulary[word] = n
			}
			words[i] = append(words[i], n)
		}
		slices.Sort(words[i])
		words[i] = slices.Compact(words[i])
	}
	return words
}

func (m *matching) leftByWording() map[string][]int {
	copies := map[string][]int{}
	for i, j := range m.newOf {
		if wording := m.old.Prints[i].Wording; j < 0 {
			copies[wording] = append(copies[wording], i)
		}
	}
	return copies
}

type candidate struct {
	old, new int
	score    float64
}

// candidates proposes a few old partners for each new element that has none:
// those with its wording, its id or one of its rarest words, and any at all,
// nearest to where it is expected. So the work is linear for any text.
func (m *matching) candidates() (candidates []candidate) {
	const rarest, reach = 3, 2
	byWording, byID, byWord := m.leftByWording(), map[string][]int{}, make([][]int, len(m.vocabulary))
	var left []int
	for i, j := range m.newOf {
		if j >= 0 {
			continue
		}
		left = append(left, i)
		if id := m.old.elements[i].ID; id != "" {
			byID[id] = append(byID[id], i)
		}
		for _, word := range m.oldWords[i] {
			byWord[word] = append(byWord[word], i)
		}
	}
	var lists [][]int
	var near []int
	stays, shift := inOrder(m.oldOf), 0
	for j, i := range m.oldOf {
		if stays[j] {
			shift = i - j
		}
		if i >= 0 {
			continue
		}
		lists, near = lists[:0], near[:0]
		for _, word := range m.newWords[j] {
			if len(byWord[word]) > 0 {
				lists = append(lists, byWord[word])
			}
		}
		slices.SortStableFunc(lists, func(a, b []int) int { return len(a) - len(b) })
		lists = append(lists[:min(len(lists), rarest)], left, byWording[m.new.Prints[j].Wording], byID[m.new.elements[j].ID])
		for _, list := range lists {
			at, _ := slices.BinarySearch(list, j+shift)
			near = append(near, list[max(at-reach, 0):min(at+reach, len(list))]...)
		}
		slices.Sort(near)
		for _, i := range slices.Compact(near) {
			if score := m.score(i, j, max(i-j-shift, j+shift-i)); score > 0 {
				candidates = append(candidates, candidate{i, j, score})
			}
		}
	}
	return candidates
}

// score rates a pair, given how far the old element is from where it was
// expected. It is 0 for a pair too unlike to be an edit.
func (m *matching) score(i, j, distance int) float64 {
	const nearby, leastNearby, leastElsewhere = 3, 0.45, 0.65
	const forID, forPlace = 0.2, 0.05
	before, after := &m.old.Prints[i], &m.new.Prints[j]
	score := dice(m.oldWords[i], m.newWords[j])
	switch {
	case before.Statement() == after.Statement():
		score = 3
	case before.Wording == after.Wording:
		score = 2
	}
	if id := m.old.elements[i].ID; id != "" && id == m.new.elements[j].ID {
		score += forID
	}
	if score < leastNearby || score < leastElsewhere && distance > nearby {
		return 0
	}
	return score + forPlace/float64(1+distance)
}

// dice returns the share of their members that two sorted sets have in common.
func dice(a, b []int) float64 {
	shared, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared, a, b = shared+2, a[1:], b[1:]
		}
	}
	return float64(shared) / float64(max(total, 1))
}
