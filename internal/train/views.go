package train

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A form is one way in which a document might have reached us.
type form struct {
	name string
	// share is its weight beside the original's 1.
	share float32
	// rewrite returns the elements in this form, and for each its index in elements.
	rewrite func(elements []dataset.Element, random *rand.Rand) (out []dataset.Element, origin []int)
	// length, if set, cuts the document into documents of so many elements.
	length int
	// unordered is true where an element has lost its neighbours.
	unordered bool
}

func forms() []form {
	return []form{
		{name: "original", share: 1, rewrite: each(func(*dataset.Element) {})},
		{name: "lower case", share: 0.5, rewrite: each(func(e *dataset.Element) { e.Text = strings.ToLower(e.Text) })},
		{name: "without kinds", share: 0.2, rewrite: each(func(e *dataset.Element) { e.Kind, e.Depth, e.Block = dataset.NoKind, 0, 0 })},
		{name: "sentences", share: 0.3, rewrite: sentences},
		{name: "shuffled", share: 0.25, rewrite: shuffled, unordered: true},
		{name: "alone", share: 0.25, rewrite: each(func(*dataset.Element) {}), length: 1, unordered: true},
		{name: "excerpts", share: 0.3, rewrite: each(func(*dataset.Element) {}), length: 60},
		{name: "commands", share: 0.15, rewrite: withoutModals(asCommand)},
		{name: "present", share: 0.15, rewrite: withoutModals(inPresentTense)},
		{name: "plain modals", share: 0.3, rewrite: each(func(e *dataset.Element) { e.Text = lowerModals(e.Text) })},
	}
}

func each(change func(*dataset.Element)) func([]dataset.Element, *rand.Rand) ([]dataset.Element, []int) {
	return func(elements []dataset.Element, _ *rand.Rand) ([]dataset.Element, []int) {
		out, origin := slices.Clone(elements), make([]int, len(elements))
		for i := range out {
			change(&out[i])
			origin[i] = i
		}
		return out, origin
	}
}

func shuffled(elements []dataset.Element, random *rand.Rand) ([]dataset.Element, []int) {
	out, origin := make([]dataset.Element, len(elements)), random.Perm(len(elements))
	for i, from := range origin {
		out[i] = elements[from]
	}
	return out, origin
}

// sentences cuts paragraphs as the readers of running text do. Rows without a
// kind have no paragraphs to cut.
func sentences(elements []dataset.Element, _ *rand.Rand) (out []dataset.Element, origin []int) {
	for i, e := range elements {
		if e.Kind == dataset.NoKind || e.Block != 0 {
			return nil, nil
		}
		whole := e.Text
		for _, span := range sentence.Split(whole) {
			e.Text, e.Block = whole[span.Start:span.End], i+1
			out, origin = append(out, e), append(origin, i)
		}
	}
	return out, origin
}

// lowerModals takes the capitals off modal verbs and leaves all others.
func lowerModals(s string) string { return capitalModals().Replace(s) }

var capitalModals = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq("SHALL MUST SHOULD MAY NOT REQUIRED RECOMMENDED OPTIONAL MUSS MÜSSEN SOLLTEN SOLLTE SOLLEN SOLL DARF DÜRFEN KANN KÖNNEN NICHT") {
		pairs = append(pairs, " "+word, " "+strings.ToLower(word))
	}
	return strings.NewReplacer(pairs...)
})
