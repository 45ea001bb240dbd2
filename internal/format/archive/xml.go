package archive

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"github.com/reqsift/reqsift/internal/format/input"
)

// The limits of an XML file. MaxTags bounds the memory of its tree.
const (
	MaxDepth = 1000
	MaxTags  = 10_000_000
)

// ErrDepth is returned for XML that nests deeper than MaxDepth.
var ErrDepth = fmt.Errorf("the XML nests %w of %d levels: export the file again", ErrLimit, MaxDepth)

var declaredEncoding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)`)
})

// toUTF8 returns XML as UTF-8 that declares no other encoding. XML that is
// UTF-8 already comes back as it is.
func toUTF8(data []byte) ([]byte, error) {
	const prologue = 4096
	var opts input.Options
	if m := declaredEncoding().FindSubmatch(data[:min(len(data), prologue)]); m != nil {
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if name := string(m[1]); !strings.HasPrefix(strings.ToLower(name), "utf") {
			opts.Encoding = name
		}
	}
	if opts.Encoding != "" || len(data) > 0 && data[0] >= 0xFE { // the byte-order mark of UTF-16
		text, err := opts.String(data)
		if err != nil {
			return nil, fmt.Errorf("the XML cannot be read in its encoding %q: export the file again as UTF-8", opts.Encoding)
		}
		data = []byte(text)
	}
	m := declaredEncoding().FindSubmatchIndex(data[:min(len(data), prologue)])
	if m != nil && !bytes.EqualFold(data[m[2]:m[3]], []byte("UTF-8")) {
		data = slices.Concat(data[:m[2]], []byte("UTF-8"), data[m[3]:])
	}
	return data, nil
}

// ParseXML reads XML into a tree that has a root, and that writes back in
// UTF-8 with the same content and prefixes. An entity that the file itself
// defines is an error.
func ParseXML(data []byte) (*etree.Document, error) {
	s, err := NewTreeScanner(data)
	if err != nil {
		return nil, err
	}
	doc := etree.NewDocument()
	doc.ReadSettings.MaxDepth = MaxDepth
	doc.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	switch err := doc.ReadFromString(s.XML); {
	case errors.Is(err, etree.ErrMaxDepth):
		return nil, ErrDepth
	case err != nil:
		return nil, fmt.Errorf("damaged XML (%w): save or export the file again", err)
	case doc.Root() == nil:
		return nil, errors.New("no XML element: save or export the file again")
	}
	return doc, nil
}
