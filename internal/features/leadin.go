package features

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/text"
)

// LeadIns returns the index of each element's nearest lead-in, or -1 where it
// is in no list. It needs no model, so its answer is the same under any.
func LeadIns(elements []dataset.Element, language text.Language) []int {
	const chunk = 256
	lexicon := text.NewLexicon(language, text.TagWords, nil)
	c := &Context{facts: make([]Facts, len(elements)), places: make([]place, len(elements))}
	parallel.Chunks(len(elements), chunk, func(from, to int) {
		var reader Reader
		var tokens []text.Token
		for i := from; i < to; i++ {
			tokens = lexicon.Tokenize(tokens, elements[i].Text)
			reader.Read(&c.facts[i], &elements[i], tokens)
		}
	})
	c.findLists()
	leads := make([]int, len(elements))
	for i := range leads {
		leads[i] = int(c.places[i].lead)
	}
	return leads
}
