package evaluate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/train"
)

// A Report is the outcome of an evaluation. Headings and elements without a
// label count in none of its figures.
type Report struct {
	// Kind is the model's: hybrid, cnn, features or forest.
	Kind string `json:"kind"`
	// Validation says how a recipe's data were held out. It is empty for a model.
	Validation string `json:"validation,omitempty"`
	// SeenInTraining counts the scored elements whose text the model had learned from.
	SeenInTraining int      `json:"seen_in_training"`
	Warnings       []string `json:"warnings,omitempty"`

	Overall Scores `json:"overall"`
	// Mean gives each source the same weight, whatever its size.
	Mean      Figures  `json:"mean_over_sources"`
	Sources   []Scores `json:"sources"`
	Documents []Scores `json:"documents"`

	// These are set by the comparisons that were asked for.
	Features []Gain    `json:"features,omitempty"`
	Learners []Variant `json:"learners,omitempty"`
	Groups   []Variant `json:"groups,omitempty"`

	// Training is the accuracy of the first fold's CNN while it was trained.
	Training []train.Step `json:"training,omitempty"`
	Curves
	// Misses and FalseAlarms are the mistakes that the model was surest of, explained.
	Misses      []dataset.Result `json:"-"`
	FalseAlarms []dataset.Result `json:"-"`
}

// Figures are those of the model, beside those of the keyword rule: that "shall",
// "must" or "should" makes a requirement.
type Figures struct {
	score.Summary
	Keyword score.Summary `json:"keyword"`
}

// Scores are the figures of a document, of a source or of everything.
type Scores struct {
	Source   string `json:"source,omitempty"`
	Document string `json:"document,omitempty"`
	Elements int    `json:"elements"`
	Figures
	Confusion        score.Confusion `json:"confusion"`
	KeywordConfusion score.Confusion `json:"keyword_confusion"`
	// Intervals is nil where the elements are too few.
	Intervals *Intervals `json:"intervals,omitempty"`
	Baselines []Variant  `json:"baselines,omitempty"`
}

// oneSided reports whether all elements have the same label.
func (s Scores) oneSided() bool {
	c := s.Confusion
	return c.Hits+c.Misses == 0 || c.FalseAlarms+c.Rejections == 0
}

// A Variant is another way to label the same elements.
type Variant struct {
	Name string `json:"name"`
	// MissCost is set for a learner.
	MissCost float64 `json:"miss_cost,omitempty"`
	score.Rates
	// Microseconds is set for feature groups: the time to compute them for one element.
	Microseconds float64 `json:"microseconds,omitempty"`
}

func (s *sheet) report(language text.Language, compare []Comparison) *Report {
	slices.SortFunc(s.marks, func(a, b mark) int { return cmp.Or(a.document-b.document, a.element-b.element) })
	r := &Report{Kind: s.last.Kind(), SeenInTraining: s.seen, Misses: explained(s.misses), FalseAlarms: explained(s.falseAlarms)}
	baselines := slices.Contains(compare, Baselines)
	if baselines {
		s.markBaselines(language)
	}
	if slices.Contains(compare, Features) {
		r.Features = s.gains(language)
	}
	r.Overall, r.Curves = scoresOf(s.marks, baselines), curvesOf(s.marks)
	var model, keyword []score.Summary
	for _, marks := range groupBy(s.marks, func(m *mark) string { return s.docs[m.document].Source }) {
		source := scoresOf(marks, baselines)
		source.Source = s.docs[marks[0].document].Source
		r.Sources, model, keyword = append(r.Sources, source), append(model, source.Summary), append(keyword, source.Keyword)
	}
	r.Mean = Figures{score.Mean(model), score.Mean(keyword)}
	for _, marks := range byDocument(s.marks) {
		document, doc := scoresOf(marks, baselines), s.docs[marks[0].document]
		document.Source, document.Document = doc.Source, doc.Name
		r.Documents = append(r.Documents, document)
	}
	r.Warnings = s.warnings(r)
	return r
}

func (s *sheet) warnings(r *Report) (warnings []string) {
	if s.seen > 0 {
		warnings = append(warnings, fmt.Sprintf("the text of %d of the %d scored elements (%.1f%%) was also in the training data: the model may do better on those than on new text",
			s.seen, len(s.marks), 100*float64(s.seen)/float64(len(s.marks))))
	}
	if r.Overall.oneSided() {
		warnings = append(warnings, "all scored elements have the same label, so macro-F1 cannot pass 0.5: go by the accuracy")
	}
	scored := map[string]bool{}
	for _, source := range r.Sources {
		scored[source.Source] = true
	}
	for _, doc := range s.docs {
		if !scored[doc.Source] {
			scored[doc.Source] = true
			warnings = append(warnings, doc.Source+": no element has a label, so it is not scored")
		}
	}
	return warnings
}

func scoresOf(marks []mark, withBaselines bool) Scores {
	answers, keyword := answersOf(marks), make([]score.Answer, len(marks))
	for i := range marks {
		if keyword[i] = (score.Answer{Truth: marks[i].Truth, Said: marks[i].keyword}); marks[i].keyword {
			keyword[i].Probability = 1
		}
	}
	s := Scores{
		Elements: len(marks), Figures: Figures{score.Summarise(answers), score.Summarise(keyword)},
		Confusion: score.Count(answers), KeywordConfusion: score.Count(keyword), Intervals: bootstrap(marks),
	}
	if withBaselines {
		s.Baselines = scoreBaselines(marks)
	}
	return s
}

func answersOf(marks []mark) []score.Answer {
	answers := make([]score.Answer, len(marks))
	for i := range marks {
		answers[i] = marks[i].Answer
	}
	return answers
}

func byDocument(marks []mark) [][]mark {
	return groupBy(marks, func(m *mark) int { return m.document })
}

// groupBy sorts marks into groups, in order of first appearance.
func groupBy[K comparable](marks []mark, key func(*mark) K) (groups [][]mark) {
	index := map[K]int{}
	for i := range marks {
		g, ok := index[key(&marks[i])]
		if !ok {
			g, groups = len(groups), append(groups, nil)
			index[key(&marks[i])] = g
		}
		groups[g] = append(groups[g], marks[i])
	}
	return groups
}
