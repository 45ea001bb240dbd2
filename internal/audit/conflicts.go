package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A group is a cluster of near-identical texts.
type group struct {
	number  int
	byLabel [dataset.Requirement + 1][]candidate
}

func (g *group) message() string {
	requirements, information := len(g.byLabel[dataset.Requirement]), len(g.byLabel[dataset.Information])
	return fmt.Sprintf("%d near-identical texts have different labels: %d requirement, %d information", requirements+information, requirements, information)
}

// conflicts returns the members of the groups whose labels differ, group by group.
func conflicts(docs []*document) []candidate {
	var members []candidate
	var texts, masked []string
	words := newWordLists()
	for _, d := range docs {
		for i := range d.items {
			c := candidate{document: d, item: &d.items[i], rule: dataset.ConflictingDuplicates, score: even}
			if body, ok := d.statement(i); ok && c.label != dataset.Unlabelled && c.element().Decided == dataset.Unlabelled {
				members, texts = append(members, c), append(texts, body)
				masked = append(masked, words.withoutNames(body, d.Model.Language))
			}
		}
	}
	clusters := dataset.Clusters(masked, words.mayDiffer)
	seen := make([]dataset.Label, len(clusters)) // the labels in each cluster, as bits
	for i, first := range clusters {
		seen[first] |= members[i].label
	}
	type key struct {
		cluster  int
		capitals string
	}
	var groups []*group
	byKey := map[key]*group{}
	for i, c := range members {
		if seen[clusters[i]] != dataset.Requirement|dataset.Information {
			continue
		}
		k := key{clusters[i], words.capitalModals(texts[i])}
		if byKey[k] == nil {
			byKey[k] = new(group)
			groups = append(groups, byKey[k])
		}
		c.group = byKey[k]
		c.group.byLabel[c.label] = append(c.group.byLabel[c.label], c)
	}
	var found []candidate
	number := 0
	for _, g := range groups {
		if shown := g.shown(); len(shown) > 0 {
			number++
			g.number, found = number, append(found, shown...)
		}
	}
	return found
}

// shown returns the members with the rarer label, then a few with the other, or
// nothing if all agree. Those few are picked by their text, and so stay the same
// when rows move.
func (g *group) shown() []candidate {
	const fewOthers = 5
	rarer, others := g.byLabel[dataset.Information], g.byLabel[dataset.Requirement]
	if len(rarer) > len(others) {
		rarer, others = others, rarer
	}
	if len(rarer) == 0 {
		return nil
	}
	slices.SortStableFunc(others, func(a, b candidate) int { return cmp.Compare(a.element().Text, b.element().Text) })
	return slices.Concat(rarer, others[:min(len(others), fewOthers)])
}

// statement returns the text of item i without its number or id. ok is false
// where the same text may rightly have another label elsewhere: without a modal
// verb of its own, a list item, a lead-in, a later sentence of a paragraph or a
// mere fragment takes its label from its place.
func (d *document) statement(i int) (body string, ok bool) {
	const fewestWords, fewestWithoutModal = 3, 6
	index, elements := d.items[i].index, d.Document.Elements
	e, facts := &elements[index], &d.Facts[index]
	idEnd, _ := sentence.Marker(e.Text)
	body = strings.TrimSpace(e.Text[idEnd:])
	if text.HasKeyword(body) {
		return body, countWords(body, unicode.IsLetter) >= fewestWords
	}
	dependent := facts.Kind != dataset.Paragraph || facts.LooksLikeHeading() || strings.HasSuffix(body, ":") ||
		index > 0 && (e.Block > 0 && elements[index-1].Block == e.Block || strings.HasSuffix(elements[index-1].Text, ":"))
	return body, !dependent && countWords(body, unicode.IsLetter) >= fewestWithoutModal
}

// countWords counts the words that have only letters of a kind, and more than one.
func countWords(s string, isLetter func(rune) bool) int {
	n, isNoLetter := 0, func(r rune) bool { return !isLetter(r) && r != '-' }
	for word := range strings.FieldsSeq(s) {
		if word = strings.TrimFunc(word, unicode.IsPunct); len(word) > 1 && !strings.ContainsFunc(word, isNoLetter) {
			n++
		}
	}
	return n
}

// wordLists looks words up in both languages, since one audit may hold both.
type wordLists struct {
	lexicons [2]*text.Lexicon
	tokens   []text.Token
}

func newWordLists() *wordLists {
	return &wordLists{lexicons: [...]*text.Lexicon{text.NewLexicon(text.English, text.TagNone, nil), text.NewLexicon(text.German, text.TagNone, nil)}}
}

// mayDiffer is false for a word that can make or unmake a requirement: a modal
// verb, a negation, and such cues as "note", "required" or "typically".
func (w *wordLists) mayDiffer(word string) bool {
	const telling = text.Negation | text.Trigger | text.Obliged | text.Example | text.Hedge | text.To
	for _, lexicon := range w.lexicons {
		w.tokens = lexicon.Tokenize(w.tokens, word)
		if slices.ContainsFunc(w.tokens, func(t text.Token) bool { return t.Modal != 0 || t.Is(telling) || t.Norm == "t" }) { // as in "can't"
			return false
		}
	}
	return true
}

// withoutNames puts a number in the place of each name in s: an acronym or, in
// English, a capitalised word after the first. A text that is mostly names, as one
// in capitals seems to be, stays as it is.
func (w *wordLists) withoutNames(s string, language text.Language) string {
	const fewestOthers = 3
	words, names := strings.Fields(s), 0
	for i, word := range words {
		word = strings.TrimFunc(word, unicode.IsPunct)
		first, _ := utf8.DecodeRuneInString(word)
		acronym := !strings.ContainsFunc(word, unicode.IsLower) && (i > 0 || len(word) > 1)
		if unicode.IsUpper(first) && (acronym || i > 0 && language == text.English) && w.mayDiffer(word) {
			words[i], names = "0", names+1
		}
	}
	if others := len(words) - names; others < max(names, fewestOthers) {
		return s
	}
	return strings.Join(words, " ")
}

// capitalModals returns the modal verbs that s has in capitals. Where those mark
// a requirement, "MUST" and "must" are different words.
func (w *wordLists) capitalModals(s string) (modals string) {
	for _, lexicon := range w.lexicons {
		w.tokens = lexicon.Tokenize(w.tokens, s)
		var classes text.Modal
		for _, t := range w.tokens {
			if t.Shape == text.Upper {
				classes |= t.Modal
			}
		}
		modals += string(rune(classes))
	}
	return modals
}
