package format

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

func zipOf(t testing.TB, name string) string {
	t.Helper()
	var b strings.Builder
	if err := new(archive.Archive).Rewrite(&b, map[string]archive.Content{name: archive.Bytes(nil)}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func readAll(name, content string, opts input.Options) (docs []*dataset.Document, err error) {
	err = Read(name, strings.NewReader(content), opts, func(doc *dataset.Document) error {
		docs = append(docs, doc)
		return nil
	})
	return docs, err
}

func TestDetect(t *testing.T) {
	for _, tt := range []struct {
		name, content string
		want          fileFormat
	}{
		{"A.CSV", "anything", csvFormat},
		{"a.Md", "id,text\n1,a", markdownFormat},
		{"a.csv", zipOf(t, "xl/workbook.xml"), xlsxFormat},
		{"a.csv", "PK,text\n1,a", csvFormat},
		{"a.txt", "\xFF\xFEi\x00d\x00\t\x00t\x00e\x00x\x00t\x00\n\x00", csvFormat},
		{"a.txt", "<p>Stop.</p>", plainFormat},
		{"a.txt", "Requirements\n\nIf it is hot, stop.\nIf it is cold, go.", plainFormat},
		{"a.txt", "Pump\nIt shall stop.\nIt shall log these:\nID, Name, Description", plainFormat},
		{"jira.xls", "<html><body><table>", htmlFormat},
		{"a.xml", "<?xml version='1.0'?>\n<r:REQ-IF>", reqifFormat},
		{"a.zip", zipOf(t, "export/a.REQIF"), reqifzFormat},
		{Stdin, zipOf(t, "word/document.xml"), docxFormat},
		{Stdin, "%PDF-1.7", pdfFormat},
		{Stdin, "\uFEFF" + `{ "text": "a"}`, jsonlFormat},
		{Stdin, "text\nIf hot, stop.", csvFormat},
		{Stdin, "Export\nID;Beschreibung\n1;Stopp", csvFormat},
		{Stdin, "id,text\n1,<p>Stop.</p>", csvFormat},
		{Stdin, "| ID | Text |\n|--|--|\n| 1 | Stop. |", plainFormat},
		{Stdin, "<name> shall be set.", plainFormat},
		{Stdin, "[REQ-1] The pump shall stop.", plainFormat},
	} {
		got, err := detect(tt.name, []byte(tt.content), input.Options{})
		if err == nil {
			got, err = refine(got, []byte(tt.content))
		}
		if got != tt.want || err != nil {
			t.Errorf("%s %.40q: got format %d, %v; want %d", tt.name, tt.content, got, err, tt.want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	const ole = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	for _, tt := range []struct{ name, content, want string }{
		{"a.doc", ole, "a.doc: the file is in an old Office format"},
		{"a.xls", "\x09\x04\x06\x00", "a.xls: a .xls file cannot be read"},
		{"a.xlsx", ole + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"), "a.xlsx: the file is encrypted"},
		{"a.xlsx", zipOf(t, "xl/workbook.xml")[:40], "a.xlsx: the zip container is damaged"},
		{"a.odt", zipOf(t, "content.xml"), "a.odt: OpenDocument"},
		{"a.doc", `{\rtf1`, "a.doc: RTF cannot be read"},
		{"a.xml", "<?xml version='1.0'?><a/>", "a.xml: the file is XML, but not ReqIF"},
		{"a.zip", zipOf(t, "a.csv"), "a.zip: the zip container holds no"},
		{"a.png", "\x89PNG", "a.png: the file is a picture"},
		{Stdin, "id,text\n1,\xFF", "standard input: not UTF-8"},
		{"a.csv", "text\n" + strings.Repeat("x", maxElementBytes+1), `a.csv: row 2: the text that begins "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx" is past the limit of 1 MB`},
	} {
		if _, err := readAll(tt.name, tt.content, input.Options{}); err == nil || !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("got %v, want %s...", err, tt.want)
		}
	}
}

func TestReadNamesDocuments(t *testing.T) {
	name := filepath.Join("in", "a.csv")
	docs, err := readAll(name, "document,text\n,a\nB,b\n", input.Options{})
	if err != nil || len(docs) != 2 || docs[0].Name != "a.csv" || docs[1].Name != "B" || docs[1].Source != name {
		t.Errorf("got %v, %v", docs, err)
	}
}

func TestNothingToClassifyIsANotice(t *testing.T) {
	for _, name := range []string{"a.csv", "a.jsonl", "a.txt", "a.md", "a.html", Stdin} {
		var notices []string
		docs, err := readAll(name, "\n", input.Options{Notice: func(s string) { notices = append(notices, s) }})
		if err != nil || docs != nil || !slices.Equal(notices, []string{"holds no text to classify"}) {
			t.Errorf("%s: got %v, %v, notices %q", name, docs, err, notices)
		}
	}
}

type panicReader struct{}

func (panicReader) Read([]byte) (int, error) { panic("tripped") }

func TestOnlyPanicsWhileParsingBecomeErrors(t *testing.T) {
	if err := Read("a.csv", panicReader{}, input.Options{}, nil); err == nil || !strings.Contains(err.Error(), `a.csv: the file is damaged ("tripped")`) {
		t.Errorf("got %v", err)
	}
	defer func() {
		if cause := recover(); cause != "the caller's" {
			t.Errorf("recovered %v", cause)
		}
	}()
	t.Error(Read("a.csv", strings.NewReader("text\na"), input.Options{}, func(*dataset.Document) error { panic("the caller's") }))
}

func TestErrorOfEmitIsNotBlamedOnTheFile(t *testing.T) {
	err := Read("a.csv", strings.NewReader("text\na"), input.Options{}, func(*dataset.Document) error { return io.ErrShortWrite })
	if err == nil || err.Error() != io.ErrShortWrite.Error() {
		t.Errorf("got %v", err)
	}
}

func TestMissingFile(t *testing.T) {
	if _, err := ReadFile("gone.csv", input.Options{}); !errors.Is(err, fs.ErrNotExist) || err.Error() != "gone.csv: file does not exist: check the name and the folder" {
		t.Errorf("got %v", err)
	}
}

func TestCanAnnotate(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"a.csv", "b.CSV"}: true, {"a.htm", "b.html"}: true, {"a.docx", "b.docx"}: true, {"a.xlsm", "b.xlsm"}: true, {"a.reqifz", "b.reqifz"}: true,
		{"a.csv", "b.tsv"}: false, {"a.reqif", "b.reqifz"}: false, {"a.xlsm", "b.xlsx"}: false, {"a.pdf", "b.pdf"}: false, {Stdin, Stdin}: false,
	} {
		if CanAnnotate(pair[0], pair[1]) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}

func TestAnnotateSeparatesByExtension(t *testing.T) {
	for name, want := range map[string]string{"a.csv": "text,reqsift_label,", "a.tsv": "text\treqsift_label\t", "a.txt": "text,reqsift_label,"} {
		var b strings.Builder
		if err := Annotate(&b, name, []byte("text\na"), input.Options{}, make([]dataset.Result, 1)); err != nil || !strings.HasPrefix(b.String(), want) {
			t.Errorf("%s: got %q, %v", name, b.String(), err)
		}
	}
}

func TestRealTablesReadTheSameAfterWriteBack(t *testing.T) {
	shared := os.Getenv("TEST_SHARED_DIR")
	if shared == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	files, err := Expand([]string{filepath.Join(shared, "files", "csv"), filepath.Join(shared, "files", "xlsx"), filepath.Join(shared, "corpus", "**", "*.csv")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	resultsOf := func(name string, data []byte) (results []dataset.Result) {
		docs, err := readAll(name, string(data), input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range docs {
			for _, e := range doc.Elements {
				results = append(results, dataset.Result{Element: e, Document: doc.Name, Label: dataset.Requirement})
			}
		}
		return results
	}
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		results := resultsOf(name, data)
		if err := Annotate(&out, name, data, input.Options{}, results); err != nil {
			t.Error(err)
		} else if !slices.Equal(resultsOf(name, out.Bytes()), results) {
			t.Errorf("%s reads differently after write-back", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"id;text\n1;a", `{"text":"a"}`, "<html><p>a", "<REQ-IF/>", "The pump shall stop.", zipOf(f, "xl/workbook.xml")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		// Without Read's guard, a panic fails the test.
		err := read(Stdin, strings.NewReader(content), input.Options{}, func(*dataset.Document) error { return nil })
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("the error has several lines: %q", err)
		}
	})
}
