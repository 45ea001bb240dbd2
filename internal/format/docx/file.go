package docx

import (
	"errors"
	"path"
	"strings"

	"github.com/reqsift/reqsift/internal/format/archive"
)

// A file is an opened DOCX.
type file struct {
	*archive.Archive
	main    string              // the member that holds the body
	related map[string][]string // its related members by type, such as "styles"
	changed map[string][]byte   // members that outrank the archive's
}

func open(data []byte) (*file, error) {
	a, err := archive.Open(data)
	if err != nil {
		return nil, err
	}
	f := &file{Archive: a, main: "word/document.xml", changed: map[string][]byte{}}
	top, err := f.relations("")
	if err != nil {
		return nil, err
	}
	if names := top["officeDocument"]; len(names) > 0 {
		f.main = names[0]
	}
	if !a.Has(f.main) {
		return nil, errNotWord
	}
	f.related, err = f.relations(f.main)
	return f, err
}

var errNotWord = errors.New("the file holds no Word document: correct its extension, or save it from Word as .docx")

func relationsName(member string) string {
	dir, base := path.Split(member)
	return dir + "_rels/" + base + ".rels"
}

// relations lists the members that a member refers to, by the last word of the
// relationship's type, which strict and transitional files share.
func (f *file) relations(member string) (map[string][]string, error) {
	related := map[string][]string{}
	if !f.Has(relationsName(member)) {
		return related, nil
	}
	p, err := f.parse(relationsName(member))
	if err != nil {
		return nil, err
	}
	for _, rel := range p.root.kids {
		target := rel.attr("Target")
		if !path.IsAbs(target) {
			target = path.Join(path.Dir(member), target)
		}
		if target = strings.TrimPrefix(target, "/"); f.Has(target) {
			kind := path.Base(rel.attr("Type"))
			related[kind] = append(related[kind], target)
		}
	}
	return related, nil
}

func (f *file) parse(name string) (*part, error) {
	data, ok := f.changed[name]
	if !ok {
		var err error
		if data, err = f.Read(name); err != nil {
			return nil, err
		}
	}
	return parse(name, data)
}

// parts parses the body, under "document", and the related members of the given
// types. A part that the file lacks is empty.
func (f *file) parts(kinds ...string) (map[string]*part, error) {
	body, err := f.parse(f.main)
	if err != nil {
		return nil, err
	}
	if body.root.name != "document" {
		return nil, errNotWord
	}
	parts := map[string]*part{"document": body}
	for _, kind := range kinds {
		parts[kind] = &part{}
		if names := f.related[kind]; len(names) > 0 {
			if parts[kind], err = f.parse(names[0]); err != nil {
				return nil, err
			}
		}
	}
	return parts, nil
}
