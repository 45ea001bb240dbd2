package model

import (
	"cmp"
	"fmt"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// A Chooser picks the language, and with it the model, for each document. Its
// zero value detects the language and takes the built-in model for it.
type Chooser struct {
	// Model, if set, is used for every document.
	Model *Model
	// Language, if set, is taken to be that of every document.
	Language text.Language
	// Notice, if set, is told of a document in a language that the model lacks.
	Notice func(string)
}

// Analyse scores every element of doc.
func (c Chooser) Analyse(doc *dataset.Document) (*Analysis, error) {
	m, language, ok := c.Model, c.Language, true
	if language == "" {
		usual := text.English
		if m != nil {
			usual = m.Language
		}
		language, ok = text.Detect(doc.Elements, usual)
	}
	if m == nil {
		var err error
		if m, err = Builtin(language); err != nil {
			return nil, err
		}
	}
	a := m.Analyse(doc, language)
	var problem string
	switch {
	case c.Language != "":
	case ok && language != m.Language:
		problem = fmt.Sprintf("is in %s and the model is for %s", language.Name(), m.Language.Name())
	case !ok || a.unknownWords():
		problem = "is in neither English nor German"
	}
	if a.Foreign = problem != ""; a.Foreign && c.Notice != nil {
		c.Notice(fmt.Sprintf("%s: %q %s, so every label has low confidence; if that is wrong, name its language with --language",
			doc.Source, cmp.Or(doc.Name, "the text"), problem))
	}
	return a, nil
}

// unknownWords reports a document of some length in which a model with a broad
// vocabulary knows few words: the sign of a language that Detect has no list for.
func (a *Analysis) unknownWords() bool {
	const broad, fewestElements, leastKnown = 10_000, 5, 0.3
	var known float32
	for i := range a.Facts {
		known += a.Facts[i].Known
	}
	return len(a.Model.Vocabulary.words) >= broad && len(a.Facts) >= fewestElements && known < leastKnown*float32(len(a.Facts))
}
