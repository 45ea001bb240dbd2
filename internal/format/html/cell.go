package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/reqsift/reqsift/internal/format/input"
)

// CellText returns the text of a fragment of HTML or XHTML, with a line break
// at each p, div, li, br and td. Tags may have a namespace prefix. Scripts,
// styles, deletions and embedded objects have no text.
//
// What is not markup stays as it is: "a < b", and placeholders such as
// "<variable>" or a "<title>" that is never closed. A fragment with no markup at
// all is returned unchanged, its entities too.
func CellText(fragment string) string {
	if !strings.Contains(fragment, "<") {
		return fragment
	}
	var out strings.Builder
	var closed map[string]bool
	hidden, from, marked, raised := 0, 0, false, false
	for i := 0; ; {
		n := strings.IndexByte(fragment[i:], '<')
		if n < 0 {
			break
		}
		i += n
		t := scanTag(fragment[i:])
		if t.size > 0 && t.doubtful {
			if closed == nil {
				closed = closedTags(fragment)
			}
			if !closed[t.name] {
				t.size = 0
			}
		}
		if t.size == 0 {
			i++
			continue
		}
		a := atom.Lookup([]byte(t.name))
		if hidden == 0 {
			text := unwrap(fragment[from:i])
			if raised {
				text = input.Exponent(out.String(), text)
			}
			out.WriteString(text)
		}
		switch {
		case a == atom.Object || a == atom.Script || a == atom.Style || a == atom.Del:
			if t.end {
				hidden = max(0, hidden-1)
			} else if !t.empty {
				hidden++
			}
		case a == atom.Sup:
			raised = !t.end && !t.empty
		case a == atom.Br || isBlock(a):
			out.WriteByte('\n')
		}
		i += t.size
		from, marked = i, true
	}
	if !marked {
		return fragment
	}
	out.WriteString(unwrap(fragment[from:]))
	var lines []string
	for line := range strings.Lines(out.String()) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// unwrap resolves the entities of text between tags, where a line break is a space.
func unwrap(text string) string {
	return html.UnescapeString(strings.ReplaceAll(text, "\n", " "))
}

type tag struct {
	size       int    // in bytes; 0 for no tag
	name       string // in lower case, without a prefix
	end, empty bool
	doubtful   bool // a placeholder unless an end tag matches it
}

// scanTag reads the tag or comment that opens s.
func scanTag(s string) tag {
	n := strings.IndexAny(s[1:], "<>") + 1
	if n < 2 || s[n] != '>' {
		return tag{}
	}
	t := tag{size: n + 1}
	if strings.HasPrefix(s, "<!--") || strings.HasPrefix(s, "<![if") || strings.HasPrefix(s, "<![endif") {
		return t
	}
	body := s[1:n]
	body, t.end = strings.CutPrefix(body, "/")
	body, t.empty = strings.CutSuffix(body, "/")
	name, attributes := body, ""
	if i := strings.IndexAny(body, " \t\r\n"); i >= 0 {
		name, attributes = body[:i], strings.TrimSpace(body[i:])
	}
	t.name = localName(name)
	a := atom.Lookup([]byte(t.name))
	if !isElement(a) || attributes != "" && !strings.Contains(attributes, "=") {
		return tag{}
	}
	t.doubtful = !t.end && !t.empty && attributes == "" && a != atom.Br && a != atom.Hr && a != atom.P && a != atom.Li
	return t
}

// localName returns a tag's name in lower case and without its prefix.
func localName(name string) string {
	return strings.ToLower(name[strings.IndexByte(name, ':')+1:])
}

// closedTags returns the names of the end tags in s.
func closedTags(s string) map[string]bool {
	closed := map[string]bool{}
	for {
		i := strings.Index(s, "</")
		if i < 0 {
			return closed
		}
		s = s[i+2:]
		if n := strings.IndexAny(s, "<> \t\r\n"); n > 0 {
			closed[localName(s[:n])] = true
		}
	}
}

// isBlock reports whether an element's start and end break the text.
func isBlock(a atom.Atom) bool {
	switch a {
	case atom.P, atom.Div, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd, atom.Blockquote, atom.Pre, atom.Hr, atom.Center,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Table, atom.Caption, atom.Thead, atom.Tbody, atom.Tfoot,
		atom.Tr, atom.Td, atom.Th, atom.Section, atom.Article, atom.Aside, atom.Main, atom.Header, atom.Footer, atom.Nav,
		atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Address, atom.Form, atom.Fieldset, atom.Legend, atom.Body, atom.Html:
		return true
	}
	return false
}

// isElement reports whether a names an element that formatted text is made of.
func isElement(a atom.Atom) bool {
	switch a {
	case atom.A, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Span, atom.Font, atom.Sub, atom.Sup, atom.Br, atom.Img,
		atom.Code, atom.Tt, atom.Kbd, atom.Samp, atom.Var, atom.Cite, atom.Q, atom.Abbr, atom.Acronym, atom.Dfn, atom.Big, atom.Small,
		atom.Ins, atom.Del, atom.Strike, atom.Mark, atom.Col, atom.Colgroup, atom.Object, atom.Param, atom.Script, atom.Style, atom.Wbr:
		return true
	}
	return isBlock(a)
}
