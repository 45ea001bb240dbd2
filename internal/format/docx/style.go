package docx

import (
	"cmp"
	"strings"
)

// A look is how a run's letters appear.
type look struct {
	bold, capitals, hidden, struck, raised toggle
	size                                   int // in half points; 0 if not set
	font                                   string
}

// A toggle is a property that is on, off, or left to the style below.
type toggle int8

const on, off toggle = 1, -1

func toggleOf(isOn bool) toggle {
	if isOn {
		return on
	}
	return off
}

func lookOf(rPr *node) look {
	var l look
	for _, p := range rPr.children() {
		switch p.name {
		case "b":
			l.bold = toggleOf(!isOff(p.attr("val")))
		case "caps":
			l.capitals = toggleOf(!isOff(p.attr("val")))
		case "vanish":
			l.hidden = toggleOf(!isOff(p.attr("val")))
		case "strike", "dstrike":
			l.struck = toggleOf(!isOff(p.attr("val")) || l.struck == on)
		case "vertAlign":
			l.raised = toggleOf(p.attr("val") == "superscript")
		case "sz":
			whole, _, _ := strings.Cut(p.attr("val"), ".")
			l.size = integer(whole, 0)
		case "rFonts":
			l.font = cmp.Or(p.attr("ascii"), p.attr("hAnsi"))
		}
	}
	return l
}

// over fills in from base what l leaves open.
func (l look) over(base look) look {
	return look{
		cmp.Or(l.bold, base.bold), cmp.Or(l.capitals, base.capitals), cmp.Or(l.hidden, base.hidden), cmp.Or(l.struck, base.struck),
		cmp.Or(l.raised, base.raised), cmp.Or(l.size, base.size), cmp.Or(l.font, base.font),
	}
}

// A style holds a style's or a paragraph's properties, with the inherited ones filled in.
type style struct {
	look
	name         string // in lower case; built-in styles have English names in every language
	outline      int    // the heading level from 1; 0 for body text
	list, level  string // w:numId and w:ilvl
	numberedBy   string // the id of the style that set list
	boldFirstRow bool   // of a table style
}

// with returns the style changed by a paragraph's own properties.
func (s style) with(pPr *node) style {
	if level := pPr.val("outlineLvl"); level != "" {
		s.outline = max(integer(level, levels)+1, 0) % (levels + 1) // 9 means body text
	}
	s.list = cmp.Or(pPr.val("numPr", "numId"), s.list)
	s.level = cmp.Or(pPr.val("numPr", "ilvl"), s.level)
	return s
}

type styles struct {
	nodes    map[string]*node
	resolved map[string]style
	normal   string // the id of the default paragraph style
	defaults look
}

func newStyles(root *node) *styles {
	const defaultSize = 20
	s := &styles{nodes: map[string]*node{}, resolved: map[string]style{}}
	s.defaults = lookOf(root.find("docDefaults", "rPrDefault", "rPr")).over(look{size: defaultSize})
	for n := range root.all("style") {
		s.nodes[n.attr("styleId")] = n
		if isDefault := n.attr("default"); n.attr("type") == "paragraph" && isDefault != "" && !isOff(isDefault) {
			s.normal = n.attr("styleId")
		}
	}
	return s
}

func (s *styles) get(id string) style { return s.resolve(id, 0) }

func (s *styles) resolve(id string, depth int) style {
	const maxBases = 64 // ends a cycle of w:basedOn
	if known, ok := s.resolved[id]; ok || id == "" || depth > maxBases {
		return known
	}
	n := s.nodes[id]
	base := s.resolve(n.val("basedOn"), depth+1)
	base.name = strings.ToLower(cmp.Or(n.val("name"), id))
	if level, ok := strings.CutPrefix(base.name, "heading"); ok {
		base.outline = min(max(integer(strings.TrimSpace(level), base.outline), 0), levels)
	}
	st := base.with(n.find("pPr"))
	st.look = lookOf(n.find("rPr")).over(base.look)
	if n.val("pPr", "numPr", "numId") != "" {
		st.numberedBy = id
	}
	for region := range n.all("tblStylePr") {
		if region.attr("type") == "firstRow" {
			st.boldFirstRow = region.on("rPr", "b")
		}
	}
	s.resolved[id] = st
	return st
}

// paragraph returns the properties of a paragraph.
func (s *styles) paragraph(pPr *node) style {
	st := s.get(cmp.Or(pPr.val("pStyle"), s.normal)).with(pPr)
	st.look = st.over(s.defaults)
	return st
}

// run returns the look of a run in a paragraph whose own look is base.
func (s *styles) run(rPr *node, base look) look {
	return lookOf(rPr).over(s.get(rPr.val("rStyle")).over(base))
}
