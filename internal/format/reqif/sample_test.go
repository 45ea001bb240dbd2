package reqif

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

const then = "2020-02-02T00:00:00Z"

// sample makes a ReqIF file. Each object is "Type|Attribute=value|...", and gets
// the identifier o1, o2 and so on. A value that opens with "<" is XHTML. Each
// specification is a hierarchy such as "1 ( 2 3 ) 4"; with none, one lists all.
func sample(objects []string, specifications ...string) string {
	var types []string
	var body, all string
	definitions := map[string]string{}
	for i, o := range objects {
		fields, values := strings.Split(o, "|"), ""
		typ := fields[0]
		if !slices.Contains(types, typ) {
			types = append(types, typ)
		}
		for _, field := range fields[1:] {
			name, value, _ := strings.Cut(field, "=")
			kind, attrs, content := "STRING", ` THE-VALUE="`+archive.Escape(value)+`"`, ""
			if strings.HasPrefix(value, "<") {
				kind, attrs, content = "XHTML", "", wrap("THE-VALUE", "", value)
			}
			id := identifier("sample", typ, name)
			if !strings.Contains(definitions[typ], id) {
				definitions[typ] += wrap("ATTRIBUTE-DEFINITION-"+kind, identity(id, name, then), reference("TYPE", "DATATYPE-DEFINITION-"+kind, kind))
			}
			values += "\n  " + wrap("ATTRIBUTE-VALUE-"+kind, attrs, reference("DEFINITION", "ATTRIBUTE-DEFINITION-"+kind, id)+content)
		}
		body += "\n" + wrap("SPEC-OBJECT", identity(fmt.Sprint("o", i+1), "", then),
			reference("TYPE", "SPEC-OBJECT-TYPE", identifier("sample", typ))+wrap("VALUES", "", values))
		all += fmt.Sprint(i+1, " ")
	}
	out := fmt.Sprintf(header, "header", then, "Sample") + "<DATATYPES>" +
		wrap("DATATYPE-DEFINITION-STRING", identity("STRING", "", then)+` MAX-LENGTH="999"`, "") +
		wrap("DATATYPE-DEFINITION-XHTML", identity("XHTML", "", then), "") + "</DATATYPES><SPEC-TYPES>"
	for _, typ := range types {
		out += wrap("SPEC-OBJECT-TYPE", identity(identifier("sample", typ), typ, then), wrap("SPEC-ATTRIBUTES", "", definitions[typ]))
	}
	out += wrap("SPECIFICATION-TYPE", identity("module", "", then), "") + "</SPEC-TYPES>" + wrap("SPEC-OBJECTS", "", body) + "<SPECIFICATIONS>"
	if specifications == nil {
		specifications = []string{all}
	}
	for i, outline := range specifications {
		out += wrap("SPECIFICATION", identity(fmt.Sprint("s", i+1), "Pump", then),
			reference("TYPE", "SPECIFICATION-TYPE", "module")+hierarchy(i, strings.Fields(outline)))
	}
	return out + "</SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>\n"
}

func hierarchy(specification int, outline []string) string {
	var b strings.Builder
	for i, word := range outline {
		if word == "(" {
			continue
		}
		if word == ")" {
			b.WriteString("</CHILDREN></SPEC-HIERARCHY>")
			continue
		}
		b.WriteString("<SPEC-HIERARCHY" + identity(fmt.Sprint("h", specification, "-", i), "", then) + ">" + reference("OBJECT", "SPEC-OBJECT", "o"+word))
		if i+1 < len(outline) && outline[i+1] == "(" {
			b.WriteString("<CHILDREN>")
		} else {
			b.WriteString("</SPEC-HIERARCHY>")
		}
	}
	return wrap("CHILDREN", "", b.String())
}

func pump() string {
	return sample([]string{
		"Object|ReqIF.ChapterName=Pump",
		"Object|ReqIF.Text=<xhtml:div>The pump shall stop.</xhtml:div>|Object Type=Requirement",
		"Object|ReqIF.Text=<xhtml:div>It is blue.</xhtml:div>|Object Type=Information",
	}, "1 ( 2 3 )")
}

// prefixed gives the ReqIF elements of a sample a prefix.
func prefixed(data string) string {
	declaration, rest, _ := strings.Cut(data, "\n")
	rest = strings.ReplaceAll(qualify(&node{text: "<r:REQ-IF>"}, rest), "r:xhtml:", "xhtml:")
	return declaration + "\n" + strings.Replace(rest, "xmlns=", "xmlns:unused='urn:u'\r\n\txmlns:r=", 1)
}

func zipOf(t testing.TB, members map[string][]byte) string {
	t.Helper()
	var buf bytes.Buffer
	if err := new(archive.Archive).Rewrite(&buf, archive.Contents(members)); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

// read returns the elements of a file as results with no label, and the notices.
func read(t testing.TB, data string, opts input.Options) (results []dataset.Result, notices string) {
	t.Helper()
	opts.Notice = func(line string) { notices += line + "\n" }
	docs, err := Read([]byte(data), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, doc := range docs {
		for _, e := range doc.Elements {
			results = append(results, dataset.Result{Element: e, Document: doc.Name})
		}
	}
	return results, notices
}

// list joins what show makes of each element of a file.
func list(t testing.TB, data string, opts input.Options, show func(dataset.Result) string) string {
	t.Helper()
	results, _ := read(t, data, opts)
	var shown []string
	for _, r := range results {
		shown = append(shown, show(r))
	}
	return strings.Join(shown, "; ")
}

func text(r dataset.Result) string { return r.Text }

// summary gives "# " for a heading, the text, and the given label in brackets.
func summary(r dataset.Result) string {
	if r.Kind == dataset.Heading {
		r.Text = "# " + r.Text
	}
	return strings.TrimSuffix(r.Text+" ["+r.Given.String()+r.UnknownLabel+"]", " []")
}

func place(r dataset.Result) string { return fmt.Sprint(r.Document, "/", r.Depth, "/", r.Text) }

// whole gives all of an element but its line, which write-back moves.
func whole(r dataset.Result) string { return place(r) + summary(r) + r.ID }

func equal(t testing.TB, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %.600q\nwant %.600q", got, want)
	}
}
