package adapt

import (
	"math"
	"math/bits"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/simd"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// buckets is the number of weights that hashed words and marks share.
const buckets = 1 << 18

// The scales of the inputs. A larger one is learned from fewer labels.
const (
	markValue    = 0.3
	offsetValue  = 0.15
	wordsValue   = 1.5 // of all words together
	featureValue = 2.5 // of all the model's features together
)

// Rows holds what the learner sees of some documents: a row for each element, in
// order over all of them. It never holds a label, and is safe for concurrent use.
type Rows struct {
	rows  []row
	width int // of the dense weights
}

type row struct {
	offset float32 // the model's log-odds
	// dense holds the offset and the model's features. Each model has its own
	// weights for them, from denseAt.
	dense   []float32
	denseAt int
	// marks are hashes of the element's form, and words of its words.
	marks, words []uint32
	wordValue    float32
	norm         float32 // the sum of the squares of all inputs
}

// NewRows describes the elements of analyses.
func NewRows(analyses ...*model.Analysis) *Rows {
	r, starts := new(Rows), make([]int, len(analyses)+1)
	for d, a := range analyses {
		starts[d+1] = starts[d] + len(a.Scores)
	}
	r.rows = make([]row, starts[len(analyses)])
	byModel, lexicons := map[*model.Model][][]row{}, map[*model.Model]*text.Lexicon{}
	var models []*model.Model
	for d, a := range analyses {
		if byModel[a.Model] == nil {
			models, lexicons[a.Model] = append(models, a.Model), text.NewLexicon(a.Model.Language, text.TagNone, nil)
		}
		byModel[a.Model] = append(byModel[a.Model], r.rows[starts[d]:starts[d+1]])
	}
	parallel.Each(len(analyses), func(d int) {
		describe(r.rows[starts[d]:starts[d+1]], analyses[d], lexicons[analyses[d].Model], uint32(d))
	})
	for _, m := range models {
		standardise(byModel[m], len(m.Features)+1, r.width)
		r.width += len(m.Features) + 1
	}
	return r
}

// describe fills the rows of one document.
func describe(rows []row, a *model.Analysis, lexicon *text.Lexicon, doc uint32) {
	width := len(a.Model.Features) + 1
	dense, context := make([]float32, 0, len(rows)*width), marker{doc: doc}
	var tokens []text.Token
	var keys []uint32
	for i := range rows {
		x, e := &rows[i], &a.Document.Elements[i]
		x.offset = float32(LogOdds(a, i))
		dense = a.AppendFeatures(append(dense, x.offset), i, i+1)
		x.dense = dense[i*width:][:width]

		tokens = lexicon.Tokenize(tokens, e.Text)
		idEnd, _ := sentence.Marker(e.Text)
		body := tokens
		for len(body) > 0 && int(body[0].Start) < idEnd {
			body = body[1:]
		}
		keys = context.appendMarks(keys[:0], a.Facts[i].Kind, tokens[:len(tokens)-len(body)], body)
		marks := len(keys)
		for j := range body {
			if keys = append(keys, body[j].Hash); j > 0 {
				keys = append(keys, text.Mix(body[j-1].Hash, body[j].Hash))
			}
		}
		slices.Sort(keys[marks:])
		own := slices.Clone(keys[:marks+len(slices.Compact(keys[marks:]))])
		x.marks, x.words = own[:marks], own[marks:]
		x.wordValue = float32(wordsValue / math.Sqrt(float64(len(x.words)+1)))
		x.norm = float32(marks)*markValue*markValue + float32(len(x.words))*x.wordValue*x.wordValue
	}
}

// LogOdds returns the model's calibrated log-odds of requirement for element i.
func LogOdds(a *model.Analysis, i int) float64 {
	return a.Model.Calibration.Scale*float64(a.Scores[i]) + a.Model.Calibration.Shift
}

// A marker walks through a document and names the form and place of each element.
type marker struct {
	doc, elements     uint32
	section           uint32 // the last heading's words
	list, listOpening uint32 // the number and the words of the last lead-in
	before            [3]uint32
}

func (m *marker) appendMarks(keys []uint32, kind dataset.Kind, id, body []text.Token) []uint32 {
	if m.elements++; kind == dataset.Heading {
		m.section, m.list, m.listOpening = opening(body, len(body)), 0, 0
	}
	end := body[max(len(body)-1, 0):]
	own := [3]uint32{opening(body, 1), modals(body), opening(end, 1)}
	// The first marks come twice: as they are, and tied to the document, which may
	// have conventions of its own.
	const tied = 8
	for n, mark := range [...]uint32{
		0, uint32(kind), opening(id, len(id)), m.section, opening(body, 2), own[0], own[1], own[2],
		m.before[0], m.before[1], m.before[2], m.list, m.listOpening, uint32(bits.Len(uint(len(body)))),
	} {
		key := text.Mix(text.Mix(uint32(n+1), mark), 0)
		if keys = append(keys, key); n < tied {
			keys = append(keys, text.Mix(text.Mix(key, m.doc+1), 0))
		}
	}
	if m.before = own; len(end) > 0 && end[0].Norm == ":" {
		m.list, m.listOpening = text.Mix(m.doc, m.elements), opening(body, len(body))
	}
	return keys
}

// opening hashes the first n tokens.
func opening(tokens []text.Token, n int) (hash uint32) {
	for i := range min(n, len(tokens)) {
		hash = text.Mix(hash, tokens[i].Hash)
	}
	return hash
}

// modals returns the classes of modal verb in tokens, with those in capitals apart.
func modals(tokens []text.Token) (classes uint32) {
	for i := range tokens {
		if tokens[i].Shape == text.Upper {
			classes |= uint32(tokens[i].Modal) << 8
		} else {
			classes |= uint32(tokens[i].Modal)
		}
	}
	return classes
}

// standardise centres and scales the dense inputs of the documents of one model.
func standardise(docs [][]row, width, denseAt int) {
	const leastVariance = 0.05 // so that a rare feature does not become a huge one
	sums, squares, n := make([]float64, width), make([]float64, width), 0.0
	for _, rows := range docs {
		for i := range rows {
			for j, v := range rows[i].dense {
				sums[j], squares[j] = sums[j]+float64(v), squares[j]+float64(v*v)
			}
			n++
		}
	}
	means, scales := make([]float32, width), make([]float32, width)
	for j := range means {
		mean := sums[j] / n
		means[j], scales[j] = float32(mean), float32(featureValue/math.Sqrt((squares[j]/n-mean*mean+leastVariance)*float64(width)))
	}
	means[0], scales[0] = 0, offsetValue
	parallel.Each(len(docs), func(d int) {
		for i := range docs[d] {
			x := &docs[d][i]
			for j, v := range x.dense {
				x.dense[j] = (v - means[j]) * scales[j]
			}
			x.denseAt, x.norm = denseAt, x.norm+simd.Dot(x.dense, x.dense)
		}
	})
}
