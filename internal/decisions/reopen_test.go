package decisions

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
)

func revision(source string, texts ...string) []*dataset.Document {
	doc := &dataset.Document{Source: source}
	for _, text := range texts {
		doc.Elements = append(doc.Elements, dataset.Element{Text: text, Kind: dataset.Paragraph})
	}
	return []*dataset.Document{doc}
}

func TestReopened(t *testing.T) {
	const kept, sibling = "The housing is black.", "The red cable is 9 m long."
	folder := t.TempDir()
	a, b := filepath.Join(folder, "a"), filepath.Join(folder, "b")
	before := revision(a, kept, "1.2 The cable is 2 m long.", sibling, "Spare parts come by post.")
	for i := range before[0].Elements {
		before[0].Elements[i].Decided = dataset.Requirement
	}
	must(Save(before, ""))
	next := func(source, length string) []*dataset.Document {
		return revision(source, "It has a fan.", kept, sibling, "The cable is "+length+" m long.")
	}
	for _, want := range []int{2, 0} {
		after := next(b, "3")
		if got := must(Carry(diff.Compare(before, after), after)); got != want || len(must(Open(Path(b))).Records) != 3 {
			t.Errorf("carried %d, want %d, and one mark", got, want)
		}
	}
	for name, docs := range map[string][]*dataset.Document{"in place": next(a, "3"), "carried": next(b, "3"), "carried and edited": next(b, "4")} {
		set := must(Beside(docs[0].Source))
		got := new(Indexer).Next(docs[0]).Reopened(set.records)
		if want := (map[int]*Earlier{3: {dataset.Requirement, "The cable is 2 m long."}}); !reflect.DeepEqual(got, want) || apply(set, docs...) != "-rr-" {
			t.Errorf("%s: got %v and %s", name, got, marks(docs...))
		}
	}
}

func TestPrivateSpecificationHasPrivateDecisions(t *testing.T) {
	if os.PathSeparator != '/' {
		t.Skip("Windows takes them from the folder")
	}
	docs := revision(filepath.Join(t.TempDir(), "private"), "A secret.")
	must(0, os.WriteFile(docs[0].Source, nil, 0o400))
	docs[0].Elements[0].Decided = dataset.Information
	must(Save(docs, ""))
	if mode := must(os.Stat(Path(docs[0].Source))).Mode().String(); !strings.HasSuffix(mode, "rw-------") {
		t.Errorf("got %s", mode)
	}
}
