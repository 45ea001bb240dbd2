package reqif

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// maxLevels keeps a new file within the 256 levels of XML that libxml2 reads.
const maxLevels = 100

// Write writes results as a new ReqIF file, or as a ReqIFz file that holds one.
// Each document is a specification whose headings make its hierarchy, and each
// of dataset.Clauses is an object. Only the dates differ between runs.
func Write(w io.Writer, results []dataset.Result, zipped bool) error {
	var content archive.Content = func(out *bufio.Writer) error {
		compose(out, specifications(results), timestamp())
		return nil
	}
	if zipped {
		return new(archive.Archive).Rewrite(w, map[string]archive.Content{"specification.reqif": content})
	}
	return content.Fill(w)
}

// A specification is the clauses of one document.
type specification struct {
	name    string
	key     string // unique in the file, and the same wherever the source lies
	clauses []dataset.Result
	ids     []string // the clauses' IDENTIFIERs
}

func specifications(results []dataset.Result) []*specification {
	var all []*specification
	byDocument, names, keys := map[[2]string]*specification{}, nameSet{}, nameSet{}
	for _, c := range dataset.Clauses(results) {
		s := byDocument[[2]string{c.Source, c.Document}]
		if s == nil {
			source := filepath.Base(c.Source)
			s = &specification{name: names.unique(cmp.Or(c.Document, source)), key: keys.unique(source + "/" + c.Document)}
			byDocument[[2]string{c.Source, c.Document}], all = s, append(all, s)
		}
		s.clauses = append(s.clauses, c)
	}
	texts := derivedIDs(results)
	for _, s := range all {
		s.ids = s.identifiers(texts)
	}
	return all
}

// derivedIDs maps each id that is no source's own to the text that it comes from.
func derivedIDs(results []dataset.Result) map[string]string {
	texts := map[string]string{}
	for i := range results {
		if r := &results[i]; strings.HasPrefix(r.ID, dataset.KeysOf(results[i : i+1])[0]) {
			texts[r.ID] = r.Text
		}
	}
	return texts
}

// unnumbered returns text without the number that Word changes when a clause is
// put in above it.
func unnumbered(text string) string {
	n, _ := sentence.Marker(text)
	return strings.TrimSpace(text[n:])
}

// identifiers returns one for each clause. It rests on the clause's own id, so
// that it outlives a rewording, or else on its first sentence. Where that
// repeats, it rests on the whole text too.
func (s *specification) identifiers(derived map[string]string) []string {
	ids, uses := make([]string, len(s.clauses)), map[string]int{}
	for i := range s.clauses {
		ids[i] = s.clauses[i].ID
		if first, ok := derived[ids[i]]; ok {
			ids[i] = "\x00" + unnumbered(first)
		}
		uses[ids[i]]++
	}
	keys := nameSet{}
	for i, key := range ids {
		if uses[key] > 1 {
			key += "\x00" + unnumbered(s.clauses[i].Text)
		}
		ids[i] = identifier("object", s.key, keys.unique(key))
	}
	return ids
}

// isHeading leaves out a heading that turned out to be a requirement.
func isHeading(r *dataset.Result) bool {
	return r.Kind == dataset.Heading && r.Label != dataset.Requirement
}

// typeName names the type of a clause's object. The label is no part of it, so
// a changed label updates an imported object and is never read as a given one.
func typeName(r *dataset.Result) string {
	if isHeading(r) {
		return "Heading"
	}
	return "Clause"
}

// defineTypes returns the XML of the datatypes and types of a new file, and the
// attributes of each object type.
func defineTypes(now string) (markup string, types map[string][]attribute) {
	const unbounded = ` MAX-LENGTH="2147483647"`
	text := func(r *dataset.Result) string { return r.Text }
	all := append([]attribute{
		{name: "ReqIF.ChapterName", kind: "XHTML", value: text},
		{name: "ReqIF.Text", kind: "XHTML", value: text},
		{name: "ReqIF.ForeignID", kind: "STRING", facets: unbounded, value: func(r *dataset.Result) string { return r.ID }},
		{name: column.OwnPrefix + "location", kind: "STRING", facets: unbounded, value: func(r *dataset.Result) string { return r.Location.String() }},
	}, marks()...)
	markup = "<DATATYPES>\n"
	for i := range all {
		markup += all[i].newDatatype(identifier, now) + "\n"
	}
	markup += "</DATATYPES>\n<SPEC-TYPES>\n"
	types = map[string][]attribute{"Heading": slices.Concat(all[:1], all[2:]), "Clause": all[1:]}
	for _, name := range []string{"Heading", "Clause"} {
		definitions := "\n"
		for i := range types[name] {
			a := &types[name][i]
			definitions += a.newDefinition(identifier(a.name, "of", name), now) + "\n"
		}
		markup += wrap("SPEC-OBJECT-TYPE", identity(identifier(name), name, now), wrap("SPEC-ATTRIBUTES", "", definitions)) + "\n"
	}
	return markup + wrap("SPECIFICATION-TYPE", identity(identifier("Specification"), "Specification", now), "") + "\n</SPEC-TYPES>\n", types
}

const header = `<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="%s">
<CREATION-TIME>%s</CREATION-TIME>
<REQ-IF-TOOL-ID>reqsift</REQ-IF-TOOL-ID>
<REQ-IF-VERSION>1.0</REQ-IF-VERSION>
<SOURCE-TOOL-ID>reqsift</SOURCE-TOOL-ID>
<TITLE>%s</TITLE>
</REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
`

func compose(out *bufio.Writer, specifications []*specification, now string) {
	var names []string
	for _, s := range specifications {
		names = append(names, s.name)
	}
	title := strings.Join(names, ", ")
	definitions, types := defineTypes(now)

	fmt.Fprintf(out, header+"%s<SPEC-OBJECTS>\n", identifier("header", title), now, archive.Escape(title), definitions)
	references := map[string]string{}
	for name := range types {
		references[name] = reference("TYPE", "SPEC-OBJECT-TYPE", identifier(name))
	}
	for _, s := range specifications {
		for i := range s.clauses {
			c := &s.clauses[i]
			archive.Put(out, "<SPEC-OBJECT", identity(s.ids[i], "", now), ">", references[typeName(c)], "<VALUES>\n")
			for _, a := range types[typeName(c)] {
				archive.Put(out, a.valueOf(c), "\n")
			}
			archive.Put(out, "</VALUES></SPEC-OBJECT>\n")
		}
	}
	archive.Put(out, "</SPEC-OBJECTS>\n<SPECIFICATIONS>\n")
	for _, s := range specifications {
		s.writeHierarchy(out, now)
	}
	archive.Put(out, "</SPECIFICATIONS>\n</REQ-IF-CONTENT></CORE-CONTENT>\n</REQ-IF>\n")
}

// writeHierarchy puts each clause under the heading before it, and each heading
// under the last one of a higher level.
func (s *specification) writeHierarchy(out *bufio.Writer, now string) {
	const closeHeading = "</CHILDREN></SPEC-HIERARCHY>\n"
	fmt.Fprintf(out, "<SPECIFICATION%s>%s<CHILDREN>\n", identity(identifier("specification", s.key), s.name, now),
		reference("TYPE", "SPECIFICATION-TYPE", identifier("Specification")))
	var open []int // the levels of the headings above
	for i := range s.clauses {
		c, end := &s.clauses[i], "</SPEC-HIERARCHY>"
		if isHeading(c) {
			level := min(cmp.Or(c.Depth, 1+strings.Count(strings.TrimRight(c.Location.Clause, "."), ".")), maxLevels)
			for len(open) > 0 && open[len(open)-1] >= level {
				archive.Put(out, closeHeading)
				open = open[:len(open)-1]
			}
			open, end = append(open, level), "<CHILDREN>"
		}
		fmt.Fprintf(out, "<SPEC-HIERARCHY%s>%s%s\n", identity(s.ids[i]+"-entry", "", now), reference("OBJECT", "SPEC-OBJECT", s.ids[i]), end)
	}
	archive.Put(out, strings.Repeat(closeHeading, len(open))+"</CHILDREN></SPECIFICATION>\n")
}
