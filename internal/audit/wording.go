package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
)

func (c *candidate) finding(explain bool) dataset.Finding {
	f := dataset.Finding{
		Result: *c.result(), Index: c.index, OwnID: c.element().ID != "",
		Rule: c.rule, Score: c.score, Message: c.message(), Fingerprint: c.fingerprint,
	}
	if c.group != nil {
		f.Group = c.group.number
	}
	if c.rule == dataset.SuspectLabel || explain && c.rule != dataset.OneSidedDocument {
		f.Explanation = c.explain()
	}
	return f
}

func (c *candidate) message() string {
	r := c.result()
	switch {
	case c.rule == dataset.ConflictingDuplicates:
		return c.group.message()
	case c.rule == dataset.OneSidedDocument:
		return c.oneSidedMessage()
	case c.rule == dataset.UnusualWording:
		return c.unusualMessage()
	case c.rule == dataset.MissingLabel && r.LowConfidence:
		return "has no label, and may be " + noun(r.Label)
	case c.rule == dataset.MissingLabel:
		return "has no label, and reads like " + noun(r.Label)
	case c.label == dataset.Unlabelled:
		return "could be read either way"
	case r.LowConfidence:
		return fmt.Sprintf("labelled %s, but could be read either way", c.label)
	case r.Label == c.label:
		return fmt.Sprintf("labelled %s, and does read like %s", c.label, noun(r.Label))
	}
	return fmt.Sprintf("labelled %s, but reads like %s", c.label, noun(r.Label))
}

func noun(label dataset.Label) string {
	if label == dataset.Requirement {
		return "a requirement"
	}
	return label.String()
}

func (d *document) oneSidedMessage() string {
	if d.hasGiven() {
		label := dataset.LabelOf(d.given[dataset.Requirement] > 0)
		return fmt.Sprintf("the document has only the label %s (%s), so nothing was learned from it", label, flow.Count(d.given[label], "element"))
	}
	if runningText := d.Document.Elements[d.items[0].index].Block > 0; runningText {
		return "the document has no labels (`reqsift classify` proposes some)"
	}
	return "the document has no labels (if it should, name their column with --label-column)"
}

func (c *candidate) unusualMessage() string {
	const named = 8
	r := c.result()
	var words []string
	for _, span := range c.Explain(c.index).Unknown {
		if word := r.Text[span.Start:span.End]; len(words) < named && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return fmt.Sprintf("the model knows %.0f%% of its words, and not %s", 100*r.KnownWords, strings.Join(words, ", "))
}

// explain adds the audit's own evidence to the model's reasons.
func (c *candidate) explain() *dataset.Explanation {
	x := c.Explain(c.index)
	add := func(feature, witness string, logOdds float64) {
		if weight := c.asScore(logOdds); weight != 0 {
			text := witness + " speak for " + noun(dataset.LabelOf(weight > 0))
			x.Score, x.Reasons = x.Score+weight, append(x.Reasons, dataset.Reason{Kind: dataset.FeatureReason, Feature: feature, Text: text, Weight: weight})
		}
	}
	if c.learned {
		add("conventions", "the labels of similar elements", c.conventions-c.model)
	} else {
		add("all-labels", "the labels as a whole", c.conventions-c.model)
	}
	add("nearby-labels", "the labels around it", c.blind-c.conventions)
	slices.SortStableFunc(x.Reasons, func(a, b dataset.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return x
}
