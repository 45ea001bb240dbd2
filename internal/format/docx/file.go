package docx

import (
	"errors"
	"fmt"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A file is an opened DOCX.
type file struct {
	*archive.Archive
	main    string              // the member that holds the body
	related map[string][]string // its related members by type, such as "styles"
	changed map[string][]byte   // members that outrank the archive's
}

// open returns a file and its parts: the body under "document", and the others
// under their type. A part that the file lacks is empty.
func open(data []byte) (*file, map[string]*part, error) {
	a, err := archive.Open(data)
	if err != nil {
		return nil, nil, err
	}
	f := &file{Archive: a, main: "word/document.xml", changed: map[string][]byte{}}
	top, err := f.relations("")
	if err != nil {
		return nil, nil, err
	}
	if names := top["officeDocument"]; len(names) > 0 {
		f.main = names[0]
	}
	if f.related, err = f.relations(f.main); err != nil {
		return nil, nil, err
	}
	parts, err := f.parts()
	return f, parts, err
}

var errNotWord = errors.New("the file holds no Word document: correct its extension, or save it from Word as .docx")

// relations lists the members that a member refers to, by kind.
func (f *file) relations(member string) (map[string][]string, error) {
	all, err := f.Relations(member)
	related := map[string][]string{}
	for _, r := range all {
		if f.Has(r.Member) {
			related[r.Kind] = append(related[r.Kind], r.Member)
		}
	}
	return related, err
}

func (f *file) member(name string) ([]byte, error) {
	if data, ok := f.changed[name]; ok {
		return data, nil
	}
	return f.Read(name)
}

func (f *file) parse(name string) (*part, error) {
	data, err := f.member(name)
	if err != nil {
		return nil, err
	}
	p, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p.name = name
	return p, nil
}

func (f *file) parts() (map[string]*part, error) {
	if !f.Has(f.main) {
		return nil, errNotWord
	}
	body, err := f.parse(f.main)
	if err != nil {
		return nil, err
	}
	if body.root.name != "document" {
		return nil, errNotWord
	}
	parts := map[string]*part{"document": body}
	for _, kind := range []string{"styles", "numbering", "footnotes", "endnotes", "comments"} {
		parts[kind] = &part{}
		if names := f.related[kind]; len(names) > 0 {
			if parts[kind], err = f.parse(names[0]); err != nil {
				return nil, err
			}
		}
	}
	return parts, nil
}
