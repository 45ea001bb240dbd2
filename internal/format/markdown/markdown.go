// Package markdown reads CommonMark with tables. It hands goldmark's tree to an
// html.Page, so that Markdown and the HTML inside it are read alike.
package markdown

import (
	"io"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	table "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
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
	// goldmark's copy differs in places, but never in length. It has no escaped
	// bar, for which a table's code span would lose its place in the source.
	source := []byte(strings.NewReplacer("#\u00a0", "#  ", `\|`, `\,`).Replace(page.Source))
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
	root := parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(source)
	if err := ast.Walk(root, walker{page, source}.visit); err != nil {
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

type walker struct {
	*html.Page
	source []byte // goldmark's copy
}

func (w walker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if tag := w.tagOf(node); tag.Name != 0 {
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
	}
	return ast.WalkContinue, nil
}

// tagOf returns the HTML element that a node stands for, if it has content.
func (w walker) tagOf(node ast.Node) html.Tag {
	var t html.Tag
	switch n := node.(type) {
	case *ast.Heading:
		t.Name = [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[n.Level-1]
	case *ast.Paragraph:
		t.Name = atom.P
	case *ast.List:
		if t.Name = atom.Ul; n.IsOrdered() {
			t.Name, t.Number = atom.Ol, strconv.Itoa(n.Start)
		}
	case *ast.ListItem:
		t.Name = atom.Li
	case *ast.Strong:
		t.Name = atom.Strong
	case *ast.Link:
		t.Name, t.Href = atom.A, n.Destination.Value(w.source)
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
		lines := n.Value.Indices()
		w.Markup(lines[0].Start, lines[len(lines)-1].Stop)
	case *ast.HTMLBlock:
		w.Markup(extent(n.Value))
		w.Close(atom.P)
	case *ast.CodeBlock:
		if n.CodeBlockKind == ast.CodeBlockKindFenced {
			w.SkipCode()
		} else {
			w.indented(extent(n.Value))
		}
	}
}

// extent returns where a block's lines start and end.
func extent(block text.Lines) (start, end int) {
	lines := block.Segments()
	return lines[0].Start, lines[len(lines)-1].Stop
}

// text adds a run of text without the backslashes that escape punctuation.
func (w walker) text(n *ast.Text) {
	start, end := n.Value.Index().Start, n.Value.Index().Stop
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
	next := strings.TrimLeft(w.Source[n.Value.Index().Stop:], " \t\r\n>*_")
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
	var b strings.Builder
	lines := n.Value.Indices()
	for _, l := range lines {
		b.WriteString(w.Source[l.Start:l.Stop])
	}
	content := b.String()
	if len(content) > 2 && content[0] == ' ' && content[len(content)-1] == ' ' {
		content = content[1 : len(content)-1]
	}
	if inTable(n) {
		content = strings.ReplaceAll(content, `\|`, "|")
	}
	rest := strings.TrimLeft(strings.TrimLeft(w.Source[lines[len(lines)-1].Stop:], " \t\r\n>"), "`")
	w.Literal(strings.ReplaceAll(content, "\n", " "), lines[0].Start, len(w.Source)-len(rest))
}

func inTable(n ast.Node) bool {
	return n != nil && (n.Kind() == table.KindTableCell || inTable(n.Parent()))
}

// indented adds an indented block if it is prose, which authors indent without
// meaning code.
func (w walker) indented(start, end int) {
	if block := w.Source[start:end]; !sentence.HasVerb(block) || strings.ContainsAny(block, "{}") && !sentence.Ends(block) {
		w.SkipCode()
		return
	}
	w.Open(html.Tag{Name: atom.Pre})
	w.Characters(start, end)
	w.Close(atom.Pre)
}
