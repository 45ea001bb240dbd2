// Package markdown reads CommonMark with tables. It hands goldmark's tree to an
// html.Page, so that Markdown and the HTML inside it are read alike.
package markdown

import (
	"io"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html/atom"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/html"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// Read returns the one document of a Markdown file.
func Read(data []byte, opts input.Options) ([]*dataset.Document, error) {
	t, err := transcribe(data, opts)
	if err != nil {
		return nil, err
	}
	return t.Documents(), nil
}

// Annotate writes the file with a mark after each requirement, in place of any
// marks from an earlier run.
func Annotate(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	t, err := transcribe(data, opts)
	if err != nil {
		return err
	}
	return t.Annotate(w, results)
}

func transcribe(data []byte, opts input.Options) (*flow.Transcript, error) {
	page, err := html.NewPage(data, opts)
	if err != nil {
		return nil, err
	}
	page.Placeholders = true
	// goldmark's copy differs in places, but never in length.
	source := []byte(strings.ReplaceAll(page.Source, "#\u00a0", "#  "))
	for i, c := range source {
		if c == '\r' && (i+1 == len(source) || source[i+1] != '\n') {
			source[i] = '\n' // goldmark knows no CR alone
		}
	}
	if n := frontMatter(string(source)); n > 0 {
		opts.Noticef("set aside the front matter")
		for i := range n {
			source[i] = '\n'
		}
	}
	if err := checkShape(string(source)); err != nil {
		return nil, err
	}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	if err := ast.Walk(root, walker{page}.visit); err != nil {
		return nil, err
	}
	return page.Finish()
}

// frontMatter returns the length of the YAML or TOML block that opens source, or 0.
func frontMatter(source string) int {
	var fence string
	n, fields := 0, 0
	for line := range strings.Lines(source) {
		n += len(line)
		trimmed := strings.TrimSpace(line)
		key := trimmed[:max(0, strings.IndexAny(trimmed, ":="))]
		switch {
		case fence == "":
			if fence = trimmed; fence != "---" && fence != "+++" {
				return 0
			}
		case trimmed == fence || trimmed == "...":
			return n * min(1, fields)
		case key != "" && !strings.Contains(strings.TrimSpace(key), " "):
			fields++
		case line[0] > ' ' && strings.IndexByte("#-[", line[0]) < 0:
			return 0 // text between two rules
		}
	}
	return 0
}

type walker struct{ *html.Page }

func (w walker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if tag := tagOf(node); tag.Name != 0 {
		if entering {
			w.Open(tag)
		} else {
			w.Close(tag.Name)
		}
		if tag.Name == atom.Img {
			return ast.WalkSkipChildren, nil
		}
	} else if entering {
		w.leaf(node)
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
	}
	return ast.WalkContinue, nil
}

// tagOf returns the HTML element that a node stands for, if it has content.
func tagOf(node ast.Node) html.Tag {
	var t html.Tag
	switch n := node.(type) {
	case *ast.Heading:
		t.Name = [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[n.Level-1]
	case *ast.Paragraph, *ast.TextBlock:
		t.Name = atom.P
	case *ast.List:
		if t.Name = atom.Ul; n.IsOrdered() {
			t.Name, t.Number = atom.Ol, strconv.Itoa(n.Start)
		}
	case *ast.ListItem:
		t.Name = atom.Li
	case *ast.Emphasis:
		if n.Level == 2 {
			t.Name = atom.Strong
		}
	case *ast.Link:
		t.Name, t.Href = atom.A, string(n.Destination)
	case *ast.Image:
		t.Name = atom.Img
	case *table.Table:
		t.Name = atom.Table
	case *table.TableHeader, *table.TableRow:
		t.Name = atom.Tr
	case *table.TableCell:
		if t.Name = atom.Td; n.Parent().Kind() == table.KindTableHeader {
			t.Name = atom.Th
		}
	}
	return t
}

func (w walker) leaf(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		w.text(n)
	case *ast.CodeSpan:
		w.code(n)
	case *ast.AutoLink:
		start := n.Pos()
		end := start + strings.IndexByte(w.Source[start:], '>') + 1
		w.Literal(strings.Trim(w.Source[start:end], "<>"), start, end)
	case *ast.RawHTML:
		w.Markup(n.Segments.At(0).Start, n.Segments.At(n.Segments.Len()-1).Stop)
	case *ast.HTMLBlock:
		end := n.Lines().At(n.Lines().Len() - 1).Stop
		if n.HasClosure() {
			end = n.ClosureLine.Stop
		}
		w.Markup(n.Lines().At(0).Start, end)
		w.Close(atom.P)
	case *ast.FencedCodeBlock:
		w.SkipCode()
	case *ast.CodeBlock:
		w.indented(n.Lines())
	}
}

// text adds a run of text without the backslashes that escape punctuation.
func (w walker) text(n *ast.Text) {
	start, end := n.Segment.Start, n.Segment.Stop
	for i := start; i+1 < end; i++ {
		if w.Source[i] == '\\' && util.IsPunct(w.Source[i+1]) {
			w.Characters(start, i)
			w.Literal(w.Source[i+1:i+2], i, i+2)
			i++
			start = i + 1
		}
	}
	w.Characters(start, end)
	if n.HardLineBreak() || n.SoftLineBreak() && w.startsStatement(n) {
		w.Open(html.Tag{Name: atom.Br})
	} else if n.SoftLineBreak() {
		w.Space()
	}
}

// startsStatement reports whether the line after n opens a statement or has a
// number of its own, as in a list that Markdown does not know for one.
func (w walker) startsStatement(n *ast.Text) bool {
	next := strings.TrimLeft(w.Source[n.Segment.Stop:], " \t\r\n>*_")
	next, _, _ = strings.Cut(next, "\n")
	size, marker := sentence.Marker(next)
	rest := strings.TrimSpace(next[size:])
	if marker == sentence.None {
		return sentence.Opens(next) && !flow.StartsLower(next)
	}
	return marker != sentence.Clause || rest != "" && !flow.StartsLower(rest)
}

// code adds a code span as one piece, so that no mark lands inside it.
func (w walker) code(n *ast.CodeSpan) {
	var content strings.Builder
	start, end := -1, 0
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		if t, ok := c.(*ast.Text); ok {
			content.WriteString(w.Source[t.Segment.Start:t.Segment.Stop])
			if end = t.Segment.Stop; start < 0 {
				start = t.Segment.Start
			}
		}
	}
	if start >= 0 {
		end = len(w.Source) - len(strings.TrimLeft(strings.TrimLeft(w.Source[end:], " \r\n"), "`"))
		w.Literal(strings.ReplaceAll(content.String(), "\n", " "), start, end)
	}
}

// indented adds an indented block if it is prose, which authors indent without
// meaning code.
func (w walker) indented(lines *text.Segments) {
	start, end := lines.At(0).Start, lines.At(lines.Len()-1).Stop
	if block := w.Source[start:end]; !sentence.HasVerb(block) || strings.ContainsAny(block, "{}") && !sentence.Ends(block) {
		w.SkipCode()
		return
	}
	w.Open(html.Tag{Name: atom.Pre})
	w.Characters(start, end)
	w.Close(atom.Pre)
}
