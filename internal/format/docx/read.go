// Package docx reads Word documents, and writes labels back into them as
// highlights and comments. The text is what Word shows with all tracked changes
// accepted. docs/formats/docx.md has the rules.
package docx

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// Read returns the one document of a DOCX file.
func Read(data []byte, opts input.Options) ([]*dataset.Document, error) {
	f, parts, err := open(data)
	if err != nil {
		return nil, err
	}
	items, counts := read(parts)
	counts[margins] = len(f.related["header"]) + len(f.related["footer"])
	counts.report(opts)
	doc, _ := flow.Build(blocksOf(items), opts)
	return []*dataset.Document{doc}, nil
}

// An item is a paragraph or, with cells, a table row.
type item struct {
	text
	cells  []text
	kind   dataset.Kind
	depth  int
	header bool
	bullet bool
	bold   bool // or set in capitals
	size   int
}

// leadsOn reports whether a list item after it would belong to it.
func (it *item) leadsOn() bool {
	return it.kind == dataset.ListItem || bytes.HasSuffix(bytes.TrimSpace(it.s), []byte(":"))
}

func blocksOf(items []item) []flow.Block {
	blocks := make([]flow.Block, len(items))
	for i := range items {
		it := &items[i]
		blocks[i] = flow.Block{Text: string(it.s), Kind: it.kind, Depth: it.depth, Header: it.header, Cells: make([]string, len(it.cells))}
		for c, cell := range it.cells {
			blocks[i].Cells[c] = string(cell.s)
		}
	}
	return blocks
}

// An aside is a note or a text box.
type aside struct {
	content *node
	place
}

type noteKey struct{ kind, id string }

type reader struct {
	styles *styles
	lists  map[string]*list
	notes  map[noteKey]aside // those not yet referred to
	counts counts

	autoNumbers [levels + 1]int
	autoLevel   int

	story
}

// A story is the state of one run of text: the body, a note or a text box.
type story struct {
	items  []item
	fields []field
	asides []aside    // waiting for the end of their paragraph, list or table
	joined *paragraph // its mark is deleted, so the next paragraph continues it
	tables int        // how many tables are open
}

func read(parts map[string]*part) ([]item, counts) {
	r := reader{styles: newStyles(parts["styles"].root), lists: newLists(parts["numbering"].root), notes: map[noteKey]aside{}}
	for _, kind := range []string{"footnote", "endnote"} {
		notes := parts[kind+"s"]
		dropOpenFields(notes.root)
		for n := range notes.root.all(kind) {
			r.notes[noteKey{kind, n.attr("id")}] = aside{n, place{part: notes}}
		}
	}
	for n := range parts["comments"].root.all("comment") {
		if !isOurComment(n) {
			r.counts[comments]++
		}
	}
	body := parts["document"]
	dropOpenFields(body.root)
	r.whole(aside{body.root, place{part: body}})
	findHeadings(r.items)
	return r.items, r.counts
}

// whole reads a story to its end.
func (r *reader) whole(a aside) {
	r.blocks(a.content, a.place)
	r.endJoined()
	r.readAsides()
}

func (r *reader) readAsides() {
	outer := r.story
	r.story = story{items: outer.items}
	for _, a := range outer.asides {
		r.fields = nil
		r.whole(a)
	}
	outer.items, outer.asides = r.items, nil
	r.story = outer
}

// blocks reads paragraphs and tables, and whatever wraps them.
func (r *reader) blocks(parent *node, at place) {
	for _, n := range parent.kids {
		switch n.name {
		case "p":
			r.paragraph(n, at)
		case "tbl":
			r.endJoined()
			r.table(n, at)
		case "altChunk":
			r.counts[objects]++
		case "del", "moveFrom":
			r.counts[changes]++
		case "sdt":
			if !r.isPlaceholder(n) {
				r.blocks(n, at)
			}
		default:
			r.blocks(n, at)
		}
	}
}

func (r *reader) paragraph(n *node, at place) {
	pPr := n.find("pPr")
	p := r.joined
	if r.joined = nil; p == nil {
		p = &paragraph{}
	}
	at.para = n
	p.place, p.style = at, r.styles.paragraph(pPr)
	// A note must not part a list, or a list from its lead-in.
	inList := r.lists[p.style.list] != nil && p.style.outline == 0 && len(r.items) > 0 && r.items[len(r.items)-1].leadsOn()
	if r.tables == 0 && len(p.s) == 0 && !inList {
		r.readAsides()
	}
	r.inline(n, p)
	if pPr.find("rPr", "del") != nil || pPr.find("rPr", "moveFrom") != nil {
		r.counts[changes]++
		r.joined = p
		return
	}
	r.finish(p)
}

func (r *reader) endJoined() {
	if p := r.joined; p != nil && !p.isBlank() {
		r.finish(p)
	}
	r.joined = nil
}

// finish numbers a paragraph and adds it to the items.
func (r *reader) finish(p *paragraph) {
	blank := p.isBlank()
	r.counts.add(hidden, p.hidden)
	r.counts.add(struck, p.struck)
	if p.isContents() {
		r.counts[contents]++
		r.dropContentsTitle()
		return
	}
	r.counts.add(contents, p.contents)
	it := item{text: p.text, kind: dataset.Paragraph, bold: !p.light, size: p.size}
	if l := r.lists[p.style.list]; l != nil {
		level := l.levelFor(p.style)
		number := r.letters(l.next(level), look{})
		it.bullet = l.levels[level].format == "bullet"
		if _, marker := sentence.Marker(number + " A"); it.bullet || marker == sentence.Ordinal {
			it.kind, it.depth = dataset.ListItem, l.depth(level)
		}
		// An otherwise empty cell with a number is its row's id. A hidden
		// paragraph uses up its number, which is how Word skips one.
		if number != "" && (!blank || r.tables > 0 && r.styles.run(p.para.find("pPr", "rPr"), p.style.look).hidden != on) {
			it.text = text{[]byte(number), []piece{{to: len(number), place: p.place, child: p.para.find("pPr")}}}
			it.join(" ", p.text)
		}
	}
	if it.isBlank() {
		return
	}
	if (p.style.outline > 0 || p.style.name == "title" || p.style.name == "subtitle") && !it.bullet {
		it.kind, it.depth = dataset.Heading, p.style.outline
	}
	if last := len(r.items) - 1; last >= 0 && it.continues(&r.items[last]) {
		r.items[last].join(" ", it.text)
		return
	}
	r.items = append(r.items, it)
}

// continues reports whether a paragraph is the rest of a sentence that a
// paragraph mark broke, as in text that was pasted or converted from PDF.
func (it *item) continues(last *item) bool {
	const fullLine = 60 // bytes
	if it.kind != dataset.Paragraph || last.kind != dataset.Paragraph && last.kind != dataset.ListItem ||
		len(last.s) < fullLine || last.pieces[0].host != it.pieces[0].host {
		return false
	}
	start := bytes.TrimSpace(it.s)
	first, _ := utf8.DecodeRune(start)
	end, _ := utf8.DecodeLastRune(bytes.TrimSpace(last.s))
	if !unicode.IsLower(first) || !unicode.IsLetter(end) {
		return false
	}
	_, marker := sentence.Marker(string(start))
	return marker == sentence.None && sentence.Ends(string(start))
}
