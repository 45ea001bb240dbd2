package features

import (
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

func (f *Facts) opensSection() bool {
	return f.Kind == dataset.Heading || f.has(kindInferred) && f.has(looksLikeHeading) && f.marker == sentence.Clause
}

// announcesList reports a colon at the end, or words such as "the following".
func (f *Facts) announcesList() bool {
	return f.last == ':' || f.cues&text.Following != 0 && f.has(hasVerb) && f.Kind != dataset.Heading
}

// fullSentence reports prose that could not be an unmarked list item.
func (f *Facts) fullSentence() bool {
	return f.marker == sentence.None && f.last == '.' && !f.has(startsLower) && f.has(hasFiniteVerb)
}

func (c *Context) findStructure() {
	c.findLists()
	var blocks uint32 // since the last heading
	colon, breaks, binding, clause := int32(-1), int32(0), int32(-1), int32(-1)
	for i := range c.facts {
		f, at := &c.facts[i], &c.places[i]
		if f.opensSection() {
			colon, binding, clause = -1, -1, -1
		} else if f.marker == sentence.Clause || f.marker == sentence.Ordinal {
			clause = int32(i)
		}
		if f.fullSentence() {
			breaks++
		}
		at.colon, at.breaks, at.binding, at.clause = colon, breaks, binding, clause
		if f.last == ':' {
			colon, breaks = int32(i), 0
		}
		if f.modals&text.Binding != 0 {
			binding = int32(i)
		}
		at.section.start, at.block.start = int32(i), int32(i)
		if i > 0 && !f.opensSection() {
			at.section.start = c.places[i-1].section.start
		}
		if i > 0 && f.continues(&c.facts[i-1]) {
			at.block.start = c.places[i-1].block.start
		} else if blocks++; f.opensSection() {
			blocks = 0
		}
		at.slot = text.Mix(min(blocks, 3), uint32(f.Kind))
		if head := &c.facts[at.section.start]; head.opensSection() {
			at.heading = head.cues
		}
	}
	binding = -1
	for i := len(c.facts) - 1; i >= 0; i-- {
		at := &c.places[i]
		at.section.end, at.block.end, at.nextBinding = int32(i+1), int32(i+1), binding
		if i+1 < len(c.facts) {
			if next := &c.places[i+1]; next.section.start == at.section.start {
				at.section.end = next.section.end
			}
			if next := &c.places[i+1]; next.block.start == at.block.start {
				at.block.end = next.block.end
			}
		}
		if c.facts[i].opensSection() {
			binding = -1
		} else if c.facts[i].modals&text.Binding != 0 {
			binding = int32(i)
		}
	}
}

// A list is an open list: its lead-in, and the form of its first item.
type list struct {
	lead  int32
	first *Facts
}

// findLists ties each list item to its lead-ins.
func (c *Context) findLists() {
	const deepest = 8
	var open []list
	for i := range c.facts {
		f, at := &c.facts[i], &c.places[i]
		at.lead, at.outerLead = -1, -1
		if i > 0 && f.continues(&c.facts[i-1]) {
			at.lead, at.outerLead = c.places[i-1].lead, c.places[i-1].outerLead
		} else {
			if i > 0 && len(open) < deepest && c.leadsTo(i-1, len(open) > 0) {
				open = append(open, list{int32(i - 1), f})
			}
			open = c.continued(open, i)
			if len(open) > 0 {
				at.lead, at.outerLead = open[len(open)-1].lead, open[0].lead
			}
		}
		for _, l := range open {
			c.places[l.lead].itemsEnd = int32(i + 1)
		}
	}
}

// continues reports a later sentence of a paragraph or item. The block alone
// does not tell, since a numbered clause shares its block with its list.
func (f *Facts) continues(previous *Facts) bool {
	return f.block != 0 && f.block == previous.block && f.Kind == previous.Kind && f.depth == previous.depth && f.marker == sentence.None
}

// leadsTo reports whether the element after lead starts a list under it.
func (c *Context) leadsTo(lead int, inList bool) bool {
	l, f := &c.facts[lead], &c.facts[lead+1]
	marked := f.Kind == dataset.ListItem || f.Kind == dataset.TableRow
	switch {
	case l.Kind == dataset.Heading || f.Kind == dataset.Heading:
		return false
	case l.Kind == dataset.ListItem && f.Kind == dataset.ListItem && l.depth > 0 && f.depth > 0:
		return f.depth > l.depth
	case l.last == ':':
		return marked || f.has(kindInferred) || !f.fullSentence()
	case l.Kind == dataset.ListItem || l.Kind == dataset.TableRow || inList && f.has(kindInferred):
		return marked && l.announcesList() && l.idPattern != f.idPattern
	}
	return marked || l.announcesList() && f.has(kindInferred) && !f.fullSentence() && !f.opensSection()
}

// continued returns the lists that stay open at element i.
func (c *Context) continued(open []list, i int) []list {
	f := &c.facts[i]
	for level := len(open) - 1; level >= 0; level-- {
		if first := open[level].first; first == f || f.isSibling(first) {
			return open[:level+1]
		}
	}
	switch {
	case len(open) == 0 || f.opensSection():
	case f.Kind == dataset.ListItem && !f.has(kindInferred):
		return open[:1]
	case f.has(kindInferred) && f.marker != sentence.Clause && f.modals&text.Binding == 0 && c.resumes(open, i):
		return open // a further sentence of an item, or debris from a page break
	}
	return open[:0]
}

func (f *Facts) isSibling(first *Facts) bool {
	switch {
	case f.Kind != first.Kind || f.idPattern != first.idPattern:
		return false
	case f.depth > 0 && first.depth > 0:
		return f.depth >= first.depth
	case f.Kind == dataset.Paragraph && f.marker == sentence.None:
		return !f.fullSentence() && f.last != ':' && f.modals&text.Binding == 0
	}
	return true
}

// resumes reports whether a marked item of an open list follows soon after i.
func (c *Context) resumes(open []list, i int) bool {
	const reach = 4
	for j := i + 1; j < min(i+1+reach, len(c.facts)) && c.facts[j-1].last != ':' && !c.facts[j].opensSection(); j++ {
		for _, l := range open {
			if l.first.marker != sentence.None && c.facts[j].isSibling(l.first) {
				return true
			}
		}
	}
	return false
}
