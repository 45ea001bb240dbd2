package train

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// labelByCapitals labels the stretches of unlabelled text whose authors mark
// their requirements as RFC 2119 does, with modal verbs in capitals. Lower-cased
// and rewritten, these show what sets a requirement apart when capitals do not.
func labelByCapitals(unlabelled []*dataset.Document) []*dataset.Document {
	const (
		length  = 200 // paragraphs in a stretch
		fewest  = 15  // marked ones among them
		perFile = 10  // stretches, so that no author drowns the others
	)
	var docs []*dataset.Document
	var tokens []text.Token
	for _, doc := range unlabelled {
		language, _ := text.Detect(doc.Elements, text.English)
		lexicon := text.NewLexicon(language, text.TagNone, nil)
		var marked [][]dataset.Element
		for stretch := range slices.Chunk(paragraphs(doc.Elements), length) {
			count, inList := 0, false
			for i := range stretch {
				e := &stretch[i]
				tokens = lexicon.Tokenize(tokens, e.Text)
				switch {
				case slices.ContainsFunc(tokens, isCapitalModal):
					e.Given, inList = dataset.Requirement, strings.HasSuffix(e.Text, ":")
					count++
				case inList && e.Kind == dataset.ListItem:
					e.Given = dataset.Requirement
				case inList: // perhaps an item that lost its bullet
					inList = !strings.HasSuffix(e.Text, ".")
				case strings.HasSuffix(e.Text, ".") && tokens[0].Shape != text.Lower:
					e.Given = dataset.Information
				}
			}
			if count >= fewest {
				marked = append(marked, stretch)
			}
		}
		for n := range min(len(marked), perFile) {
			stretch := marked[n*len(marked)/min(len(marked), perFile)]
			docs = append(docs, &dataset.Document{Source: doc.Source, Name: fmt.Sprint(doc.Name, " ", n+1), Elements: stretch})
		}
	}
	return docs
}

func isCapitalModal(t text.Token) bool {
	return t.Shape == text.Upper && (t.Modal != 0 || t.Norm == "required" || t.Norm == "recommended")
}

// paragraphs joins the sentences of each block, and takes any labels off.
func paragraphs(elements []dataset.Element) []dataset.Element {
	var joined []dataset.Element
	for start, end := 0, 0; start < len(elements); start = end {
		texts := []string{elements[start].Text}
		for end = start + 1; end < len(elements) && elements[end].Block != 0 && elements[end].Block == elements[start].Block; end++ {
			texts = append(texts, elements[end].Text)
		}
		joined = append(joined, dataset.Element{Text: strings.Join(texts, " "), Kind: elements[start].Kind})
	}
	return joined
}
