// Package audit finds the labels of some documents that a person should look at.
// It never changes one.
//
// Each label is judged in three steps: by the model, by a learner of the user's
// conventions that has not seen that label, and by a chain that weighs both with
// the neighbours' labels and estimates how many labels are wrong. docs/audit.md
// has the method and its figures.
package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
)

// Options steer Run.
type Options struct {
	// KeepModel takes the model's scores as they are, and learns no conventions.
	KeepModel bool
	// Top, above 0, asks for just that many of the most suspect labels, whether or
	// not they pass the thresholds.
	Top int
	// AllRemarks lists every remark, and not only the strongest of each rule.
	AllRemarks bool
	// Explain gives every finding an explanation, and not only suspect labels.
	Explain bool
	// Baseline hides the findings that it holds.
	Baseline Baseline
}

// even is the score from which a label is suspect.
const even = 0.5

// A candidate is a finding that is not yet worded.
type candidate struct {
	*document
	*item
	rule        dataset.Rule
	score       float64
	group       *group
	fingerprint string
}

func (c *candidate) result() *dataset.Result { return &c.results[c.index] }

// Run audits the given labels of the analysed documents, all together. A person's
// decision takes the place of a given label, and is not questioned.
func Run(analyses []*model.Analysis, opts Options) *dataset.Audit {
	var docs []*document
	for _, a := range analyses {
		if d := newDocument(a); len(d.items) > 0 {
			docs = append(docs, d)
		}
	}
	if !opts.KeepModel {
		learnConventions(docs)
	}
	judge(docs)

	var found []candidate
	if opts.Top == 0 {
		found = conflicts(docs)
	}
	for _, d := range docs {
		found = d.appendCandidates(found, opts.Top > 0)
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return slices.Index(dataset.Rules(), a.rule) - slices.Index(dataset.Rules(), b.rule)
	})
	return report(docs, found, opts)
}

// WarnIfTrainedOn tells notice if the model has learned from much of the
// document. Some stock phrases are in any training data.
func WarnIfTrainedOn(a *model.Analysis, notice func(string)) {
	const much = 0.1
	doc := a.Document
	if seen := a.Model.TrainedOn(doc); float64(seen) > much*float64(len(doc.Elements)) {
		notice(fmt.Sprintf("%s: warning: the model was trained on %d of the %d elements of %q, so it may repeat their wrong labels and not find them",
			doc.Source, seen, len(doc.Elements), doc.Name))
	}
}

// Messages returns what an audit of analyses says of each element's given label,
// by the element's index in all of them together. It leaves out the remarks, and
// what is said of a whole document.
func Messages(analyses []*model.Analysis, opts Options) map[int]string {
	starts, start := map[[2]string]int{}, 0
	for _, a := range analyses {
		starts[[2]string{a.Document.Source, a.Document.Name}], start = start, start+len(a.Scores)
	}
	messages := map[int]string{}
	for _, f := range Run(analyses, opts).Findings {
		if i := starts[[2]string{f.Source, f.Document}] + f.Index; !f.Rule.Remark() && f.Rule != dataset.OneSidedDocument {
			messages[i] = strings.TrimPrefix(messages[i]+"; "+f.Message, "; ")
		}
	}
	return messages
}

// appendCandidates appends d's findings, other than conflicts. With everyLabel,
// they are all its labels, as suspects.
func (d *document) appendCandidates(found []candidate, everyLabel bool) []candidate {
	if d.oneSided() && !everyLabel {
		found = append(found, candidate{document: d, item: &d.items[0], rule: dataset.OneSidedDocument, score: even})
	}
	for i := range d.items {
		c := candidate{document: d, item: &d.items[i], score: min(d.items[i].wrong, even)}
		switch r := c.result(); {
		case r.ByPerson:
			continue
		case c.label == dataset.Unlabelled:
			if everyLabel || d.labelled() == 0 || r.Kind == dataset.Heading {
				continue
			}
			c.rule, c.score = dataset.MissingLabel, even
		case everyLabel, c.wrong >= even && r.Label != c.label && !r.LowConfidence:
			c.rule, c.score = dataset.SuspectLabel, c.wrong
		case d.Foreign: // one notice has said it for all
			continue
		case unusual(r):
			c.rule = dataset.UnusualWording
		case r.LowConfidence:
			c.rule = dataset.LowConfidence
		default:
			continue
		}
		found = append(found, c)
	}
	return found
}

// unusual leaves out what is too short to have a wording, such as a signal's name.
func unusual(r *dataset.Result) bool {
	const fewKnown, fewestWords = 0.5, 4
	return r.KnownWords <= fewKnown && r.Kind != dataset.Heading && countWords(r.Text) >= fewestWords
}

// report picks the candidates to list, and words them.
func report(docs []*document, found []candidate, opts Options) *dataset.Audit {
	audit, counts := new(dataset.Audit), map[*document]map[dataset.Rule]int{}
	for _, d := range docs {
		counts[d] = map[dataset.Rule]int{}
		audit.Documents = append(audit.Documents, dataset.Summary{Source: d.Document.Source, Document: d.Document.Name, Labels: d.labelled(), Findings: counts[d]})
	}
	setFingerprints(found)
	// Remarks are picked before the baseline hides any, so that it does not bring up others.
	hidden, weaker := opts.Baseline.match(found), weakerRemarks(found)
	var listed []candidate
	for i, c := range found {
		switch {
		case opts.Top > 0 && len(listed) == opts.Top:
		case hidden[i]:
			audit.Hidden++
		case weaker[i] && !opts.AllRemarks:
			audit.Unlisted++
			counts[c.document][c.rule]++
		default:
			listed = append(listed, c)
			counts[c.document][c.rule]++
		}
	}
	audit.Findings = make([]dataset.Finding, len(listed))
	parallel.Each(len(listed), func(i int) { audit.Findings[i] = listed[i].finding(opts.Explain) })
	return audit
}

// weakerRemarks marks all but the strongest remarks of each rule: the likeliest
// wrong of low confidence, and the wordings with the fewest known words.
func weakerRemarks(found []candidate) []bool {
	const strongest = 10
	places := map[dataset.Rule][]int{}
	for i, c := range found {
		if c.rule.Remark() {
			places[c.rule] = append(places[c.rule], i)
		}
	}
	slices.SortStableFunc(places[dataset.UnusualWording], func(a, b int) int {
		return cmp.Compare(found[a].result().KnownWords, found[b].result().KnownWords)
	})
	weaker := make([]bool, len(found))
	for _, places := range places {
		for _, i := range places[min(strongest, len(places)):] {
			weaker[i] = true
		}
	}
	return weaker
}

func (c *candidate) finding(explain bool) dataset.Finding {
	f := dataset.Finding{Result: *c.result(), Index: c.index, OwnID: c.Document.Elements[c.index].ID != "", Rule: c.rule, Score: c.score, Fingerprint: c.fingerprint}
	if explain || c.rule == dataset.SuspectLabel || c.rule == dataset.UnusualWording {
		f.Explanation = c.explain()
	}
	switch c.rule {
	case dataset.SuspectLabel:
		verdict := "but reads like"
		if f.Label == c.label {
			verdict = "and does read like"
		}
		f.Message = fmt.Sprintf("labelled %s, %s %s", c.label, verdict, noun(f.Label))
	case dataset.ConflictingDuplicates:
		f.Group, f.Message = c.group.number, c.group.message()
	case dataset.OneSidedDocument:
		f.Message = c.oneSidedMessage()
	case dataset.MissingLabel:
		f.Message = "has no label, and reads like " + noun(f.Label)
	case dataset.LowConfidence:
		f.Message = fmt.Sprintf("labelled %s, but could be read either way", c.label)
	case dataset.UnusualWording:
		f.Message = fmt.Sprintf("only %.0f%% of its words are known", 100*f.KnownWords)
	}
	return f
}

func noun(label dataset.Label) string {
	if label == dataset.Requirement {
		return "a requirement"
	}
	return label.String()
}

func (d *document) oneSidedMessage() string {
	if d.labelled() == 0 {
		return "the document has no labels: if it should, name their column with --label-column"
	}
	label := dataset.LabelOf(d.labels[dataset.Requirement] > 0)
	return fmt.Sprintf("the document has only the label %s (%s), so nothing was learned from it", label, flow.Count(d.labelled(), "element"))
}

// explain adds the audit's own evidence to the model's reasons.
func (c *candidate) explain() *dataset.Explanation {
	x := c.Explain(c.index)
	add := func(feature, text string, logOdds float64) {
		if weight := c.asScore(logOdds); weight != 0 {
			x.Score += weight
			text = strings.Replace(text, "LABEL", dataset.LabelOf(weight > 0).String(), 1)
			x.Reasons = append(x.Reasons, dataset.Reason{Kind: dataset.FeatureReason, Feature: feature, Text: text, Weight: weight})
		}
	}
	add("conventions", "the labels of similar elements speak for LABEL", c.conventions-c.model)
	add("other-labels", "the labels around it, and the rest of the audit, speak for LABEL", c.final-c.conventions)
	slices.SortStableFunc(x.Reasons, func(a, b dataset.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return x
}
