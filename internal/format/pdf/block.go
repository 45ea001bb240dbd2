package pdf

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A pageTurn says that a block's text, or a cell's, is on page from offset on.
type pageTurn struct {
	cell, offset int
	page         int32
}

// A writer turns paragraphs into blocks.
type writer struct {
	lexicon  *lexicon
	bodySize float64
	titles   []float64 // the sizes of headings, rising
	indents  []float64 // of the open lists, outermost first

	text  []byte
	page  int32 // of the last line written
	turns []pageTurn
}

// toDocument makes the elements of paragraphs, each with the page on which it starts.
func toDocument(paragraphs []paragraph, opts input.Options) *dataset.Document {
	w := writer{lexicon: newLexicon(paragraphs), bodySize: bodySize(paragraphs)}
	for i := range paragraphs {
		if p := &paragraphs[i]; p.cells == nil && w.isHeading(p) {
			w.titles = append(w.titles, math.Round(p.first().size))
		}
	}
	slices.Sort(w.titles)
	w.titles = slices.Compact(w.titles)

	blocks := make([]flow.Block, len(paragraphs))
	turns := make([][]pageTurn, len(paragraphs))
	for i := range paragraphs {
		blocks[i] = w.block(&paragraphs[i])
		turns[i] = w.turns
	}
	doc, origins := flow.Build(blocks, opts)
	for i, origin := range origins {
		for _, turn := range turns[origin.Block] {
			if turn.cell == origin.Cell && turn.offset <= origin.Span.Start {
				doc.Elements[i].Location.Page = turn.page
			}
		}
	}
	return doc
}

// bodySize returns the size of most running text.
func bodySize(paragraphs []paragraph) (size float64) {
	words := map[float64]int{}
	for i := range paragraphs {
		for _, l := range paragraphs[i].allLines() {
			s := math.Round(2*l.size) / 2
			if words[s] += len(l.words); words[s] > words[size] {
				size = s
			}
		}
	}
	return size
}

func (w *writer) block(p *paragraph) (b flow.Block) {
	lines := p.allLines()
	b.Location.Page = lines[0].page
	w.turns = nil
	for i, cell := range p.cells {
		b.Cells = append(b.Cells, w.write(cell, i, b.Location.Page))
	}
	if p.cells != nil {
		b.Header = p.opensTable && !slices.ContainsFunc(lines, func(l line) bool { return !l.bold })
		return b
	}
	b.Text = w.write([]paragraph{*p}, -1, b.Location.Page)
	first := p.first()
	switch marker := first.marker(); {
	case w.isHeading(p):
		b.Kind, w.indents = dataset.Heading, nil
		if !strings.ContainsAny(first.words[0].text, "0123456789") { // else its number gives the depth
			b.Depth = min(len(w.titles)-sort.SearchFloat64s(w.titles, math.Round(first.size)), 6)
		}
	case marker == sentence.Bullet || marker == sentence.Ordinal:
		b.Depth = w.listDepth(first)
	case len(w.indents) > 0 && first.x0() < w.indents[0]+first.size/2:
		w.indents = nil
	}
	return b
}

// isHeading reports whether p stands out by its font and is no sentence.
func (w *writer) isHeading(p *paragraph) bool {
	const maxLines, maxWords = 3, 16
	first := p.first()
	larger := first.size > 1.15*w.bodySize
	if !larger && !first.bold || len(p.lines) > maxLines || p.last().closed() || p.last().endsItem() || first.lower() || first.marker() == sentence.Bullet {
		return false
	}
	text := textOf(p.lines...)
	if n, _ := sentence.Marker(text); n == len(text) || p.last().leadered() || p.last().endsInPageNumber(p.last().cellStarts()) {
		return false
	}
	return strings.Count(text, " ") < maxWords && !p.last().dangles() && !sentence.HasVerb(text) && strings.ContainsFunc(text, unicode.IsLetter) && (larger || p.last().bold)
}

// listDepth returns the level of the list item that l opens, by its indent.
func (w *writer) listDepth(l *line) int {
	x := l.x0()
	n := len(w.indents)
	for n > 0 && x < w.indents[n-1]+0.8*l.size {
		n--
	}
	if n > 0 && x > w.indents[n-1]+12*l.size { // another column
		n = 0
	}
	w.indents = append(w.indents[:n], x)
	return n + 1
}

// write returns the text of paragraphs that start on page, one to a line, and notes where the page turns.
func (w *writer) write(paragraphs []paragraph, cell int, page int32) string {
	w.text, w.page = w.text[:0], page
	for i := range paragraphs {
		if i > 0 {
			w.text = append(w.text, '\n')
		}
		lines := paragraphs[i].allLines()
		for j := range lines {
			l := &lines[j]
			if j > 0 {
				w.breakLine(&lines[j-1], l)
			}
			if l.page != w.page {
				w.page, w.turns = l.page, append(w.turns, pageTurn{cell, len(w.text), l.page})
			}
			w.writeLine(l, j == 0)
		}
	}
	return string(w.text)
}

// breakLine writes what stands between the last word of a line and the first of the next.
func (w *writer) breakLine(l, next *line) {
	head, tail := l.words[len(l.words)-1].text, next.words[0].text
	switch {
	case endsInHyphen(head):
		w.text = append(w.text[:len(w.text)-1], w.lexicon.joint(head, tail)...)
	case len(l.words) == 1 && len(next.words) == 1 && splitID(head, tail):
	case l.filled() && w.lexicon.isCut(head, tail):
	case len(head) > 1 && (strings.HasSuffix(head, "/") || strings.HasSuffix(head, "–")) && l.full(next):
	default:
		w.text = append(w.text, ' ')
	}
}

func (w *writer) writeLine(l *line, opens bool) {
	for i := range l.words {
		word := &l.words[i]
		text := word.text
		switch {
		case i == 0:
			if opens && l.bulleted() {
				text = "•"
			}
		case l.words[i-1].raised && i == 1:
			w.text = append(w.text, ' ')
		case word.raised && word.glued:
			text = input.Exponent(l.words[i-1].text, text)
		case l.tabAt(i):
			w.text = append(w.text, '\t')
		case !word.glued:
			w.text = append(w.text, ' ')
		}
		w.text = append(w.text, text...)
	}
}

func endsInDigit(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsDigit(r)
}
