package features

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

const (
	leadHigh, leadLow     = "list item under a binding lead-in", "not under a binding lead-in"
	beforeHigh, beforeLow = "the text before it reads like requirements", "the text before it reads like information"
	afterHigh, afterLow   = "the text after it reads like requirements", "the text after it reads like information"
	blockHigh, blockLow   = "its paragraph reads like a requirement", "its paragraph does not read like a requirement"
)

var neighbourFeatures = []Feature{
	{"has-lead", Neighbours, "stands under a lead-in", "stands under no lead-in", computed(func(e *element) float32 { return is(e.lead >= 0) })},
	{"lead", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return e.evidenceAt(e.lead) })},
	{"lead-binding", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return is(e.at(e.lead).modals&text.Binding != 0) })},
	{"lead-binding-colon", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return is(e.at(e.lead).modals&text.Binding != 0 && e.at(e.lead).last == ':') })},
	{"lead-colon-evidence", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return e.evidenceAt(e.lead) * is(e.at(e.lead).last == ':') })},
	{"lead-capitals", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return is(e.at(e.lead).capitals|e.at(e.outerLead).capitals != 0) })},
	{"lead-plain", Neighbours, "its lead-in lacks the document's capital modal verbs", "has no lead-in that lacks capital modal verbs", computed(func(e *element) float32 {
		return is(e.lead >= 0 && e.at(e.lead).capitals|e.at(e.outerLead).capitals == 0) * e.doc.capitals
	})},
	{"lead-colon", Neighbours, "its lead-in ends in a colon", "has no lead-in with a colon", computed(func(e *element) float32 { return is(e.at(e.lead).last == ':') })},
	{"lead-example", Neighbours, "its lead-in announces examples or notes", "has no lead-in for examples or notes", computed(func(e *element) float32 {
		return is(e.at(e.lead).cues&text.Example != 0 || e.at(e.lead).has(startsWithTrigger))
	})},
	{"lead-distance", Neighbours, "is far down a list", "is not far down a list", computed(func(e *element) float32 { return logCount(e.distance(e.lead)) })},
	{"outer-lead", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return e.evidenceAt(e.outerLead) })},
	{"outer-lead-binding", Neighbours, leadHigh, leadLow, computed(func(e *element) float32 { return is(e.at(e.outerLead).modals&text.Binding != 0) })},
	{"siblings", Neighbours, "the rest of its list reads like requirements", "the rest of its list reads like information", computed(func(e *element) float32 { return e.siblings() })},
	{"leads", Neighbours, "leads a list", "leads no list", computed(func(e *element) float32 { return is(e.itemsEnd > 0) })},
	{"items", Neighbours, "its list reads like requirements", "its list reads like information", computed(func(e *element) float32 { return e.doc.around(e.i+1, int(e.itemsEnd), -1) })},
	{"colon", Neighbours, "follows a binding lead-in", "follows no binding lead-in", computed(func(e *element) float32 { return e.evidenceAt(e.colon) / float32(1+e.breaks) })},
	{"after-binding", Neighbours, "closely follows a binding modal verb", "does not closely follow a binding modal verb", computed(func(e *element) float32 { return e.nearness(e.binding) })},
	{"before-binding", Neighbours, "a binding modal verb follows closely", "no binding modal verb follows closely", computed(func(e *element) float32 { return e.nearness(e.nextBinding) })},
	{"clause", Neighbours, "its clause starts like a requirement", "its clause does not start like a requirement", computed(func(e *element) float32 { return e.evidenceAt(e.clause) * min(1, 2*e.nearness(e.clause)) })},
	{"clause-id", Neighbours, "its clause starts like a requirement", "its clause does not start like a requirement", computed(func(e *element) float32 {
		return e.others(&e.doc.byID, e.at(e.clause).idKey()) * min(1, 2*e.nearness(e.clause))
	})},
	{"in-block", Neighbours, "shares a paragraph with other sentences", "is a paragraph of its own", computed(func(e *element) float32 { return is(e.place.block.end-e.place.block.start > 1) })},
	{"block", Neighbours, blockHigh, blockLow, computed(func(e *element) float32 { return e.doc.around(int(e.place.block.start), int(e.place.block.end), e.i) })},
	{"block-start", Neighbours, blockHigh, blockLow, computed(func(e *element) float32 {
		return e.evidenceAt(e.place.block.start) * is(int(e.place.block.start) != e.i)
	})},
	{"block-binding", Neighbours, blockHigh, blockLow, computed(func(e *element) float32 {
		return is(e.binding >= e.place.block.start || e.nextBinding >= 0 && e.nextBinding < e.place.block.end)
	})},
	{"block-capitals", Neighbours, blockHigh, blockLow, computed(func(e *element) float32 {
		return is(e.binding >= e.place.block.start && e.at(e.binding).capitals != 0 || e.nextBinding < e.place.block.end && e.at(e.nextBinding).capitals != 0)
	})},
	{"block-note", Neighbours, "its paragraph starts like a note", "its paragraph does not start like a note", computed(func(e *element) float32 { return is(e.at(e.place.block.start).has(startsWithTrigger)) })},
	{"section", Neighbours, "its section reads like requirements", "its section reads like information", computed(func(e *element) float32 {
		return e.doc.around(int(e.section.start), int(e.section.end), e.i) * e.doc.order
	})},
	{"same-slot", Neighbours, "elements at its place in a section read like requirements", "elements at its place in a section read like information", computed(func(e *element) float32 { return e.others(&e.doc.bySlot, e.slot) })},
	{"normative-heading", Neighbours, "its heading announces requirements", "its heading announces no requirements", computed(func(e *element) float32 { return is(e.heading&text.Normative != 0) })},
	{"informative-heading", Neighbours, "its heading announces background or references", "its heading announces no background", computed(func(e *element) float32 { return is(e.heading&text.Informative != 0) })},
	{"opens-section", Neighbours, "follows a heading", "follows no heading", computed(func(e *element) float32 { return is(e.at(int32(e.i - 1)).opensSection()) })},
	{"closes-section", Neighbours, "ends its section", "does not end its section", computed(func(e *element) float32 { return is(e.at(int32(e.i + 1)).opensSection()) })},
	{"after-open", Neighbours, "the element before runs on into it", "the element before is complete", computed(func(e *element) float32 {
		return e.evidenceAt(int32(e.i-1)) * is(e.at(int32(e.i-1)).last != '.') * e.doc.order
	})},
	{"before-1", Neighbours, beforeHigh, beforeLow, computed(func(e *element) float32 { return e.window(-1) })},
	{"before-2", Neighbours, beforeHigh, beforeLow, computed(func(e *element) float32 { return e.window(-2) })},
	{"before-5", Neighbours, beforeHigh, beforeLow, computed(func(e *element) float32 { return e.window(-5) })},
	{"before-15", Neighbours, beforeHigh, beforeLow, computed(func(e *element) float32 { return e.window(-15) })},
	{"before-50", Neighbours, beforeHigh, beforeLow, computed(func(e *element) float32 { return e.window(-50) })},
	{"after-1", Neighbours, afterHigh, afterLow, computed(func(e *element) float32 { return e.window(1) })},
	{"after-2", Neighbours, afterHigh, afterLow, computed(func(e *element) float32 { return e.window(2) })},
	{"after-5", Neighbours, afterHigh, afterLow, computed(func(e *element) float32 { return e.window(5) })},
	{"after-15", Neighbours, afterHigh, afterLow, computed(func(e *element) float32 { return e.window(15) })},
	{"after-50", Neighbours, afterHigh, afterLow, computed(func(e *element) float32 { return e.window(50) })},
}

// at returns the facts of element i, or empty ones where there is none.
func (e *element) at(i int32) *Facts {
	if i < 0 || int(i) >= len(e.doc.facts) {
		return &e.doc.nothing
	}
	return &e.doc.facts[i]
}

// evidenceAt returns the evidence of element i from -1/2 to 1/2, or 0 where
// there is none.
func (e *element) evidenceAt(i int32) float32 {
	if i < 0 || e.doc.facts[i].Kind == dataset.Heading {
		return 0
	}
	return e.doc.places[i].p - 0.5
}

func (e *element) distance(i int32) float32 {
	if i < 0 {
		return 0
	}
	return float32(max(e.i-int(i), int(i)-e.i))
}

// nearness is 1 for a neighbour and falls with distance.
func (e *element) nearness(i int32) float32 {
	if d := e.distance(i); d > 0 {
		return 1 / d
	}
	return 0
}

// window looks at the n elements after this one, or the -n before it. It is
// silent in a document whose order means nothing.
func (e *element) window(n int) float32 {
	return e.doc.around(e.i+min(n, 0), e.i+1+max(n, 0), e.i) * e.doc.order
}

func (e *element) siblings() float32 {
	if e.lead < 0 {
		return 0
	}
	return e.doc.around(int(e.lead)+1, int(e.doc.places[e.lead].itemsEnd), e.i)
}
