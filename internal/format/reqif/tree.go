package reqif

import (
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A node is an XML element or, with an empty tag, a piece of text. It knows
// where it lies in the file, so that write-back can leave every other byte
// alone. The methods that look for something take a nil node and find nothing.
type node struct {
	tag      string // the name, without its prefix
	text     string // of an element, its start tag
	children []*node
	line     int32
	// The element is data[start:end]. Its content is data[open:shut], and an
	// empty-element tag has open == end.
	start, open, shut, end int32
}

// parseElement reads the element that s has just opened.
func parseElement(s *archive.Scanner) *node {
	n := &node{tag: s.Name, text: string(s.Tag()), line: int32(s.Line()), start: int32(s.Start), open: int32(s.End)}
	// White space counts only in XHTML, whose tags are in lower case.
	spaced := n.tag == "THE-VALUE" || n.tag == "THE-ORIGINAL-VALUE" || n.tag >= "a"
	for depth := s.Depth; s.Inside(depth); {
		if s.Kind == archive.StartTag {
			n.children = append(n.children, parseElement(s))
		} else if spaced || strings.TrimSpace(s.Text) != "" {
			n.children = append(n.children, &node{text: s.Text})
		}
	}
	n.shut, n.end = int32(s.Start), int32(s.End)
	return n
}

// parseTree returns the root of data, and data as UTF-8.
func parseTree(data []byte) (root *node, xml string, err error) {
	s, err := archive.NewTreeScanner(data)
	if err != nil {
		return nil, "", err
	}
	for s.Next() {
		root = parseElement(s)
	}
	return root, s.XML, s.Err()
}

// find follows a path of tags, whatever their prefixes.
func (n *node) find(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	for _, child := range n.list() {
		if child.tag == path[0] {
			return child.find(path[1:]...)
		}
	}
	return nil
}

// list returns the children, text included.
func (n *node) list() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

// elements returns the children whose tag starts with stem.
func (n *node) elements(stem string) []*node {
	var found []*node
	for _, child := range n.list() {
		if strings.HasPrefix(child.tag, stem) {
			found = append(found, child)
		}
	}
	return found
}

// attr returns a copy of an attribute's value, which does not keep the file in memory.
func (n *node) attr(name string) string {
	if n == nil || n.tag == "" {
		return ""
	}
	return strings.Clone(archive.Tag(n.text).Attr(name))
}

func (n *node) id() string { return strings.TrimSpace(n.attr("IDENTIFIER")) }

// name returns LONG-NAME or, as that is optional, the identifier.
func (n *node) name() string {
	if name := strings.TrimSpace(n.attr("LONG-NAME")); name != "" {
		return name
	}
	return n.id()
}

// content returns the text of an element that holds nothing else.
func (n *node) content() string {
	if children := n.list(); len(children) > 0 && children[0].tag == "" {
		return strings.TrimSpace(children[0].text)
	}
	return ""
}

// ref returns the identifier in <tag><SOME-REF>identifier</SOME-REF></tag>.
func (n *node) ref(tag string) string {
	for _, child := range n.find(tag).list() {
		if child.tag != "" {
			return child.content()
		}
	}
	return ""
}
