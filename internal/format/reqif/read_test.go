package reqif

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

func TestAttributesAndHeadings(t *testing.T) {
	const long, longer = "The pump shall stop.", "The valve is shut by a spring when no current flows."
	for name, c := range map[string]struct {
		objects []string
		opts    input.Options
		want    string
	}{
		"DOORS": {objects: []string{"T|ReqIF.ChapterName=Pump", "T|ReqIF.Text=Stop.", "T|ReqIF.ChapterName=Valve|ReqIF.Text=Shut."},
			want: "# Pump; Stop.; Shut."},
		"DOORS, only headings": {objects: []string{"T|ReqIF.ChapterName=Pump|ReqIF.Text="}, want: "# Pump"},
		"Polarion": {objects: []string{"Heading|ReqIF.ChapterName=Pump", "Item|ReqIF.ChapterName=A|ReqIF.Text=Stop.", "Item|ReqIF.ChapterName=B", "Task|ReqIF.ChapterName=C"},
			want: "# Pump; Stop.; B; C"},
		"heading with a body": {objects: []string{"Heading|ReqIF.ChapterName=Pump|ReqIF.Text=Body", "Heading|ReqIF.ChapterName=Same|ReqIF.Text=Same"},
			want: "# Pump\nBody; # Same"},
		"ProR":           {objects: []string{"Headline Type|Title=Pump", "R|Title=A|Description=" + long, "R|Title=B"}, want: "# Pump; " + long + "; B"},
		"kind attribute": {objects: []string{"T|Text=Pump|kind=Heading", "T|Text=Stop.|kind=ordinary"}, want: "# Pump; Stop."},
		"plain and rich": {objects: []string{"T|PlainText=" + long + "|RichText=" + longer, "T|RichText=Only rich."}, want: long + "; Only rich."},
		"most prose, per type": {objects: []string{"A|X=" + longer + "|Y=Not this one", "B|X=Not this one|Y=" + longer},
			want: longer + "; " + longer},
		"heading with a remark": {objects: []string{"Heading|Title=Pump|Remark=" + long}, want: "# Pump"},
		"bookkeeping":           {objects: []string{"T|X=Blue|ReqIF.ForeignCreatedThru=Copied from a module"}, want: "Blue"},
		"HTML in a string":      {objects: []string{"T|Text=Send <b>all</b> of <name>.<br>Stop if a < b."}, want: "Send all of <name>.\nStop if a < b."},
		"no prose":              {objects: []string{"T|ID=a-very-long-id|X=9|Y=Blue"}, want: "Blue"},
		"deleted":               {objects: []string{"T|Text=Old.|ReqIF.ForeignDeleted=true", "T|Text=New.|ReqIF.ForeignDeleted=false"}, want: "New."},
		"label attribute":       {objects: []string{"T|Text=A|Object Type=Anforderung", "T|Text=B|Object Type=Info", "T|Text=C"}, want: "A [requirement]; B [information]; C"},
		"other categories":      {objects: []string{"T|Text=A|Object Type=Functional", "T|Text=B|Object Type=Safety"}, want: "A; B"},
		"types as labels":       {objects: []string{"Requirement|Text=A", "Information|Text=B", "Feature|Text=C"}, want: "A [requirement]; B [information]; C"},
		"the only type":         {objects: []string{"Requirement|Text=A"}, want: "A"},
		"mapped types": {objects: []string{"Need|Text=A", "Note|Text=B"}, opts: input.Options{Labels: dataset.LabelMap{Requirement: []string{"need"}}},
			want: "A [requirement]; B"},
		"own attributes": {objects: []string{"T|X=Blue|reqsift_label=requirement|reqsift_location=" + longer}, want: "Blue"},
		"options": {objects: []string{"T|Text=A|English=B|Duty=yes|Top=", "T|Top=C", "Requirement|Text=D"},
			opts: input.Options{TextColumn: "english", LabelColumn: "Duty", HeadingColumn: "Top"}, want: "B [requirement]; # C; D"},
		"type by option": {objects: []string{"Need|Text=A"}, opts: input.Options{LabelColumn: "SPEC-OBJECT-TYPE"}, want: "A [Need]"},
	} {
		t.Run(name, func(t *testing.T) { equal(t, list(t, sample(c.objects), c.opts, summary), c.want) })
	}
}

func TestSpecificationsAreDocumentsInHierarchyOrder(t *testing.T) {
	data := sample([]string{"T|Text=A", "T|Text=B", "T|Text=C", "T|Text=D", "T|Text=", "U|Text=F"}, "3 ( 9 ( 1 ) 5 ) 2", "1 6", "")
	equal(t, list(t, data, input.Options{}, place), "Pump/1/C; Pump/3/A; Pump/1/B; Pump (2)/1/A; Pump (2)/1/F; "+looseName+"/0/D")
	_, notices := read(t, data, input.Options{})
	equal(t, notices, `object type "T" and 1 more: text from "Text"
objects outside any specification, read as a document of their own: 1
objects set aside for having neither text nor title: 1
hierarchy entries set aside for naming no object in the file: 1
specifications set aside as empty: 1
`)
}

func TestIDAndLine(t *testing.T) {
	data := sample([]string{"T|Text=A|ReqIF.ForeignId=1.10", "T|Text=B"})
	results, _ := read(t, data, input.Options{})
	lines := strings.Split(data, "\n")
	for i, id := range []string{"1.10", "o2"} {
		equal(t, results[i].ID, id)
		if line := lines[results[i].Location.Line-1]; !strings.HasPrefix(line, fmt.Sprintf(`<SPEC-OBJECT IDENTIFIER="o%d"`, i+1)) {
			t.Errorf("object %d is placed at %q", i+1, line)
		}
	}
}

// terse has no namespace, no PROPERTIES, and as little else as can be read.
const terse = `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT><DATATYPES><DATATYPE-DEFINITION-ENUMERATION IDENTIFIER="e"><SPECIFIED-VALUES>
<ENUM-VALUE IDENTIFIER="r" LONG-NAME="Requirement"/><ENUM-VALUE IDENTIFIER="i" LONG-NAME="Information"/>
</SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION></DATATYPES>
<SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="t"><SPEC-ATTRIBUTES><ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="a" LONG-NAME="Type">
<DEFAULT-VALUE><ATTRIBUTE-VALUE-ENUMERATION><VALUES><ENUM-VALUE-REF>i</ENUM-VALUE-REF></VALUES></ATTRIBUTE-VALUE-ENUMERATION></DEFAULT-VALUE>
</ATTRIBUTE-DEFINITION-ENUMERATION></SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE></SPEC-TYPES><SPEC-OBJECTS>
<SPEC-OBJECT IDENTIFIER="1" LONG-NAME="A"><TYPE><R> t </R></TYPE><VALUES><ATTRIBUTE-VALUE-ENUMERATION><DEFINITION><R>a</R></DEFINITION>
<VALUES><ENUM-VALUE-REF>r</ENUM-VALUE-REF></VALUES></ATTRIBUTE-VALUE-ENUMERATION></VALUES></SPEC-OBJECT>
<SPEC-OBJECT IDENTIFIER="2" DESC="It is blue." LONG-NAME="Title"><VALUES/><TYPE><R>t</R></TYPE></SPEC-OBJECT>
<SPEC-OBJECT IDENTIFIER="2" LONG-NAME="C"><TYPE><R>t</R></TYPE></SPEC-OBJECT>
</SPEC-OBJECTS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`

func TestEnumerationsWithoutPropertiesAndDefaults(t *testing.T) {
	equal(t, list(t, terse, input.Options{}, summary), "A [requirement]; It is blue. [information]; C [information]")
}

func TestPlainText(t *testing.T) {
	for markup, want := range map[string]string{
		"<div>\n a  <b>b</b><i>c</i> <i>d</i>\n</div>":          "a bc d",
		"<div>a<br/>b<ul><li>c</li> <li>d</li></ul>e</div>":     "a\nb\nc\nd\ne",
		"<table><tr><td>a</td><td>b</td></tr></table>":          "a\nb",
		"<p>a<object><object>OLE Object</object></object>b</p>": "a b",
		"<p>10<sup>-9</sup> m<sup>2</sup>, 1<sup>st</sup></p>":  "10⁻⁹ m², 1st",
		"<pre>a  b\nc</pre>":                      "a  b\nc",
		"<p>a &lt; <![CDATA[b &]]><!-- c --></p>": "a < b &",
		"<p>a</p></THE-VALUE><THE-ORIGINAL-VALUE><p>b</p></THE-ORIGINAL-VALUE><THE-VALUE>": "a",
	} {
		equal(t, list(t, sample([]string{"T|ReqIF.Text=" + markup}), input.Options{}, text), want)
	}
}

func TestFormsOfOneFile(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(pump(), "UTF-8", "UTF-16", 1))
	for _, data := range []string{
		pump(), prefixed(pump()), utf16, "\uFEFF<!-- first -->" + strings.ReplaceAll(pump(), "\n", "\r\n"),
		zipOf(t, map[string][]byte{"in/A.REQIF": []byte(pump()), "__MACOSX/in/._A.REQIF": {0}, "a.png": {0}}),
	} {
		equal(t, list(t, data, input.Options{}, summary), "# Pump; The pump shall stop. [requirement]; It is blue. [information]")
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		data string
		opts input.Options
		want string
	}{
		{data: "", want: "no XML element"},
		{data: "<RIF/>", want: "forerunner"},
		{data: "<html/>", want: "not <REQ-IF>"},
		{data: "<REQ-IF>\n<A>", want: "line 2: damaged XML (the file ends inside <A>)"},
		{data: "<REQ-IF>\n</A>", want: "line 2: damaged XML (</A> closes"},
		{data: "<REQ-IF/>\n<REQ-IF/>", want: "line 2: damaged XML (a second root"},
		{data: `<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><REQ-IF>&e;</REQ-IF>`, want: "&e;"},
		{data: zipOf(t, map[string][]byte{"a.png": nil}), want: "no .reqif file"},
		{data: zipOf(t, map[string][]byte{"a.reqif": []byte("<")}), want: `"a.reqif": line 1`},
		{data: sample([]string{"T|DE=Die Pumpe muss halten.|EN=The pump shall stop."}), want: `both "DE" and "EN"`},
		{data: pump(), opts: input.Options{LabelColumn: "Duty"}, want: `no column "Duty" among`},
	} {
		if _, err := Read([]byte(c.data), c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	const listings = 1024
	for over, want := range []error{nil, archive.ErrLimit} {
		inner := archive.MaxDepth - 1 + over
		// The type's name, T, counts as one byte of text.
		repeated := sample([]string{"T|Text=" + strings.Repeat("a", archive.MaxBytes/listings-1+over)}, strings.Repeat("1 ", listings))
		for name, data := range map[string]string{
			"depth": "<REQ-IF>" + strings.Repeat("<A>", inner) + strings.Repeat("</A>", inner) + "</REQ-IF>",
			"text":  repeated,
		} {
			if _, err := Read([]byte(data), input.Options{}); !errors.Is(err, want) {
				t.Errorf("%s, %d over: got %v, want %v", name, over, err, want)
			}
		}
	}
}

// FuzzRead checks that whatever can be read can be marked and reads the same.
func FuzzRead(f *testing.F) {
	for _, data := range []string{pump(), prefixed(pump()), terse, annotated(f, terse, nil), zipOf(f, map[string][]byte{"a.reqif": []byte(terse)})} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if _, err := Read([]byte(data), input.Options{}); err != nil {
			return
		}
		results, _ := read(t, data, input.Options{})
		var out strings.Builder
		if Annotate(&out, []byte(data), input.Options{}, results) == nil {
			equal(t, list(t, out.String(), input.Options{}, whole), list(t, data, input.Options{}, whole))
		}
	})
}
