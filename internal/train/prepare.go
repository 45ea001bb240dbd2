package train

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A candidate is a labelled element that no step has removed yet.
type candidate struct {
	*dataset.Element
	language text.Language
}

// prepare runs the recipe's steps of data preparation, which are those of
// Winkler and Vogelsang, on copies of docs. A step takes an element's label away
// and leaves its text, so that its neighbours keep their context.
func (t *trainer) prepare(docs, template []*dataset.Document) []*dataset.Document {
	steps := t.cfg.Prepare
	if steps == (config.Prepare{}) && len(template) == 0 {
		return docs
	}
	docs, kept := t.candidates(docs)
	remove := func(key, what string, goes func(candidate) bool) {
		before := len(kept)
		kept = slices.DeleteFunc(kept, func(c candidate) bool {
			if goes(c) {
				c.Given = dataset.Unlabelled
			}
			return !c.Scored()
		})
		t.watch.noticef("prepare.%s removed %d of %d labelled elements: %s", key, before-len(kept), before, what)
	}
	if len(template) > 0 {
		remove("template", "those that the template has too", isIn(template))
	}
	if steps.DropDuplicates {
		remove("drop_duplicates", "those whose words came before", isRepeat())
	}
	if steps.SentencesOnly {
		remove("sentences_only", "those that are no natural-language sentence", isNoSentence())
	}
	if steps.Balance {
		surplus, what := surplus(kept, t.cfg.Seed)
		remove("balance", what, func(c candidate) bool { return surplus[c.Element] })
	}
	if t.cfg.HasCNN() && (steps.LowerCase || steps.StopWords) {
		t.reportHidden(kept)
	}
	return docs
}

// candidates returns copies of docs, and their labelled elements.
func (t *trainer) candidates(docs []*dataset.Document) (copies []*dataset.Document, all []candidate) {
	named, _ := text.ParseLanguage(t.cfg.Language)
	for _, doc := range docs {
		c := *doc
		c.Elements, copies = slices.Clone(doc.Elements), append(copies, &c)
		language, _ := text.Detect(c.Elements, cmp.Or(named, text.English))
		for i := range c.Elements {
			if c.Elements[i].Scored() {
				all = append(all, candidate{&c.Elements[i], language})
			}
		}
	}
	return copies, all
}

// wordsOf returns a text without its clause number, letter case and punctuation.
func wordsOf(s string) string {
	marker, _ := sentence.Marker(s)
	return cmp.Or(strings.Join(slices.Collect(text.Words(s[marker:])), " "), s)
}

// isIn also knows each sentence of a template's row, and each whole paragraph of
// its running text, since the template may be in another format than the data.
func isIn(template []*dataset.Document) func(candidate) bool {
	known := map[string]bool{}
	for _, doc := range template {
		var block []string
		for i, e := range doc.Elements {
			for _, span := range sentence.Split(e.Text) {
				known[wordsOf(e.Text[span.Start:span.End])] = true
			}
			known[wordsOf(e.Text)], block = true, append(block, e.Text)
			if i+1 == len(doc.Elements) || e.Block == 0 || doc.Elements[i+1].Block != e.Block {
				known[wordsOf(strings.Join(block, " "))], block = true, block[:0]
			}
		}
	}
	return func(c candidate) bool { return known[wordsOf(c.Text)] }
}

func isRepeat() func(candidate) bool {
	seen := map[string]bool{}
	return func(c candidate) (repeat bool) {
		words := wordsOf(c.Text)
		repeat, seen[words] = seen[words], true
		return repeat
	}
}

func isNoSentence() func(candidate) bool {
	var reader features.Reader
	var facts features.Facts
	tokenize := newTokenizer(text.TagWords)
	return func(c candidate) bool {
		reader.Read(&facts, c.Element, tokenize(c))
		return !facts.IsSentence()
	}
}

// newTokenizer returns a function whose tokens are valid until its next call.
func newTokenizer(tagging text.Tagging) func(candidate) []text.Token {
	lexicons := map[text.Language]*text.Lexicon{}
	var tokens []text.Token
	return func(c candidate) []text.Token {
		if lexicons[c.language] == nil {
			lexicons[c.language] = text.NewLexicon(c.language, tagging, nil)
		}
		tokens = lexicons[c.language].Tokenize(tokens, c.Text)
		return tokens
	}
}

// surplus picks elements of the larger class until the classes are even, each
// time from the largest cluster of near-identical texts, so that rare wording stays.
func surplus(all []candidate, seed uint64) (picked map[*dataset.Element]bool, what string) {
	byLabel := map[dataset.Label][]candidate{}
	for _, c := range all {
		byLabel[c.Given] = append(byLabel[c.Given], c)
	}
	label := dataset.LabelOf(2*len(byLabel[dataset.Requirement]) > len(all))
	larger := byLabel[label]
	if len(larger) == len(all) {
		return nil, "there is only one class"
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(larger), func(a, b int) { larger[a], larger[b] = larger[b], larger[a] })
	texts := make([]string, len(larger))
	for i, c := range larger {
		texts[i] = c.Text
	}
	// The element with n others of its cluster before it goes when that cluster
	// has shrunk to n+1.
	sizes, before := make([]int, len(larger)), map[*dataset.Element]int{}
	for i, cluster := range dataset.Clusters(texts, nil) {
		before[larger[i].Element] = sizes[cluster]
		sizes[cluster]++
	}
	slices.SortStableFunc(larger, func(a, b candidate) int { return before[b.Element] - before[a.Element] })
	picked = map[*dataset.Element]bool{}
	lone := 0
	for _, c := range larger[:2*len(larger)-len(all)] {
		if picked[c.Element] = true; before[c.Element] == 0 {
			lone++
		}
	}
	return picked, fmt.Sprintf("of the class %s, %d from clusters and then %d at random", label, len(picked)-lone, lone)
}

// reportHidden says what the encoder will keep from the CNN.
func (t *trainer) reportHidden(all []candidate) {
	read := newTokenizer(text.TagNone)
	var words, capitalised, stop int
	for _, c := range all {
		for _, token := range read(c) {
			if token.Alphabetic() {
				words++
			}
			if token.Alphabetic() && token.Shape != text.Lower {
				capitalised++
			}
			if token.Is(text.Stop) {
				stop++
			}
		}
	}
	if t.cfg.Prepare.LowerCase {
		t.watch.noticef("prepare.lower_case removed the capitals from %d of %d words", capitalised, words)
	}
	if t.cfg.Prepare.StopWords {
		t.watch.noticef("prepare.stop_words removed %d of %d words", stop, words)
	}
}
