package docx

import (
	"fmt"
	"io"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
)

// Annotate writes data with its requirements highlighted and a comment on each
// element that has low confidence or that a person decided. results has one
// entry for each element that Read gives. The marks of an earlier run are
// replaced, and all else is kept.
func Annotate(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	f, parts, err := open(data)
	if err != nil {
		return err
	}
	if err := f.unmark(parts); err != nil {
		return err
	}
	items, _ := read(parts)
	opts.Notice = nil
	_, origins := flow.Build(blocksOf(items), opts)
	if len(origins) != len(results) {
		return fmt.Errorf("%d results for %d elements: classify the same file that is written back", len(results), len(origins))
	}
	m := marker{parts: parts, edits: map[*part]edits{}}
	for i, origin := range origins {
		if results[i].Label == dataset.Requirement || needsComment(&results[i]) {
			m.mark(m.stretches(&items[origin.Block], origin), &results[i])
		}
	}
	if err := f.addComments(parts["document"].space, m.comments); err != nil {
		return err
	}
	members := archive.Contents(f.changed)
	for p, e := range m.edits {
		members[p.name] = e.apply(p)
	}
	return f.Rewrite(w, members)
}

// A stretch is what one element takes of a piece: the bytes from:to of the
// child's text or, if to is 0, the whole child.
type stretch struct {
	place
	run, child    *node
	from, to      int
	lit           bool
	before, after string // the markup around it
}

// stretches returns the stretches of an element.
func (m *marker) stretches(it *item, origin flow.Origin) (stretches []stretch) {
	switch {
	case origin.Cell >= 0:
		return m.cut(it.cells[origin.Cell], origin.Span)
	case it.cells == nil:
		return m.cut(it.text, origin.Span)
	}
	for _, cell := range it.cells {
		stretches = append(stretches, m.cut(cell, dataset.Span{End: len(cell.s)})...)
	}
	return stretches
}

func (m *marker) cut(t text, span dataset.Span) (stretches []stretch) {
	first := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].to > span.Start })
	for _, p := range t.pieces[first:] {
		if p.from >= span.End {
			break
		}
		s := stretch{place: p.place, run: p.run, child: p.child}
		if p.run != nil && p.child.name == "t" {
			s.from = m.cursor.seek(p.child, t.s[p.from:p.to], span.Start-p.from)
			s.to = m.cursor.seek(p.child, t.s[p.from:p.to], span.End-p.from)
		}
		stretches = append(stretches, s)
	}
	return stretches
}

// A cursor moves forward through the text that a w:t shows and the text that it
// stores. Symbols and superscripts make them differ, rune for rune.
type cursor struct {
	t             *node
	shown, stored int
}

// seek turns an offset in the shown text into one in the stored text.
func (c *cursor) seek(t *node, shown []byte, offset int) int {
	if c.t != t {
		*c = cursor{t: t}
	}
	for c.shown < min(offset, len(shown)) {
		_, shownSize := utf8.DecodeRune(shown[c.shown:])
		_, storedSize := utf8.DecodeRuneInString(t.text[c.stored:])
		c.shown, c.stored = c.shown+shownSize, c.stored+storedSize
	}
	return c.stored
}

// A marker collects the marks of a file.
type marker struct {
	parts    map[string]*part
	edits    map[*part]edits
	comments []comment
	nextID   int
	cursor   cursor
}

// newID returns an id that no part has. It starts far above those that Word
// gives, because headers and footers have ids too and are not parsed.
func (m *marker) newID() string {
	const firstID = 1_000_000
	for {
		id, used := strconv.Itoa(firstID+m.nextID), false
		m.nextID++
		for _, p := range m.parts {
			used = used || p.ids[id]
		}
		if !used {
			return id
		}
	}
}

func (m *marker) mark(stretches []stretch, result *dataset.Result) {
	if result.Label == dataset.Requirement {
		m.highlight(stretches)
	}
	if needsComment(result) {
		m.comment(stretches, result)
	}
	for _, s := range stretches {
		if s.run != nil && (s.lit || s.before != "" || s.after != "") {
			e := m.edit(s.part, s.run)
			e.stretches = append(e.stretches, s)
		}
	}
}

func (m *marker) edit(p *part, n *node) *edit {
	if m.edits[p] == nil {
		m.edits[p] = edits{}
	}
	if m.edits[p][n] == nil {
		m.edits[p][n] = &edit{}
	}
	return m.edits[p][n]
}

// highlight lights the stretches that the author has not, and puts bookmarks
// around them that take in no highlight of the author's.
func (m *marker) highlight(stretches []stretch) {
	var last *stretch
	var end string
	for i := range stretches {
		s := &stretches[i]
		if own := s.run.properties().val("highlight"); s.run == nil || own != "" && own != "none" && own != "white" {
			continue
		}
		if last != nil && last.para == s.para && (last.run == s.run ||
			last.run.end <= s.run.start && !strings.Contains(s.part.data[last.run.end:s.run.start], "highlight")) {
			last.after = ""
		} else {
			id := m.newID()
			s.before = s.part.tag("bookmarkStart", "id", id, "name", bookmarkPrefix+id)
			end = s.part.tag("bookmarkEnd", "id", id)
		}
		s.lit, s.after, last = true, end, s
	}
}

// comment anchors a comment on the stretches. Text that cannot hold one gets it
// on its host.
func (m *marker) comment(stretches []stretch, result *dataset.Result) {
	if len(stretches) == 0 {
		return
	}
	body, id := m.parts["document"], m.newID()
	start := body.tag("commentRangeStart", "id", id)
	end := body.tag("commentRangeEnd", "id", id) + body.wrap("r", body.tag("commentReference", "id", id))
	anchors := func(s stretch) bool { return s.host == nil && s.run != nil }
	first := slices.IndexFunc(stretches, anchors)
	m.comments = append(m.comments, comment{id, commentText(result, first < 0)})
	switch s := stretches[0]; {
	case first >= 0:
		last := len(stretches) - 1
		for !anchors(stretches[last]) {
			last--
		}
		stretches[first].before = start + stretches[first].before
		stretches[last].after += end
	case s.host != nil:
		e := m.edit(body, s.host)
		e.before, e.after = append(e.before, start...), append(e.after, end...)
	case s.child != nil: // an equation, or the w:pPr of an automatic number
		e := m.edit(body, s.child)
		e.after = append(e.after, start+end...)
	}
}
