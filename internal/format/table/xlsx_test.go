package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

const firstSheet = "xl/worksheets/sheet1.xml"

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// makeXLSX builds a workbook from pairs of a sheet's name and its content, in
// which rows end at "/" and cells at "|".
func makeXLSX(t testing.TB, change func(*excelize.File) error, sheets ...string) string {
	t.Helper()
	f := excelize.NewFile()
	must(t, f.SetSheetName("Sheet1", sheets[0]))
	for pair := range slices.Chunk(sheets, 2) {
		_, err := f.NewSheet(pair[0])
		must(t, err)
		for i, line := range strings.Split(pair[1], "/") {
			cells := strings.Split(line, "|")
			must(t, f.SetSheetRow(pair[0], cellName(0, int32(i+1)), &cells))
		}
	}
	if change != nil {
		must(t, change(f))
	}
	var b strings.Builder
	must(t, f.Write(&b))
	return b.String()
}

func withSheetXML(t testing.TB, file, xml string) string {
	t.Helper()
	a, err := archive.Open([]byte(file))
	must(t, err)
	var b strings.Builder
	must(t, a.Rewrite(&b, map[string]archive.Content{firstSheet: archive.Bytes([]byte(xml))}))
	return b.String()
}

func part(t *testing.T, file, name string) string {
	t.Helper()
	a, err := archive.Open([]byte(file))
	must(t, err)
	data, err := a.Read(name)
	must(t, err)
	return string(data)
}

func readXLSX(file string) (r reading) {
	r.docs, r.err = ReadXLSX([]byte(file), r.options())
	return r
}

// sparseSheet has prefixes, cells and rows without references, a huge declared
// size, and formats in the far corner.
const sparseSheet = `<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:dimension ref="A1:XFD1048576"/>` +
	`<x:cols><x:col min="2" max="16384" hidden="1"/></x:cols><x:sheetData>` +
	`<x:row><x:c t="inlineStr"><x:is><x:t>text</x:t></x:is></x:c></x:row>` +
	`<x:row spans="1:1"><x:c t="str"><x:f>"St"&amp;"op."</x:f><x:v>Stop.</x:v></x:c><x:c r="C2" s="0"/><x:c r="XFD2" s="0"/></x:row>` +
	`<x:row r="9000"><x:c r="XFD9000" s="0"/></x:row></x:sheetData></x:worksheet>`

func xlsxCases(t testing.TB) []textCase {
	const p, q = "The pump shall stop.", "The valve shall open."
	return []textCase{
		{"sheets", makeXLSX(t, func(f *excelize.File) error { return f.SetSheetVisible("Old", false) },
			"Cover", "Pump control unit", "Pump", "Title//id|text|label/1.10|Stop.|req", "Lists", "Rank|Cost/1|2", "Old", "Wortlaut|Stand/"+p+"|alt"),
			"1.10:Stop.=requirement / " + p, `skipped sheet "Cover": it has no sentence and no known column name
sheet "Pump": 1 row, text from "text", id from "id", label from "label"; set aside 1 row above the header in row 3
skipped sheet "Lists": no text column among "Rank", "Cost": name it with --text-column
hidden sheet "Old": 1 row, text from "Wortlaut"`},
		{"no header", makeXLSX(t, nil, "S", "1|"+p+"/2|"+q), p + " / " + q, "no header row"},
		{"hidden row", makeXLSX(t, func(f *excelize.File) error { return f.SetRowVisible("S", 2, false) }, "S", "text/a/b"), "a / b", "1 hidden row"},
		{"merged", makeXLSX(t, func(f *excelize.File) error {
			return errors.Join(f.MergeCell("S", "B1", "B2"), f.MergeCell("S", "A3", "E3"), f.MergeCell("S", "C4", "C5"))
		}, "S", "id|text|label|Level/|||low/Scope/1|a|req/2|b"), "Scope / 1:a=requirement / 2:b=requirement", ""},
		{"rich text and number formats", makeXLSX(t, func(f *excelize.File) error {
			style, err := f.NewStyle(&excelize.Style{NumFmt: 2})
			return errors.Join(err, f.SetCellValue("S", "A2", 1.1), f.SetCellStyle("S", "A2", "A2", style),
				f.SetCellRichText("S", "B2", []excelize.RichTextRun{{Text: "It "}, {Text: "shall", Font: &excelize.Font{Bold: true}}, {Text: "\r\nstop."}}))
		}, "S", "id|text"), "1.10:It shall\nstop.", ""},
		{"formats of ids", makeXLSX(t, func(f *excelize.File) (err error) {
			for i, format := range []string{`"R-"000`, "0000", `"R-"@`, "yyyy-mm-dd", "General"} {
				cell := cellName(0, int32(i+2))
				style, failed := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
				err = errors.Join(err, failed, f.SetCellValue("S", cell, []any{7, 7, "x", 45293, 1.2000000000000002}[i]), f.SetCellStyle("S", cell, cell, style))
			}
			return err
		}, "S", "id|text/|a/|b/|c/|d/|e"), "R-007:a / 0007:b / R-x:c / 2024-01-02:d / 1.2:e", ""},
		{"raised text, escapes and readings", withSheetXML(t, makeXLSX(t, nil, "S", "text"), `<worksheet><sheetData><row><c t="s"><v>0</v></c></row><row><c t="inlineStr"><is>`+
			`<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>-9</t></r><r><t>_x000D__x005F_x000D_</t></r><rPh><t>no</t></rPh></is></c></row></sheetData></worksheet>`),
			"10⁻⁹\n_x000D_", ""},
		{"formula with no result", makeXLSX(t, func(f *excelize.File) error { return f.SetCellFormula("S", "B2", "A2") }, "S", "id|text/1"), "1:", "no stored result for 1 formula"},
		{"sparse", withSheetXML(t, makeXLSX(t, nil, "S", ""), sparseSheet), "Stop.", ""},
		{"header only", makeXLSX(t, nil, "S", "id|text"), "", "it has no rows"},
		{"no text", makeXLSX(t, nil, "S", "Rank|Cost/1|2"), `sheet "S": no text column among "Rank", "Cost": name it with --text-column`, ""},
		{"main sheet ambiguous", makeXLSX(t, nil, "Read me", p, "S", "EN|DE/"+p+"|"+q+"/"+q+"|"+p), `sheet "S": both "EN" and "DE" could be the text column: name it with --text-column`, ""},
		{"cut short", withSheetXML(t, makeXLSX(t, nil, "S", ""), sparseSheet[:400]), `sheet "S": xl/worksheets/sheet1.xml: line 1: damaged XML (the tag <x:c is broken): save or export the file again`, ""},
	}
}

func TestReadXLSX(t *testing.T) { checkCases(t, streamXLSX, xlsxCases(t)) }

func streamXLSX(r io.Reader, opts input.Options, emit func(*dataset.Document) error) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	docs, err := ReadXLSX(data, opts)
	for _, doc := range docs {
		err = errors.Join(err, emit(doc))
	}
	return err
}

func TestTitleMergedAcrossColumnsIsAHeading(t *testing.T) {
	got := readXLSX(makeXLSX(t, func(f *excelize.File) error {
		return errors.Join(f.MergeCell("S", "B2", "D2"), f.MergeCell("S", "B3", "D3"), f.MergeCell("S", "A4", "D4"))
	}, "S", "id|topic|text|note/|7. Usability/R-1|Large print/It shall be legible")).elements()
	if len(got) != 3 || got[0].Kind != dataset.Heading || got[1].Kind != dataset.NoKind || got[2].Kind != dataset.NoKind {
		t.Errorf("got %+v", got)
	}
}

func TestXLSXRoundTrip(t *testing.T) {
	for _, tt := range xlsxCases(t) {
		checkRoundTrip(t, streamXLSX, AnnotateXLSX, tt.file)
	}
}

func TestXLSXWriteBackProperty(t *testing.T) {
	cell := rapid.SampledFrom([]string{"", "1.10", "=A1", "It shall run.", "<ä & \"b\">", " two\nlines "})
	rapid.Check(t, func(rt *rapid.T) {
		lines := []string{"id|text|note"}
		for _, cells := range rapid.SliceOfN(rapid.SliceOfN(cell, 0, 5), 1, 6).Draw(rt, "rows") {
			lines = append(lines, strings.Join(cells, "|"))
		}
		checkRoundTrip(rt, streamXLSX, AnnotateXLSX, makeXLSX(t, nil, "S", strings.Join(lines, "/")))
	})
}

func TestXLSXLimits(t *testing.T) {
	long := makeXLSX(t, nil, "S", strings.Repeat("x", 32_000))
	for name, rows := range map[string]string{
		"depth":                     strings.Repeat("<a>", archive.MaxDepth),
		"one long string, repeated": strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, archive.MaxBytes/32_000+1),
	} {
		if err := readXLSX(withSheetXML(t, long, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")).err; !errors.Is(err, archive.ErrLimit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestXLSXWriteBackChangesNoCell(t *testing.T) {
	file := makeXLSX(t, func(f *excelize.File) error {
		return errors.Join(f.MergeCell("S", "A2", "D2"), f.SetCellFormula("S", "C3", "1+1"), f.AutoFilter("S", "A1:C3", nil))
	}, "S", "id|text|Sum/Scope/1.10|=Stop.", "Lists", "Rank|Cost/1|2")
	out := annotated(t, AnnotateXLSX, file, input.Options{}, 2, explainedResult())
	f, err := excelize.OpenReader(strings.NewReader(out))
	must(t, err)
	rows, err := f.GetRows("S")
	must(t, err)
	const marks = `information 0 0 0 true person "=1 <ä, ≥" +1.50; bias -0.25`
	if got, want := fmt.Sprint(rows[0][:5], rows[1:]), "[id text Sum  reqsift_label] [[Scope    "+marks+"] [1.10 =Stop.   "+marks+"]]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	sheet := part(t, out, firstSheet)
	for _, want := range []string{"<f>1+1</f>", `<autoFilter ref="A1:K3"`, `<mergeCell ref="A2:D2"`} {
		if !strings.Contains(sheet, want) {
			t.Errorf("no %s in %s", want, sheet)
		}
	}
	for _, name := range []string{"xl/sharedStrings.xml", "xl/styles.xml", "xl/worksheets/sheet2.xml"} {
		if part(t, out, name) != part(t, file, name) {
			t.Errorf("%s changed", name)
		}
	}
}

func TestXLSXWriteBackFitsIn(t *testing.T) {
	formatted := makeXLSX(t, func(f *excelize.File) error { return f.AddTable("S", &excelize.Table{Range: "A1:B2"}) }, "S", "id|text/1|a")
	sparse := withSheetXML(t, makeXLSX(t, nil, "S", ""), sparseSheet)
	for _, tt := range []struct{ file, part, want string }{
		{formatted, "xl/tables/table1.xml", `ref="A1:H2"><autoFilter ref="A1:H2"/><tableColumns count="8">`},
		{formatted, "xl/tables/table1.xml", `<tableColumn id="8" name="reqsift_decided_by"/></tableColumns>`},
		{sparse, firstSheet, `<x:cols><x:col min="2" max="2" width="18" customWidth="1"/><x:col min="3" max="3" `},
		{sparse, firstSheet, `<x:col min="8" max="16384" hidden="1"/></x:cols>`},
		{sparse, firstSheet, `<x:c r="C2" s="0" t="n"><x:v>0.9731</x:v></x:c><x:c r="D2" `},
		{sparse, firstSheet, `<x:t>model</x:t></x:is></x:c><x:c r="XFD2" s="0"/>`},
	} {
		if got := part(t, annotated(t, AnnotateXLSX, tt.file, input.Options{}, 1, plainResult()), tt.part); !strings.Contains(got, tt.want) {
			t.Errorf("no %s in %s", tt.want, got)
		}
	}
}

// FuzzXLSX varies a sheet's XML, since changes to a zip file only fail its checksum.
func FuzzXLSX(f *testing.F) {
	file := makeXLSX(f, nil, "S", "id|text/1|The pump shall stop.")
	f.Add(sparseSheet)
	f.Add(`<worksheet><sheetData><row r="1"><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row r="3" hidden="1"><c r="A3" t="s"><v>3</v></c></row></sheetData>` +
		`<autoFilter ref="A1:B3"/><mergeCells><mergeCell ref="A3:C4"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, xml string) {
		file := withSheetXML(t, file, xml)
		before := readXLSX(file)
		var out strings.Builder
		if before.err != nil || AnnotateXLSX(&out, []byte(file), input.Options{}, slices.Repeat([]dataset.Result{plainResult()}, len(before.elements()))) != nil {
			return
		}
		if after := readXLSX(out.String()); len(after.texts()) != len(before.texts()) {
			t.Errorf("got %q after write-back, want %q", after, before)
		}
	})
}
