// Package plain reads plain text: hard-wrapped paragraphs, one statement to a
// line, or a mix of both, with lists, headings and page breaks.
package plain

import (
	"io"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

const mark = " [reqsift: requirement]"

// Read returns the one document of a text file.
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

// A line is a line that is not blank.
type line struct {
	text     string // trimmed
	start    int    // of text in the source
	indent   int32
	gap      bool // a blank line comes before it
	pageTop  bool // a page break comes before it
	setAside bool
}

func transcribe(data []byte, opts input.Options) (*flow.Transcript, error) {
	t, err := flow.NewTranscript(data, opts, mark)
	if err != nil {
		return nil, err
	}
	lines, furniture := dropFurniture(splitLines(t.Source))
	flow.ReportFurniture(opts, furniture)
	t.Reserve(len(lines))
	r := reader{Transcript: t, layout: measure(lines)}
	for len(lines) > 0 {
		lines = lines[r.block(lines):]
	}
	return t, nil
}

func splitLines(source string) []line {
	const tabWidth = 8
	lines := make([]line, 0, strings.Count(source, "\n")+1)
	var next line
	breaks := [...]int{-1, -1, -1} // where the next of each kind is
	for at := 0; at < len(source); {
		for i, c := range []byte("\n\r\f") {
			if breaks[i] < at {
				if breaks[i] = at + strings.IndexByte(source[at:], c); breaks[i] < at {
					breaks[i] = len(source)
				}
			}
		}
		end := min(breaks[0], breaks[1], breaks[2])
		raw := source[at:end]
		if text := strings.TrimSpace(raw); text != "" {
			lead, _, _ := strings.Cut(raw, text)
			next.text, next.start = text, at+len(lead)
			next.indent = int32(len(lead) + (tabWidth-1)*strings.Count(lead, "\t"))
			lines = append(lines, next)
			next = line{}
		} else {
			next.gap = true
		}
		next.pageTop = next.pageTop || strings.HasPrefix(source[end:], "\f")
		if at = end + 1; strings.HasPrefix(source[end:], "\r\n") {
			at++
		}
	}
	return lines
}

type reader struct {
	*flow.Transcript
	layout
	indents []int32 // of the open lists
	lead    *line   // the start of the paragraph that ended in a colon, while lines are indented under it
}

// block adds the block that opens lines, and returns how many lines it took.
func (r *reader) block(lines []line) int {
	first := &lines[0]
	switch {
	case isRule(first.text):
		return 1
	case isRow(first.text):
		r.row(lines)
		return 1
	}
	if len(lines) > 1 && !lines[1].gap && isRule(lines[1].text) && !sentence.Ends(first.text) && !sentence.HasVerb(first.text) {
		depth := 1
		if lines[1].text[0] != '=' {
			depth = 2
		}
		r.add(flow.Block{Kind: dataset.Heading, Depth: depth}, lines[:1])
		r.indents, r.lead = r.indents[:0], nil
		return 2
	}
	n := 1
	for n < len(lines) && r.continues(first, &lines[n-1], &lines[n]) {
		n++
	}
	var b flow.Block
	if b.Depth = r.listDepth(first); b.Depth > 0 {
		b.Kind = dataset.ListItem
	} else if strings.HasSuffix(lines[n-1].text, ":") {
		r.lead = first
	}
	// A number alone does not make a list: "2. Scope" may be a heading.
	if b.Depth == 1 && r.lead == nil && unicode.IsDigit(rune(first.text[0])) {
		b.Kind = dataset.NoKind
	}
	r.add(b, lines[:n])
	return n
}

// add adds a block with the text of lines, joined.
func (r *reader) add(b flow.Block, lines []line) {
	if l := &lines[0]; len(lines) == 1 {
		r.Quote(b, l.start, l.start+len(l.text))
		return
	}
	start := len(r.Text())
	for i, l := range lines {
		if i > 0 && !isBrokenWord(lines[i-1].text, l.text) {
			r.Separate(' ')
		}
		r.Write(l.text, l.start, l.start+len(l.text))
	}
	r.Add(b, dataset.Span{Start: start, End: len(r.Text())})
}

// listDepth returns the depth of the list item that l opens, or 0 if it opens none.
func (r *reader) listDepth(l *line) int {
	_, marker := sentence.Marker(l.text)
	if r.lead != nil && l.indent <= r.lead.indent {
		r.lead = nil
	}
	if marker == sentence.Clause || marker == sentence.None && r.lead == nil {
		r.indents = r.indents[:0]
		return 0
	}
	for len(r.indents) > 0 && r.indents[len(r.indents)-1] >= l.indent {
		r.indents = r.indents[:len(r.indents)-1]
	}
	r.indents = append(r.indents, l.indent)
	return len(r.indents)
}

// row adds the first of lines as a table row. A rule of "=" under it, or the
// "|---|" of Markdown, makes it a header.
func (r *reader) row(lines []line) {
	at := lines[0].start + 1
	var cells []dataset.Span
	for cell := range strings.SplitSeq(lines[0].text[1:len(lines[0].text)-1], "|") {
		start := len(r.Text())
		r.Write(cell, at, at+len(cell))
		cells = append(cells, dataset.Span{Start: start, End: len(r.Text())})
		at += len(cell) + 1
	}
	header := len(lines) > 1 && isRule(lines[1].text) && (lines[1].text[0] == '|' || strings.Contains(lines[1].text, "="))
	r.Add(flow.Block{Header: header}, cells...)
}

// isRule reports whether text is an underline or the border of a table.
func isRule(text string) bool {
	return len(text) >= 3 && strings.IndexByte("=-~_*+|#", text[0]) >= 0 && strings.Trim(text, "=-~_*+|#: ") == ""
}

func isRow(text string) bool {
	return text[0] == '|' && text[len(text)-1] == '|' && strings.Count(text, "|") > 2
}
