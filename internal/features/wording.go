package features

import (
	"math/bits"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// The features that hand the hybrid layer the CNN's margin, as it is and as a probability.
const MarginID, evidenceID = "margin", "evidence"

// RepeatsMargin reports a feature that says what the CNN made of the words.
func (f Feature) RepeatsMargin() bool { return f.ID == MarginID || f.ID == evidenceID }

var wordingFeatures = []Feature{
	{MarginID, Wording, "its words read like a requirement", "its words read like information", func(e *element) float32 { return e.Margin }, false},
	{evidenceID, Wording, "its words read like a requirement", "its words read like information", func(e *element) float32 { return e.own }, false},
	{"german", Wording, "is in German", "is in English", func(e *element) float32 { return is(e.doc.german) }, false},
	{"shall", Wording, "says shall", "does not say shall", func(e *element) float32 { return is(e.modals&text.Shall != 0) }, false},
	{"must", Wording, "says must", "does not say must", func(e *element) float32 { return is(e.modals&text.Must != 0) }, false},
	{"should", Wording, "says should", "does not say should", func(e *element) float32 { return is(e.modals&text.Should != 0) }, false},
	{"may", Wording, "says may", "does not say may", func(e *element) float32 { return is(e.modals&text.May != 0) }, false},
	{"will", Wording, "says will", "does not say will", func(e *element) float32 { return is(e.modals&text.Will != 0) }, false},
	{"can", Wording, "says can", "does not say can", func(e *element) float32 { return is(e.modals&text.Can != 0) }, false},
	{"would", Wording, "says would, could or might", "does not say would, could or might", func(e *element) float32 { return is(e.modals&text.Would != 0) }, false},
	{"binding", Wording, "has a binding modal verb", "has no binding modal verb", func(e *element) float32 { return is(e.modals&text.Binding != 0) }, false},
	{"binding-first", Wording, "its first sentence has a binding modal verb", "its first sentence has no binding modal verb", func(e *element) float32 { return is(e.opening&text.Binding != 0) }, false},
	{"binding-share", Wording, "its sentences have binding modal verbs", "few of its sentences have a binding modal verb", func(e *element) float32 { return e.modalSentences / e.sentences }, false},
	{"capital-modal", Wording, "has a modal verb in capitals", "has no modal verb in capitals", func(e *element) float32 { return is(e.capitals != 0) }, false},
	{"quoted-modal", Wording, "quotes or lists modal verbs", "quotes no modal verb", func(e *element) float32 { return is(e.has(quotedModal) || bits.OnesCount8(uint8(e.capitals)) > 3) }, false},
	{"negated-modal", Wording, "forbids something", "forbids nothing", func(e *element) float32 { return is(e.has(negatedModal)) }, false},
	{"subordinate-modal", Wording, "its modal verb is in a side clause", "has no modal verb in a side clause", func(e *element) float32 { return is(e.has(subordinateModal)) }, false},
	{"before-modal", Wording, "its modal verb comes late", "has no late modal verb", func(e *element) float32 { return e.beforeModal }, true},
	{"has-to", Wording, "says has to, is to or needs to", "does not say has to, is to or needs to", func(e *element) float32 { return is(e.has(hasTo)) }, false},
	{"imperative", Wording, "starts with a command", "does not start with a command", func(e *element) float32 { return is(e.has(imperative)) }, false},
	{"finite-verb", Wording, "is a full sentence", "is no full sentence", func(e *element) float32 { return is(e.has(hasFiniteVerb)) }, false},
	{"sentences", Wording, "has several sentences", "has one sentence", func(e *element) float32 { return e.sentences }, true},
	{"titled", Wording, "has many capitalised words", "has few capitalised words", func(e *element) float32 { return e.titled / max(e.alphabetic, 1) * is(!e.doc.german) }, false},
	{"numbers", Wording, "has many numbers", "has few numbers", func(e *element) float32 { return e.numbers / max(e.tokens, 1) }, false},
	{"list-item", Wording, "is a list item", "is no list item", func(e *element) float32 { return is(e.Kind == dataset.ListItem) }, false},
	{"kind-inferred", Wording, "the source does not give its kind", "the source gives its kind", func(e *element) float32 { return is(e.has(kindInferred)) }, false},
	{"like-heading", Wording, "looks like a heading", "does not look like a heading", func(e *element) float32 { return is(e.has(looksLikeHeading)) }, false},
	{"bullet", Wording, "starts with a bullet", "starts with no bullet", func(e *element) float32 { return is(e.marker == sentence.Bullet) }, false},
	{"clause-number", Wording, "starts with a clause number", "starts with no clause number", func(e *element) float32 { return is(e.marker == sentence.Clause) }, false},
	{"starts-lower", Wording, "starts in lower case", "starts with a capital", func(e *element) float32 { return is(e.has(startsLower)) }, false},
	{"starts-label", Wording, "starts with a label and a colon", "starts with no label", func(e *element) float32 { return is(e.has(startsWithLabel)) }, false},
	{"starts-attribute", Wording, "starts like an attribute (\"Priority:\")", "does not start like an attribute", func(e *element) float32 { return is(e.has(startsWithLabel) && e.firstCues&text.Attribute != 0) }, false},
	{"starts-pointer", Wording, "points back (\"This\", \"It\")", "does not point back", func(e *element) float32 { return is(e.firstCues&text.Pointer != 0) }, false},
	{"starts-condition", Wording, "starts with a condition", "starts with no condition", func(e *element) float32 { return is(e.firstCues&text.Conditional != 0) }, false},
	{"ends-stop", Wording, "ends in a full stop", "ends in no full stop", func(e *element) float32 { return is(e.last == '.') }, false},
	{"ends-colon", Wording, "ends in a colon", "ends in no colon", func(e *element) float32 { return is(e.last == ':') }, false},
	{"ends-open", Wording, "runs on into the next element", "does not run on", func(e *element) float32 { return is(e.last == ';' || e.last == ',' || e.has(endsWithJoiner)) }, false},
	{"ends-question", Wording, "is a question", "is no question", func(e *element) float32 { return is(e.last == '?') }, false},
	{"obliged", Wording, "speaks of a duty (\"required\")", "has no word of duty", func(e *element) float32 { return is(e.cues&text.Obliged != 0) }, false},
	{"following", Wording, "announces a list", "announces no list", func(e *element) float32 { return is(e.cues&text.Following != 0) }, false},
	{"example", Wording, "gives an example", "gives no example", func(e *element) float32 { return is(e.cues&text.Example != 0) }, false},
	{"reference", Wording, "refers to a part of a document", "refers to no part of a document", func(e *element) float32 { return is(e.cues&text.Reference != 0) }, false},
	{"person", Wording, "says we or you", "does not say we or you", func(e *element) float32 { return is(e.cues&text.Person != 0) }, false},
	{"hedge", Wording, "hedges (\"typically\")", "does not hedge", func(e *element) float32 { return is(e.cues&text.Hedge != 0) }, false},
	{"reason", Wording, "gives a reason", "gives no reason", func(e *element) float32 { return is(e.cues&text.Reason != 0) }, false},
	{"limit", Wording, "sets a limit (\"at least\")", "sets no limit", func(e *element) float32 { return is(e.cues&text.Limit != 0) }, false},
}
