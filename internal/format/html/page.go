package html

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

const mark = ` <mark class="reqsift">[requirement]</mark>`

// A Page collects the blocks of a file from its tags and text, given in order.
type Page struct {
	*flow.Transcript
	// Placeholders keeps as text what only looks like a tag, such as "<name>".
	Placeholders bool

	opts       input.Options
	paragraphs []paragraph
	current    paragraph
	open       []frame
	prefix     string // the number or bullet that waits for its item's text
	wordList   int    // the level of a list paragraph exported from Word
	link       bool   // inside a link within the site
	bold, sup  bool
	skip       skipped
	aside      [asideKinds]int
	closed     map[string]bool // the names of the source's end tags; made on first use
	tooDeep    bool
}

// A paragraph is a block whose text lies in the transcript.
type paragraph struct {
	span     dataset.Span
	cells    []dataset.Span // set for a table row
	kind     dataset.Kind
	depth    int
	links    int
	header   bool
	filled   bool // it has more than white space
	unlinked bool // it has letters outside its links
	light    bool // it has letters that are not bold
}

// NewPage decodes a file, leaving out the marks of an earlier run.
func NewPage(data []byte, opts input.Options) (*Page, error) {
	t, err := flow.NewTranscript(data, opts, mark)
	return &Page{Transcript: t, opts: opts}, err
}

// Characters adds Source[start:end], with its entities resolved and its line
// breaks as spaces.
func (p *Page) Characters(start, end int) {
	const longestEntity = 34
	for start < end {
		rest := p.Source[start:end]
		n := strings.IndexAny(rest, "&\r\n")
		switch {
		case n < 0:
			n = len(rest)
			fallthrough
		case n > 0:
			p.Literal(rest[:n], start, start+n)
		case rest[0] == '&':
			n = len(rest) - len(strings.TrimLeftFunc(rest[1:], func(r rune) bool { return r == '#' || r < 128 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }))
			if n <= longestEntity && strings.HasPrefix(rest[n:], ";") {
				n++
			}
			p.Literal(html.UnescapeString(rest[:n]), start, start+n)
		default:
			n = len(rest) - len(strings.TrimLeft(rest, " \t\r\n"))
			if p.top().pre && max(strings.Count(rest[:n], "\n"), strings.Count(rest[:n], "\r")) > 1 {
				p.flush()
			}
			p.Space()
		}
		start += n
	}
}

// Space adds the space between two wrapped lines.
func (p *Page) Space() {
	if p.current.filled {
		p.Separate(' ')
	}
}

// Literal adds text that stands for Source[start:end].
func (p *Page) Literal(text string, start, end int) {
	if p.skip.depth > 0 {
		return
	}
	c := &p.current
	if !c.filled {
		trimmed := strings.TrimSpace(text)
		if trimmed == "" {
			return
		}
		// Word draws bullets with these characters in the Wingdings font.
		if p.wordList > 0 && (trimmed == "o" || trimmed == "§" || trimmed == "Ø" || trimmed == "ü" || trimmed == "v") {
			text = "•"
		}
		p.begin(start)
	}
	if p.sup {
		text = input.Exponent(p.Text(), text)
	}
	if strings.ContainsFunc(text, unicode.IsLetter) {
		c.unlinked = c.unlinked || !p.link
		c.light = c.light || !p.bold
	}
	p.Write(text, start, end)
}

// begin starts a paragraph whose first text is at Source[at].
func (p *Page) begin(at int) {
	c, top := &p.current, p.top()
	c.filled, c.span.Start = true, len(p.Text())
	switch {
	case top.heading > 0:
		c.kind, c.depth = dataset.Heading, top.heading
		p.prefix = strings.TrimPrefix(p.prefix, bullet)
	case top.lists+p.wordList > 0:
		c.kind, c.depth = dataset.ListItem, top.lists+p.wordList
	default:
		c.kind = dataset.Paragraph
	}
	p.Write(p.prefix, at, at)
	p.prefix = ""
}

// flush ends the current paragraph.
func (p *Page) flush() {
	if c := p.current; c.filled {
		c.span.End = len(p.Text())
		p.Separate('\n')
		p.paragraphs = append(p.paragraphs, c)
	}
	p.current = paragraph{}
}

// Finish ends the page, and reports what was set aside.
func (p *Page) Finish() (*flow.Transcript, error) {
	if p.tooDeep {
		return nil, fmt.Errorf("lists or tables are nested more than %d deep: close their tags", maxDepth)
	}
	p.popTo(0)
	p.Reserve(len(p.paragraphs))
	for rest := p.paragraphs; len(rest) > 0; {
		n, isMenu := p.links(rest)
		if isMenu {
			p.aside[navigation] += n
		} else {
			for _, c := range rest[:n] {
				p.add(c)
			}
		}
		rest = rest[n:]
	}
	var counts []string
	for kind, noun := range [asideKinds]string{"script or style block", "navigation or contents block", "code block", "deleted passage", "figure or form field"} {
		if n := p.aside[kind]; n > 0 {
			counts = append(counts, flow.Count(n, noun))
		}
	}
	if counts != nil {
		p.opts.Noticef("set aside %s", strings.Join(counts, ", "))
	}
	return p.Transcript, nil
}

// links returns the length, at least 1, of the run of paragraphs that are only
// links within the site, and whether they are enough to be a menu.
func (p *Page) links(paragraphs []paragraph) (n int, isMenu bool) {
	const minLinks = 3
	links := 0
	for _, c := range paragraphs {
		if c.links == 0 || c.unlinked || c.kind == dataset.Heading || sentence.HasVerb(p.text(c)) && sentence.Ends(p.text(c)) {
			break
		}
		n, links = n+1, links+c.links
	}
	return max(n, 1), links >= minLinks
}

func (p *Page) add(c paragraph) {
	if c.cells != nil {
		p.Add(flow.Block{Header: c.header}, c.cells...)
		return
	}
	if c.kind == dataset.Paragraph && !c.light && flow.IsTitle(strings.TrimSpace(p.text(c))) {
		c.kind = dataset.Heading
	}
	p.Add(flow.Block{Kind: c.kind, Depth: c.depth}, c.span)
}

func (p *Page) text(c paragraph) string { return p.Text()[c.span.Start:c.span.End] }
