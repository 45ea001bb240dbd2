package report

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
)

func result(text string, label dataset.Label) dataset.Result {
	return dataset.Result{
		Text: text, ID: "R-1", Kind: dataset.Paragraph, Block: 1, Location: dataset.Location{Page: 3, Clause: "2.1"},
		Source: "spec.pdf", Document: "spec.pdf", Label: label, Probability: 0.75, OutputDifference: 1.5, KnownWords: 1,
	}
}

func mustWrite(t testing.TB, format Format, opts Options, results ...dataset.Result) string {
	t.Helper()
	var out strings.Builder
	w, err := NewWriter(&out, format, opts)
	if err == nil {
		err = errors.Join(w.Write(results), w.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// FuzzText checks that any bytes stay one text: valid JSON, one CSV cell that is
// no formula, and a listing with no control character.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"plain", `a "b", \c`, "a;=1+1", "two\nlines", "\x1b[2J\x00\x7f\u009b", "a\u202eb\u2028", "\xff\xc3", "=1+1", " \t@SUM(A1)", "\u00a0-1", "größer 😀",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := result(text, dataset.Requirement)
		r.ID, r.Source, r.Document, r.Location.Clause = text, text, text, text
		r.Explanation = &dataset.Explanation{
			Reasons: []dataset.Reason{{Kind: dataset.WordsReason, Text: text, Span: dataset.Span{End: len(text)}, Weight: -1}},
			Unknown: []dataset.Span{{End: len(text)}},
		}
		line := mustWrite(t, JSONL, Options{}, r)
		var record struct{ Text string }
		if err := json.Unmarshal([]byte(line), &record); err != nil || record.Text != string([]rune(text)) {
			t.Errorf("JSON %q: text %q, %v", line, record.Text, err)
		}
		for _, out := range []string{line, mustWrite(t, Text, Options{}, r), Terminal{}.Explanation(&r)} {
			if strings.ContainsFunc(strings.ReplaceAll(out, "\n", ""), isControl) {
				t.Errorf("control character in %q", out)
			}
		}
		for _, format := range []Format{CSV, DOORSNext} {
			rows, err := csv.NewReader(strings.NewReader(mustWrite(t, format, Options{}, r))).ReadAll()
			if err != nil || len(rows) != 2 {
				t.Fatalf("%s: %q, %v", format, rows, err)
			}
			for _, cell := range rows[1] {
				if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
					t.Errorf("%s: formula %q", format, cell)
				}
			}
		}
	})
}

func TestNumbers(t *testing.T) {
	for x, want := range map[float64]string{0: "0.0", 1: "1.0", 0.05: "0.05", -1e-9: "0.0", 0.9999996: "1.0", -12.0000012: "-12.000001"} {
		if got := string(AppendNumber(nil, x)); got != want {
			t.Errorf("%v gives %s, want %s", x, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-1e4, 1e4).Draw(t, "x")
		if got, err := strconv.ParseFloat(string(AppendNumber(nil, x)), 64); err != nil || math.Abs(got-x) > 5.1e-7 {
			t.Fatalf("%v gives %v, %v", x, got, err)
		}
	})
}

func TestFormatsHaveTheSameFields(t *testing.T) {
	r := result("The fan shall stop.", dataset.Requirement)
	r.Given, r.Explanation = dataset.Information, &dataset.Explanation{}
	var record map[string]any
	if err := json.Unmarshal([]byte(mustWrite(t, JSONL, Options{}, r)), &record); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(mustWrite(t, CSV, Options{}, r))).ReadAll()
	columns, cells := RecordColumns(true), RecordCells(&r, true)
	if err != nil || len(rows[0]) != len(record) || len(columns) != len(record) {
		t.Fatalf("CSV %v (%v), JSON %v, workbook %v", rows, err, record, columns)
	}
	record["reasons"] = "" // a list in JSON alone
	for i, column := range columns {
		want := fmt.Sprint(record[column.Name])
		inCSV := strings.TrimSuffix(rows[1][slices.Index(rows[0], column.Name)], ".0")
		if inCSV != want || fmt.Sprint(cells[i]) != want {
			t.Errorf("%s: JSON %q, CSV %q, workbook %v", column.Name, want, inCSV, cells[i])
		}
	}
}

func TestLongDocumentKeepsItsOrder(t *testing.T) {
	results := make([]dataset.Result, 9500)
	for i := range results {
		results[i] = result(strconv.Itoa(i), dataset.Information)
	}
	rows, err := csv.NewReader(strings.NewReader(mustWrite(t, CSV, Options{}, results...))).ReadAll()
	if err != nil || len(rows) != len(results)+1 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for i, row := range rows[1:] {
		if row[slices.Index(rows[0], "text")] != strconv.Itoa(i) {
			t.Fatalf("row %d is %v", i, row)
		}
	}
}

func TestListing(t *testing.T) {
	heading, doubted, decided := result("2 Fan", dataset.Information), result("It is blue.", dataset.Information), result("slowly", dataset.Requirement)
	heading.Kind, doubted.LowConfidence, decided.ByPerson, decided.Kind = dataset.Heading, true, true, dataset.ListItem
	results := []dataset.Result{heading, result("The fan shall stop when the door of the cabinet opens.", dataset.Requirement), doubted, decided}
	results[2].ID = dataset.KeysOf(results)[2] // a derived id tells a person nothing
	const want = `spec.pdf

2 Fan
R-1     REQ    75%  The fan shall stop when the door of the
                    cabinet opens.
page 3  info?  75%  It is blue.
R-1     REQ *  75%  - slowly

2 requirements, 1 information, 1 heading; 1 to check (?), 1
decided by a person (*)
`
	if got := mustWrite(t, Text, Options{Terminal: Terminal{Width: 60}}, results...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	coloured := mustWrite(t, Text, Options{Terminal: Terminal{Width: 60, Colour: true}}, results...)
	if !strings.Contains(coloured, "\x1b[") || lipgloss.Width(coloured) != lipgloss.Width(want) || lipgloss.Height(coloured) != lipgloss.Height(want) {
		t.Errorf("colour changes the layout:\n%s", coloured)
	}
}

func TestShownWeightsAddUp(t *testing.T) {
	r := result("The fan shall stop.", dataset.Requirement)
	r.Explanation = &dataset.Explanation{Score: 1.02, Reasons: slices.Repeat([]dataset.Reason{{Kind: dataset.FeatureReason, Text: "a reason", Weight: 0.204}}, 5)}
	var weights []float64
	for line := range strings.Lines(Terminal{}.Explanation(&r)) {
		var weight float64
		if _, err := fmt.Sscan(line, &weight); err == nil {
			weights = append(weights, weight)
		}
	}
	if len(weights) != 6 || weights[5] != 1.02 || math.Abs(weights[0]+weights[1]+weights[2]+weights[3]+weights[4]-1.02) > 1e-9 {
		t.Errorf("weights and total: %v", weights)
	}
}

func TestChoose(t *testing.T) {
	for _, test := range []struct {
		name, path string
		want       Format
	}{
		{"", "", Text}, {"", "-", Text}, {"", "a.txt", Text}, {"", "a.XLSX", XLSX}, {"doors-next", "a.csv", DOORSNext},
		{"", "a.docx", ""}, {"yaml", "a.csv", ""},
	} {
		if got, err := Choose(test.name, test.path, Formats()); got != test.want || (err == nil) != (got != "") {
			t.Errorf("%+v gives %q, %v", test, got, err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	results := slices.Repeat([]dataset.Result{result(strings.Repeat("The fan shall stop, slowly. ", 6), dataset.Requirement)}, 1000)
	for _, format := range []Format{Text, JSONL, CSV, XLSX, DOORSNext} {
		b.Run(string(format), func(b *testing.B) {
			w, _ := NewWriter(io.Discard, format, Options{})
			defer w.Close()
			for b.Loop() {
				if err := w.Write(results); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(results)), "ns/element")
		})
	}
}
