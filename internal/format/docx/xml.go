package docx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A part is one XML member of the file. Its tree keeps byte offsets, so that
// writing back can leave every byte that it does not mark as it was.
type part struct {
	name string
	data []byte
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
	name  string
	attrs []xml.Attr
	kids  []*node
	text  string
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
	if n != nil {
		for _, a := range n.attrs {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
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
		"ind", "spacing", "color", "szCs", "noProof", "proofErr", "sectPr", "latentStyles":
		return true
	}
	return false
}

// A parser builds a part's tree.
type parser struct {
	*part
	stack  []openTag
	spaces map[string][]string // for each prefix, its bindings from the outermost in
}

type openTag struct {
	xml.StartElement
	node *node // nil if the tree leaves it out
}

func parse(data []byte) (*part, error) {
	data, err := archive.PrepareXML(data)
	if err != nil {
		return nil, err
	}
	top := &node{}
	p := parser{&part{data: data, ids: map[string]bool{}}, []openTag{{node: top}}, map[string][]string{}}
	err = p.run()
	switch {
	case errors.Is(err, archive.ErrLimit):
		return nil, err
	case err == nil && (len(p.stack) > 1 || len(top.kids) == 0):
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("damaged XML (%w): open the file in Word and save it again", err)
	}
	p.root = top.kids[0]
	return p.part, nil
}

func (p *parser) run() error {
	d := xml.NewDecoder(bytes.NewReader(p.data))
	var text []byte
	for {
		start := int32(d.InputOffset())
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(p.stack) > archive.MaxDepth {
				return archive.ErrDepth
			}
			p.push(t, start, int32(d.InputOffset()))
			text = text[:0]
		case xml.CharData:
			text = append(text, t...)
		case xml.EndElement:
			if p.stack[len(p.stack)-1].Name != t.Name {
				return fmt.Errorf("unexpected end of %.40q", t.Name.Local)
			}
			if n := p.pop(); n != nil {
				n.shut, n.end, n.text = start, int32(d.InputOffset()), string(text)
			}
			text = text[:0]
		}
	}
}

// declared returns the prefix that an attribute binds, if it binds one.
func declared(a xml.Attr) (prefix string, ok bool) {
	if a.Name.Space == "xmlns" {
		return a.Name.Local, true
	}
	return "", a.Name == xml.Name{Local: "xmlns"}
}

func (p *parser) spaceOf(prefix string) string {
	if bound := p.spaces[prefix]; len(bound) > 0 {
		return bound[len(bound)-1]
	}
	return ""
}

func (p *parser) push(t xml.StartElement, start, open int32) {
	for _, a := range t.Attr {
		if prefix, ok := declared(a); ok {
			p.spaces[prefix] = append(p.spaces[prefix], a.Value)
		} else if a.Name.Local == "id" {
			p.ids[a.Value] = true
		}
	}
	space := p.spaceOf(t.Name.Space)
	if len(p.stack) == 1 {
		p.space, p.bindsW = space, p.spaceOf("w") == space
	}
	tag := openTag{StartElement: t}
	name := namePrefix(space) + t.Name.Local
	if parent := p.stack[len(p.stack)-1].node; parent != nil && !isLayout(name) {
		tag.node = &node{name: name, start: start, open: open}
		if name != "p" && name != "r" && name != "t" && name != "tr" {
			tag.node.attrs = t.Attr
		}
		parent.kids = append(parent.kids, tag.node)
	}
	p.stack = append(p.stack, tag)
}

func (p *parser) pop() *node {
	tag := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	for _, a := range tag.Attr {
		if prefix, ok := declared(a); ok {
			p.spaces[prefix] = p.spaces[prefix][:len(p.spaces[prefix])-1]
		}
	}
	if n := tag.node; n != nil && n.name == "mc:AlternateContent" && len(n.kids) > 1 {
		// The alternatives show the same thing. The first is the richest, but
		// an emoji is plain text only in the last.
		if n.kids[0].attr("Requires") == "w16se" {
			n.kids = n.kids[len(n.kids)-1:]
		}
		n.kids = n.kids[:1]
	}
	return tag.node
}
