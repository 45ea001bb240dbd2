package archive

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestParseXMLWritesBack(t *testing.T) {
	const clean = `<?xml version="1.0" encoding="UTF-8"?><p:a xmlns:p="u" b="1&#xA;'2'"><!-- c -->"Maß" &lt; 3</p:a>`
	declare := func(name string) string { return strings.Replace(clean, "UTF-8", name, 1) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(declare("UTF-16"))
	for _, c := range []struct{ in, want string }{
		{clean, clean},
		{"\uFEFF" + clean, "\uFEFF" + clean},
		{utf16, clean},
		{declare("utf-16"), clean},
		{strings.Replace(declare("ISO-8859-1"), "ß", "\xDF", 1), clean},
	} {
		doc, err := ParseXML([]byte(c.in))
		if err != nil {
			t.Fatalf("%q: %v", c.in, err)
		}
		if got, _ := doc.WriteToString(); got != c.want {
			t.Errorf("%q came back as %q", c.in, got)
		}
	}
}

func TestParseXMLRefuses(t *testing.T) {
	for in, want := range map[string]string{
		"":       "no XML element",
		"<a><b>": "damaged XML",
		`<?xml version="1.0" encoding="nonesuch"?><a/>`:           `"nonesuch"`,
		`<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>`: "&e;",
	} {
		if _, err := ParseXML([]byte(in)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", in, err, want)
		}
	}
}

func TestXMLLimits(t *testing.T) {
	for over, want := range []error{nil, ErrLimit} {
		depth := MaxDepth + over
		if _, err := ParseXML([]byte(strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth))); !errors.Is(err, want) {
			t.Errorf("depth %d: got %v, want %v", depth, err, want)
		}
		if _, err := NewTreeScanner(bytes.Repeat([]byte("<a/>"), MaxTags+over)); !errors.Is(err, want) {
			t.Errorf("%d tags: got %v, want %v", MaxTags+over, err, want)
		}
	}
}
