package docx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// A readCase wants its elements as "kind's initial, depth, text", joined by " / ".
type readCase struct{ name, body, want, notice string }

func readCases() []readCase {
	const (
		bold, large = "<w:b/>", `<w:sz w:val="32"/>`
		prose       = "The pump runs all day and all night without a break."
		footnote    = `<w:r><w:footnoteReference w:id="1"/></w:r>`
		merged      = `<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>`
		below       = "<w:tcPr><w:vMerge/></w:tcPr><w:p/>"
	)
	it := r("It runs.")
	mathRun := func(s string) string { return "<m:r><m:t>" + s + "</m:t></m:r>" }
	limits := tr("Supply voltage", "9 to 16 V")
	return []readCase{
		{"localised and derived heading styles", styled("berschrift1", "Scope") + styled("2", "Use") + styled("Own", "Misuse") + styled("Loop", "It runs."),
			"h1 1 Scope / h2 1.1 Use / h2 1.2 Misuse / p0 It runs.", ""},
		{"outline levels", p(`<w:outlineLvl w:val="2"/>`, r("Pump")) + p(`<w:pStyle w:val="2"/><w:numPr><w:numId w:val="0"/></w:numPr><w:outlineLvl w:val="9"/>`, it),
			"h3 Pump / p0 It runs.", ""},
		{"bold and large headings", p("", rich(bold, "Pump")) + para(prose) + p("", rich(large, "Valve")) + para(prose),
			"h0 Pump / p0 " + prose + " / h0 Valve / p0 " + prose, ""},
		{"bold statements", p("", rich(bold, "The lid must close")) + p("", rich(bold, "Mass: 2 kg")) + para("It shall log, for every one of its starts:") + numbered(1, 2, rich(bold, "Time")),
			"p0 The lid must close / p0 Mass: 2 kg / p0 It shall log, for every one of its starts: / l1 a) Time", ""},
		{"numbers with a prefix", numbered(1, 0, it) + numbered(1, 1, it) + numbered(1, 1, it) + numbered(1, 2, it) + numbered(1, 0, it) + numbered(1, 1, it),
			"p0 REQ-1 It runs. / p0 REQ-1.1 It runs. / p0 REQ-1.2 It runs. / l1 a) It runs. / p0 REQ-2 It runs. / p0 REQ-2.1 It runs.", ""},
		{"lists continue and restart", numbered(1, 0, it) + numbered(1, 0) + numbered(11, 0, it) + numbered(12, 0, it) + numbered(12, 0, it),
			"p0 REQ-1 It runs. / p0 REQ-3 It runs. / p0 REQ-40 It runs. / p0 REQ-41 It runs.", ""},
		{"hidden paragraph skips a number", p(`<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:vanish/></w:rPr>`) + numbered(1, 0, it), "p0 REQ-2 It runs.", ""},
		{"legal numbers and a level that never restarts", numbered(3, 2, it) + numbered(3, 0) + numbered(3, 1, it) + numbered(3, 2, it),
			"l1 (i) It runs. / p0 2.01 It runs. / l1 (ii) It runs.", ""},
		{"linked list with leading zeros", numbered(4, 0, it) + numbered(5, 0, it), "p0 [SYS_007] It runs. / p0 [SYS_008] It runs.", ""},
		{"sentence broken by a paragraph mark", para("The unit shall store each fault together with the time and the speed of the") + para("pump at that moment.") + para("mm is the unit."),
			"p0 The unit shall store each fault together with the time and the speed of the pump at that moment. / p0 mm is the unit.", ""},
		{"bullets", numbered(2, 0, r("oil")) + numbered(2, 1, r("hot")), "l1 oil / l2 hot", ""},
		{"tracked words", p("", r("It "), w("del", w("r", w("delText", "should"))), w("ins", r("shall")), w("moveFrom", r(" now")), r(" run"), w("moveTo", r(" now."))),
			"p0 It shall run now.", "read 4 tracked changes as if accepted"},
		{"tracked paragraph marks", p(`<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:del/></w:rPr>`, r("It ")) + numbered(1, 0, r("runs.")) + p("<w:rPr><w:del/></w:rPr>", it),
			"p0 REQ-1 It runs. / p0 It runs.", "read 2 tracked changes as if accepted"},
		{"tracked row", w("tbl", w("tr", "<w:trPr><w:del/></w:trPr>", w("tc", para("Old"))), limits), "t0 Supply voltage | 9 to 16 V", "read 1 tracked change as if accepted"},
		{"symbols", p("", r("It is "), `<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>`, r(" 5 "), rich(`<w:rFonts w:ascii="Symbol"/>`, "m\uf057"), r(" "), `<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>`),
			"p0 It is ≥ 5 μΩ ✓", ""},
		{"unknown symbol", p("", r("Press "), `<w:r><w:sym w:font="Webdings" w:char="F034"/></w:r>`), "p0 Press �", "1 sign of a symbol font could not be read: look for �"},
		{"exponent", p("", r("It leaks 10"), rich(`<w:vertAlign w:val="superscript"/>`, "-3"), r(" l on the 2"), rich(`<w:vertAlign w:val="superscript"/>`, "nd"), r(" day.")),
			"p0 It leaks 10⁻³ l on the 2nd day.", ""},
		{"hyphens and tabs", p("", "<w:r><w:t>An O</w:t><w:noBreakHyphen/><w:t>ring</w:t><w:tab/><w:t>se</w:t><w:softHyphen/><w:t>als.</w:t></w:r>"), "p0 An O-ring seals.", ""},
		{"equation", p("", r("It holds that "), "<m:oMath>", mathRun("U≤"), "<m:f><m:num>", mathRun("a+b"), "</m:num><m:den><m:rad><m:deg/><m:e><m:sSub><m:e>", mathRun("R"), "</m:e><m:sub>", mathRun("1"), "</m:sub></m:sSub></m:e></m:rad></m:den></m:f></m:oMath>"),
			"p0 It holds that U≤(a+b)/(√(R_1))", ""},
		{"fields", p("", r("See "), begin("IF "), fld("REF a", r("inner")), fldChar("separate"), r("Table 3"), fldChar("end"), `<w:fldSimple w:instr="REF b">`, r(" now"), "</w:fldSimple>", w("hyperlink", r("."))),
			"p0 See Table 3 now.", ""},
		{"fields without a result", p("", begin("AUTONUMLGL"), fldChar("end"), r(" It is "), begin(`SYMBOL 163 \f "Symbol" \s 10`), fldChar("end"), r(" 3.")), "l1 1. It is ≤ 3.", ""},
		{"form fields", p("", r("Sealed "), `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>`, w("r", w("instrText", "FORMCHECKBOX")), fldChar("end")), "p0 Sealed ☒", ""},
		{"field that never ends", p("", begin("TOC"), fldChar("separate")) + para("It runs."), "p0 It runs.", ""},
		{"contents field", para("Table of contents") + p("", begin(`TOC \o`), fldChar("separate"), r("Scope 1")) + para("Pump 2") + p("", fldChar("end"), it),
			"p0 It runs.", "set aside 3 lines of contents lists"},
		{"contents style", styled("TM1", "Scope\t1") + styled("TM1", "It runs."), "p0 It runs.", "set aside 1 line of contents lists"},
		{"run-on contents", para("Scope ....... 1 Pump ........ 2 Valve ....... 3") + para("It runs."), "p0 It runs.", "set aside 1 line of contents lists"},
		{"content controls", w("sdt", w("sdtContent", p("", r("It "), w("sdt", w("sdtContent", r("runs."))), w("sdt", w("sdtPr", "<w:showingPlcHdr/>"), w("sdtContent", r("Click here")))))),
			"p0 It runs.", "set aside the prompt of 1 empty content control"},
		{"hidden text", p("", it, rich(`<w:rStyle w:val="Secret"/>`, " Not yet."), rich(`<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>`, " It stops.")),
			"p0 It runs. / p0 It stops.", "set aside the hidden text of 1 paragraph"},
		{"struck text", p("", rich("<w:strike/>", "It runs.")), "p0 It runs.", "read the struck-through text of 1 paragraph like other text"},
		{"figure", p("", "<w:r><w:drawing/></w:r>"), "", "set aside 1 figure"},
		{"text box", p("", r("It "), w("r", textBox(para("The box shall be dry."))), r("runs.")) + para("It stops."), "p0 It runs. / p0 The box shall be dry. / p0 It stops.", ""},
		{"notes follow their list", p("", r("It has:"), footnote) + numbered(2, 0, r("a lid"), `<w:r><w:endnoteReference w:id="1"/></w:r>`) + para("It stops."),
			"p0 It has: / l1 a lid / p0 The lid shall be red. / p0 See the drawing. / p0 It stops.", ""},
		{"marked header", w("tbl", w("tr", "<w:trPr><w:tblHeader/></w:trPr>", w("tc", para("Name")), w("tc", para("Limit"))), limits), "h0 Name | Limit / t0 Supply voltage | 9 to 16 V", ""},
		{"bold header", w("tbl", tr(p("", rich(bold, "Name")), p("", rich(bold, "Limit"))), limits), "h0 Name | Limit / t0 Supply voltage | 9 to 16 V", ""},
		{"header by table style", w("tbl", `<w:tblPr><w:tblStyle w:val="Banded"/><w:tblLook w:val="04A0"/></w:tblPr>`, tr("Name", "Limit"), limits), "h0 Name | Limit / t0 Supply voltage | 9 to 16 V", ""},
		{"merged cells", w("tbl", tr(merged+para("Voltage"), "min 9 V"), tr(below, "max 16 V")), "t0 Voltage | min 9 V / t0 Voltage | max 16 V", ""},
		{"cell with a list, and an automatic id", w("tbl", tr(numbered(1, 0), para("The unit shall log these values:")+numbered(2, 0, r("the time"))+numbered(2, 0, r("the speed")))),
			"t0 REQ-1 The unit shall log these values: / l1 the time / l1 the speed", ""},
		{"nested table", w("tbl", tr("REQ-7", para("It shall meet these limits.")+w("tbl", limits)+para("It stops."))),
			"t0 REQ-7 It shall meet these limits. / t0 Supply voltage | 9 to 16 V / p0 It stops.", ""},
		{"layout table", w("tbl", tr(styled("berschrift1", "Pump")+para("It runs."), para("It stops.")), tr(para("It is red.")+numbered(2, 0, r("dark")))),
			"h1 1 Pump / p0 It runs. / p0 It stops. / p0 It is red. / l1 dark", ""},
	}
}

func outline(elements []dataset.Element) string {
	var lines []string
	for _, e := range elements {
		lines = append(lines, fmt.Sprintf("%.1s%d %s", e.Kind, e.Depth, e.Text))
	}
	return strings.Join(lines, " / ")
}

func TestRead(t *testing.T) {
	for _, c := range readCases() {
		t.Run(c.name, func(t *testing.T) {
			got, notices := elements(t, zipped(t, members(c.body)))
			if outline(got) != c.want {
				t.Errorf("got  %s\nwant %s", outline(got), c.want)
			}
			if got := strings.Join(notices, "; "); got != c.notice {
				t.Errorf("notices %q, want %q", got, c.notice)
			}
		})
	}
}

// TestSpellings reads and annotates one document in the ways that XML can be written.
func TestSpellings(t *testing.T) {
	body := styled("berschrift1", "Maße") + numbered(1, 0, r("It is red. It shall run."))
	utf16 := replaceAll(members(body), "UTF-8", "UTF-16")
	for name, data := range utf16 {
		var err error
		utf16[name], err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		check(t, err)
	}
	renamed := replaceAll(members(body), "/word/document.xml", "word/document2.xml")
	renamed["word/document2.xml"], renamed["word/_rels/document2.xml.rels"] = renamed["word/document.xml"], renamed["word/_rels/document.xml.rels"]
	delete(renamed, "word/document.xml")
	for name, files := range map[string]map[string][]byte{
		"strict": replaceAll(members(body), wordSpace, "http://purl.oclc.org/ooxml/wordprocessingml/main",
			"http://schemas.openxmlformats.org/officeDocument/2006/relationships", "http://purl.oclc.org/ooxml/officeDocument/relationships"),
		"other prefix":      replaceAll(members(body), "xmlns:w=", "xmlns:ns0=", "w:", "ns0:"),
		"default namespace": replaceAll(members(body), "xmlns:w=", `xmlns="`+wordSpace+`" xmlns:a=`, "<w:", "<", "</w:", "</", " w:", " a:"),
		"byte-order mark":   replaceAll(members(body), "<?xml", "\ufeff<?xml"),
		"UTF-16":            utf16,
		"other member name": renamed,
	} {
		t.Run(name, func(t *testing.T) {
			data := zipped(t, files)
			if got, _ := elements(t, data); outline(got) != "h1 1 Maße / p0 REQ-1 It is red. / p0 It shall run." {
				t.Errorf("got %s", outline(got))
			}
			out := checkWriteBack(t, data, label(t, data, "shall", "red"))
			if got := highlights(t, out, colour); !slices.Equal(got, []string{"It shall run."}) {
				t.Errorf("highlights %q", got)
			}
		})
	}
}

func TestBadFiles(t *testing.T) {
	good := zipped(t, members(para("It runs.")))
	for want, data := range map[string][]byte{
		"cut short":                              good[:len(good)/2],
		"save it as .docx":                       []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
		"holds no Word document":                 zipped(t, map[string][]byte{"content.xml": nil}),
		"no Word document":                       zipped(t, replaceAll(members(""), "w:document", "w:workbook")),
		"word/document.xml: line 1: damaged XML": zipped(t, members("<w:p>")),
		"unknown entity &own;":                   zipped(t, replaceAll(members(para("&own;")), "<w:document", `<!DOCTYPE d [<!ENTITY own "text">]><w:document`)),
	} {
		if _, err := Read(data, input.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	deep := zipped(t, members(strings.Repeat("<w:sdt>", archive.MaxDepth)))
	if _, err := Read(deep, input.Options{}); !errors.Is(err, archive.ErrDepth) {
		t.Errorf("deep nesting: %v", err)
	}
	if err := Annotate(io.Discard, good, input.Options{}, nil); err == nil {
		t.Error("too few results gave no error")
	}
}

func TestNumberFormats(t *testing.T) {
	for format, want := range map[string]string{"lowerLetter": "bb", "upperLetter": "BB", "lowerRoman": "xxviii", "none": "", "ordinal": "28.", "hebrew1": "28"} {
		if got := (level{format: format}).show(28); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

// FuzzRead changes the XML, which a changed zip file would seldom reach.
// Whatever can be read must be written back with the same text.
func FuzzRead(f *testing.F) {
	for _, c := range readCases() {
		f.Add(c.body, "")
	}
	f.Add(numbered(20, 0, r("It runs.")), `<w:num w:numId="20"><w:abstractNumId w:val="1"/>`+w("lvlOverride", lvl(0, "upperRoman", "%1%9", ""))+"</w:num>")
	f.Fuzz(func(t *testing.T, body, numbering string) {
		data := zipped(t, replaceAll(members(body), "</w:numbering>", numbering+"</w:numbering>"))
		if _, err := Read(data, input.Options{}); err == nil {
			checkWriteBack(t, data, label(t, data, "e", "t"))
		}
	})
}
