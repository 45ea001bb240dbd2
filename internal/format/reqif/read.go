// Package reqif reads and writes the OMG's Requirements Interchange Format:
// .reqif, and .reqifz, which is a zip of .reqif files and their attachments.
//
// Real exports often fail the schema, so reading asks only for well-formed
// XML. Each specification is a document, and each object in it an element.
package reqif

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// looseName is the name of the document that holds the objects of no specification.
const looseName = "objects outside any specification"

// Read reads a .reqif or a .reqifz file, which it tells apart by content.
func Read(data []byte, opts input.Options) ([]*dataset.Document, error) {
	var docs []*dataset.Document
	names := nameSet{}
	_, err := eachFile(data, opts, func(_ string, f *file) error {
		for _, doc := range f.docs {
			doc.Name = names.unique(doc.Name)
			docs = append(docs, doc)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return docs, nil
}

// eachFile reads the ReqIF files in data, one at a time, and visits each with
// its name in the archive. The archive is nil if data is a plain .reqif.
func eachFile(data []byte, opts input.Options, visit func(member string, f *file) error) (*archive.Archive, error) {
	r := &reader{opts: opts}
	zip, members, err := open(data, opts)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		where := ""
		if zip != nil {
			if data, err = zip.Read(member); err != nil {
				return nil, err
			}
			where = fmt.Sprintf("%q: ", member)
		}
		if len(members) > 1 {
			r.opts.Notice = func(line string) { opts.Noticef("%s%s", where, line) }
		}
		f, err := r.read(data)
		if err == nil {
			err = visit(member, f)
		}
		if err != nil {
			return nil, fmt.Errorf("%s%w", where, err)
		}
	}
	return zip, r.checkOptions()
}

// open lists the ReqIF members of a .reqifz. A .reqif has one with no name.
func open(data []byte, opts input.Options) (zip *archive.Archive, members []string, err error) {
	if !archive.IsZip(data) {
		return nil, []string{""}, nil
	}
	if zip, err = archive.Open(data); err != nil {
		return nil, nil, err
	}
	attachments := 0
	for _, name := range zip.Names() {
		switch {
		case strings.HasSuffix(name, "/"), strings.HasPrefix(path.Base(name), "._"): // a folder, or macOS's file metadata
		case strings.EqualFold(path.Ext(name), ".reqif"):
			members = append(members, name)
		default:
			attachments++
		}
	}
	if len(members) == 0 {
		return nil, nil, errors.New("the zip container holds no .reqif file: unpack it and name the specification inside")
	}
	noticeCount(opts, "attachments set aside", attachments)
	return zip, members, nil
}

// A reader holds what lasts from one member of an archive to the next.
type reader struct {
	opts       input.Options
	attributes []string // the names of all attributes so far
	textBytes  int
}

// A file is one ReqIF file, read.
type file struct {
	data    string
	content *node            // REQ-IF-CONTENT
	byID    map[string]*node // everything that has an identifier
	types   []*objectType    // those that have objects
	docs    []*dataset.Document
	origins []*object // the object of each element, over all docs
}

// An object is a SPEC-OBJECT.
type object struct {
	*node
	typ     *objectType
	element dataset.Element
	deleted bool
	listed  bool // by a specification
}

func (r *reader) read(data []byte) (*file, error) {
	root, xml, err := parseTree(data)
	switch {
	case err != nil:
		return nil, err
	case root.tag == "RIF":
		return nil, errors.New("the file is RIF, the forerunner of ReqIF: export it again as ReqIF 1.0 or later")
	case root.tag != "REQ-IF":
		return nil, fmt.Errorf("the XML starts with <%.40s> and not <REQ-IF>: export the file again as ReqIF", root.tag)
	}
	f := &file{data: xml, content: root.find("CORE-CONTENT", "REQ-IF-CONTENT"), byID: map[string]*node{}}
	f.index(root)
	objects := f.objects()
	if err := r.fill(f); err != nil {
		return nil, err
	}
	f.arrange(objects, r.opts)
	for _, o := range f.origins {
		if err := r.count(len(o.element.Text)); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// count adds to the text that the file stands for. With default values and
// repeated listings, that can be far more than its size.
func (r *reader) count(textBytes int) error {
	if r.textBytes += textBytes; r.textBytes > archive.MaxBytes {
		return fmt.Errorf("the objects' text is %w of %d MB: split the file", archive.ErrLimit, archive.MaxBytes>>20)
	}
	return nil
}

// index fills byID. Where a faulty file repeats an identifier, the first counts.
func (f *file) index(n *node) {
	if id := n.id(); id != "" && f.byID[id] == nil {
		f.byID[id] = n
	}
	for _, child := range n.children {
		f.index(child)
	}
}

// objects returns the objects in the order of the file, and fills types.
func (f *file) objects() []*object {
	var objects []*object
	types := map[*node]*objectType{}
	for _, n := range f.content.find("SPEC-OBJECTS").elements("SPEC-OBJECT") {
		definition := f.byID[n.ref("TYPE")]
		if definition != nil && definition.tag != "SPEC-OBJECT-TYPE" {
			definition = nil
		}
		t := types[definition]
		if t == nil {
			t = &objectType{node: definition, heading: namesHeadings(definition.name())}
			types[definition], f.types = t, append(f.types, t)
		}
		o := &object{node: n, typ: t}
		t.objects, objects = append(t.objects, o), append(objects, o)
	}
	return objects
}

// arrange fills docs and origins: each specification depth first, then the
// objects that none lists.
func (f *file) arrange(objects []*object, opts input.Options) {
	byID := make(map[string]*object, len(objects))
	var deleted, empty, dangling, emptySpecifications int
	for _, o := range objects {
		if byID[o.id()] == nil {
			byID[o.id()] = o
		}
	}
	var elements []dataset.Element
	add := func(o *object, depth int, inTable bool) {
		o.listed = true
		switch e := o.element; {
		case o.deleted:
			deleted++
		case e.Text == "":
			empty++
		default:
			if e.Depth = depth; inTable && e.Kind == dataset.NoKind {
				e.Kind = dataset.TableRow
			}
			elements, f.origins = append(elements, e), append(f.origins, o)
		}
	}
	var walk func(parent *node, depth int)
	walk = func(parent *node, depth int) {
		for _, entry := range parent.find("CHILDREN").elements("SPEC-HIERARCHY") {
			if o := byID[entry.ref("OBJECT")]; o != nil {
				add(o, depth, archive.IsTrue(entry.attr("IS-TABLE-INTERNAL")))
			} else {
				dangling++
			}
			walk(entry, depth+1)
		}
	}
	for _, specification := range f.content.find("SPECIFICATIONS").elements("SPECIFICATION") {
		if walk(specification, 1); elements == nil {
			emptySpecifications++
			continue
		}
		f.docs, elements = append(f.docs, &dataset.Document{Name: specification.name(), Elements: elements}), nil
	}
	for _, o := range objects {
		if !o.listed {
			add(o, 0, false)
		}
	}
	if elements != nil {
		f.docs = append(f.docs, &dataset.Document{Name: looseName, Elements: elements})
	}
	noticeCount(opts, looseName+", read as a document of their own", len(elements))
	noticeCount(opts, "objects set aside as deleted (ReqIF.ForeignDeleted)", deleted)
	noticeCount(opts, "objects set aside for having neither text nor title", empty)
	noticeCount(opts, "hierarchy entries set aside for naming no object in the file", dangling)
	noticeCount(opts, "specifications set aside as empty", emptySpecifications)
}

func noticeCount(opts input.Options, what string, n int) {
	if n > 0 {
		opts.Noticef("%s: %d", what, n)
	}
}

// A nameSet tells apart things that share a name.
type nameSet map[string]int

// unique returns name the first time, then "name (2)", "name (3)" and so on.
func (s nameSet) unique(name string) string {
	if s[name]++; s[name] > 1 {
		return s.unique(name + " (" + strconv.Itoa(s[name]) + ")")
	}
	return name
}
