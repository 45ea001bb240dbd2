package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/html"
	"github.com/reqsift/reqsift/internal/format/input"
)

// The objects of a type are read as a table. Its first columns are what every
// object has beside its attributes, so that options can name these too.
const (
	typeColumn = iota
	longNameColumn
	descColumn
)

// An objectType is a SPEC-OBJECT-TYPE and the table of its objects. Its node is
// nil for the objects whose type is not in the file.
type objectType struct {
	*node
	objects []*object
	heading bool // its name says that its objects are headings

	columns  map[string]int // by the identifier of the attribute's definition
	names    []string
	defaults []string
	textual  []int // the columns that may hold text

	roles   column.Roles
	spare   []int // other columns that are named as text, for an object with none
	deleted int   // the column ReqIF.ForeignDeleted
}

// fill finds the roles of each type's attributes, and makes each object's element.
func (r *reader) fill(f *file) error {
	hasHeadingType := slices.ContainsFunc(f.types, func(t *objectType) bool { return t.heading })
	for _, t := range f.types {
		t.layOut(f)
		r.attributes = append(r.attributes, t.names...)
		if err := r.count(len(t.objects) * len(strings.Join(t.defaults, ""))); err != nil {
			return err
		}
		if err := t.findRoles(f, r.opts, hasHeadingType); err != nil {
			return fmt.Errorf("object type %.60q: %w", t.name(), err)
		}
		t.eachRow(f, 1, func(o *object, cells []string) {
			o.element = t.element(o, cells, r.opts.Labels)
			o.deleted = archive.IsTrue(column.Cell(cells, t.deleted))
		})
	}
	describe(f.types, r.opts)
	return nil
}

// describe says which attributes were taken, once for the types that agree.
func describe(types []*objectType, opts input.Options) {
	agreeing := map[string][]*objectType{}
	var choices []string
	for _, t := range types {
		choice := t.roles.Describe(t.names)
		if agreeing[choice] = append(agreeing[choice], t); len(agreeing[choice]) == 1 {
			choices = append(choices, choice)
		}
	}
	for _, choice := range choices {
		more := ""
		if n := len(agreeing[choice]) - 1; n > 0 {
			more = fmt.Sprintf(" and %d more", n)
		}
		opts.Noticef("object type %.60q%s: %s", agreeing[choice][0].name(), more, choice)
	}
}

// layOut makes a column of each attribute that the type defines or, in a faulty
// file, that one of its objects borrows from elsewhere.
func (t *objectType) layOut(f *file) {
	t.columns = map[string]int{}
	t.names = []string{typeColumn: "SPEC-OBJECT-TYPE", longNameColumn: "LONG-NAME", descColumn: "DESC"}
	t.defaults = []string{typeColumn: t.name(), descColumn: ""}
	t.textual = []int{longNameColumn, descColumn}
	names := nameSet{}
	add := func(id, tag string, defaultValue *node) {
		if _, ok := t.columns[id]; ok {
			return
		}
		name, value := names.unique(cmp.Or(f.byID[id].name(), id)), ""
		for _, v := range defaultValue.elements("ATTRIBUTE-VALUE-") {
			value = f.value(v)
		}
		bookkeeping := strings.HasPrefix(name, column.OwnPrefix) || strings.HasPrefix(name, "ReqIF.Foreign")
		if !bookkeeping && (strings.HasSuffix(tag, "-STRING") || strings.HasSuffix(tag, "-XHTML")) {
			t.textual = append(t.textual, len(t.names))
		}
		t.columns[id] = len(t.names)
		t.names, t.defaults = append(t.names, name), append(t.defaults, value)
	}
	for _, definition := range t.find("SPEC-ATTRIBUTES").elements("ATTRIBUTE-DEFINITION-") {
		add(definition.id(), definition.tag, definition.find("DEFAULT-VALUE"))
	}
	for _, o := range t.objects {
		for _, v := range o.values() {
			add(v.ref("DEFINITION"), v.tag, nil)
		}
	}
	t.deleted = column.Index(t.names, "ReqIF.ForeignDeleted")
}

func (o *object) values() []*node { return o.find("VALUES").elements("ATTRIBUTE-VALUE-") }

// value returns an attribute's value as text.
func (f *file) value(v *node) string {
	if v.tag == "ATTRIBUTE-VALUE-ENUMERATION" {
		var names []string
		for _, ref := range v.find("VALUES").elements("ENUM-VALUE-REF") {
			// A name is cut to a length that no label reaches, as each use copies it.
			names = append(names, fmt.Sprintf("%.200s", cmp.Or(f.byID[ref.content()].name(), ref.content())))
		}
		return strings.Join(names, ", ")
	}
	if markup := cmp.Or(v.find("THE-VALUE"), v.find("THE-ORIGINAL-VALUE")); markup != nil {
		return plainText(markup)
	}
	return html.CellText(v.attr("THE-VALUE")) // some tools put HTML in a string
}

// eachRow visits every step-th object. cells is valid only during the visit.
func (t *objectType) eachRow(f *file, step int, visit func(o *object, cells []string)) {
	cells := slices.Clone(t.defaults)
	for i := 0; i < len(t.objects); i += step {
		o := t.objects[i]
		cells[longNameColumn], cells[descColumn] = o.attr("LONG-NAME"), o.attr("DESC")
		values := o.values()
		for _, v := range values {
			cells[t.columns[v.ref("DEFINITION")]] = f.value(v)
		}
		visit(o, cells)
		for _, v := range values {
			c := t.columns[v.ref("DEFINITION")]
			cells[c] = t.defaults[c]
		}
	}
}

// element makes an object's element, all but its place in the hierarchy.
func (t *objectType) element(o *object, cells []string, labels dataset.LabelMap) dataset.Element {
	e := t.roles.Element(cells, labels)
	title := cmp.Or(column.Cell(cells, t.roles.Heading), column.Cell(cells, t.roles.Title))
	if column.Cell(cells, t.roles.Text) == "" && e.Kind != dataset.Heading {
		if i := slices.IndexFunc(t.spare, func(c int) bool { return column.Cell(cells, c) != "" }); i >= 0 {
			e.Text = column.Cell(cells, t.spare[i])
		}
	}
	e.Text = cmp.Or(e.Text, column.Cell(cells, descColumn), column.Cell(cells, longNameColumn))
	if t.heading {
		if e.Kind = dataset.Heading; !strings.Contains(e.Text, title) {
			e.Text = title + "\n" + e.Text
		}
	}
	e.ID = cmp.Or(e.ID, o.id())
	e.Location.Line = o.line
	return e
}

func namesHeadings(typeName string) bool {
	name := strings.ToLower(typeName)
	switch strings.Trim(strings.TrimSuffix(name, "type"), " -_") {
	case "section", "chapter", "kapitel", "abschnitt", "folder":
		return true
	}
	return strings.Contains(name, "heading") || strings.Contains(name, "headline") || strings.Contains(name, "überschrift")
}
