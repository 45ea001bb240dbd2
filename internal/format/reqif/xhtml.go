package reqif

import (
	"bytes"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// keepSpace is the style of text whose white space counts.
const keepSpace = "white-space: pre-wrap"

// plainText returns the XHTML inside n as a browser shows it: white space
// collapsed, and a line for each paragraph, list item and table cell.
func plainText(n *node) string {
	var p page
	p.add(n, false)
	return string(bytes.TrimSpace(p.text))
}

type page struct {
	text []byte
	gap  byte // a space or line break that is due if more text comes
}

func (p *page) add(n *node, verbatim bool) {
	switch n.tag {
	case "":
		p.write(n.text, verbatim)
	case "object", "script", "style": // an object's text only stands in for a picture
		p.write(" ", false)
		return
	case "br":
		if verbatim {
			p.write("\n", true)
			return
		}
		p.gap = '\n'
	case "sup": // 10<sup>3</sup> is not 103
		base := " "
		if p.gap == 0 {
			base = string(p.text[max(0, len(p.text)-1):])
		}
		var raised page
		raised.add(&node{tag: "span", children: n.children}, true)
		p.write(input.Exponent(base, string(raised.text)), verbatim)
		return
	case "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "caption", "tr", "td", "th",
		"h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre", "blockquote", "address":
		p.gap = '\n'
		defer func() { p.gap = '\n' }()
	}
	verbatim = verbatim || n.tag == "pre" || n.attr("style") == keepSpace
	for _, child := range n.children {
		p.add(child, verbatim)
	}
}

func (p *page) write(text string, verbatim bool) {
	for i := range len(text) {
		c := text[i]
		if c <= ' ' && !verbatim {
			if p.gap == 0 {
				p.gap = ' '
			}
			continue
		}
		if p.gap != 0 {
			p.text, p.gap = append(p.text, p.gap), 0
		}
		p.text = append(p.text, c)
	}
}

// xhtml returns markup whose plainText is text, but for the characters that
// XML forbids: see archive.Escape.
func xhtml(text string) string {
	// Word and Excel use the vertical tab and the form feed as line breaks.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\v", "\n"), "\f", "\n")
	style := ""
	if plainText(&node{text: text}) != strings.ReplaceAll(text, "\n", " ") {
		style = ` style="` + keepSpace + `"`
	}
	return "<xhtml:div" + style + ">" + strings.ReplaceAll(archive.Escape(text), "&#xA;", "<xhtml:br/>") + "</xhtml:div>"
}
