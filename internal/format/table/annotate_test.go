package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

type annotator = func(io.Writer, []byte, input.Options, []dataset.Result) error

func annotateCommas(w io.Writer, data []byte, opts input.Options, results []dataset.Result) error {
	return AnnotateCSV(w, data, ',', opts, results)
}

func plainResult() dataset.Result {
	return dataset.Result{Label: dataset.Requirement, Probability: 0.97314, OutputDifference: 2.5, KnownWords: 1}
}

func explainedResult() dataset.Result {
	return dataset.Result{Label: dataset.Information, LowConfidence: true, ByPerson: true, Explanation: &dataset.Explanation{Reasons: []dataset.Reason{
		{Kind: dataset.WordsReason, Text: "=1 <ä,\n≥", Weight: 1.5}, {Kind: dataset.BiasReason, Weight: -0.25},
	}}}
}

// annotated gives each of n elements the same result.
func annotated(t rapid.TB, annotate annotator, file string, opts input.Options, n int, r dataset.Result) string {
	t.Helper()
	var b strings.Builder
	if err := annotate(&b, []byte(file), opts, slices.Repeat([]dataset.Result{r}, n)); err != nil {
		t.Fatalf("%.200q: %v", file, err)
	}
	return b.String()
}

func TestAnnotateText(t *testing.T) {
	const names = "reqsift_label,reqsift_probability,reqsift_output_difference,reqsift_known_words,reqsift_low_confidence,reqsift_decided_by"
	expand := strings.NewReplacer(",N", ","+names, ";N", strings.ReplaceAll(","+names, ",", ";"),
		",V", ",requirement,0.9731,2.5000,1.0000,false,model", ";V", ";requirement;0,9731;2,5000;1,0000;false;model",
		"J", `"reqsift_label":"requirement","reqsift_probability":0.9731,"reqsift_output_difference":2.5000,"reqsift_known_words":1.0000,"reqsift_low_confidence":false,"reqsift_decided_by":"model"`).Replace
	for _, tt := range []struct {
		annotate             annotator
		file, want, encoding string
	}{
		{annotateCommas, "\uFEFFsep=;\r\nTitle\r\n\"id\";text;label\r\n;;\r\n1;\"a\nb\"", expand("\uFEFFsep=;\r\nTitle\r\n\"id\";text;label;N\r\n;;\r\n1;\"a\nb\";;V"), ""},
		{annotateCommas, utf16("text\nIf hot, stop.\n"), utf16(expand("text,N\n\"If hot, stop.\",V\n")), ""},
		{annotateCommas, "id,text\n1,Gr\xF6\xDFe, \"big\"\n", expand("id,text,N\n1,\"Gr\xF6\xDFe, \"\"big\"\"\",V\n"), "windows-1252"},
		{annotateCommas, "text,label\na,1,note\n", expand("text,label,,N\na,1,note,V\n"), ""},
		{annotateCommas, "1,The pump shall stop.\n", expand("1,The pump shall stop.,V\n"), ""},
		{annotateCommas, expand("text,N,Mine\na,,,,,,,b\n"), expand("text,N,Mine\na,V,b\n"), ""},
		{AnnotateJSONL, "\r\n" + `{ "reqsift_label": 1, "text": "a", "n": 1.10 }` + "\r\n", expand("\r\n" + `{ "text": "a", "n": 1.10,J }` + "\r\n"), ""},
	} {
		if got := annotated(t, tt.annotate, tt.file, input.Options{Encoding: tt.encoding}, 1, plainResult()); got != tt.want {
			t.Errorf("%q:\n got %q\nwant %q", tt.file, got, tt.want)
		}
	}
}

func TestReasonsAreWrittenAndEmptied(t *testing.T) {
	first := annotated(t, annotateCommas, "text\na\n", input.Options{}, 1, explainedResult())
	if want := "reqsift_reasons\n" + `a,information,0.0000,0.0000,0.0000,true,person,"""=1 <ä, ≥"" +1.50; bias -0.25"` + "\n"; !strings.HasSuffix(first, want) {
		t.Errorf("got %q, want it to end in %q", first, want)
	}
	if second := annotated(t, annotateCommas, first, input.Options{}, 1, plainResult()); !strings.HasSuffix(second, ",false,model,\n") {
		t.Errorf("old reasons stayed: %q", second)
	}
}

func TestResultsMustMatchRows(t *testing.T) {
	for _, tt := range []struct {
		annotate annotator
		file     string
	}{{annotateCommas, "text\na\n"}, {AnnotateJSONL, `{"text":"a"}`}, {AnnotateXLSX, makeXLSX(t, nil, "S", "text/a")}} {
		for _, n := range []int{0, 2} {
			if err := tt.annotate(io.Discard, []byte(tt.file), input.Options{}, make([]dataset.Result, n)); !errors.Is(err, errResults) {
				t.Errorf("%.20q with %d results: got %v", tt.file, n, err)
			}
		}
	}
}

func TestWriteBackKeepsEveryCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file, separator, rows, texts := drawCSV(t)
		out := annotated(t, annotateCommas, file, input.Options{}, len(texts), explainedResult())
		r := csv.NewReader(strings.NewReader(out))
		r.Comma = separator
		got, err := r.ReadAll()
		if err != nil || !slices.EqualFunc(got, rows, func(a, b []string) bool { return slices.Equal(a[:len(a)-int(allMarks)], b) }) {
			t.Fatalf("got %q, %v; want the cells %q", got, err, rows)
		}
		checkRoundTrip(t, ReadCSV, annotateCommas, file)
	})
}

// checkRoundTrip checks that a written-back file reads as its input did, and
// that writing back into it replaces the marks.
func checkRoundTrip(t rapid.TB, read streamReader, annotate annotator, file string) {
	t.Helper()
	before := readText(read, file)
	if before.err != nil {
		return
	}
	n, other := len(before.elements()), plainResult()
	other.Explanation = &dataset.Explanation{}
	first := annotated(t, annotate, file, input.Options{}, n, explainedResult())
	if after := readText(read, first); after.err != nil || !slices.Equal(after.elements(), before.elements()) {
		t.Fatalf("%.300q became %.300q:\n got %+v, %v\nwant %+v", file, first, after.elements(), after.err, before.elements())
	}
	if again, direct := annotated(t, annotate, first, input.Options{}, n, other), annotated(t, annotate, file, input.Options{}, n, other); again != direct {
		t.Fatalf("a second run gave\n%.500q, and not\n%.500q", again, direct)
	}
}

func TestRoundTrip(t *testing.T) {
	for _, tt := range csvCases() {
		checkRoundTrip(t, ReadCSV, annotateCommas, tt.file)
	}
}

// FuzzCSV asks less than checkRoundTrip, since new columns may change what is
// guessed about a file that has no sensible header.
func FuzzCSV(f *testing.F) {
	for _, tt := range csvCases() {
		f.Add(tt.file[max(0, len(tt.file)-200):])
	}
	f.Fuzz(func(t *testing.T, file string) {
		if r := readText(ReadCSV, file); r.err == nil {
			annotated(t, annotateCommas, file, input.Options{}, len(r.elements()), explainedResult())
		}
		checkRoundTrip(t, ReadCSV, annotateCommas, "id,text,label\n"+file)
	})
}

func FuzzJSONL(f *testing.F) {
	for _, tt := range jsonlCases() {
		f.Add(tt.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		checkRoundTrip(t, ReadJSONL, AnnotateJSONL, file)
		if r := readText(ReadJSONL, file); r.err == nil {
			out, _ := input.Options{}.String([]byte(annotated(t, AnnotateJSONL, file, input.Options{}, len(r.elements()), explainedResult())))
			for line := range strings.Lines(input.UnixLines(out)) {
				if hasContent(line) && !json.Valid([]byte(line)) {
					t.Errorf("invalid JSON: %q", line)
				}
			}
		}
	})
}
