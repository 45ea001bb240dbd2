package dataset

import (
	"cmp"
	"fmt"
	"strings"
)

// A Result is an element with the label that it was given, and how sure that is.
// Its Kind, Block and ID are always set.
type Result struct {
	Element
	Source, Document string

	Label Label
	// Probability is the calibrated probability of Requirement.
	Probability float64
	// OutputDifference is the absolute difference of the two outputs before softmax.
	OutputDifference float64
	// KnownWords is the fraction of the element's words that the embedding knows.
	KnownWords float64
	// LowConfidence is true when a person should look.
	LowConfidence bool
	// ByPerson is true when Label is a person's decision and not the model's.
	ByPerson bool
	// Explanation is nil unless it was asked for.
	Explanation *Explanation
}

// Decide puts a person's label in place of the model's. A heading that a person
// calls a requirement is no heading.
func (r *Result) Decide(label Label) {
	r.Decided, r.Label, r.ByPerson, r.LowConfidence = label, label, true, false
	if label == Requirement && r.Kind == Heading {
		r.Kind = Paragraph
	}
}

// DecidedBy returns "person" or "model".
func (r *Result) DecidedBy() string {
	if r.ByPerson {
		return "person"
	}
	return "model"
}

// An Explanation splits a score into its reasons.
type Explanation struct {
	// Score is the requirement output less the information output, before
	// calibration. The weights of the reasons add up to it.
	Score float64
	// Reasons are in falling order of absolute weight.
	Reasons []Reason
	// Unknown are the words that the embedding does not know.
	Unknown []Span
}

// A Span is a range of bytes in an element's text.
type Span struct{ Start, End int }

// A Reason is one share of a score.
type Reason struct {
	Kind ReasonKind
	// Feature is the feature's id, such as "Syn3", for FeatureReason.
	Feature string
	// Text is the words themselves, or the feature in plain words.
	Text string
	// Span is where the words stand, for WordsReason.
	Span Span
	// Weight is positive for Requirement and negative for Information.
	Weight float64
}

// String names the reason: the feature in plain words, or the words in quotes.
func (r Reason) String() string {
	if r.Kind == WordsReason {
		return `"` + strings.Join(strings.Fields(r.Text), " ") + `"`
	}
	return cmp.Or(r.Text, string(r.Kind))
}

// JoinReasons words reasons for one cell, as in `"shall stop" +1.50; bias -0.25`.
func JoinReasons(reasons []Reason) string {
	parts := make([]string, len(reasons))
	for i, reason := range reasons {
		parts[i] = fmt.Sprintf("%s %+.2f", reason, reason.Weight)
	}
	return strings.Join(parts, "; ")
}

// ReasonKind says where a reason comes from.
type ReasonKind string

// The kinds of reason.
const (
	WordsReason   ReasonKind = "words"   // a span that won the max pooling
	FeatureReason ReasonKind = "feature" // a feature of the element or of its context
	OtherReason   ReasonKind = "other"   // the sum of the shares too small to list
	BiasReason    ReasonKind = "bias"    // the score of an element about which nothing is known
)
