package docx

import (
	"fmt"
	"path"
	"strings"

	"github.com/beevik/etree"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
)

type comment struct{ id, text string }

func needsComment(r *dataset.Result) bool { return r.LowConfidence || r.ByPerson }

// commentText quotes the element if the comment cannot stand on it.
func commentText(r *dataset.Result, quote bool) string {
	text := fmt.Sprintf("Please check: labelled %s with low confidence (probability of requirement %.2f).", r.Label, r.Probability)
	if r.ByPerson {
		text = fmt.Sprintf("Decided by a person: %s.", r.Label)
	}
	if quote {
		text += fmt.Sprintf(" It concerns: “%.200s”", r.Text)
	}
	return text
}

// addComments adds comments, whose namespace is space, to the file's own.
func (f *file) addComments(space string, comments []comment) error {
	if len(comments) == 0 {
		return nil
	}
	name, err := f.commentsMember(space)
	if err != nil {
		return err
	}
	return f.change(name, "w:comments", space, func(root *etree.Element) {
		bound := root.SelectAttrValue("xmlns:w", "") == space
		for _, c := range comments {
			e := addElement(root, "w:comment", "w:id", c.id, "w:author", author, "w:initials", "rs")
			if !bound {
				e.CreateAttr("xmlns:w", space)
			}
			p := e.CreateElement("w:p")
			p.CreateElement("w:r").CreateElement("w:annotationRef")
			p.CreateElement("w:r").CreateElement("w:t").SetText(c.text)
		}
	})
}

// commentsMember names the member for comments, and registers it if it is new.
func (f *file) commentsMember(space string) (string, error) {
	if names := f.related["comments"]; len(names) > 0 {
		return names[0], nil
	}
	const packaging = "http://schemas.openxmlformats.org/package/2006/"
	name := path.Join(path.Dir(f.main), "comments.xml")
	kind := "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
	if strings.Contains(space, "purl.oclc.org") {
		kind = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
	}
	err := f.change(archive.RelationsName(f.main), "Relationships", packaging+"relationships", func(root *etree.Element) {
		replaceEntry(root, "Relationship", "Type", kind, "Id", "reqsiftComments", "Target", "comments.xml")
	})
	if err != nil {
		return "", err
	}
	return name, f.change("[Content_Types].xml", "Types", packaging+"content-types", func(root *etree.Element) {
		replaceEntry(root, "Override", "PartName", "/"+name,
			"ContentType", "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml")
	})
}

// change edits a small member as a tree. One that is missing starts with an
// empty root of that name and namespace.
func (f *file) change(name, root, space string, edit func(root *etree.Element)) error {
	doc := etree.NewDocument()
	if f.Has(name) {
		data, err := f.member(name)
		if err != nil {
			return err
		}
		if doc, err = archive.ParseXML(data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	} else {
		doc.CreateProcInst("xml", `version="1.0" encoding="UTF-8" standalone="yes"`)
		e := doc.CreateElement(root)
		e.CreateAttr(strings.TrimSuffix("xmlns:"+e.Space, ":"), space)
	}
	edit(doc.Root())
	data, err := doc.WriteToBytes()
	f.changed[name] = data
	return err
}

// replaceEntry adds an element in place of those that share its first attribute.
func replaceEntry(root *etree.Element, name string, attrs ...string) {
	for _, e := range root.SelectElements(name) {
		if strings.EqualFold(e.SelectAttrValue(attrs[0], ""), attrs[1]) {
			root.RemoveChild(e)
		}
	}
	addElement(root, name, attrs...).Space = root.Space
}

func addElement(parent *etree.Element, name string, attrs ...string) *etree.Element {
	e := parent.CreateElement(name)
	for i := 0; i < len(attrs); i += 2 {
		e.CreateAttr(attrs[i], attrs[i+1])
	}
	return e
}
