package features

import (
	"math/bits"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// MarginID and evidenceID hand the hybrid layer the CNN's margin, as it is and as a probability.
const MarginID, evidenceID = "margin", "evidence"

// RepeatsMargin reports a feature that says what the CNN made of the words.
func (f Feature) RepeatsMargin() bool { return f.ID == MarginID || f.ID == evidenceID }

var wordingFeatures = []Feature{
	{MarginID, Wording, "its words read like a requirement", "its words read like information", computed(func(e *element) float32 { return e.Margin })},
	{evidenceID, Wording, "its words read like a requirement", "its words read like information", computed(func(e *element) float32 { return e.own })},
	{"german", Wording, "is in German", "is in English", computed(func(e *element) float32 { return is(e.doc.german) })},
	{"shall", Wording, "says shall", "does not say shall", says(text.Shall)},
	{"must", Wording, "says must", "does not say must", says(text.Must)},
	{"should", Wording, "says should", "does not say should", says(text.Should)},
	{"may", Wording, "says may", "does not say may", says(text.May)},
	{"will", Wording, "says will", "does not say will", says(text.Will)},
	{"can", Wording, "says can", "does not say can", says(text.Can)},
	{"would", Wording, "says would, could or might", "does not say would, could or might", says(text.Would)},
	{"binding", Wording, "has a binding modal verb", "has no binding modal verb", says(text.Binding)},
	{"binding-first", Wording, "its first sentence has a binding modal verb", "its first sentence has no binding modal verb", computed(func(e *element) float32 { return is(e.opening&text.Binding != 0) })},
	{"binding-share", Wording, "its sentences have binding modal verbs", "few of its sentences have a binding modal verb", computed(func(e *element) float32 { return e.modalSentences / e.sentences })},
	{"capital-modal", Wording, "has a modal verb in capitals", "has no modal verb in capitals", computed(func(e *element) float32 { return is(e.capitals != 0) })},
	{"quoted-modal", Wording, "quotes or lists modal verbs", "quotes no modal verb", computed(func(e *element) float32 { return is(e.has(quotedModal) || bits.OnesCount8(uint8(e.capitals)) > 3) })},
	{"negated-modal", Wording, "forbids something", "forbids nothing", flagged(negatedModal)},
	{"subordinate-modal", Wording, "its modal verb is in a side clause", "has no modal verb in a side clause", flagged(subordinateModal)},
	{"before-modal", Wording, "its modal verb comes late", "has no late modal verb", computed(func(e *element) float32 { return logCount(e.beforeModal) })},
	{"has-to", Wording, "says has to, is to or needs to", "does not say has to, is to or needs to", flagged(hasTo)},
	{"imperative", Wording, "starts with a command", "does not start with a command", flagged(imperative)},
	{"finite-verb", Wording, "is a full sentence", "is no full sentence", flagged(hasFiniteVerb)},
	{"sentences", Wording, "has several sentences", "has one sentence", computed(func(e *element) float32 { return logCount(e.sentences) })},
	{"titled", Wording, "has many capitalised words", "has few capitalised words", computed(func(e *element) float32 { return e.titled / max(e.alphabetic, 1) * is(!e.doc.german) })},
	{"numbers", Wording, "has many numbers", "has few numbers", computed(func(e *element) float32 { return e.numbers / max(e.tokens, 1) })},
	{"list-item", Wording, "is a list item", "is no list item", computed(func(e *element) float32 { return is(e.Kind == dataset.ListItem) })},
	{"kind-inferred", Wording, "is a bare row, not a paragraph or list item", "is a paragraph or item of running text", flagged(kindInferred)},
	{"like-heading", Wording, "looks like a heading", "does not look like a heading", flagged(looksLikeHeading)},
	{"bullet", Wording, "starts with a bullet", "starts with no bullet", computed(func(e *element) float32 { return is(e.marker == sentence.Bullet) })},
	{"clause-number", Wording, "starts with a clause number", "starts with no clause number", computed(func(e *element) float32 { return is(e.marker == sentence.Clause) })},
	{"starts-lower", Wording, "starts in lower case", "starts with a capital", flagged(startsLower)},
	{"starts-label", Wording, "starts with a label and a colon", "starts with no label", flagged(startsWithLabel)},
	{"starts-attribute", Wording, "starts like an attribute (\"Priority:\")", "does not start like an attribute", computed(func(e *element) float32 { return is(e.has(startsWithLabel) && e.firstCues&text.Attribute != 0) })},
	{"starts-pointer", Wording, "points back (\"This\", \"It\")", "does not point back", computed(func(e *element) float32 { return is(e.firstCues&text.Pointer != 0) })},
	{"starts-condition", Wording, "starts with a condition", "starts with no condition", computed(func(e *element) float32 { return is(e.firstCues&text.Conditional != 0) })},
	{"ends-stop", Wording, "ends in a full stop", "ends in no full stop", computed(func(e *element) float32 { return is(e.last == '.') })},
	{"ends-colon", Wording, "ends in a colon", "ends in no colon", computed(func(e *element) float32 { return is(e.last == ':') })},
	{"ends-open", Wording, "runs on into the next element", "does not run on", computed(func(e *element) float32 { return is(e.last == ';' || e.last == ',' || e.has(endsWithJoiner)) })},
	{"ends-question", Wording, "is a question", "is no question", computed(func(e *element) float32 { return is(e.last == '?') })},
	{"obliged", Wording, "speaks of a duty (\"required\")", "has no word of duty", cued(text.Obliged)},
	{"following", Wording, "announces a list", "announces no list", cued(text.Following)},
	{"example", Wording, "gives an example", "gives no example", cued(text.Example)},
	{"reference", Wording, "refers to a part of a document", "refers to no part of a document", cued(text.Reference)},
	{"person", Wording, "says we or you", "does not say we or you", cued(text.Person)},
	{"hedge", Wording, "hedges (\"typically\")", "does not hedge", cued(text.Hedge)},
	{"reason", Wording, "gives a reason", "gives no reason", cued(text.Reason)},
	{"limit", Wording, "sets a limit (\"at least\")", "sets no limit", cued(text.Limit)},
}
