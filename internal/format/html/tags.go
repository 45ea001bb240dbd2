package html

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/reqsift/reqsift/internal/format/flow"
)

const (
	maxDepth = 512
	bullet   = "• "
)

// What is set aside.
const (
	scripts = iota
	navigation
	code
	deleted
	figures
	asideKinds
)

// A Tag is a start tag, with the attributes that matter.
type Tag struct {
	Name        atom.Atom
	Href        string
	Number      string // an ol's start or an li's value
	Type        string // an ol's style of numbers
	role, style string
}

// A frame is an open list, heading, table, row, cell or pre.
type frame struct {
	name    atom.Atom
	lists   int // how many lists are open within the innermost cell
	heading int // the level of the open heading
	pre     bool
	number  int    // of a list's next item
	style   string // of a list's numbers
	table
}

// skipped is the element whose content is being set aside.
type skipped struct {
	name  atom.Atom
	depth int
}

// Markup adds Source[start:end] as HTML.
func (p *Page) Markup(start, end int) {
	z := html.NewTokenizer(strings.NewReader(p.Source[start:end]))
	for at := start; ; {
		kind := z.Next()
		next := at + len(z.Raw())
		switch kind {
		case html.ErrorToken: // the end; what is left is a "<" that opened no tag
			p.Characters(at, end)
			return
		case html.TextToken:
			p.Characters(at, next)
		case html.EndTagToken:
			name, _ := z.TagName()
			p.Close(atom.Lookup(name))
		case html.StartTagToken, html.SelfClosingTagToken:
			name, t := readTag(z)
			empty := kind == html.SelfClosingTagToken
			_, hides := hiddenAs(t)
			placeholder := p.Placeholders && !empty && !isElement(t.Name) && !p.isClosed(name)
			// Without its end tag, a hidden element would swallow the rest.
			ignored := hides && t.Name != atom.Img && (empty || !p.isClosed(name))
			if placeholder || ignored || empty || t.Name == atom.Noscript {
				z.NextIsNotRawText()
			}
			if placeholder {
				p.Characters(at, next)
			} else if !ignored {
				p.Open(t)
			}
		}
		at = next
	}
}

func readTag(z *html.Tokenizer) (name string, t Tag) {
	raw, more := z.TagName()
	t.Name = atom.Lookup(raw)
	name = atom.String(raw)
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch string(key) {
		case "href":
			t.Href = string(value)
		case "start", "value":
			t.Number = string(value)
		case "type":
			t.Type = string(value)
		case "role":
			t.role = string(value)
		case "style":
			t.style = string(value)
		}
	}
	return name, t
}

func (p *Page) isClosed(name string) bool {
	if p.closed == nil {
		p.closed = closedTags(p.Source)
	}
	return p.closed[localName(name)]
}

// hiddenAs says whether an element's content is no part of the text, and why.
func hiddenAs(t Tag) (kind int, hidden bool) {
	switch t.Name {
	case atom.Script, atom.Style, atom.Template:
		return scripts, true
	case atom.Title:
		return -1, true
	case atom.Nav:
		return navigation, true
	case atom.Del:
		return deleted, true
	case atom.Img, atom.Svg, atom.Object, atom.Iframe, atom.Select, atom.Textarea, atom.Noframes, atom.Noembed:
		return figures, true
	}
	return navigation, t.role == "navigation" && (t.Name == atom.Div || t.Name == atom.Ul)
}

// SkipCode counts a code block that was left out.
func (p *Page) SkipCode() {
	p.flush()
	p.aside[code]++
}

// Open starts an element.
func (p *Page) Open(t Tag) {
	if p.skip.depth > 0 {
		if t.Name == p.skip.name {
			p.skip.depth++
		}
		return
	}
	kind, hidden := hiddenAs(t)
	if t.Name == atom.Code && p.top().pre && !p.current.filled {
		kind, hidden = code, true
	}
	if hidden {
		if kind >= 0 {
			p.aside[kind]++
		}
		if t.Name != atom.Img {
			p.skip = skipped{t.Name, 1}
		}
		return
	}
	if isBlock(t.Name) {
		p.flush()
		p.wordList = wordListLevel(t.style)
	}
	switch t.Name {
	case atom.Br:
		p.lineBreak()
	case atom.A:
		if p.link = t.Href != "" && !strings.Contains(t.Href, ":"); p.link {
			p.current.links++
		}
	case atom.B, atom.Strong:
		p.bold = true
	case atom.Sup:
		p.sup = true
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.push(t.Name).heading = int(t.Name.String()[1] - '0')
	case atom.Pre:
		p.push(t.Name).pre = true
	case atom.Ul, atom.Ol:
		f := p.push(t.Name)
		f.lists++
		f.number, f.style = number(t.Number, 1), t.Type
	case atom.Li:
		p.item(t)
	case atom.Table, atom.Thead, atom.Tbody, atom.Tr, atom.Td, atom.Th:
		p.openTable(t)
	}
}

// Close ends an element. An end tag that matches nothing is ignored.
func (p *Page) Close(name atom.Atom) {
	if p.skip.depth > 0 {
		if name == p.skip.name {
			p.skip.depth--
		}
		return
	}
	switch name {
	case atom.A:
		p.link = false
	case atom.B, atom.Strong:
		p.bold = false
	case atom.Sup:
		p.sup = false
	case atom.Li:
		p.prefix = ""
	case atom.Th:
		name = atom.Td
	case atom.Thead:
		p.openTable(Tag{Name: atom.Tbody})
	}
	if isBlock(name) {
		p.flush()
		p.wordList, p.sup = 0, false
		if i := p.find(name); i >= 0 {
			p.popTo(i)
		} else if p.top().heading > 0 && len(name.String()) == 2 && name.String()[0] == 'h' {
			p.popTo(len(p.open) - 1)
		}
	}
}

// lineBreak handles br. Two in a row end the paragraph.
func (p *Page) lineBreak() {
	switch {
	case !p.current.filled:
	case strings.HasSuffix(strings.TrimRight(p.Text(), " \t\u00a0"), "\n"), !p.current.light && p.top().heading == 0 && p.current.unlinked:
		p.flush()
	default:
		p.Separate('\n')
	}
}

func (p *Page) item(t Tag) {
	p.prefix = bullet
	if f := p.top(); f.name == atom.Ol {
		f.number = number(t.Number, f.number)
		p.prefix = flow.Numeral(f.number, f.style) + ". "
		f.number++
	}
}

// top returns the innermost open frame.
func (p *Page) top() *frame {
	if len(p.open) == 0 {
		return &frame{}
	}
	return &p.open[len(p.open)-1]
}

// push opens a frame. It ends a heading that was left open.
func (p *Page) push(name atom.Atom) *frame {
	if p.top().heading > 0 || len(p.open) == maxDepth {
		p.tooDeep = p.tooDeep || len(p.open) == maxDepth
		p.popTo(len(p.open) - 1)
	}
	p.open = append(p.open, frame{name: name, lists: p.top().lists, pre: p.top().pre})
	return p.top()
}

// find returns the index of the innermost open frame of that name, looking no
// further than the innermost table, or -1.
func (p *Page) find(name atom.Atom) int {
	for i := len(p.open) - 1; i >= 0; i-- {
		if p.open[i].name == name {
			return i
		}
		if p.open[i].name == atom.Table {
			break
		}
	}
	return -1
}

// popTo closes frames until n are left.
func (p *Page) popTo(n int) {
	p.flush()
	for len(p.open) > n {
		f := *p.top()
		p.open = p.open[:len(p.open)-1]
		if f.name == atom.Tr {
			p.closeRow(f.table)
		}
	}
}

// wordListLevel reads the level from a style such as "mso-list:l0 level2 lfo1".
func wordListLevel(style string) int {
	_, list, _ := strings.Cut(style, "mso-list:")
	_, level, _ := strings.Cut(list, "level")
	return number(level[:min(1, len(level))], 0)
}

func number(s string, fallback int) int {
	if s == "" {
		return fallback
	}
	n, err := strconv.Atoi(s)
	if err != nil {
		return fallback
	}
	return n
}
