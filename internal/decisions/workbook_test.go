package decisions

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

// sheet returns a workbook's rows for doc, last first, with decisions as in marks.
func sheet(doc *dataset.Document, marks string) (rows string) {
	for i, key := range slices.Backward(WorkbookKeys(doc.Keys())) {
		decision := map[byte]string{'r': "Requirement", 'i': " info", '?': "maybe"}[marks[i]]
		rows += fmt.Sprintf("%s,%s,%s,%s\n", decision, doc.Source, doc.Name, key)
	}
	return rows
}

func TestWorkbook(t *testing.T) {
	at := func(source, texts string) *dataset.Document {
		doc := document(filepath.Base(source), texts)
		doc.Source = source
		for i := range doc.Elements {
			if strings.HasPrefix(doc.Elements[i].Text, "item") {
				doc.Elements[i].Kind = dataset.ListItem
			}
		}
		return doc
	}
	one, twin := at("a/spec.txt", "a x b: item x"), at("b/spec.txt", "a x b: item x")
	rows := sheet(one, "rrrri")
	for _, tc := range []struct {
		name, rows string
		doc        *dataset.Document
		want       string
	}{
		{"sorted", rows, one, "rrrri"},
		{"renamed", rows, at("c/other.txt", "a x b: item x"), "rrrri"},
		{"edited", rows, at("a/spec.txt", "x a c: item"), "-r--"},
		{"another file", rows, at("a/other.txt", "a"), "-"},
		{"twins", rows + sheet(twin, "i----"), at("/home/b/spec.txt", "a x b: item x"), "i----"},
		{"which twin", rows + sheet(twin, "i----"), at("spec.txt", "a x b: item x"), "-----"},
		{"unknown value", sheet(one, "----?"), one, `row 2: "maybe" is no decision`},
		{"contradiction", rows + sheet(one, "i----"), one, "row 11 contradicts"},
		{"no key", rows + "requirement,spec.txt,,\n", one, "row 7 has a decision and no key"},
	} {
		path := filepath.Join(t.TempDir(), "reviewed.csv")
		must(0, os.WriteFile(path, []byte("decision,source,document,key\n"+tc.rows), 0o666))
		set, err := Load(path)
		got := fmt.Sprint(err)
		if err == nil {
			got = apply(set, tc.doc)
		}
		if !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}
