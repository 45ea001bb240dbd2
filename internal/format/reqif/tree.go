package reqif

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A node is an XML element or, with an empty tag, a piece of text. It knows
// where it lies in the file, so that write-back can leave every other byte
// alone. The methods that look for something take a nil node and find nothing.
type node struct {
	prefix, tag string
	text        string
	attrs       []xml.Attr
	children    []*node
	line        int32
	// The element is data[start:end]. Its content is data[open:shut], and an
	// empty-element tag has open == end.
	start, open, shut, end int32
}

// parseTree returns the root of XML that archive.PrepareXML has passed.
func parseTree(data []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	stack := []*node{{}}
	for {
		start := int32(decoder.InputOffset())
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		end := int32(decoder.InputOffset())
		top := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(stack) > archive.MaxDepth {
				return nil, archive.ErrDepth
			}
			n := &node{prefix: token.Name.Space, tag: token.Name.Local, attrs: token.Attr, line: int32(line), start: start, open: end}
			top.children = append(top.children, n)
			stack = append(stack, n)
		case xml.EndElement:
			if token.Name != (xml.Name{Space: top.prefix, Local: top.tag}) {
				return nil, damaged(line, "</"+token.Name.Local+"> closes no open element")
			}
			top.shut, top.end = start, end
			stack = stack[:len(stack)-1]
		case xml.CharData:
			// White space counts only in XHTML, whose tags are in lower case.
			if len(stack) > 1 && (len(bytes.TrimSpace(token)) > 0 || top.tag[0] >= 'a' || top.tag == "THE-VALUE") {
				top.children = append(top.children, &node{text: string(token)})
			}
		}
		var syntax *xml.SyntaxError
		switch {
		case err == nil:
		case errors.As(err, &syntax):
			return nil, damaged(syntax.Line, syntax.Msg)
		case !errors.Is(err, io.EOF):
			return nil, damaged(line, err.Error())
		case len(stack) > 1:
			return nil, damaged(line, "the file ends inside <"+top.tag+">")
		case len(top.children) == 0:
			return nil, errors.New("the file holds no XML: export it again as ReqIF")
		case len(top.children) > 1:
			return nil, damaged(int(top.children[1].line), "a second root element")
		default:
			return top.children[0], nil
		}
	}
}

func damaged(line int, cause string) error {
	return fmt.Errorf("line %d: damaged XML (%.100s): export the file again", line, cause)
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

func (n *node) attr(name string) string {
	if n == nil {
		return ""
	}
	for _, a := range n.attrs {
		if a.Name == (xml.Name{Local: name}) {
			return a.Value
		}
	}
	return ""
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
	if children := n.list(); len(children) > 0 {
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
