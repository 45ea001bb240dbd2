package docx

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/beevik/etree"

	"github.com/reqsift/reqsift/dataset"
)

func sharedFiles(t *testing.T, pattern string) []string {
	t.Helper()
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR does not name the folder of real files")
	}
	names, err := filepath.Glob(filepath.Join(dir, "files", pattern))
	if err != nil || len(names) == 0 {
		t.Fatalf("no %s under %s: %v", pattern, dir, err)
	}
	return names
}

func load(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	check(t, err)
	return data
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// storedText collects the text under e without the reader's help. It leaves out
// deletions, second copies and the paragraphs that are styled as a contents list.
func storedText(b *strings.Builder, e *etree.Element) {
	switch e.Tag {
	case "del", "moveFrom", "Fallback":
		return
	case "t":
		b.WriteString(e.Text())
	case "p", "tab", "br", "sym", "noBreakHyphen":
		b.WriteByte(' ')
		if style := e.FindElement("pPr/pStyle"); style != nil &&
			slices.Contains([]string{"TOC", "TM", "Verzeichnis"}, strings.TrimRight(style.SelectAttrValue("val", ""), "123456789")) {
			return
		}
	}
	for _, kid := range e.ChildElements() {
		storedText(b, kid)
	}
}

func TestRealFiles(t *testing.T) {
	typedFurniture := regexp.MustCompile(`\d[\d.]* [^.]*\.{6,} *\d+|UAM IMS Requirements Specification \|[^P]*Page \d+ of \d+`)
	for _, name := range sharedFiles(t, "docx/*.docx") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			data := load(t, name)
			all, _ := elements(t, data)
			results := label(t, data, "shall", "should")
			have := map[string]int{}
			for _, e := range all {
				for _, word := range words(e.Text) {
					have[word]++
				}
			}
			doc := etree.NewDocument()
			check(t, doc.ReadFromString(member(t, data, "word/document.xml")))
			var text strings.Builder
			storedText(&text, doc.Root())
			stored := words(typedFurniture.ReplaceAllString(text.String(), " "))
			var missing []string
			for _, word := range stored {
				if have[word]--; have[word] < 0 {
					missing = append(missing, word)
				}
			}
			share := 1 - float64(len(missing))/float64(len(stored))
			t.Logf("%.2f%% of %d words; missing %q", 100*share, len(stored), missing[:min(len(missing), 40)])
			if share < 0.99 {
				t.Error("under 99%")
			}
			if after, _ := elements(t, annotate(t, data, results)); outline(after) != outline(all) {
				t.Error("the annotated file reads differently")
			}
		})
	}
}

func TestASVSRequirementsAreBlocks(t *testing.T) {
	// Only the CSV files have the targets of links, and escapes such as \t.
	markdown := regexp.MustCompile(`\]\([^)]*\)|\\[trn]`)
	for _, name := range []string{"asvs-5.0.0-en", "asvs-4.0.3-de"} {
		all, _ := elements(t, load(t, sharedFiles(t, "docx/"+name+".docx")[0]))
		blocks, byID := map[int]string{}, map[string]int{}
		for _, e := range all {
			if blocks[e.Block] == "" && e.Kind == dataset.TableRow {
				byID[strings.Fields(e.Text)[0]] = e.Block
			}
			blocks[e.Block] += " " + e.Text
		}
		rows, err := csv.NewReader(bytes.NewReader(load(t, sharedFiles(t, "csv/"+name+".csv")[0]))).ReadAll()
		check(t, err)
		for _, row := range rows[1:] {
			id := strings.TrimPrefix(row[4], "V")
			want := strings.Join(words(id+markdown.ReplaceAllString(row[5], "")), "")
			if got := blocks[byID[id]]; !strings.HasPrefix(strings.Join(words(got), ""), want) {
				t.Errorf("%s %s:\ngot  %s\nwant %s", name, id, got, row[5])
			}
		}
		t.Logf("%s: %d requirements", name, len(rows)-1)
	}
}
