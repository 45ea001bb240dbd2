package evaluate

import (
	"cmp"
	"slices"

	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
)

// matrix returns a row of set for each mark. It does not depend on the model
// under test: in the context features, modal verbs stand in for a CNN.
func (s *sheet) matrix(set features.Set, language text.Language) []float32 {
	extractor := &model.Model{Tagging: text.TagWords, Features: set}
	rows := make([]float32, 0, len(s.marks)*len(set))
	for _, marks := range byDocument(s.marks) {
		doc := s.docs[marks[0].document]
		detected, _ := text.Detect(doc.Elements, s.last.Language)
		analysis := extractor.Analyse(doc, cmp.Or(language, detected))
		for _, m := range marks {
			rows = analysis.AppendFeatures(rows, m.element, m.element+1)
		}
	}
	return rows
}

const baselineCount = 5

// markBaselines applies the five baselines of Abualhaija et al., section IV-E.
func (s *sheet) markBaselines(language text.Language) {
	set := features.InGroups(features.Token, features.Syntactic, features.Frequency)
	rows, ids := s.matrix(set, language), set.IDs()
	modal, usualModal, id := slices.Index(ids, "Syn2"), slices.Index(ids, "Frq2"), slices.Index(ids, "Tok4")
	for i := range s.marks {
		row := rows[i*len(set):]
		b1, b2, b3 := row[modal] > 0, row[usualModal] > 0, row[id] > 0
		s.marks[i].baselines = [...]bool{b1, b2, b3, b1 || b3, b2 || b3}
	}
}

func scoreBaselines(marks []mark) (baselines []Variant) {
	for b, name := range [baselineCount]string{"B1", "B2", "B3", "B4", "B5"} {
		var c score.Confusion
		for i := range marks {
			c.Add(marks[i].Truth, marks[i].baselines[b])
		}
		baselines = append(baselines, Variant{Name: name, Rates: c.Rates()})
	}
	return baselines
}

// A Gain says how much one feature tells of the labels.
type Gain struct {
	ID    string         `json:"id"`
	Group features.Group `json:"group"`
	// Meaning is what a high value says of an element.
	Meaning string  `json:"meaning"`
	Bits    float64 `json:"information_gain"`
}

// paperGroups returns the groups of the 20 features of Abualhaija et al.
func paperGroups() []features.Group {
	return []features.Group{features.Token, features.Syntactic, features.Semantic, features.Frequency}
}

// PaperGains splits the ranked features into the 20 of Abualhaija et al. and the others.
func PaperGains(gains []Gain) (paper, others []Gain) {
	for _, g := range gains {
		if slices.Contains(paperGroups(), g.Group) {
			paper = append(paper, g)
		} else {
			others = append(others, g)
		}
	}
	return paper, others
}

// gains ranks every feature, the most telling first.
func (s *sheet) gains(language text.Language) []Gain {
	set := features.InGroups(features.Groups()...)
	rows, gains := s.matrix(set, language), make([]Gain, len(set))
	parallel.Each(len(set), func(j int) {
		samples := make([]score.Sample, len(s.marks))
		for i := range samples {
			samples[i] = score.Sample{Value: rows[i*len(set)+j], Truth: s.marks[i].Truth}
		}
		gains[j] = Gain{set[j].ID, set[j].Group, set[j].High, score.InformationGain(samples)}
	})
	slices.SortStableFunc(gains, func(a, b Gain) int { return cmp.Compare(b.Bits, a.Bits) })
	return gains
}
