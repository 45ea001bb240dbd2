package model

import (
	"math"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/text"
)

// chunk is how many elements a goroutine takes at a time.
const chunk = 256

// headingScore is the score of every heading: information beyond doubt.
const headingScore = -10

// An Analysis is a model's view of one document. It is safe for concurrent use.
type Analysis struct {
	Model    *Model
	Document *dataset.Document
	Facts    []features.Facts
	// Scores holds each element's requirement output less its information
	// output. It is positive where the default label is Requirement.
	Scores []float32
	// Foreign is true for a document that is not in the model's language. None
	// of its labels is trusted.
	Foreign bool

	language text.Language
	context  *features.Context
}

// Analyse scores every element of doc, reading it as text in the given language.
// It never looks at a given label, an id or the document's name.
func (m *Model) Analyse(doc *dataset.Document, language text.Language) *Analysis {
	n := len(doc.Elements)
	a := &Analysis{Model: m, Document: doc, Facts: make([]features.Facts, n), Scores: make([]float32, n), language: language}
	parallel.Chunks(n, chunk, a.readWords)
	if len(m.Features) > 0 {
		a.context = m.Features.NewContext(a.Facts, language, m.CNN != nil)
	}
	if m.Draft != nil {
		drafts := slices.Clone(a.Scores)
		parallel.Chunks(n, chunk, func(from, to int) {
			w := m.worker()
			defer m.release(w)
			w.rows = a.AppendFeatures(w.rows[:0], from, to)
			m.Draft.Scores(w.rows, drafts[from:to], drafts[from:to])
		})
		a.context.Revise(drafts)
	}
	parallel.Chunks(n, chunk, a.finishScores)
	return a
}

// readWords sets the facts of the elements from and up to to, and takes the CNN's
// margins as their scores.
func (a *Analysis) readWords(from, to int) {
	w := a.Model.worker()
	defer a.Model.release(w)
	var ends [chunk + 1]int
	w.inputs = w.inputs[:0]
	for i := from; i < to; i++ {
		w.inputs = append(w.inputs, w.Read(&a.Facts[i], &a.Document.Elements[i], a.language)...)
		ends[i-from+1] = len(w.inputs)
	}
	if a.Model.CNN == nil {
		return
	}
	w.scorer.Prepare(w.inputs)
	for i := from; i < to; i++ {
		if a.Facts[i].Kind != dataset.Heading {
			information, requirement := w.scorer.Logits(w.inputs[ends[i-from]:ends[i-from+1]])
			a.Facts[i].Margin, a.Scores[i] = requirement-information, requirement-information
		}
	}
}

// finishScores turns the CNN's margins into the model's scores.
func (a *Analysis) finishScores(from, to int) {
	m, scores := a.Model, a.Scores[from:to]
	w := m.worker()
	defer m.release(w)
	w.rows = a.AppendFeatures(w.rows[:0], from, to)
	if m.Hybrid != nil {
		m.Hybrid.Scores(w.rows, scores, scores)
	} else if m.Forest != nil {
		m.Forest.Scores(w.rows, scores)
	}
	for i := range scores {
		scores[i] -= float32(m.Calibration.Boundary)
		if a.Facts[from+i].Kind == dataset.Heading {
			scores[i] = headingScore
		}
	}
}

// AppendFeatures appends a row of the model's features for each of the elements
// from and up to to.
func (a *Analysis) AppendFeatures(rows []float32, from, to int) []float32 {
	set, start := a.Model.Features, len(rows)
	if len(set) > 0 {
		rows = slices.Grow(rows, (to-from)*len(set))[:start+(to-from)*len(set)]
		set.Rows(rows[start:], a.context, from, to)
	}
	return rows
}

// Options steer Results.
type Options struct {
	// Recall, above 0, moves the threshold to where it is expected to find that
	// share of the requirements.
	Recall float64
	// Explain gives each Result an Explanation.
	Explain bool
}

// Results returns a Result for each element, in reading order.
func (a *Analysis) Results(opts Options) []dataset.Result {
	doc, calibration := a.Document, &a.Model.Calibration
	results, threshold := make([]dataset.Result, len(doc.Elements)), calibration.Threshold(opts.Recall)
	parallel.Chunks(len(results), chunk, func(from, to int) {
		for i := from; i < to; i++ {
			f, score := &a.Facts[i], float64(a.Scores[i])
			r := &results[i]
			r.Element, r.Source, r.Document, r.Label = doc.Elements[i], doc.Source, doc.Name, dataset.Information
			r.Kind, r.OutputDifference, r.KnownWords = f.Kind, math.Abs(score), float64(f.Known)
			if a.Model.CNN == nil {
				r.KnownWords = 1 // there is no embedding to lack a word
			}
			if f.Kind != dataset.Heading {
				r.Label, r.Probability = dataset.LabelOf(score >= threshold), calibration.Probability(score)
				r.LowConfidence = calibration.Doubts(r.Label == dataset.Requirement, score, r.KnownWords)
			}
			r.LowConfidence = r.LowConfidence || a.Foreign
			if f.LooksLikeHeading() && r.Label == dataset.Information && !r.LowConfidence {
				r.Kind = dataset.Heading
			}
			if r.Decided != dataset.Unlabelled {
				r.Decide(r.Decided)
			}
			if opts.Explain {
				r.Explanation = a.Explain(i)
			}
		}
	})
	var keys []string
	block := 0
	for i := range results {
		r := &results[i]
		if r.Block == 0 {
			r.Block = block + 1
		}
		block = max(block, r.Block)
		if r.ID == "" {
			if keys == nil {
				keys = doc.Keys()
			}
			r.ID = keys[i]
		}
	}
	return results
}
