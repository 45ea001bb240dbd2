package pdf

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/docx"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

func sharedPath(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		tb.Skip("TEST_SHARED_DIR is not set")
	}
	return filepath.Join(dir, name)
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func elementsOf(t *testing.T, read func([]byte, input.Options) ([]*dataset.Document, error), path string) []dataset.Element {
	t.Helper()
	docs, err := read(readFile(t, path), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return docs[0].Elements
}

// tokens returns the runs of letters and digits in text, in small letters.
func tokens(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func letters(text string) string { return strings.Join(tokens(text), "") }

// bodyWords counts pdftotext's words, without contents lists (lines with a row of dots) and page
// furniture (lines that, digits aside, are on a third of the pages and never twice on one).
// It does not use the reader's own idea of either.
func bodyWords(t *testing.T, path string) map[string]int {
	t.Helper()
	out, err := exec.Command("pdftotext", "-enc", "UTF-8", path, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	shape := func(line string) string {
		return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsSpace(r) }), "")
	}
	pages := strings.Split(string(out), "\f")
	onPages, lines := map[string]int{}, map[string]int{}
	for _, page := range pages {
		seen := map[string]bool{}
		for line := range strings.Lines(page) {
			s := shape(line)
			if lines[s]++; !seen[s] {
				onPages[s]++
			}
			seen[s] = true
		}
	}
	words := map[string]int{}
	for _, page := range pages {
		for line := range strings.Lines(page) {
			if s := shape(line); strings.Contains(s, ".....") || 3*onPages[s] > len(pages) && lines[s] <= len(pages) {
				continue
			}
			for _, word := range tokens(line) {
				words[word]++
			}
		}
	}
	return words
}

func TestSharedWordCoverage(t *testing.T) {
	paths, _ := filepath.Glob(sharedPath(t, "files/pdf/*.pdf"))
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	if len(paths) == 0 {
		t.Fatal("no PDF files")
	}
	for _, path := range paths {
		got := map[string]int{}
		for _, e := range elementsOf(t, Read, path) {
			for _, word := range tokens(e.Text) {
				got[word]++
			}
		}
		found, all := 0, 0
		for word, n := range bodyWords(t, path) {
			found, all = found+min(n, got[word]), all+n
		}
		t.Logf("%s: %d of %d words, %.1f%%", filepath.Base(path), found, all, 100*float64(found)/float64(all))
		floor := 97
		if filepath.Base(path) == "pure-themas-1998.pdf" {
			floor = 94 // pdftotext cuts its slanted labels, and some words, into about 270 fragments
		}
		if 100*found < floor*all {
			t.Errorf("%s: under %d%%", filepath.Base(path), floor)
		}
	}
}

func TestSharedTwins(t *testing.T) {
	for _, name := range []string{"openchain-2.0-de", "openetcs-api-applayer-v1.2", "uam-ims"} {
		got := map[string]bool{}
		for _, e := range elementsOf(t, Read, sharedPath(t, "files/pdf/"+name+".pdf")) {
			got[letters(e.Text)] = true
		}
		found, all := 0, 0
		for _, e := range elementsOf(t, docx.Read, sharedPath(t, "files/docx/"+name+".docx")) {
			if e.Kind == dataset.Heading || e.Kind == dataset.TableRow || !sentence.Ends(e.Text) && len(tokens(e.Text)) < 5 {
				continue
			}
			if all++; got[letters(e.Text)] {
				found++
			}
		}
		t.Logf("%s: %d of %d sentences, %.1f%%", name, found, all, 100*float64(found)/float64(all))
		if all == 0 || 10*found < 9*all {
			t.Errorf("%s: under 90%%", name)
		}
	}
}

func TestSharedTHEMAS(t *testing.T) {
	got := map[string]bool{}
	for _, e := range elementsOf(t, Read, sharedPath(t, "files/pdf/pure-themas-1998.pdf")) {
		got[letters(e.Text)] = true
	}
	rows, err := csv.NewReader(strings.NewReader(string(readFile(t, sharedPath(t, "corpus/en/dev/reqlist.csv"))))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	found, all := 0, 0
	for _, row := range rows {
		if row[0] != "1998-themas" || row[2] != "requirement" {
			continue
		}
		if all++; got[letters(row[1])] {
			found++
		} else {
			t.Logf("no match: %s", row[1])
		}
	}
	t.Logf("%d of %d requirements", found, all)
	if found < 90 {
		t.Error("fewer than 90")
	}
}

func BenchmarkRead405Pages(b *testing.B) {
	data := readFile(b, sharedPath(b, "files/pdf/nasa-landsat7-1995.pdf"))
	if _, err := sharedPool(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := Read(data, input.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
