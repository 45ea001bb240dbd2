// Package flowtest holds the checks that the tests of the formats share.
package flowtest

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// Main runs a package's tests, with a seed for those that use rapid.
// -rapid.seed=0 tries new cases.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// A Format is a reader and its writer.
type Format struct {
	Read     func([]byte, input.Options) ([]*dataset.Document, error)
	Annotate func(io.Writer, []byte, input.Options, []dataset.Result) error
}

// A Case is a file and what it must give: the notices, each after "! ", and then
// the elements as Show writes them.
type Case struct {
	Name, File string
	Want       []string
}

// Show writes an element's line, if it has one, then a "#" for each level of a
// heading or a "-" for each level of a list item, then its text.
func Show(e dataset.Element) string {
	text := e.Text
	switch e.Kind {
	case dataset.Heading:
		text = strings.Repeat("#", max(1, e.Depth)) + " " + text
	case dataset.ListItem:
		text = strings.Repeat("-", e.Depth) + " " + text
	}
	if e.Location.Line > 0 {
		text = fmt.Sprintf("%d: %s", e.Location.Line, text)
	}
	return text
}

// Run checks each case, with each kind of line end.
func (f Format) Run(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				var got []string
				docs, err := f.Read([]byte(strings.ReplaceAll(c.File, "\n", end)), input.Options{Notice: func(s string) { got = append(got, "! "+s) }})
				if err != nil {
					t.Fatal(err)
				}
				for _, e := range docs[0].Elements {
					got = append(got, Show(e))
				}
				if !slices.Equal(got, c.Want) {
					t.Fatalf("with %q, got\n%s\nwant\n%s", end, strings.Join(got, "\n"), strings.Join(c.Want, "\n"))
				}
			}
		})
	}
}

// Mark returns file with every element that holds word marked as a requirement.
func (f Format) Mark(t *testing.T, file, word string) string {
	t.Helper()
	docs, err := f.Read([]byte(file), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var results []dataset.Result
	for _, e := range docs[0].Elements {
		results = append(results, dataset.Result{Element: e, Label: dataset.LabelOf(strings.Contains(e.Text, word))})
	}
	var out bytes.Buffer
	if err := f.Annotate(&out, []byte(file), input.Options{}, results); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Shuffle checks write-back on files drawn, with a fixed seed, from the lines of
// the cases. Marking a marked file must equal marking the file itself.
func (f Format) Shuffle(t *testing.T, cases []Case) {
	var lines []string
	for _, c := range cases {
		lines = append(lines, strings.Split(c.File, "\n")...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var file strings.Builder
		for range 1 + random.IntN(12) {
			file.WriteString(lines[random.IntN(len(lines))] + []string{"\n", "\r\n", "\n\n", " "}[random.IntN(4)])
		}
		f.roundTrip(t, file.String())
		if again, direct := f.Mark(t, f.Mark(t, file.String(), "shall"), "s."), f.Mark(t, file.String(), "s."); again != direct {
			t.Fatalf("a second run gave\n%q, and not\n%q", again, direct)
		}
	}
}

// Fuzz checks the round trip of any UTF-8 file that can be read.
func (f Format) Fuzz(fuzz *testing.F, cases []Case) {
	for _, c := range cases {
		fuzz.Add(c.File)
	}
	fuzz.Fuzz(func(t *testing.T, file string) {
		if _, err := f.Read([]byte(file), input.Options{}); err == nil && utf8.ValidString(file) && !strings.Contains(file, "reqsift") {
			f.roundTrip(t, file)
		}
	})
}

// Sample checks the round trip of a real file in TEST_SHARED_DIR, and returns its elements.
func (f Format) Sample(t *testing.T, name string) []dataset.Element {
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "files", "text", name))
	if err != nil {
		t.Fatal(err)
	}
	return f.roundTrip(t, string(data))
}

// roundTrip checks that a file can be marked, that it then reads the same, and
// that taking the marks off gives the file back.
func (f Format) roundTrip(t *testing.T, file string) []dataset.Element {
	docs, err := f.Read([]byte(file), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	marked := f.Mark(t, file, "")
	again, err := f.Read([]byte(marked), input.Options{})
	if err != nil || !slices.Equal(again[0].Elements, docs[0].Elements) {
		t.Fatalf("%.500q reads differently (%v)", marked, err)
	}
	if n := strings.Count(marked, "reqsift"); n != len(docs[0].Elements) {
		t.Fatalf("%.500q has %d marks for %d elements", marked, n, len(docs[0].Elements))
	}
	if got := f.Mark(t, marked, "\x00"); got != file {
		t.Fatalf("without marks: %.500q", got)
	}
	return docs[0].Elements
}
