package evaluate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/score"
)

// A Table is part of a report, for a person to read. Its first row is a header,
// and the first cell of a row may be a user's text.
type Table struct {
	Title, Note string
	Rows        [][]string
}

// Headline says in one line what was scored.
func (r *Report) Headline() string {
	line := fmt.Sprintf("Scored %s in %s from %s: %s model", flow.Count(r.Overall.Elements, "element"),
		flow.Count(len(r.Documents), "document"), flow.Count(len(r.Sources), "source"), r.Kind)
	if r.Validation != "" {
		line += ", cross-validated on " + r.Validation
	}
	return line
}

// StandInNote explains the information gain of the context features.
const StandInNote = "So that the gains depend on no model, modal verbs here decide what reads like a requirement."

// Tables returns the report's figures, the most important first.
func (r *Report) Tables() []Table {
	tables := []Table{r.overallTable(), r.confusionTable()}
	if len(r.Sources) > 1 {
		t := scoresTable("By source", "source", r.Sources)
		t.Rows = append(t.Rows, scoresRow("mean", "", &r.Mean, nil))
		tables = append(tables, t)
	}
	if len(r.Documents) > len(r.Sources) {
		tables = append(tables, scoresTable("By document", "document", r.Documents))
	}
	paper, others := PaperGains(r.Features)
	context := featureTable("Information gain of the wording and context features", others)
	context.Note = StandInNote
	tables = append(tables, r.baselineTable(), r.learnerTable(), r.groupTable(),
		featureTable("Information gain of the 20 features of Abualhaija et al.", paper), context)
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) < 2 })
}

func share(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }

func interval(i [2]float64) string { return share(i[0]) + " to " + share(i[1]) }

func (r *Report) overallTable() Table {
	m, k, t := &r.Overall.Summary, &r.Overall.Keyword, Table{Title: "Overall"}
	t.Note = `The keyword rule takes "shall", "must" and "should", or their German forms, for a requirement.`
	i := cmp.Or(r.Overall.Intervals, new(Intervals))
	both := func(name string, model float64, within [2]float64, keyword float64) []string {
		return []string{name, share(model), interval(within), share(keyword)}
	}
	t.Rows = [][]string{
		{"figure", "model", "95% interval", "keyword rule"},
		both("macro-F1", m.MacroF1, i.MacroF1, k.MacroF1),
		{"lead over the keyword rule", share(m.MacroF1 - k.MacroF1), interval(i.Lead), ""},
		both("accuracy", m.Accuracy, i.Accuracy, k.Accuracy),
		both("requirement precision", m.Requirement.Precision, i.Requirement.Precision, k.Requirement.Precision),
		both("requirement recall", m.Requirement.Recall, i.Requirement.Recall, k.Requirement.Recall),
		both("requirement F1", m.Requirement.F1, i.Requirement.F1, k.Requirement.F1),
		both("information precision", m.Information.Precision, i.Information.Precision, k.Information.Precision),
		both("information recall", m.Information.Recall, i.Information.Recall, k.Information.Recall),
		both("information F1", m.Information.F1, i.Information.F1, k.Information.F1),
		both("precision at 95% recall", m.PrecisionAt95, i.PrecisionAt95, k.PrecisionAt95),
		{"calibration error (ECE)", share(m.CalibrationError), "", ""},
		{"flagged as low confidence", share(m.LowConfidence), "", ""},
	}
	if m.LowConfidence < 1 {
		t.Rows = append(t.Rows, []string{"accuracy of the rest", share(m.RestRight), "", ""})
	}
	if r.Overall.Intervals != nil {
		t.Note += " The intervals come from resampling " + i.Resampled + "."
		return t
	}
	for n, row := range t.Rows {
		t.Rows[n] = slices.Delete(row, 2, 3)
	}
	return t
}

func (r *Report) confusionTable() Table {
	m, k, n := r.Overall.Confusion, r.Overall.KeywordConfusion, strconv.Itoa
	return Table{Title: "Confusion matrix", Rows: [][]string{
		{"true label", "called requirement", "called information"},
		{"requirement", n(m.Hits), n(m.Misses)},
		{"information", n(m.FalseAlarms), n(m.Rejections)},
		{"requirement, keyword rule", n(k.Hits), n(k.Misses)},
		{"information, keyword rule", n(k.FalseAlarms), n(k.Rejections)},
	}}
}

// name returns what a row is called.
func (s *Scores) name() string {
	if file := filepath.Base(s.Source); s.Document != "" && s.Document != file {
		return file + ": " + s.Document
	}
	return s.Source
}

func scoresTable(title, unit string, scores []Scores) Table {
	t := Table{Title: title, Rows: [][]string{
		{unit, "elements", "macro-F1", "95% interval", "keyword", "accuracy", "precision", "recall", "F1", "P@R95", "ECE", "flagged"},
	}}
	t.Note = "Precision, recall and F1 are those of requirement. keyword: the keyword rule's macro-F1. " +
		"P@R95: precision at 95% recall. ECE: calibration error. flagged: the share with low confidence."
	if slices.ContainsFunc(scores, Scores.oneSided) {
		t.Note += " Where all elements have the same label, macro-F1 cannot pass 0.5: go by the accuracy."
	}
	for i := range scores {
		s := &scores[i]
		t.Rows = append(t.Rows, scoresRow(s.name(), strconv.Itoa(s.Elements), &s.Figures, s.Intervals))
	}
	return t
}

func scoresRow(name, elements string, f *Figures, intervals *Intervals) []string {
	var macroF1 string
	if intervals != nil {
		macroF1 = interval(intervals.MacroF1)
	}
	return []string{
		name, elements, share(f.MacroF1), macroF1, share(f.Keyword.MacroF1), share(f.Accuracy), share(f.Requirement.Precision),
		share(f.Requirement.Recall), share(f.Requirement.F1), share(f.PrecisionAt95), share(f.CalibrationError), share(f.LowConfidence),
	}
}

func (r *Report) baselineTable() Table {
	t := Table{
		Title: "Baselines",
		Note: "Each cell is accuracy/precision/recall in percent. B1: has a modal verb. B2: has the document's most frequent one. " +
			"B3: starts with an id. B4: B1 or B3. B5: B2 or B3.",
		Rows: [][]string{{"document", "model"}},
	}
	cell := func(r score.Rates) string {
		return fmt.Sprintf("%.0f/%.0f/%.0f", 100*r.Accuracy, 100*r.Requirement.Precision, 100*r.Requirement.Recall)
	}
	for _, b := range r.Overall.Baselines {
		t.Rows[0] = append(t.Rows[0], b.Name)
	}
	for _, s := range slices.Concat(r.Documents, []Scores{r.Overall}) {
		row := []string{cmp.Or(s.name(), "all"), cell(s.Rates)}
		for _, b := range s.Baselines {
			row = append(row, cell(b.Rates))
		}
		if len(s.Baselines) > 0 {
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

// variantTable gives the variants' figures, with one further column.
func variantTable(title, unit, column string, variants []Variant, cell func(Variant) string) Table {
	t := Table{Title: title, Rows: [][]string{{unit, column, "accuracy", "precision", "recall", "macro-F1"}}}
	for _, v := range variants {
		t.Rows = append(t.Rows, []string{v.Name, cell(v), share(v.Accuracy), share(v.Requirement.Precision), share(v.Requirement.Recall), share(v.MacroF1)})
	}
	return t
}

func (r *Report) learnerTable() Table {
	return variantTable("Learners, on the features alone", "learner", "cost of a miss", r.Learners, func(v Variant) string { return fmt.Sprint(v.MissCost) })
}

func (r *Report) groupTable() Table {
	return variantTable("Feature groups, with a forest", "groups", "µs per element", r.Groups, func(v Variant) string { return fmt.Sprintf("%.2f", v.Microseconds) })
}

func featureTable(title string, gains []Gain) Table {
	t := Table{Title: title, Rows: [][]string{{"feature", "group", "bits"}}}
	for _, g := range gains {
		t.Rows = append(t.Rows, []string{g.ID + ": " + g.Meaning, string(g.Group), share(g.Bits)})
	}
	return t
}
