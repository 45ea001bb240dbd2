package flow

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// A Transcript is the visible text of a text file, with the place in the file
// that each part came from. That gives every element its line, and lets marks
// be spliced into the file.
type Transcript struct {
	// Source is the file as UTF-8, without the marks of an earlier Annotate.
	Source string

	opts    input.Options
	mark    string
	encoder *encoding.Encoder
	text    strings.Builder
	pieces  []piece
	blocks  []Block
	spans   []dataset.Span // in text: one for each block, or each cell of a row
	first   []int          // each block's first entry in spans, or the complement of its start in Source
}

// A piece says that the text from at to the next piece stands for Source[start:end].
type piece struct {
	at, start, end int
	copied         bool // byte for byte, so that a mark can go inside it
}

// NewTranscript decodes a file. mark is what Annotate puts after each requirement.
func NewTranscript(data []byte, opts input.Options, mark string) (*Transcript, error) {
	source, err := opts.String(data)
	if err != nil {
		return nil, err
	}
	if strings.Contains(source, "qsift") { // each mark holds it, and its rare first letter is found fast
		source = strings.ReplaceAll(source, mark, "")
	}
	t := &Transcript{Source: source, opts: opts, mark: mark}
	t.encoder, err = opts.Encoder(data)
	return t, err
}

// Write appends text, which stands for Source[start:end].
func (t *Transcript) Write(text string, start, end int) {
	if text != "" {
		if t.pieces == nil {
			t.text.Grow(len(t.Source) - start)
			t.pieces = make([]piece, 0, strings.Count(t.Source[start:], "\n")+1)
		}
		t.pieces = append(t.pieces, piece{t.text.Len(), start, end, text == t.Source[start:end]})
		t.text.WriteString(text)
	}
}

// Separate appends a character that lies between two parts of the source.
func (t *Transcript) Separate(c byte) { t.text.WriteByte(c) }

// Text returns all that has been written.
func (t *Transcript) Text() string { return t.text.String() }

// Add adds a block with the given span of Text as its text or, given several,
// a row with these as its cells.
func (t *Transcript) Add(b Block, spans ...dataset.Span) {
	text := t.Text()
	if len(spans) == 1 {
		b.Text = text[spans[0].Start:spans[0].End]
	} else {
		b.Cells = make([]string, len(spans))
		for i, s := range spans {
			b.Cells[i] = text[s.Start:s.End]
		}
	}
	t.blocks = append(t.blocks, b)
	t.first = append(t.first, len(t.spans))
	t.spans = append(t.spans, spans...)
}

// Quote adds a block whose text is Source[start:end], which spares the copy that
// Write makes.
func (t *Transcript) Quote(b Block, start, end int) {
	b.Text = t.Source[start:end]
	t.blocks = append(t.blocks, b)
	t.first = append(t.first, ^start)
}

// Reserve makes room for n blocks.
func (t *Transcript) Reserve(n int) {
	t.blocks = slices.Grow(t.blocks, n)
	t.first = slices.Grow(t.first, n)
}

// Documents returns the file's one document.
func (t *Transcript) Documents() []*dataset.Document {
	doc, places := t.build()
	line, at := int32(1), 0
	hasLoneCR := strings.Contains(t.Source, "\r") && strings.Count(t.Source, "\r") > strings.Count(t.Source, "\r\n")
	for i, place := range places {
		if at < place.Start {
			passed := t.Source[at:place.Start]
			line, at = line+int32(strings.Count(passed, "\n")), place.Start
			if hasLoneCR {
				line += int32(strings.Count(passed, "\r") - strings.Count(passed, "\r\n"))
			}
		}
		doc.Elements[i].Location.Line = line
	}
	return []*dataset.Document{doc}
}

// Annotate writes the file in its own encoding, with the mark after each
// requirement. results has one entry for each element.
func (t *Transcript) Annotate(w io.Writer, results []dataset.Result) error {
	_, places := t.build()
	if len(results) != len(places) {
		return fmt.Errorf("%d results for %d elements: classify the file again", len(results), len(places))
	}
	var out bytes.Buffer
	at := 0
	for i, place := range places {
		if results[i].Label == dataset.Requirement {
			end := max(at, place.End)
			out.WriteString(t.Source[at:end])
			out.WriteString(t.mark)
			at = end
		}
	}
	out.WriteString(t.Source[at:])
	encoded, err := t.encoder.Bytes(out.Bytes())
	if err != nil {
		return fmt.Errorf("cannot be written back in its encoding (%w): save it as UTF-8", err)
	}
	_, err = w.Write(encoded)
	return err
}

// build returns the document, and where each of its elements lies in Source.
func (t *Transcript) build() (*dataset.Document, []dataset.Span) {
	doc, origins := Build(t.blocks, t.opts)
	places := make([]dataset.Span, len(origins))
	text := t.Text()
	k := 0 // elements come in the order of the pieces
	for i, o := range origins {
		if start := ^t.first[o.Block]; start >= 0 {
			places[i] = dataset.Span{Start: start + o.Span.Start, End: start + o.Span.End}
			continue
		}
		spans := t.spans[t.first[o.Block]:]
		base := spans[max(0, o.Cell)].Start
		s := dataset.Span{Start: base + o.Span.Start, End: base + o.Span.End}
		if cells := len(t.blocks[o.Block].Cells); cells > 0 && o.Cell < 0 {
			s = trim(text, base, spans[cells-1].End)
		}
		k = t.seek(k, s.Start)
		places[i].Start = t.pieces[k].place(s.Start, t.pieces[k].start)
		k = t.seek(k, s.End-1)
		places[i].End = t.pieces[k].place(s.End, t.pieces[k].end)
	}
	return doc, places
}

// seek returns the piece, from k on, that holds the text at offset.
func (t *Transcript) seek(k, offset int) int {
	for k+1 < len(t.pieces) && t.pieces[k+1].at <= offset {
		k++
	}
	return k
}

// place returns where an offset in the text lies in the source, or edge if the
// piece cannot be cut.
func (p piece) place(offset, edge int) int {
	if !p.copied {
		return edge
	}
	return min(p.start+offset-p.at, p.end)
}
