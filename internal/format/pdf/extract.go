package pdf

import (
	"encoding/binary"
	"math"
	"unicode"
)

// A page is what PDFium finds on one page.
type page struct {
	// layers holds the text that runs right, up, left and down.
	layers  [4]layer
	slanted int // words at any other angle, such as a watermark's
	// pictured is the share of it that images cover, and at least
	// a half if it has enough paths to be text turned into outlines.
	pictured    float64
	annotations int  // comments and form fields
	broken      bool // PDFium could not load it
}

// A layer is the part of a page that is written in one direction, turned
// upright: x grows along the text and y down the lines, both in points.
type layer struct {
	paper box
	words []word
	rules []box
}

// A word is a run of characters on one baseline, with no space in it.
type word struct {
	text          string
	x0, x1, y     float64 // y is the baseline
	size          float64
	bold          bool
	raised, glued bool // a superscript; set against the word before it
	stop          bool // it starts where words of other lines do, each after a wide space
	// table is set for a word that stands in for a whole table, at its top edge.
	table []paragraph
}

type box struct{ x0, y0, x1, y1 float64 }

func (b box) area() float64 { return math.Abs((b.x1 - b.x0) * (b.y1 - b.y0)) }

// upright turns a point of PDF's space into that of the layer with the given index.
func upright(turn int, x, y float64) (float64, float64) {
	switch turn {
	case 1:
		return y, x
	case 2:
		return -x, y
	case 3:
		return -y, -x
	}
	return x, -y
}

func (b box) upright(turn int) box {
	x0, y0 := upright(turn, b.x0, b.y0)
	x1, y1 := upright(turn, b.x1, b.y1)
	return box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}

func (f *file) page(index uint64) page {
	handle := f.call("FPDF_LoadPage", f.handle, index)
	if handle == 0 {
		return page{broken: true}
	}
	defer f.call("FPDF_ClosePage", handle)
	t := textPage{engine: f.engine, handle: f.call("FPDFText_LoadPage", handle), fonts: map[uint64]font{}}
	defer f.call("FPDFText_ClosePage", t.handle)
	t.read()

	d := drawing{engine: f.engine}
	for i := range f.count("FPDFPage_CountObjects", handle) {
		d.read(f.call("FPDFPage_GetObject", handle, i), matrix{1, 0, 0, 1, 0, 0})
	}
	f.call("FPDF_GetPageBoundingBox", handle, f.scratch)
	paper := box{f.float(0), f.float(1), f.float(2), f.float(3)}
	t.page.pictured = d.pictured(paper)
	for turn := range t.page.layers {
		l := &t.page.layers[turn]
		if l.paper = paper.upright(turn); len(l.words) > 0 && len(d.rules) <= maxRules {
			for _, rule := range d.rules {
				l.rules = append(l.rules, rule.upright(turn))
			}
			for _, dot := range d.dots {
				l.addBullet(dot.upright(turn))
			}
		}
	}
	t.page.annotations = f.annotations(handle)
	return t.page
}

// annotations counts the notes, text boxes and form fields that lie over a page.
func (f *file) annotations(page uint64) (n int) {
	const note, textBox, field = 1, 3, 20
	for i := range f.count("FPDFPage_GetAnnotCount", page) {
		annotation := f.call("FPDFPage_GetAnnot", page, i)
		if kind := f.call("FPDFAnnot_GetSubtype", annotation); kind == note || kind == textBox || kind == field {
			n++
		}
		f.call("FPDFPage_CloseAnnot", annotation)
	}
	return n
}

// A textPage gathers PDFium's characters into words. Each call into PDFium is
// costly, so it asks for the place of a word's two ends only, and for a style
// only where the text object changes.
type textPage struct {
	*engine
	handle uint64
	page   page
	fonts  map[uint64]font

	object uint64 // the text object that the next three fields describe
	font   font
	size   float64
	turn   int // -1 for slanted text
}

// A separator is what PDFium puts before a word.
type separator uint8

const (
	nothing   separator = iota
	lineBreak           // also comes around a superscript, in place of any space
	space
)

// lineEndHyphen is PDFium's character for a hyphen before a line break, which it leaves out.
const lineEndHyphen = 2

func (t *textPage) read() {
	chars := t.chars()
	before := space
	for start := 0; start < len(chars) && t.err == nil; {
		if r := chars[start]; isBlank(r) {
			if before = max(before, lineBreak); r != '\r' && r != '\n' {
				before = space
			}
			start++
			continue
		}
		end := start + 1
		for end < len(chars) && !isBlank(chars[end]) && chars[end-1] != lineEndHyphen {
			end++
		}
		object, last := t.objectAt(start), t.objectAt(end-1)
		for i := start + 1; object != last && i < end; i++ {
			if next := t.objectAt(i); next != object {
				t.add(chars[start:i], start, object, before)
				start, object, before = i, next, nothing
			}
		}
		t.add(chars[start:end], start, object, before)
		start, before = end, nothing
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// chars returns one rune for each of PDFium's character indexes.
func (t *textPage) chars() []rune {
	n := t.count("FPDFText_CountChars", t.handle)
	chars := make([]rune, n)
	buffer := t.alloc(2*n + 2)
	defer t.call("free", buffer)
	// The bulk call leaves out some characters, and then its indexes are of no use.
	if t.count("FPDFText_GetText", t.handle, 0, n, buffer) == n+1 {
		units := t.bytes(buffer, 2*n)
		for i := range len(units) / 2 {
			chars[i] = rune(binary.LittleEndian.Uint16(units[2*i:]))
		}
	}
	for i, r := range chars {
		if r == 0 || r == 0xFFFE {
			chars[i] = rune(t.call("FPDFText_GetUnicode", t.handle, uint64(i)))
		}
	}
	return chars
}

func (t *textPage) objectAt(index int) uint64 {
	return t.call("FPDFText_GetTextObject", t.handle, uint64(index))
}

// add takes characters of one text object, the first of which has the given index.
func (t *textPage) add(chars []rune, index int, object uint64, before separator) {
	changed := object != t.object
	if changed {
		t.setStyle(object, uint64(index))
	}
	if t.turn < 0 {
		if before != nothing {
			t.page.slanted++
		}
		return
	}
	w := word{text: t.font.spell(chars), size: max(t.size, 1), bold: t.font.bold}
	t.call("FPDFText_GetCharOrigin", t.handle, uint64(index), t.scratch, t.scratch+8)
	w.x0, w.y = upright(t.turn, t.double(0), t.double(1))
	t.call("FPDFText_GetLooseCharBox", t.handle, uint64(index+len(chars)-1), t.scratch)
	last := box{t.float(0), t.float(1), t.float(2), t.float(3)}.upright(t.turn)
	w.x1 = max(w.x0, last.x1)
	if t.size < 2 { // a Type 3 font is scaled by a matrix of its own
		w.size = max(w.size, last.y1-last.y0)
	}
	l := &t.page.layers[t.turn]
	if n := len(l.words); before == space && changed && t.font.fixed && n > 0 && near(w.x0, l.words[n-1].x1, 0.35*w.size) {
		// PDFium puts a space between text objects that rounding has moved apart,
		// though a space of this font is 0.6 em.
		if t.count("FPDFText_IsGenerated", t.handle, uint64(max(index-1, 0))) == 1 {
			before = nothing
		}
	}
	l.add(w, before)
}

func (t *textPage) setStyle(object, index uint64) {
	t.object = object
	size := finite(math.Float64frombits(t.call64("FPDFText_GetFontSize", t.handle, index)))
	t.call("FPDFText_GetMatrix", t.handle, index, t.scratch)
	t.size = math.Abs(size) * math.Hypot(t.float(2), t.float(3))
	quarters := math.Atan2(size*t.float(1), size*t.float(0)) / (math.Pi / 2)
	if t.turn = int(math.Round(quarters)) & 3; math.Abs(quarters-math.Round(quarters)) > 0.15 {
		t.turn = -1
	}

	handle := t.call("FPDFTextObj_GetFont", object)
	var known bool
	if t.font, known = t.fonts[handle]; known {
		return
	}
	if n := t.call("FPDFFont_GetBaseFontName", handle, t.scratch, scratchSize); n > 0 && n <= scratchSize {
		t.font = fontNamed(string(t.bytes(t.scratch, n-1)))
	}
	t.fonts[handle] = t.font
}

// add appends w, or joins it to the last word if the two touch.
func (l *layer) add(w word, before separator) {
	if len(l.words) > 0 {
		last := &l.words[len(l.words)-1]
		em := max(last.size, w.size)
		gap, rise := (w.x0-last.x1)/em, (last.y-w.y)/em
		if w.x0 >= last.x0 && gap > -0.7 && gap < 0.6 && math.Abs(rise) < 0.65 {
			w.glued = before == nothing && gap < 0.45 || before == lineBreak && gap < 0.12
			if w.raised = rise > 0.2 && (w.size < 0.95*last.size || w.glued && w.size == last.size) || last.raised && rise > 0.2; w.raised {
				w.y, w.glued = last.y, w.glued || gap < 0.12
			}
			if w.glued && w.raised == last.raised && rise > -0.3 && !(rise < -0.2 && w.size > last.size) {
				last.text, last.x1 = last.text+w.text, max(last.x1, w.x1)
				last.bold = last.bold || w.bold && len(w.text) > len(last.text)/2
				return
			}
			if rise < -0.2 && last.size < 0.95*w.size { // a mark that opens a line
				last.raised, last.y = true, w.y
			}
		}
	}
	l.words = append(l.words, w)
}
