package model

import (
	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// A Vocabulary numbers the words of an embedding.
type Vocabulary struct {
	words []string
	ids   map[string]int32
}

// Reserved is the number of rows of an embedding that belong to no word.
const Reserved = cnn.Boundary + 1

// NewVocabulary numbers words from Reserved.
func NewVocabulary(words []string) Vocabulary {
	ids := make(map[string]int32, len(words))
	for i, word := range words {
		ids[word] = int32(Reserved + i)
	}
	return Vocabulary{words, ids}
}

// Words returns the words in the order of their ids.
func (v Vocabulary) Words() []string { return v.words }

// An Encoder says how a model turns text into numbers. Training and inference
// share it.
type Encoder struct {
	Vocabulary Vocabulary
	Tagging    text.Tagging
	// HideCase and HideStopWords keep these from the CNN.
	HideCase, HideStopWords bool
}

// The shapes that the CNN tells apart, besides plain lower case.
const (
	shapeTitle = 1 + iota
	shapeCapitals
	shapeCode
	// Shapes is their number.
	Shapes = iota
)

// A Reader applies an Encoder. It is not safe for concurrent use.
type Reader struct {
	*Encoder
	lexicons map[text.Language]*text.Lexicon
	facts    features.Reader
	tokens   []text.Token
	// shown are the tokens behind input, the CNN's view of the last element.
	shown []text.Token
	input []cnn.Token
}

// NewReader returns a Reader for m's encoder and features. All its readers share
// what they learn of each word.
func (m *Model) NewReader() *Reader {
	l := &m.lexicons
	l.Do(func() {
		id := func(norm string) int32 { return m.Vocabulary.ids[norm] }
		l.english, l.german = text.NewLexicon(text.English, m.Tagging, id), text.NewLexicon(text.German, m.Tagging, id)
	})
	return &Reader{Encoder: &m.Encoder, facts: m.Features.NewReader(), lexicons: map[text.Language]*text.Lexicon{text.English: l.english, text.German: l.german}}
}

// Read fills f, except for its Margin, and returns the CNN's input, which is
// valid until the next call. The CNN never sees an element's number or id.
func (r *Reader) Read(f *features.Facts, e *dataset.Element, language text.Language) []cnn.Token {
	r.tokens = r.lexicons[language].Tokenize(r.tokens, e.Text)
	r.shown, r.input = r.facts.Read(f, e, r.tokens), r.input[:0]
	if r.HideStopWords {
		r.shown = text.WithoutStopWords(r.shown)
	}
	shapes := [text.Sign + 1]int32{text.Title: shapeTitle, text.Upper: shapeCapitals, text.Mixed: shapeCode, text.Alphanumeric: shapeCode}
	if r.HideCase {
		clear(shapes[:])
	}
	for i := range r.shown {
		w := r.shown[i].Word
		r.input = append(r.input, cnn.Token{Word: w.ID, Shape: shapes[w.Shape]})
	}
	return r.input
}
