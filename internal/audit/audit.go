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
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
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

func (c *candidate) element() *dataset.Element { return &c.Document.Elements[c.index] }

func (c *candidate) result() *dataset.Result { return &c.results[c.index] }

// suspect reports a label that is likelier wrong than right, where the other one
// passes the model's thresholds on output difference and known words.
func (c *candidate) suspect() bool {
	r := c.result()
	return c.wrong >= even && r.Label != c.label && !r.LowConfidence
}

// Run audits the given labels of the analysed documents, all together. A person's
// decision takes the place of a given label, and is not questioned.
func Run(analyses []*model.Analysis, opts Options) *dataset.Audit {
	docs, found := find(analyses, opts)
	audit, counts := new(dataset.Audit), map[*document]map[dataset.Rule]int{}
	for _, d := range docs {
		counts[d] = map[dataset.Rule]int{}
		audit.Documents = append(audit.Documents, dataset.Summary{
			Source: d.Document.Source, Document: d.Document.Name, Labels: d.labels, Agreed: d.agreed, Findings: counts[d],
		})
	}
	setFingerprints(found)
	var listed []candidate
	for i, hidden := range opts.Baseline.match(found) {
		if opts.Top > 0 && len(listed) == opts.Top {
			break
		}
		if c := found[i]; hidden {
			audit.Hidden++
		} else {
			listed = append(listed, c)
			counts[c.document][c.rule]++
		}
	}
	audit.Findings = make([]dataset.Finding, len(listed))
	parallel.Each(len(listed), func(i int) { audit.Findings[i] = listed[i].finding(opts.Explain) })
	return audit
}

// find returns the documents that have anything to audit, and their findings, the
// most suspect first.
func find(analyses []*model.Analysis, opts Options) (docs []*document, found []candidate) {
	for _, a := range analyses {
		if d := newDocument(a); len(d.items) > 0 {
			docs = append(docs, d)
		}
	}
	// Clustering takes one processor, and needs nothing from the learning.
	var clustering sync.WaitGroup
	if opts.Top == 0 {
		clustering.Go(func() { found = conflicts(docs) })
	}
	if !opts.KeepModel {
		learnConventions(docs)
	}
	judge(docs)
	clustering.Wait()

	for _, d := range docs {
		found = d.appendCandidates(found, opts.Top > 0)
	}
	rules := dataset.Rules()
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), slices.Index(rules, a.rule)-slices.Index(rules, b.rule))
	})
	return docs, found
}

// WarnIfTrainedOn tells notice if the model has learned from much of a labelled
// document. Some stock phrases are in any training data.
func WarnIfTrainedOn(a *model.Analysis, notice func(string)) {
	const much = 0.1
	doc := a.Document
	if !slices.ContainsFunc(doc.Elements, func(e dataset.Element) bool { return e.Scored() }) {
		return
	}
	if seen := a.Model.TrainedOn(doc); float64(seen) > much*float64(len(doc.Elements)) {
		notice(fmt.Sprintf("%s: warning: the model was trained on %d of the %d elements of %q, so it may repeat their wrong labels and not find them",
			doc.Source, seen, len(doc.Elements), doc.Name))
	}
}

// Messages returns what an audit of analyses says of each element's given label,
// by the element's index in all of them together. It leaves out the remarks, and
// what is said of a whole document.
func Messages(analyses []*model.Analysis, opts Options) map[int]string {
	starts, start := map[*model.Analysis]int{}, 0
	for _, a := range analyses {
		starts[a], start = start, start+len(a.Scores)
	}
	_, found := find(analyses, opts)
	messages := map[int]string{}
	for _, c := range found {
		if i := starts[c.Analysis] + c.index; !c.rule.Remark() && c.rule != dataset.OneSidedDocument {
			messages[i] = strings.TrimPrefix(messages[i]+"; "+c.message(), "; ")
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
		c := candidate{document: d, item: &d.items[i]}
		labelled := c.label != dataset.Unlabelled
		switch r := c.result(); {
		case r.ByPerson:
			continue
		case labelled && (everyLabel || c.suspect()):
			c.rule, c.score = dataset.SuspectLabel, c.wrong
		case everyLabel, r.Kind == dataset.Heading:
			continue
		case !labelled && d.hasGiven():
			c.rule, c.score = dataset.MissingLabel, even
		case d.Foreign: // one notice has said it for all
			continue
		case unusual(r):
			c.rule, c.score = dataset.UnusualWording, even*(1-r.KnownWords)
		case r.LowConfidence && labelled:
			c.rule, c.score = dataset.LowConfidence, min(c.wrong, even)
		case r.LowConfidence:
			c.rule, c.score = dataset.LowConfidence, min(r.Probability, 1-r.Probability)
		default:
			continue
		}
		found = append(found, c)
	}
	return found
}

// unusual leaves out what has no wording, such as a signal's name or a row of names.
func unusual(r *dataset.Result) bool {
	const fewKnown, fewestWords, fewestInLowerCase = 0.5, 4, 2
	return r.KnownWords <= fewKnown && countWords(r.Text, unicode.IsLetter) >= fewestWords && countWords(r.Text, unicode.IsLower) >= fewestInLowerCase
}
