package text

import "iter"

// NounPhrases yields each run of adjectives, numerals and nouns that ends in a
// noun, as its bounds in tokens. Determiners stay outside.
func NounPhrases(tokens []Token) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, end := 0, 0
		for i := 0; i <= len(tokens); i++ {
			if i < len(tokens) {
				if tag := tokens[i].Tag; tag == Noun {
					end = i + 1
					continue
				} else if tag == Adjective || tag == Numeral {
					continue
				}
			}
			if end > start && !yield(start, end) {
				return
			}
			start = i + 1
		}
	}
}

// NextInPhrase returns the index of the first token after i that is no adverb or
// negation, or len(tokens): the next word of a verb phrase.
func NextInPhrase(tokens []Token, i int) int {
	for i+1 < len(tokens) && (tokens[i+1].Tag == Adverb || tokens[i+1].Is(Negation)) {
		i++
	}
	return i + 1
}

// RootVerb returns the index of the first finite verb outside a subordinate
// clause, or -1. Such a clause ends at a comma, or with its own finite verb.
func RootVerb(tokens []Token) int {
	subordinate := false
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Is(Subordinate | Conditional), t.Norm == "that" && i > 0:
			subordinate = true
		case t.Norm == ",":
			subordinate = false
		case t.Tag.IsFinite() && !subordinate:
			return i
		case t.Tag.IsFinite():
			subordinate = false
		}
	}
	return -1
}
