// Package evaluate scores a model on labelled documents, or a recipe by
// cross-validation, and runs the experiments of the two papers.
package evaluate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
)

// A Comparison is an experiment of Abualhaija et al. that a Report can add.
type Comparison string

// The comparisons. Learners and Groups train, so they need a recipe.
const (
	Baselines Comparison = "baselines" // B1 to B5, as in Table IV
	Features  Comparison = "features"  // information gain, as in Figure 4
	Learners  Comparison = "learners"  // Table III
	Groups    Comparison = "groups"    // Table VI
)

// Comparisons returns them all.
func Comparisons() []Comparison { return []Comparison{Baselines, Features, Learners, Groups} }

// Model scores what chooser says of the labelled elements of docs. recall is as
// in model.Options.
func Model(ctx context.Context, docs []*dataset.Document, chooser model.Chooser, recall float64, compare []Comparison) (*Report, error) {
	if err := check(docs, compare); err != nil {
		return nil, err
	}
	if slices.Contains(compare, Learners) || slices.Contains(compare, Groups) {
		return nil, errors.New("learners and groups are compared by training them: give a recipe, not a model")
	}
	s := newSheet(docs)
	for d, doc := range docs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(doc.Elements, isScored) {
			if err := s.mark(d, chooser, recall, func(int) bool { return true }); err != nil {
				return nil, err
			}
		}
	}
	return s.report(chooser.Language, compare), nil
}

func isScored(e dataset.Element) bool { return e.Scored() }

func check(docs []*dataset.Document, compare []Comparison) error {
	for _, c := range compare {
		if !slices.Contains(Comparisons(), c) {
			return fmt.Errorf("cannot compare %q: use any of %v", c, Comparisons())
		}
	}
	if err := dataset.CheckLabels(docs); err != nil {
		return err
	}
	if !slices.ContainsFunc(docs, func(doc *dataset.Document) bool { return slices.ContainsFunc(doc.Elements, isScored) }) {
		return errors.New("no element has a label to score against: give files with a label column, or name it with --label-column")
	}
	return nil
}

// A mark is a scored element with all that was said of it.
type mark struct {
	score.Answer
	document, element int
	keyword           bool
	baselines         [baselineCount]bool
	difference, known float64
}

// A sheet collects the marks of an evaluation.
type sheet struct {
	docs  []*dataset.Document
	marks []mark
	last  *model.Model // that was asked
	seen  int          // marks whose text the model was trained on
	// The mistakes that the model was surest of.
	misses, falseAlarms []mistake
}

func newSheet(docs []*dataset.Document) *sheet { return &sheet{docs: docs} }

// mark classifies document d whole, and scores the elements that held accepts.
func (s *sheet) mark(d int, chooser model.Chooser, recall float64, held func(element int) bool) error {
	analysis, err := chooser.Analyse(s.docs[d])
	if err != nil {
		return err
	}
	s.last = analysis.Model
	results := analysis.Results(model.Options{Recall: recall})
	for i := range results {
		r := &results[i]
		if !s.docs[d].Elements[i].Scored() || !held(i) {
			continue
		}
		s.marks = append(s.marks, mark{
			Truth: r.Given == dataset.Requirement, Said: r.Label == dataset.Requirement,
			Probability: r.Probability, LowConfidence: r.LowConfidence,
			document: d, element: i, keyword: text.HasKeyword(r.Text), difference: r.OutputDifference, known: r.KnownWords,
		})
		s.seen += s.last.TrainedOn(&dataset.Document{Elements: s.docs[d].Elements[i : i+1]})
		if r.Label != r.Given && r.Given == dataset.Requirement {
			s.misses = keepWorst(s.misses, mistake{*r, analysis, i})
		} else if r.Label != r.Given {
			s.falseAlarms = keepWorst(s.falseAlarms, mistake{*r, analysis, i})
		}
	}
	return nil
}

type mistake struct {
	dataset.Result
	analysis *model.Analysis
	element  int
}

// sureness is the probability that the model gave to the wrong label.
func (m *mistake) sureness() float64 {
	if m.Label == dataset.Requirement {
		return m.Probability
	}
	return 1 - m.Probability
}

// keepWorst adds m to a short list of different texts, the surest first.
func keepWorst(worst []mistake, m mistake) []mistake {
	const kept = 10
	at := len(worst)
	for at > 0 && worst[at-1].sureness() < m.sureness() {
		at--
	}
	if at == kept || slices.ContainsFunc(worst, func(other mistake) bool { return other.Text == m.Text }) {
		return worst
	}
	return slices.Insert(worst[:min(len(worst), kept-1)], at, m)
}

func explained(mistakes []mistake) (results []dataset.Result) {
	for _, m := range mistakes {
		m.Explanation = m.analysis.Explain(m.element)
		results = append(results, m.Result)
	}
	return results
}
