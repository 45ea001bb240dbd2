package reqif

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

var errResults = errors.New("the results are not those of this file: classify it again")

// Annotate writes data with reqsift's own attributes on each object that Read
// gave an element for; results has one entry for each of those elements. Marks
// that are there already are updated. LAST-CHANGE moves on what changes, since
// importers go by it, and every other byte of a UTF-8 file is kept.
func Annotate(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	opts.Notice = nil // Read has said it all
	changed, now := map[string]archive.Content{}, timestamp()
	zip, err := eachFile(data, opts, func(member string, f *file) (err error) {
		n := len(f.origins)
		if len(results) < n {
			return errResults
		}
		changed[member], err = annotate(f, results[:n], now)
		results = results[n:]
		return err
	})
	switch {
	case err != nil:
		return err
	case len(results) > 0:
		return errResults
	case zip != nil:
		return zip.Rewrite(w, changed)
	}
	return changed[""].Fill(w)
}

func annotate(f *file, results []dataset.Result, now string) (archive.Content, error) {
	// An object that is listed twice has two results and room for one.
	chosen := make(map[*object]*dataset.Result, len(results))
	for i, o := range f.origins {
		if chosen[o] == nil || outranks(&results[i], chosen[o]) {
			chosen[o] = &results[i]
		}
	}
	e := &editor{file: f, now: now, datatypes: map[string]attribute{}}
	for _, t := range f.types {
		objects := slices.DeleteFunc(slices.Clone(t.objects), func(o *object) bool { return chosen[o] == nil })
		if len(objects) == 0 {
			continue
		}
		if t.node == nil {
			return nil, fmt.Errorf("line %d: the object's type is not in the file, so it can take no attribute: export the file again, or write another format", objects[0].line)
		}
		attributes, err := e.define(t)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			e.mark(o, attributes, chosen[o])
		}
	}
	if datatypes := f.content.find("DATATYPES"); datatypes != nil {
		e.insert(datatypes, e.newDatatypes)
	} else if e.newDatatypes != nil { // the schema wants it first
		e.replace(f.content.open, f.content.open, qualify(f.content, wrap("DATATYPES", "", strings.Join(e.newDatatypes, ""))))
	}
	return e.apply(), nil
}

// outranks prefers a person's decision, then a requirement, then the likelier one.
func outranks(a, b *dataset.Result) bool {
	if a.ByPerson != b.ByPerson {
		return a.ByPerson
	}
	return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Probability, b.Probability)) > 0
}

// An editor collects changes to the bytes of a file.
type editor struct {
	*file
	now          string
	edits        []edit
	datatypes    map[string]attribute // by name, the marks that have a new datatype
	newDatatypes []string
}

type edit struct {
	start, end int32
	text       string
}

// define returns the marks of a type, and adds the definitions that it lacks.
// Those that it has are known by name, as other tools may change identifiers.
func (e *editor) define(t *objectType) ([]attribute, error) {
	definitions := t.find("SPEC-ATTRIBUTES").elements("ATTRIBUTE-DEFINITION-")
	attributes := marks()
	var added []string
	for i := range attributes {
		a := &attributes[i]
		if at := slices.IndexFunc(definitions, func(d *node) bool { return d.name() == a.name }); at >= 0 {
			if !e.adopt(a, definitions[at]) {
				return nil, fmt.Errorf("line %d: the attribute %q is not of the datatype that reqsift writes: rename or remove it", definitions[at].line, a.name)
			}
			continue
		}
		if _, ok := e.datatypes[a.name]; !ok {
			e.newDatatypes = append(e.newDatatypes, a.newDatatype(e.newID, e.now))
			e.datatypes[a.name] = *a
		}
		*a = e.datatypes[a.name]
		added = append(added, a.newDefinition(e.newID(a.name, "of", t.id()), e.now))
	}
	if added != nil {
		e.touch(t.node)
		e.insertUnder(t.node, "SPEC-ATTRIBUTES", added)
	}
	return attributes, nil
}

// adopt takes the identifiers of a definition, and reports whether it fits.
func (e *editor) adopt(a *attribute, definition *node) bool {
	a.definitionID, a.choiceIDs = definition.id(), map[string]string{}
	for _, choice := range e.byID[definition.ref("TYPE")].find("SPECIFIED-VALUES").elements("ENUM-VALUE") {
		a.choiceIDs[choice.name()] = choice.id()
	}
	return definition.tag == "ATTRIBUTE-DEFINITION-"+a.kind &&
		!slices.ContainsFunc(a.choices, func(choice string) bool { return a.choiceIDs[choice] == "" })
}

// newID returns an identifier that the file does not use. It may use the first
// choice: a person can rename a mark to keep it.
func (e *editor) newID(names ...string) string {
	id := identifier(names...)
	for e.byID[id] != nil {
		id = identifier(id)
	}
	return id
}

// mark gives an object the values of a result.
func (e *editor) mark(o *object, attributes []attribute, r *dataset.Result) {
	before, values := len(e.edits), o.values()
	var added []string
	for i := range attributes {
		a := &attributes[i]
		at := slices.IndexFunc(values, func(v *node) bool { return v.ref("DEFINITION") == a.definitionID })
		if at < 0 {
			added = append(added, a.valueOf(r))
		} else if old := values[at]; e.value(old) != a.value(r) {
			e.replace(old.start, old.end, qualify(o.find("VALUES"), a.valueOf(r)))
		}
	}
	if e.insertUnder(o.node, "VALUES", added); len(e.edits) > before {
		e.touch(o.node)
	}
}

// touch sets LAST-CHANGE.
func (e *editor) touch(n *node) {
	for a := range archive.Tag(n.text).Attrs() {
		if a.Name == "LAST-CHANGE" {
			e.replace(n.start+int32(a.Start), n.start+int32(a.End), e.now)
		}
	}
}

// insertUnder inserts elements into the child of n with a tag, which it makes if need be.
func (e *editor) insertUnder(n *node, tag string, elements []string) {
	if child := n.find(tag); child != nil {
		e.insert(child, elements)
	} else if elements != nil {
		e.insert(n, []string{wrap(tag, "", strings.Join(elements, ""))})
	}
}

// insert appends elements to parent, each indented as its last child is.
func (e *editor) insert(parent *node, elements []string) {
	if len(elements) == 0 {
		return
	}
	at, indent := parent.shut, ""
	if n := len(parent.children); n > 0 && parent.children[n-1].tag != "" {
		last := parent.children[n-1]
		before := e.data[parent.open:last.start]
		at, indent = last.end, before[len(strings.TrimRight(before, " \t\r\n")):]
	}
	text := indent + strings.Join(elements, indent)
	if parent.open == parent.end { // <parent/>
		e.replace(parent.end-int32(len("/>")), parent.end, qualify(parent, ">"+text+"</"+parent.tag+">"))
		return
	}
	e.replace(at, at, qualify(parent, text))
}

// qualify gives every tag in markup the prefix of the element that will hold it.
func qualify(parent *node, markup string) string {
	p := archive.Tag(parent.text).Prefix()
	if p == "" {
		return markup
	}
	return strings.ReplaceAll(strings.ReplaceAll(markup, "<", "<"+p), "<"+p+"/", "</"+p)
}

func (e *editor) replace(start, end int32, text string) {
	e.edits = append(e.edits, edit{start, end, text})
}

// apply returns the file with its edits. It does not hold on to the tree.
func (e *editor) apply() archive.Content {
	data, edits := e.data, e.edits
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	return func(w *bufio.Writer) error {
		done := int32(0)
		for _, change := range edits {
			archive.Put(w, data[done:change.start], change.text)
			done = change.end
		}
		archive.Put(w, data[done:])
		return nil
	}
}
