package features

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// style is how a document is written. Each share is shrunk towards 0 in a short
// document, so a lone sentence has no style.
type style struct {
	mean       float32 // of the elements' evidence
	size       float32 // from 0 for a lone element towards 1
	capitals   float32 // share of the elements with a binding modal that have it in capitals
	shall      float32 // share of them that say shall
	modals     float32 // share of all elements that have a binding modal
	imperative float32 // share of all elements that start with a command
	lower      float32 // 1 if no word has a capital
	order      float32 // how much an element's evidence says about the next one's

	byID, byOpening, byFirst, bySlot, byLength, byModal tally
}

var styleFeatures = []Feature{
	{"size", Style, "stands in a long document", "stands alone or in a short text", computed(func(e *element) float32 { return e.doc.size })},
	{"document-evidence", Style, "much of the document reads like requirements", "little of the document reads like requirements", computed(func(e *element) float32 { return (e.doc.mean - 0.4) * e.doc.size })},
	{"document-capitals", Style, "the document writes its modal verbs in capitals", "the document does not write its modal verbs in capitals", computed(func(e *element) float32 { return e.doc.capitals })},
	{"document-lower", Style, "the document has no capital letters to go by", "the document has capital letters", computed(func(e *element) float32 { return e.doc.lower })},
	{"document-modals", Style, "the document binds with modal verbs", "the document hardly uses binding modal verbs", computed(func(e *element) float32 { return min(e.doc.modals, 0.3) })},
	{"document-imperative", Style, "the document is written in commands", "the document is not written in commands", computed(func(e *element) float32 { return min(e.doc.imperative, 0.4) })},
	{"plain-among-capitals", Style, "its modal verb is in lower case, where the document uses capitals", "has no lower-case modal verb among capital ones", computed(func(e *element) float32 { return is(e.capitals == 0 && e.modals&text.Binding != 0) * e.doc.capitals })},
	{"weak-among-shall", Style, "says must or should, where the document says shall", "has no weaker modal verb than the document's", computed(func(e *element) float32 {
		return is(e.modals&text.Shall == 0 && e.modals&text.Binding != 0) * e.doc.shall
	})},
	{"none-among-modals", Style, "has no binding modal verb, where the document uses them", "fits the document's use of modal verbs", computed(func(e *element) float32 { return is(e.modals&text.Binding == 0) * min(e.doc.modals, 0.3) })},
	{"command-among-commands", Style, "is a command, in a document of commands", "is not one of many commands", computed(func(e *element) float32 { return is(e.has(imperative)) * min(e.doc.imperative, 0.4) })},
	{"same-id", Style, "elements with ids like its own read like requirements", "elements with ids like its own read like information", computed(func(e *element) float32 { return e.others(&e.doc.byID, e.idKey()) })},
	{"same-opening", Style, "elements that start alike read like requirements", "elements that start alike read like information", computed(func(e *element) float32 { return e.others(&e.doc.byOpening, e.openingWords) })},
	{"same-first", Style, "elements that start alike read like requirements", "elements that start alike read like information", computed(func(e *element) float32 { return e.others(&e.doc.byFirst, e.firstWord) })},
	{"opening-share", Style, "many elements start alike", "few elements start alike", computed(func(e *element) float32 {
		return min(0.3, (e.doc.byOpening.find(e.openingWords).count-1)/float32(len(e.doc.facts)+20))
	})},
	{"same-length", Style, "elements of its length read like requirements", "elements of its length read like information", computed(func(e *element) float32 { return e.others(&e.doc.byLength, e.lengthKey()) })},
	{"same-modal", Style, "elements with its modal verbs read like requirements", "elements with its modal verbs read like information", computed(func(e *element) float32 { return e.others(&e.doc.byModal, e.modalKey()) })},
	{"modal-share", Style, "many elements have its modal verbs", "few elements have its modal verbs", computed(func(e *element) float32 {
		return is(e.modals != 0) * min(0.3, (e.doc.byModal.find(e.modalKey()).count-1)/float32(len(e.doc.facts)+20))
	})},
}

// idKey ties together elements of one kind whose ids have one shape.
func (f *Facts) idKey() uint32 { return text.Mix(f.idPattern, uint32(f.Kind)) }

func (c *Context) findStyle() {
	var n, titled, modals, capitals, shall, commands float32
	for i := range c.facts {
		if f := &c.facts[i]; f.Kind != dataset.Heading {
			binding := is(f.modals&text.Binding != 0)
			n, titled, modals = n+1, titled+f.titled, modals+binding
			capitals += binding * is(f.capitals != 0)
			shall += is(f.modals&text.Shall != 0)
			commands += is(f.has(imperative))
		}
	}
	c.size = max(n-1, 0) / (n + 9)
	c.capitals, c.shall = capitals/(modals+3), shall/(modals+3)
	c.modals, c.imperative = modals/(n+10), commands/(n+10)
	c.lower = is(titled == 0) * c.size
	const fewestLower = 6
	for i := 0; titled == 0 && n >= fewestLower && i < len(c.facts); i++ {
		c.facts[i].flags &^= startsLower // where all do, it marks no fragment
	}
}

// compareEvidence tallies how far the evidence of like elements lies above the
// document's.
func (c *Context) compareEvidence() {
	all := c.sums[len(c.facts)]
	c.mean = float32(all.p / max(all.n, 1))
	const few = 64
	c.byOpening.reset(len(c.facts))
	c.byFirst.reset(len(c.facts))
	for _, t := range []*tally{&c.byID, &c.bySlot, &c.byLength, &c.byModal} {
		t.reset(min(few, len(c.facts)))
	}
	var variance, covariance, previous float32
	for i := range c.facts {
		f, at := &c.facts[i], &c.places[i]
		if f.Kind == dataset.Heading {
			continue
		}
		above := at.p - c.mean
		c.byID.add(f.idKey(), above)
		c.byOpening.add(f.openingWords, above)
		c.byFirst.add(f.firstWord, above)
		c.bySlot.add(at.slot, above)
		c.byLength.add(f.lengthKey(), above)
		c.byModal.add(f.modalKey(), above)
		variance, covariance, previous = variance+above*above, covariance+above*previous, above
	}
	c.order = min(max(covariance/(variance+1), 0), 0.3) / 0.3
}

// others returns how far the evidence of the other elements under a key lies
// above the document's, shrunk where they are few.
func (e *element) others(t *tally, key uint32) float32 {
	s := t.find(key)
	return (s.sum - (e.p - e.doc.mean)) / (s.count + 1)
}

// lengthKey ties together elements of one kind and about one length.
func (f *Facts) lengthKey() uint32 { return text.Mix(uint32(logCount(f.alphabetic)), uint32(f.Kind)) }

// modalKey is the strongest class of modal verb that the element has.
func (f *Facts) modalKey() uint32 { return uint32(f.modals & -f.modals) }
