package docx

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/input"
)

// A text is visible text that knows where in the XML each piece of it stands.
type text struct {
	s      []byte
	pieces []piece
}

// A piece is the stretch s[from:to] of a text, which child shows.
type piece struct {
	from, to int
	place
	run, child *node // run is nil for an equation or an automatic number
}

// A place says where runs stand.
type place struct {
	part *part
	para *node
	// host is the node of the body that takes the comments on text that cannot
	// hold one: a text box, a note or a content control.
	host *node
}

// join appends another text after a separator.
func (t *text) join(separator string, other text) {
	if len(t.s) > 0 && len(other.s) > 0 {
		t.s = append(t.s, separator...)
	}
	for _, p := range other.pieces {
		p.from, p.to = p.from+len(t.s), p.to+len(t.s)
		t.pieces = append(t.pieces, p)
	}
	t.s = append(t.s, other.s...)
}

func (t *text) isBlank() bool { return len(bytes.TrimSpace(t.s)) == 0 }

// A paragraph is a w:p while its runs are read.
type paragraph struct {
	text
	place
	style style
	// Of the runs with letters or digits: whether one is neither bold nor set in
	// capitals, and the smallest size.
	light bool
	size  int
	// Whether some of its text was set aside as hidden or as a contents list, or is struck through.
	hidden, contents, struck bool
}

func isDeleted(n *node) bool {
	switch n.name {
	case "del", "moveFrom":
		return true
	case "tr":
		return n.find("trPr", "del") != nil
	case "tc":
		return n.find("tcPr", "cellDel") != nil
	}
	return false
}

// inline reads the content of a paragraph, or of something that wraps runs.
func (r *reader) inline(parent *node, p *paragraph) {
	for _, n := range parent.kids {
		switch n.name {
		case "pPr", "sdtPr", "rt":
		case "r":
			r.run(n, p)
		case "del", "moveFrom":
			r.counts[changes]++
		case "ins", "moveTo":
			r.counts[changes]++
			r.inline(n, p)
		case "m:oMath", "m:oMathPara":
			r.add(p, equation(n), nil, n, p.style.look)
		case "fldSimple":
			if code := n.attr("instr"); isContentsField(code) {
				p.contents = true
			} else if len(n.kids) == 0 {
				r.add(p, r.computed(code, nil, p), nil, n, p.style.look)
			} else {
				r.inline(n, p)
			}
		case "sdt":
			if !r.isPlaceholder(n) {
				outer := p.place
				p.place = outer.within(n)
				r.inline(n, p)
				p.place = outer
			}
		default:
			r.inline(n, p)
		}
	}
}

func (p place) within(host *node) place {
	if p.host == nil {
		p.host = host
	}
	return p
}

// isPlaceholder counts a content control that shows only its prompt.
func (r *reader) isPlaceholder(sdt *node) bool {
	if !sdt.on("sdtPr", "showingPlcHdr") {
		return false
	}
	r.counts[placeholders]++
	return true
}

func (r *reader) run(run *node, p *paragraph) {
	l := r.styles.run(run.properties(), p.style.look)
	for _, child := range run.kids {
		r.add(p, r.shown(child, run, p, l), run, child, l)
	}
}

// shown returns the text that a child of a run shows, and queues the notes and
// text boxes that it refers to.
func (r *reader) shown(n, run *node, p *paragraph, l look) string {
	switch n.name {
	case "t":
		return r.letters(n.text, l)
	case "tab", "ptab":
		return "\t"
	case "br", "cr":
		return "\n"
	case "noBreakHyphen":
		return "-"
	case "sym":
		return r.symbol(n.attr("font"), n.attr("char"), 16)
	case "fldChar":
		return r.fieldChar(n, p)
	case "instrText":
		f := r.field(0)
		f.code = append(f.code, n.text...)
	case "ruby":
		r.inline(n, p)
	case "mc:AlternateContent", "mc:Choice", "mc:Fallback":
		var b strings.Builder
		for _, kid := range n.kids {
			b.WriteString(r.shown(kid, run, p, l))
		}
		return b.String()
	case "footnoteReference", "endnoteReference":
		key := noteKey{strings.TrimSuffix(n.name, "Reference"), n.attr("id")}
		if note, ok := r.notes[key]; ok && l.hidden != on && p.part.root.name == "document" {
			delete(r.notes, key)
			note.host = p.within(run).host
			r.asides = append(r.asides, note)
		}
	case "drawing", "pict", "object":
		if l.hidden == on {
			p.hidden = true
			break
		}
		before := len(r.asides)
		for box := range n.all("txbxContent") {
			r.asides = append(r.asides, aside{box, p.within(run)})
		}
		r.counts.add(objects, n.name == "object")
		r.counts.add(figures, n.name != "object" && len(r.asides) == before)
	}
	return ""
}

// letters returns the text of a w:t as its font and position show it.
func (r *reader) letters(s string, l look) string {
	const privateUse = "\xEF" // the first byte of U+F000 to U+FFFF
	if input.IsSymbolFont(l.font) || strings.Contains(s, privateUse) {
		s = strings.Map(func(c rune) rune { return r.sign(l.font, c) }, s)
	}
	if l.raised == on {
		return input.Superscript(s)
	}
	return s
}

func (r *reader) symbol(font, code string, base int) string {
	c, err := strconv.ParseInt(code, base, 32)
	if err != nil || c < ' ' {
		c = input.UnknownSign
	}
	return string(r.sign(font, rune(c)))
}

func (r *reader) sign(font string, code rune) rune {
	c := input.Symbol(font, code)
	if c == input.UnknownSign || !utf8.ValidRune(c) {
		r.counts[unknownSigns]++
	}
	return c
}

// add appends what child shows to the paragraph, unless it is to be set aside.
func (r *reader) add(p *paragraph, s string, run, child *node, l look) {
	if s == "" {
		return
	}
	hasWords := strings.ContainsFunc(s, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	f := r.field(0)
	f.shown = !f.inCode
	switch {
	case f.inCode:
		return
	case f.inContents:
		p.contents = true
		return
	case l.hidden == on:
		p.hidden = p.hidden || hasWords
		return
	case hasWords:
		p.light = p.light || l.bold != on && l.capitals != on
		p.struck = p.struck || l.struck == on
		if p.size == 0 || l.size < p.size {
			p.size = l.size
		}
	}
	p.pieces = append(p.pieces, piece{len(p.s), len(p.s) + len(s), p.place, run, child})
	p.s = append(p.s, s...)
}
