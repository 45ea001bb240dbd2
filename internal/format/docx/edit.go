package docx

import (
	"bufio"
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// An edit is the markup to put around a node and, for a run, the stretches at
// which to split it, in order.
type edit struct {
	before, after []byte
	stretches     []stretch
}

type edits map[*node]*edit

// tag writes an empty element with attributes, given as name and value. No
// value needs escaping.
func (p *part) tag(name string, attrs ...string) string {
	tag := "<w:" + name
	if !p.bindsW {
		tag += ` xmlns:w="` + p.space + `"`
	}
	for pair := range slices.Chunk(attrs, 2) {
		tag += " w:" + pair[0] + `="` + pair[1] + `"`
	}
	return tag + "/>"
}

// wrap writes an element around content.
func (p *part) wrap(name, content string) string {
	return strings.TrimSuffix(p.tag(name), "/>") + ">" + content + "</w:" + name + ">"
}

// An editor copies a part with its edits.
type editor struct {
	out *bufio.Writer
	*part
	edits edits
	nodes []*node // those with an edit, in order
}

func (e edits) apply(p *part) archive.Content {
	return func(out *bufio.Writer) error {
		w := editor{out: out, part: p, edits: e}
		w.nodes = slices.SortedFunc(maps.Keys(e), func(a, b *node) int { return cmp.Compare(a.start, b.start) })
		w.copy(0, int32(len(p.data)))
		return nil
	}
}

func (w *editor) write(markup string) { archive.Put(w.out, markup) }

// copy writes data[from:to] with the edits that lie in it. They nest, because
// a run can hold a text box.
func (w *editor) copy(from, to int32) {
	for {
		i := sort.Search(len(w.nodes), func(i int) bool { return w.nodes[i].start >= from })
		if i == len(w.nodes) || w.nodes[i].start >= to {
			break
		}
		n := w.nodes[i]
		e := w.edits[n]
		w.write(w.data[from:n.start])
		w.write(string(e.before))
		if len(e.stretches) > 0 {
			w.split(n, e.stretches)
		} else {
			w.write(w.data[n.start:n.open])
			w.copy(n.open, n.end)
		}
		w.write(string(e.after))
		from = n.end
	}
	w.write(w.data[from:to])
}

// split writes a run as several: one for each stretch, and one for each
// remainder between them.
func (w *editor) split(run *node, stretches []stretch) {
	for _, child := range run.kids {
		if child == run.properties() {
			continue
		}
		done, written := 0, false
		for ; len(stretches) > 0 && stretches[0].child == child; stretches = stretches[1:] {
			s := stretches[0]
			if s.to == 0 && written { // two elements share a child that cannot be cut
				w.write(s.before + s.after)
				continue
			}
			if s.from > done {
				w.run(stretch{run: run, child: child, from: done, to: s.from})
			}
			w.run(s)
			done, written = s.to, true
		}
		if !written {
			w.run(stretch{run: run, child: child})
		} else if child.name == "t" && done < len(child.text) {
			w.run(stretch{run: run, child: child, from: done, to: len(child.text)})
		}
	}
}

// markupSigns escapes a piece of the file's own text. Unlike archive.Escape it
// keeps a character that XML forbids, as the runs that are copied whole do.
var markupSigns = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;")

func (w *editor) run(s stretch) {
	w.write(s.before)
	w.write(w.data[s.run.start:s.run.open])
	if rPr := s.run.properties(); s.lit {
		w.write(w.highlighted(rPr))
	} else if rPr != nil {
		w.write(w.data[rPr.start:rPr.end])
	}
	if s.to == 0 || s.to-s.from == len(s.child.text) {
		w.copy(s.child.start, s.child.end)
	} else {
		w.write(strings.TrimSuffix(w.tag("t"), "/>") + ` xml:space="preserve">`)
		w.write(markupSigns.Replace(s.child.text[s.from:s.to]))
		w.write("</w:t>")
	}
	w.write(w.data[s.run.shut:s.run.end])
	w.write(s.after)
}

// highlighted returns a run's properties with our highlight, in the place that
// the schema gives it.
func (p *part) highlighted(rPr *node) string {
	highlight := p.tag("highlight", "val", colour)
	if rPr == nil || rPr.open == rPr.end {
		return p.wrap("rPr", highlight)
	}
	from, to := rPr.shut, rPr.shut
	for _, kid := range slices.Backward(rPr.kids) {
		switch kid.name {
		case "u", "effect", "bdr", "shd", "fitText", "vertAlign", "rtl", "cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath", "rPrChange":
			from, to = kid.start, kid.start
		default:
			if strings.Contains(kid.name, ":") {
				from, to = kid.start, kid.start
			}
		}
	}
	if blank := rPr.find("highlight"); blank != nil {
		from, to = blank.start, blank.end
	}
	return p.data[rPr.start:from] + highlight + p.data[to:rPr.end]
}
