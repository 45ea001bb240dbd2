package docx

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

const (
	wordSpace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
	spaces    = ` xmlns:w="` + wordSpace + `" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"` +
		` xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"`

	testStyles = `<w:style w:type="paragraph" w:default="1" w:styleId="Standard"><w:name w:val="Normal"/></w:style>
<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="9"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="2"><w:name w:val="heading 2"/><w:basedOn w:val="berschrift1"/><w:pPr><w:numPr><w:numId w:val="9"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="2"/></w:style>
<w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="Secret"><w:name w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Banded"><w:name w:val="Banded"/><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr></w:style>`
)

func lvl(i int, format, pattern, more string) string {
	return fmt.Sprintf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="%s"/>%s<w:lvlText w:val="%s"/></w:lvl>`, i, format, more, pattern)
}

func testNumbering() string {
	var b strings.Builder
	for id, content := range []string{
		1: lvl(0, "decimal", "REQ-%1", "") + lvl(1, "decimal", "REQ-%1.%2", "") + lvl(2, "lowerLetter", "%3)", ""),
		2: lvl(0, "bullet", "\uf0b7", "") + lvl(1, "bullet", "o", ""),
		3: lvl(0, "upperRoman", "%1.", "") + lvl(1, "decimalZero", "%1.%2", "<w:isLgl/>") + lvl(2, "lowerRoman", "(%3)", `<w:lvlRestart w:val="0"/>`),
		4: `<w:styleLink w:val="Ids"/><w:lvl w:ilvl="0"><w:start w:val="7"/><mc:AlternateContent><mc:Choice><w:numFmt w:val="custom" w:format="001, 002, 003, ..."/></mc:Choice>` +
			`<mc:Fallback><w:numFmt w:val="decimal"/></mc:Fallback></mc:AlternateContent><w:lvlText w:val="[SYS_%1]"/></w:lvl>`,
		5: `<w:numStyleLink w:val="Ids"/>`,
		9: lvl(0, "decimal", "%1", `<w:pStyle w:val="berschrift1"/>`) + lvl(1, "decimal", "%1.%2", `<w:pStyle w:val="2"/>`),
	} {
		fmt.Fprintf(&b, `<w:abstractNum w:abstractNumId="%d">%s</w:abstractNum><w:num w:numId="%[1]d"><w:abstractNumId w:val="%[1]d"/></w:num>`, id, content)
	}
	return b.String() + `<w:num w:numId="11"><w:abstractNumId w:val="1"/></w:num>` +
		`<w:num w:numId="12"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="40"/></w:lvlOverride></w:num>`
}

// members returns the members of a DOCX with that body.
func members(body string) map[string][]byte {
	const relations = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s</Relationships>`
	const relation = `<Relationship Id="%s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%[1]s" Target="%s"/>`
	files := map[string][]byte{}
	var related string
	for _, part := range [][2]string{
		{"document", "<w:body>" + body + "</w:body>"},
		{"styles", testStyles},
		{"numbering", testNumbering()},
		{"footnotes", `<w:footnote w:id="0">` + para("Separator") + `</w:footnote><w:footnote w:id="1">` + p("", "<w:r><w:footnoteRef/></w:r>", r(" The lid shall be red.")) + "</w:footnote>"},
		{"endnotes", `<w:endnote w:id="1">` + para("See the drawing.") + "</w:endnote>"},
	} {
		files["word/"+part[0]+".xml"] = fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?><w:%s%s>%s</w:%[1]s>`, part[0], spaces, part[1])
		if part[0] != "document" {
			related += fmt.Sprintf(relation, part[0], part[0]+".xml")
		}
	}
	files["_rels/.rels"] = fmt.Appendf(nil, relations, fmt.Sprintf(relation, "officeDocument", "/word/document.xml"))
	files["word/_rels/document.xml.rels"] = fmt.Appendf(nil, relations, related)
	files["[Content_Types].xml"] = []byte(`<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"></Types>`)
	return files
}

// A tester is a *testing.T, *testing.B or *rapid.T.
type tester interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t tester, files map[string][]byte) []byte {
	var b bytes.Buffer
	check(t, new(archive.Archive).Rewrite(&b, archive.Contents(files)))
	return b.Bytes()
}

func replaceAll(files map[string][]byte, pairs ...string) map[string][]byte {
	for name, data := range files {
		files[name] = []byte(strings.NewReplacer(pairs...).Replace(string(data)))
	}
	return files
}

func w(name string, content ...string) string {
	return "<w:" + name + ">" + strings.Join(content, "") + "</w:" + name + ">"
}

func r(text string) string { return w("r", `<w:t xml:space="preserve">`+text+"</w:t>") }
func rich(rPr, text string) string {
	return w("r", w("rPr", rPr), `<w:t xml:space="preserve">`+text+"</w:t>")
}
func p(pPr string, runs ...string) string { return w("p", w("pPr", pPr), strings.Join(runs, "")) }
func para(text string) string             { return p("", r(text)) }
func styled(id, text string) string       { return p(`<w:pStyle w:val="`+id+`"/>`, r(text)) }

func numbered(list, level int, runs ...string) string {
	return p(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list), runs...)
}

// tr makes a row. A cell is XML, or else one paragraph's text.
func tr(cells ...string) string {
	for i, c := range cells {
		if !strings.HasPrefix(c, "<") {
			c = para(c)
		}
		cells[i] = w("tc", c)
	}
	return w("tr", cells...)
}

func fldChar(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
func begin(code string) string   { return fldChar("begin") + w("r", w("instrText", code)) }
func fld(code, result string) string {
	return begin(code) + fldChar("separate") + result + fldChar("end")
}

func textBox(content string) string {
	box := w("pict", "<v:textbox>", w("txbxContent", content), "</v:textbox>")
	return "<mc:AlternateContent><mc:Choice>" + box + "</mc:Choice><mc:Fallback>" + box + "</mc:Fallback></mc:AlternateContent>"
}

func elements(t tester, data []byte) (elements []dataset.Element, notices []string) {
	t.Helper()
	docs, err := Read(data, input.Options{Notice: func(s string) { notices = append(notices, s) }})
	check(t, err)
	return docs[0].Elements, notices
}

func member(t tester, data []byte, name string) string {
	t.Helper()
	a, err := archive.Open(data)
	check(t, err)
	content, err := a.Read(name)
	check(t, err)
	return string(content)
}

func BenchmarkRead300Pages(b *testing.B) {
	data := longFile(b)
	b.ReportAllocs()
	for b.Loop() {
		elements(b, data)
	}
}

func BenchmarkAnnotate300Pages(b *testing.B) {
	data := longFile(b)
	results := label(b, data, "shall", "supply")
	for b.Loop() {
		annotate(b, data, results)
	}
}

// longFile has 9,000 sentences in 9 MB of XML, with the many runs that editing leaves.
func longFile(b *testing.B) []byte {
	const look = `<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:color w:val="000000"/><w:sz w:val="20"/><w:szCs w:val="20"/><w:lang w:val="en-GB"/>`
	runs := func(s string) (xml string) {
		for part := range strings.SplitSeq(s, "|") {
			xml += rich(look, part)
		}
		return xml
	}
	clause := numbered(1, 1, runs("The control unit |shall report |each fault |of the pump within 20 ms. |A fault |is any state |outside the limits of the drawing."))
	row := tr(p("", runs("Range of the |supply")), p("", runs("9 |to |16 V")))
	return zipped(b, members(strings.Repeat(styled("berschrift1", "Pump")+strings.Repeat(clause, 12)+w("tbl", strings.Repeat(row, 6)), 300)))
}
