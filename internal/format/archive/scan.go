package archive

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/reqsift/reqsift/internal/format/input"
)

// A TokenKind says what a Scanner has just read.
type TokenKind uint8

// The kinds of token. An empty element gives a StartTag and an EndTag of no length.
const (
	StartTag TokenKind = iota + 1
	EndTag
	CharData
)

// A Scanner reads XML a token at a time, and fails unless it is well-formed and
// within MaxDepth. It stands in for encoding/xml, which allocates for every name
// and attribute and so took most of the time to read a file. Unlike that, it lets
// control characters pass, as exports have them.
//
// Its strings are parts of XML, so one that is kept for long should be cloned.
type Scanner struct {
	// XML is the whole file, in UTF-8.
	XML string

	Kind       TokenKind
	Start, End int    // the token is XML[Start:End]
	Name       string // of the element, without its prefix
	Text       string // of CharData, with its references resolved
	// Depth counts the open elements, with the one that a tag opens or closes.
	Depth int

	open          []string // their names, with prefixes
	empty, rooted bool
	err           error
	line, lineAt  int
}

// NewScanner returns a Scanner of data, which it shares: data must never change.
func NewScanner(data []byte) (*Scanner, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	s := &Scanner{XML: unsafe.String(unsafe.SliceData(data), len(data)), line: 1}
	if !utf8.ValidString(s.XML) || strings.IndexByte(s.XML, 0) >= 0 {
		for r, n := utf8.DecodeRune(data); r != 0 && (r != utf8.RuneError || n > 1); r, n = utf8.DecodeRune(data[s.Start:]) {
			s.Start += n
		}
		s.fail("bytes that are no UTF-8 text")
	}
	return s, s.err
}

// NewTreeScanner is NewScanner for a caller that keeps every tag, and so needs
// the limit of MaxTags.
func NewTreeScanner(data []byte) (*Scanner, error) {
	if tags := bytes.Count(data, []byte("<")); tags > MaxTags {
		return nil, fmt.Errorf("the XML has %d tags, %w of %d: split the file", tags, ErrLimit, MaxTags)
	}
	return NewScanner(data)
}

// Tag returns the StartTag that was just read.
func (s *Scanner) Tag() Tag { return Tag(s.XML[s.Start:s.End]) }

// Line returns the line on which the token starts.
func (s *Scanner) Line() int {
	s.line, s.lineAt = s.line+strings.Count(s.XML[s.lineAt:s.Start], "\n"), s.Start
	return s.line
}

// Err returns why Next stopped, or nil at the end of sound XML.
func (s *Scanner) Err() error { return s.err }

func (s *Scanner) fail(cause string) bool {
	s.err = fmt.Errorf("line %d: damaged XML (%.100s): save or export the file again", s.Line(), cause)
	return false
}

// Next reads a token. It passes over comments, declarations and what lies
// outside the root.
func (s *Scanner) Next() bool {
	for s.err == nil {
		s.Start, s.Depth = s.End, len(s.open)
		rest := s.XML[s.Start:]
		switch {
		case s.empty:
			s.Kind, s.empty, s.open = EndTag, false, s.open[:s.Depth-1]
			return true
		case rest == "" && s.Depth > 0:
			return s.fail("the file ends inside <" + s.open[s.Depth-1] + ">")
		case rest == "":
			return !s.rooted && s.fail("no XML element")
		case rest[0] != '<':
			n := strings.IndexByte(rest, '<')
			if n < 0 {
				n = len(rest)
			}
			if s.End += n; s.Depth > 0 {
				return s.charData(rest[:n])
			}
		case strings.HasPrefix(rest, "</"):
			return s.endTag(rest)
		case len(rest) > 1 && rest[1] != '!' && rest[1] != '?':
			return s.startTag(rest)
		case strings.HasPrefix(rest, "<![CDATA["):
			if s.skip(rest, "<![CDATA[", "]]>") && s.Depth > 0 {
				s.Kind, s.Text = CharData, input.UnixLines(s.XML[s.Start+len("<![CDATA["):s.End-len("]]>")])
				return true
			}
		case strings.HasPrefix(rest, "<!--"):
			s.skip(rest, "<!--", "-->")
		case strings.HasPrefix(rest, "<?"):
			s.skip(rest, "<?", "?>")
		default: // a DOCTYPE, or a declaration in it: what they define is never used
			s.skip(rest, "<", ">")
		}
	}
	return false
}

// Inside is Next for the content of the element at depth: it reports false once
// it has read that element's end tag.
func (s *Scanner) Inside(depth int) bool { return s.Next() && (s.Kind != EndTag || s.Depth > depth) }

// Child moves to the start tag of the next child of the element at depth.
func (s *Scanner) Child(depth int) bool {
	for s.Inside(depth) {
		if s.Kind == StartTag && s.Depth == depth+1 {
			return true
		}
	}
	return false
}

// Skip reads to the end of the element that has just started.
func (s *Scanner) Skip() {
	for depth := s.Depth; s.Inside(depth); {
		continue
	}
}

// Clone returns a Scanner that reads on from the same place by itself.
func (s Scanner) Clone() *Scanner {
	s.open = slices.Clone(s.open)
	return &s
}

// Content reads to the end of the element that has just started, and returns its text.
func (s *Scanner) Content() string {
	var parts []string
	first := ""
	for depth := s.Depth; s.Inside(depth); {
		if s.Kind == CharData && first == "" {
			first = s.Text
		} else if s.Kind == CharData {
			parts = append(parts, s.Text)
		}
	}
	return first + strings.Join(parts, "")
}

func (s *Scanner) skip(rest, opening, closing string) bool {
	n := strings.Index(rest[len(opening):], closing)
	if n < 0 {
		return s.fail("the file ends inside " + opening)
	}
	s.End += len(opening) + n + len(closing)
	return true
}

func (s *Scanner) charData(raw string) bool {
	var unknown string
	s.Kind = CharData
	s.Text, unknown = unescape(raw)
	return unknown == "" || s.fail("unknown entity "+unknown)
}

func (s *Scanner) startTag(rest string) bool {
	switch {
	case s.Depth == MaxDepth:
		s.err = ErrDepth
		return false
	case s.Depth == 0 && s.rooted:
		return s.fail("a second root element")
	}
	n := nameEnd(rest, 1)
	name := rest[1:n]
	for a, ok := attrAt(rest, n); ok; a, ok = attrAt(rest, n) {
		n = a.End + 1
	}
	if strings.IndexByte(rest[:n], '&') >= 0 {
		if _, unknown := unescape(rest[:n]); unknown != "" {
			return s.fail("unknown entity " + unknown)
		}
	}
	n = spaceEnd(rest, n)
	if s.empty = strings.HasPrefix(rest[n:], "/"); s.empty {
		n++
	}
	if name == "" || !strings.HasPrefix(rest[n:], ">") {
		return s.fail("the tag <" + name + " is broken")
	}
	s.open = append(s.open, name)
	s.Kind, s.Name, s.End, s.Depth, s.rooted = StartTag, local(name), s.End+n+1, s.Depth+1, true
	return true
}

func (s *Scanner) endTag(rest string) bool {
	n := nameEnd(rest, len("</"))
	name := rest[len("</"):n]
	if n = spaceEnd(rest, n); s.Depth == 0 || s.open[s.Depth-1] != name || !strings.HasPrefix(rest[n:], ">") {
		return s.fail("</" + name + "> closes no open element")
	}
	s.Kind, s.Name, s.End, s.open = EndTag, local(name), s.End+n+1, s.open[:s.Depth-1]
	return true
}
