package reqif

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/column"
)

// An attribute is one that reqsift writes, with a datatype of its own. Its
// methods return XML with no prefix.
type attribute struct {
	name    string
	kind    string   // the end of its tags: STRING, XHTML, REAL or ENUMERATION
	facets  string   // the XML attributes that its kind of datatype requires
	choices []string // the values of an enumeration
	value   func(*dataset.Result) string

	// The identifiers in one file.
	datatypeID, definitionID string
	choiceIDs                map[string]string
}

// marks returns the attributes that carry a result.
func marks() []attribute {
	return []attribute{
		{
			name: column.OwnPrefix + "label", kind: "ENUMERATION",
			choices: []string{dataset.Information.String(), dataset.Requirement.String()},
			value:   func(r *dataset.Result) string { return dataset.LabelOf(r.Label == dataset.Requirement).String() },
		},
		{
			name: column.OwnPrefix + "probability", kind: "REAL", facets: ` MIN="0" MAX="1" ACCURACY="4"`,
			value: func(r *dataset.Result) string { return strconv.FormatFloat(r.Probability, 'f', 4, 64) },
		},
		{
			name: column.OwnPrefix + "decided_by", kind: "ENUMERATION",
			choices: []string{"model", "person"}, value: (*dataset.Result).DecidedBy,
		},
	}
}

// newDatatype gives the attribute a datatype, and returns its XML. newID makes
// an identifier from the names of what it identifies.
func (a *attribute) newDatatype(newID func(names ...string) string, now string) string {
	a.datatypeID, a.choiceIDs = newID(a.name), map[string]string{}
	content := ""
	for i, choice := range a.choices {
		a.choiceIDs[choice] = newID(a.name, choice)
		content += fmt.Sprintf(`<ENUM-VALUE%s><PROPERTIES><EMBEDDED-VALUE KEY="%d" OTHER-CONTENT=""/></PROPERTIES></ENUM-VALUE>`,
			identity(a.choiceIDs[choice], choice, now), i)
	}
	if content != "" {
		content = wrap("SPECIFIED-VALUES", "", content)
	}
	return wrap("DATATYPE-DEFINITION-"+a.kind, identity(a.datatypeID, a.name, now)+a.facets, content)
}

// newDefinition gives the attribute a definition, and returns its XML. It has no
// default, so that an object that was never classified shows no label.
func (a *attribute) newDefinition(id, now string) string {
	a.definitionID = id
	attrs := identity(id, a.name, now)
	if a.choices != nil {
		attrs += ` MULTI-VALUED="false"`
	}
	return wrap("ATTRIBUTE-DEFINITION-"+a.kind, attrs, reference("TYPE", "DATATYPE-DEFINITION-"+a.kind, a.datatypeID))
}

// valueOf returns the XML of the attribute's value for a result.
func (a *attribute) valueOf(r *dataset.Result) string {
	value, attrs, content := a.value(r), "", reference("DEFINITION", "ATTRIBUTE-DEFINITION-"+a.kind, a.definitionID)
	switch a.kind {
	case "ENUMERATION":
		content += reference("VALUES", "ENUM-VALUE", a.choiceIDs[value])
	case "XHTML":
		content += wrap("THE-VALUE", "", xhtml(value))
	default:
		attrs = ` THE-VALUE="` + archive.Escape(value) + `"`
	}
	return wrap("ATTRIBUTE-VALUE-"+a.kind, attrs, content)
}

func wrap(tag, attrs, content string) string {
	return "<" + tag + attrs + ">" + content + "</" + tag + ">"
}

func reference(tag, target, id string) string {
	return wrap(tag, "", wrap(target+"-REF", "", archive.Escape(id)))
}

// identity returns the XML attributes of anything that has an identifier.
func identity(id, name, now string) string {
	attrs := ` IDENTIFIER="` + id + `" LAST-CHANGE="` + now + `"`
	if name != "" {
		attrs += ` LONG-NAME="` + archive.Escape(name) + `"`
	}
	return attrs
}

// identifier returns a legal identifier that depends on the names alone.
func identifier(names ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(names, "\x00")))
	return fmt.Sprintf("reqsift-%x", sum[:12])
}

func timestamp() string { return time.Now().UTC().Format(time.RFC3339) }
