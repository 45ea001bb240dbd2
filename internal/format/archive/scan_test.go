package archive

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// tokens lists what a Scanner reads.
func tokens(data string) (string, error) {
	var list strings.Builder
	s, err := NewScanner([]byte(data))
	for err == nil && s.Next() {
		switch s.Kind {
		case StartTag:
			list.WriteString("<" + s.Tag().Prefix() + s.Name)
			for a := range s.Tag().Attrs() {
				list.WriteString(" " + a.Name + "=" + s.Tag().Value(a))
			}
			list.WriteString(">")
		case EndTag:
			list.WriteString("</>")
		case CharData:
			list.WriteString(s.Text)
		}
	}
	if err == nil {
		err = s.Err()
	}
	return list.String(), err
}

func scanCases() map[string]string {
	return map[string]string{
		"\uFEFF<?xml version='1.0'?><!-- <b> --><p:a\n b = '>\"' p:c=\"&#xA;&lt;\"/>\n": "<p:a b=>\" p:c=\n<></>",
		"<a>1\r\n2\r3 &amp;&#228;<b></b ><![CDATA[<&]]></a>":                            "<a>1\n2\n3 &ä<b></><&</>",
		`<!DOCTYPE a [<!ENTITY e "x">]><a>b</a>`:                                        "<a>b</>",
		"<a>line&#11;break\v</a>":                                                       "<a>line\vbreak\v</>",
		"":                                                                              "line 1: damaged XML (no XML element)",
		"<a>\n<b>":                                                                      "line 2: damaged XML (the file ends inside <b>)",
		"<a>\n\n</b>":                                                                   "line 3: damaged XML (</b> closes no open element)",
		"<a/><a/>":                                                                      "(a second root element)",
		"<a b=c/>":                                                                      "(the tag <a is broken)",
		"<a b='<'/>":                                                                    "(the tag <a is broken)",
		"<a b='&e;'/>":                                                                  "(unknown entity &e;)",
		"<a>R&D</a>":                                                                    "(unknown entity &D;)",
		"<a><!-- </a>":                                                                  "(the file ends inside <!--)",
		"<a>\nMa\xDF</a>":                                                               "line 2: damaged XML (bytes that are no UTF-8 text)",
	}
}

func TestScanner(t *testing.T) {
	for in, want := range scanCases() {
		got, err := tokens(in)
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %q", in, got, err, want)
		}
	}
}

// FuzzScanner checks that encoding/xml reads the same from XML that both accept.
func FuzzScanner(f *testing.F) {
	for in := range scanCases() {
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, data string) {
		got, err := tokens(data)
		if err != nil || strings.Contains(strings.NewReplacer("<!--", "", "<![CDATA[", "").Replace(data), "<!") { // declarations are passed over loosely
			return
		}
		var want strings.Builder
		name := func(n xml.Name) string { return strings.TrimPrefix(n.Space+":", ":") + n.Local }
		for d, depth := xml.NewDecoder(strings.NewReader(data)), 0; err == nil; {
			var token xml.Token
			switch token, err = d.RawToken(); token := token.(type) {
			case xml.StartElement:
				depth++
				want.WriteString("<" + name(token.Name))
				for _, a := range token.Attr {
					fmt.Fprintf(&want, " %s=%s", name(a.Name), a.Value)
				}
				want.WriteString(">")
			case xml.EndElement:
				depth--
				want.WriteString("</>")
			case xml.CharData:
				if depth > 0 {
					want.Write(token)
				}
			}
		}
		if errors.Is(err, io.EOF) && got != want.String() {
			t.Errorf("got %q, want %q", got, &want)
		}
	})
}
