package archive

import (
	"encoding/xml"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/input"
)

// A Tag is a start tag as it was written, from "<" to ">". Its attributes are
// parsed only when they are asked for. The empty Tag has none.
type Tag string

// An Attr is an attribute of a Tag.
type Attr struct {
	Name       string // with its prefix
	Start, End int    // of its value in the tag, between the quotes
}

// Prefix returns the prefix of the element's name with its colon, or "".
func (t Tag) Prefix() string {
	name := string(t[1:nameEnd(string(t), 1)])
	return name[:len(name)-len(local(name))]
}

// Attrs yields the attributes in order.
func (t Tag) Attrs() iter.Seq[Attr] {
	return func(yield func(Attr) bool) {
		a, ok := attrAt(string(t), nameEnd(string(t), 1))
		for ok && yield(a) {
			a, ok = attrAt(string(t), a.End+1)
		}
	}
}

// Value returns the value of one of t's attributes, with its references resolved.
func (t Tag) Value(a Attr) string {
	value, _ := unescape(string(t[a.Start:a.End])) // the Scanner has checked them
	return value
}

// Attr returns the value of the attribute of that name, whatever its prefix, or "".
func (t Tag) Attr(name string) string {
	for a := range t.Attrs() {
		if local(a.Name) == name {
			return t.Value(a)
		}
	}
	return ""
}

// attrAt reads the attribute that follows xml[:i], if a sound one does.
func attrAt(xml string, i int) (a Attr, ok bool) {
	i = spaceEnd(xml, i)
	end := nameEnd(xml, i)
	equals := spaceEnd(xml, end)
	quote := spaceEnd(xml, equals+1)
	if end == i || quote >= len(xml) || xml[equals] != '=' || xml[quote] != '"' && xml[quote] != '\'' {
		return a, false
	}
	n := strings.IndexByte(xml[quote+1:], xml[quote])
	a = Attr{xml[i:end], quote + 1, quote + 1 + n}
	return a, n >= 0 && strings.IndexByte(xml[a.Start:a.End], '<') < 0
}

func nameEnd(xml string, i int) int {
	const signs uint64 = 1<<'-' | 1<<'.' | 1<<':' | 0x3FF<<'0'
	for i < len(xml) && (xml[i] > '@' || signs>>xml[i]&1 != 0) {
		i++
	}
	return i
}

func spaceEnd(xml string, i int) int {
	for i < len(xml) && xml[i] <= ' ' {
		i++
	}
	return i
}

func local(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// unescape resolves the references in raw, or returns the first that XML itself
// does not define.
func unescape(raw string) (text, unknown string) {
	if raw = input.UnixLines(raw); strings.IndexByte(raw, '&') < 0 {
		return raw, ""
	}
	out := make([]byte, 0, len(raw))
	for {
		before, rest, found := strings.Cut(raw, "&")
		if out = append(out, before...); !found {
			return string(out), ""
		}
		name, after, closed := strings.Cut(rest, ";")
		r := entity(name)
		if r == 0 || !closed {
			return "", "&" + rest[:nameEnd(rest, 0)] + ";"
		}
		out, raw = utf8.AppendRune(out, r), after
	}
}

// entity returns the character that a reference names, or 0.
func entity(name string) rune {
	switch name {
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "amp":
		return '&'
	case "apos":
		return '\''
	case "quot":
		return '"'
	}
	digits, isNumber := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if n, err := strconv.ParseUint(digits, base, 21); isNumber && err == nil {
		return rune(n)
	}
	return 0
}

// IsTrue reads an xsd:boolean.
func IsTrue(value string) bool { return value == "1" || strings.EqualFold(value, "true") }

// Escape makes text safe as XML content or as an attribute's value. A character
// that XML forbids becomes U+FFFD.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || r > '~' || r == '<' || r == '>' || r == '&' || r == '"' || r == '\''
	}) {
		return text
	}
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder does not fail
	return b.String()
}
