package docx

import (
	"iter"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A part is one XML member of the file. Its tree keeps byte offsets, so that
// writing back can leave every byte that it does not mark as it was.
type part struct {
	name string
	data string
	root *node
	// space is the namespace of WordprocessingML, strict or transitional, and
	// bindsW tells whether the root gives it the prefix w.
	space  string
	bindsW bool
	ids    map[string]bool // of bookmarks, comments and tracked changes
}

// A node is an XML element. A nil node has no children and no attributes.
type node struct {
	// name is the local name for WordprocessingML. Equations have "m:" in
	// front, markup compatibility "mc:", and all else "x:".
	name string
	tag  archive.Tag
	kids []*node
	text string
	// The element is data[start:end], and its content data[open:shut].
	start, open, shut, end int32
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.kids
}

// find follows a path of child names.
func (n *node) find(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	for _, kid := range n.children() {
		if kid.name == path[0] {
			return kid.find(path[1:]...)
		}
	}
	return nil
}

// properties returns the w:rPr of a run, which comes first.
func (n *node) properties() *node {
	if kids := n.children(); len(kids) > 0 && kids[0].name == "rPr" {
		return kids[0]
	}
	return nil
}

// all yields the descendants of that name, without looking into them.
func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		more := true
		n.walk(func(d *node) bool {
			if more && d.name == name {
				more = yield(d)
			}
			return more && d.name != name
		})
	}
}

// walk visits the descendants in order, and looks into those for which visit is true.
func (n *node) walk(visit func(*node) bool) {
	for _, kid := range n.children() {
		if visit(kid) {
			kid.walk(visit)
		}
	}
}

func (n *node) attr(name string) string {
	if n == nil {
		return ""
	}
	return n.tag.Attr(name)
}

// val returns the value of the property at path.
func (n *node) val(path ...string) string { return n.find(path...).attr("val") }

// on reports whether the switch at path is there and not turned off.
func (n *node) on(path ...string) bool {
	property := n.find(path...)
	return property != nil && !isOff(property.attr("val"))
}

func isOff(value string) bool { return value == "0" || value == "false" || value == "off" }

func integer(s string, otherwise int) int {
	if n, err := strconv.ParseInt(s, 10, 32); err == nil {
		return int(n)
	}
	return otherwise
}

func namePrefix(space string) string {
	switch space {
	case "http://schemas.openxmlformats.org/wordprocessingml/2006/main", "http://purl.oclc.org/ooxml/wordprocessingml/main":
		return ""
	case "http://schemas.openxmlformats.org/officeDocument/2006/math", "http://purl.oclc.org/ooxml/officeDocument/math":
		return "m:"
	case "http://schemas.openxmlformats.org/markup-compatibility/2006":
		return "mc:"
	}
	return "x:"
}

// isLayout names the frequent elements that say nothing about the text. They
// are half of a typical file, and the tree leaves them out.
func isLayout(name string) bool {
	switch name {
	case "tcW", "tcBorders", "tcMar", "vAlign", "tblGrid", "tblBorders", "tblCellMar", "cnfStyle", "pBdr", "tabs", "jc",
		"ind", "spacing", "color", "szCs", "bCs", "iCs", "noProof", "proofErr", "sectPr", "latentStyles":
		return true
	}
	return false
}

// A parser builds a part's tree.
type parser struct {
	*part
	*archive.Scanner
	stack  []openTag
	spaces map[string][]string // for each prefix with its colon, its bindings from the outermost in
}

type openTag struct {
	binds []string // the prefixes that it binds
	node  *node    // nil if the tree leaves it out
}

func parse(data []byte) (*part, error) {
	s, err := archive.NewTreeScanner(data)
	if err != nil {
		return nil, err
	}
	top := &node{}
	p := parser{&part{data: s.XML, ids: map[string]bool{}}, s, []openTag{{node: top}}, map[string][]string{}}
	for s.Next() {
		if s.Kind == archive.StartTag {
			p.push()
		}
		if n := p.stack[len(p.stack)-1].node; n != nil && s.Kind == archive.StartTag && holdsText(n.name) {
			n.text = s.Content()
		}
		if s.Kind == archive.EndTag {
			p.pop()
		}
	}
	if s.Err() != nil {
		return nil, s.Err()
	}
	if p.root = top; len(top.kids) > 0 {
		p.root = top.kids[0]
	}
	return p.part, nil
}

func holdsText(name string) bool { return name == "t" || name == "m:t" || name == "instrText" }

func (p *parser) spaceOf(prefix string) string {
	if bound := p.spaces[prefix]; len(bound) > 0 {
		return bound[len(bound)-1]
	}
	return ""
}

func (p *parser) push() {
	var open openTag
	tag := p.Tag()
	for a := range tag.Attrs() {
		if prefix, ok := strings.CutPrefix(a.Name, "xmlns"); ok && (prefix == "" || prefix[0] == ':') {
			prefix = strings.TrimPrefix(prefix+":", ":")
			p.spaces[prefix], open.binds = append(p.spaces[prefix], tag.Value(a)), append(open.binds, prefix)
		} else if a.Name == "id" || strings.HasSuffix(a.Name, ":id") {
			p.ids[tag.Value(a)] = true
		}
	}
	if parent := p.stack[len(p.stack)-1].node; parent != nil {
		space := p.spaceOf(tag.Prefix())
		if p.Depth == 1 {
			p.space, p.bindsW = space, p.spaceOf("w:") == space
		}
		if name := namePrefix(space) + p.Name; !isLayout(name) {
			open.node = &node{name: name, tag: tag, start: int32(p.Start), open: int32(p.End)}
			parent.kids = append(parent.kids, open.node)
		}
	}
	p.stack = append(p.stack, open)
}

func (p *parser) pop() {
	tag := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	for _, prefix := range tag.binds {
		p.spaces[prefix] = p.spaces[prefix][:len(p.spaces[prefix])-1]
	}
	n := tag.node
	if n == nil {
		return
	}
	n.shut, n.end = int32(p.Start), int32(p.End)
	if n.name == "mc:AlternateContent" && len(n.kids) > 1 {
		// The alternatives show the same thing. The first is the richest, but
		// an emoji is plain text only in the last.
		if n.kids[0].attr("Requires") == "w16se" {
			n.kids = n.kids[len(n.kids)-1:]
		}
		n.kids = n.kids[:1]
	}
}
