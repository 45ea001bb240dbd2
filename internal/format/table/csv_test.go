package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

type streamReader = func(io.Reader, input.Options, func(*dataset.Document) error) error

// A reading is all that a reader gave.
type reading struct {
	docs    []*dataset.Document
	notices string
	err     error
}

func (r *reading) options() input.Options {
	return input.Options{Notice: func(notice string) { r.notices += notice + "\n" }}
}

func readText(read streamReader, text string) (r reading) {
	r.err = read(strings.NewReader(text), r.options(), func(doc *dataset.Document) error {
		r.docs = append(r.docs, doc)
		return nil
	})
	return r
}

func (r reading) elements() (elements []dataset.Element) {
	for _, doc := range r.docs {
		elements = append(elements, doc.Elements...)
	}
	return elements
}

func (r reading) texts() (texts []string) {
	for _, e := range r.elements() {
		texts = append(texts, e.Text)
	}
	return texts
}

// String gives each element as id:text=label, or else the error.
func (r reading) String() string {
	if r.err != nil {
		return r.err.Error()
	}
	var parts []string
	for _, e := range r.elements() {
		parts = append(parts, strings.TrimSuffix(strings.TrimPrefix(e.ID+":", ":")+e.Text+"="+e.Given.String()+e.UnknownLabel, "="))
	}
	return strings.Join(parts, " / ")
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

type textCase struct{ name, file, want, notice string }

func checkCases(t *testing.T, read streamReader, cases []textCase) {
	t.Helper()
	for _, tt := range cases {
		got := readText(read, tt.file)
		if got.String() != tt.want || !strings.Contains(got.notices, tt.notice) {
			t.Errorf("%s:\n got %q, notices %q\nwant %q, notice %q", tt.name, got, got.notices, tt.want, tt.notice)
		}
	}
}

func csvCases() []textCase {
	const clean = "1:Stop, then wait.=requirement / 2:Größe=information"
	return []textCase{
		{"commas", "id,text,label\n1,\"Stop, then wait.\",req\n2,Größe,info\n", clean, ""},
		{"semicolons and CRLF", "ID;Text;Label\r\n1;Stop, then wait.;1\r\n2;Größe;0", clean, ""},
		{"tabs and UTF-16", utf16("id\ttext\tlabel\r\n1\tStop, then wait.\treq\r\n2\tGröße\tinfo\r\n"), clean, ""},
		{"bars and CR", "id|text|label\r1|Stop, then wait.|req\r2|Größe|info\r", clean, ""},
		{"byte-order mark and a quoted first title", "\uFEFF\"id\",text,label\n1,\"Stop, then wait.\",req\n2,Größe,info\n", clean, ""},
		{"sep line", "sep=^\nid^text^label\n1^Stop, then wait.^req\n2^Größe^info\n", clean, ""},
		{"spaces after commas", "id, text, label\n1, \"Stop, then wait.\" , req\n2, Größe, info\n", clean, ""},
		{"empty rows and columns", ";;;;\n;id;;text;label\n\n;1;;Stop, then wait.;req\n; ;;;\n;2;;Größe;info\n", clean, ""},
		{"title rows", "Requirements\nName;Pump\nIt was exported on Monday, by hand.\n\nid;text;label\n1;Stop, then wait.;req\n2;Größe;info\n", clean, "set aside 3 rows above the header in row 5"},
		{"title above unknown names", "Requirements\nPos;Wortlaut\nA;The pump shall stop.\nB;The valve shall open.\n", "The pump shall stop. / The valve shall open.", `text from "Wortlaut"; set aside 1 row`},
		{"many empty lines first", strings.Repeat("\n", 200_000) + "text\nStop.\n", "Stop.", ""},
		{"short rows", "id,text,label\n1,Stop.\n2\n", "1:Stop. / 2:", "row 3: no text"},
		{"title in another column", "id,text,label\nSafety functions,,\n1,Stop.,req\n", "Safety functions / 1:Stop.=requirement", ""},
		{"unquoted commas", "id,text,label\n1,Stop, then wait.,req\n2,Größe,info\n", clean, "row 2: more cells"},
		{"unquoted commas in each row", "Nr,Inhalt\n1,If hot, the pump shall stop.\n", "1:If hot, the pump shall stop.", "row 2: more cells"},
		{"a note after the label", "id,text,label\n1,Stop.,req,check this\n", "1:Stop.=requirement", ""},
		{"quote inside", "id,text\n1,A 5\" screen\n2,A 7\" screen\n", `1:A 5" screen / 2:A 7" screen`, ""},
		{"quote first", "id,text\n1,\"Safe\" mode\n2,Go\n", `1:"Safe" mode / 2:Go`, "row 2: a quote opens"},
		{"quotes never closed", "id,text\n1,\"Stop\n2,\"Go, now\"\n3,\"End\n", `1:"Stop / 2:Go, now / 3:"End`, "row 2 and 1 more: a quote opens"},
		{"stray quotes that pair up", "id,text,label\n1,\"Stop,1\n2,Size 5\",0\n", "1:Stop,1\n2,Size 5=information", "look like rows"},
		{"lines in a cell", "id,text\r\n1,\"Show:\r\n- a \"\"b\"\"\"\r\n", "1:Show:\n- a \"b\"", ""},
		{"markup", "id,text\n1,<p>Stop &amp; <b>wait</b></p>\n2,Set <name> if a < b\n", "1:Stop & wait / 2:Set <name> if a < b", ""},
		{"a text that looks like a header", "text,Note\nx;ID;Name;Description,a\n", "x;ID;Name;Description", ""},
		{"documents out of order", "document,text\nA,a\nB,b\nA,c\n", "a / b / c", "row 4: an earlier document's name"},
		{"unknown label", "text,label\nStop.,perhaps\n", "Stop.=perhaps", ""},
		{"one column", "text\nIf hot, stop.\nid;name;description\n\"\"\n\n\"a \"\"b\"\"\"\ntext\n", `If hot, stop. / id;name;description /  / a "b" / text`, ""},
		{"one column, likely name", "Anforderung\nWenn heiß, dann stopp\nWenn kalt, dann los\n", "Wenn heiß, dann stopp / Wenn kalt, dann los", ""},
		{"no header", "R-1,Scope\nR-2,The pump shall stop.\n", "Scope / The pump shall stop.", "no header row"},
		{"no header, labels", "Scope;requirement\nThe pump shall stop.;requirement\n", "Scope / The pump shall stop.", "no header row"},
		{"no header, one column", "If it is hot, the pump stops.\nIf it is cold, it runs.\n", "If it is hot, the pump stops. / If it is cold, it runs.", "no header row"},
		{"own records", "id,block,text,label,output_difference\na,1,'- 5 V,information,2\n", "a:- 5 V=information", ""},
		{"a user's apostrophe", "text\n'-' is a dash\n", "'-' is a dash", ""},
		{"header only", "Pos,Wortlaut\n", "", ""},
		{"empty", "", "", ""},
		{"no text", "Nr;Wert\n1;2\n", `no text column among "Nr", "Wert": name it with --text-column`, ""},
		{"not UTF-8", "text\nGr\xF6\xDFe\n", input.ErrEncoding.Error(), ""},
	}
}

func TestReadCSV(t *testing.T) { checkCases(t, ReadCSV, csvCases()) }

func TestSectionTitleInAnotherColumnIsAHeading(t *testing.T) {
	var got []dataset.Kind
	for _, e := range readText(ReadCSV, "id,topic,text\n,1. Cooling of the cab,\nR-1,Air,Fresh air supply\n,The fan shall run,\n").elements() {
		got = append(got, e.Kind)
	}
	if want := []dataset.Kind{dataset.Heading, dataset.NoKind, dataset.NoKind}; !slices.Equal(got, want) {
		t.Errorf("kinds %v, want %v", got, want)
	}
}

func TestCSVLocationsAndDocuments(t *testing.T) {
	got := ""
	for _, doc := range readText(ReadCSV, "sep=,\ndocument,text\nA,\"x\ny\"\n\n,z\nB,v\nA,w\n").docs {
		got += doc.Name
		for _, e := range doc.Elements {
			got += fmt.Sprintf(" row %d line %d;", e.Location.Row, e.Location.Line)
		}
	}
	if want := "A row 2 line 3; row 4 line 6;B row 5 line 7;A row 6 line 8;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDocumentsAreEmittedBeforeTheFileEnds(t *testing.T) {
	for _, tt := range []struct {
		read        streamReader
		header, row string
	}{{ReadCSV, "document,text\n", "%d,The pump shall stop.\n"}, {ReadJSONL, "", `{"document":%d,"text":"Stop."}` + "\n"}} {
		text := []byte(tt.header)
		for i := range 20_000 {
			text = fmt.Appendf(text, tt.row, i/100)
		}
		docs, cut := 0, errors.New("cut")
		err := tt.read(io.MultiReader(strings.NewReader(string(text)), iotest.ErrReader(cut)), input.Options{}, func(doc *dataset.Document) error {
			if docs++; len(doc.Elements) != 100 {
				t.Errorf("document %s has %d elements", doc.Name, len(doc.Elements))
			}
			return nil
		})
		if !errors.Is(err, cut) || docs < 100 {
			t.Errorf("got %d documents and %v", docs, err)
		}
	}
}

func TestRowLimits(t *testing.T) {
	for _, file := range []string{"id,text\n1,\"" + strings.Repeat("x", 2*maxRowBytes+1<<20), "id,text\n1,x" + strings.Repeat(",", maxColumns)} {
		if err := readText(ReadCSV, file).err; !errors.Is(err, archive.ErrLimit) || !strings.HasPrefix(err.Error(), "line 2:") {
			t.Errorf("got %v", err)
		}
	}
}

func awkwardText() *rapid.Generator[string] {
	parts := []string{",", ";", "\t", "|", `"`, "\n", " ", "text", "id", "label", "requirement", "The pump shall stop.", "ä", "=", "1", "sep=;"}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6), func(s []string) string { return strings.Join(s, "") })
}

// drawCSV returns a well-formed file, its rows with the header, and its texts.
func drawCSV(t *rapid.T) (file string, separator rune, rows [][]string, texts []string) {
	header := rapid.SampledFrom([][]string{{"text"}, {"document", "text"}, {"text", "label"}, {"id", "text", "Note", "label"}}).Draw(t, "header")
	rows = [][]string{header}
	for _, text := range rapid.SliceOfN(awkwardText(), 1, 8).Draw(t, "texts") {
		cells := slices.Repeat([]string{"x"}, len(header))
		if len(header) == 1 && text == "" {
			text = " " // encoding/csv would write an empty line
		}
		cells[slices.Index(header, "text")] = text
		rows, texts = append(rows, cells), append(texts, strings.TrimSpace(text))
	}
	var b strings.Builder
	w := csv.NewWriter(&b)
	if w.UseCRLF = rapid.Bool().Draw(t, "crlf"); len(header) > 1 {
		w.Comma = rapid.SampledFrom([]rune(separators)).Draw(t, "separator")
	}
	if err := w.WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return b.String(), w.Comma, rows, texts
}

func TestEachRowIsOneElement(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file, _, _, texts := drawCSV(t)
		if got := readText(ReadCSV, file); !slices.Equal(got.texts(), texts) {
			t.Fatalf("%q: got %q, %v; want %q", file, got.texts(), got.err, texts)
		}
	})
}

func TestRowsDoNotDependOnWhereTheBufferEnds(t *testing.T) {
	const text = "a,\"b\"\"\r\nc\" ,\"d\"e\r\n\r\n\"f\rg,\"h\"\r"
	rowsFrom := func(cut int) (rows string) {
		s := splitter{buf: text[:cut], src: strings.NewReader(text[cut:]), separator: ','}
		for r, err := s.next(); err == nil; r, err = s.next() {
			rows += fmt.Sprintf("%d%q%q", r.line, r.cells, s.end)
		}
		return rows
	}
	const want = `1["a" "b\"\nc" "\"d\"e"]"\r\n"3[""]"\r\n"4["\"f"]"\r"5["g" "h"]"\r"`
	for cut := range len(text) + 1 {
		if got := rowsFrom(cut); got != want {
			t.Errorf("cut at %d: got %s, want %s", cut, got, want)
		}
	}
}

func BenchmarkReadCSV(b *testing.B) {
	const rows = 100_000
	text := []byte("document,text,label\n")
	for i := range rows {
		text = fmt.Appendf(text, "doc%d,\"When the level in tank %d is below the mark, the controller shall stop the pump and raise an alarm at once.\",requirement\n", i/1000, i)
	}
	file := string(text)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if err := ReadCSV(strings.NewReader(file), input.Options{}, func(*dataset.Document) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
}
