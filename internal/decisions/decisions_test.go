package decisions

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/input"
)

// marks has a character for each element's decision: r, i or -.
func marks(docs ...*dataset.Document) (s string) {
	for _, doc := range docs {
		for _, e := range doc.Elements {
			s += (e.Decided.String() + "-")[:1]
		}
	}
	return s
}

func apply(set *Set, docs ...*dataset.Document) string {
	applier := NewApplier(set)
	for _, doc := range docs {
		applier.Apply(doc)
	}
	return marks(docs...)
}

// Every release must give these answers for testdata/v1. Never write those files anew.
func TestVersion1(t *testing.T) {
	set := must(Load("testdata/v1/spec.md.decisions.jsonl"))
	for name, want := range map[string]string{
		"spec.md":   "-rirrr-i-r-i",
		"edited.md": "------r-ii",
	} {
		if got := apply(set, must(format.ReadFile(filepath.Join("testdata/v1", name), input.Options{}))...); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestVersion1AfterACarry(t *testing.T) {
	set, docs := must(Load("testdata/v1/carried.decisions.jsonl")), must(format.ReadFile("testdata/v1/edited.md", input.Options{}))
	reopened := new(Indexer).Next(docs[0]).Reopened(set.records)
	want := Earlier{dataset.Requirement, "The pump shall start within 3 s."}
	if got := apply(set, docs...); got != "------r-ii" || len(reopened) != 4 || *reopened[1] != want {
		t.Errorf("got %s, with %d reopened and %+v first", got, len(reopened), reopened[1])
	}
}

func document(name, texts string) *dataset.Document {
	doc := &dataset.Document{Source: "spec.csv", Name: name}
	for text := range strings.FieldsSeq(texts) {
		doc.Elements = append(doc.Elements, dataset.Element{Text: text, Kind: dataset.Paragraph})
	}
	return doc
}

func TestLaterRecordsOutrank(t *testing.T) {
	index := func(texts string) *Index { return new(Indexer).Next(document("", texts)) }
	first, second := index("a x b"), index("a x b x")
	for _, tc := range []struct {
		name      string
		records   []Record
		now, want string
	}{
		{"changed", []Record{first.Record(1, dataset.Requirement), first.Record(1, dataset.Information)}, "a x b", "-i-"},
		{"withdrawn", []Record{first.Record(1, dataset.Requirement), first.Record(1, dataset.Unlabelled)}, "c x", "--"},
		{"across revisions", []Record{first.Record(1, dataset.Requirement), second.Record(1, dataset.Information)}, "a x b", "-i-"},
		{"overruled by one that lapsed", []Record{first.Record(1, dataset.Requirement), second.Record(1, dataset.Information)}, "c x", "--"},
		{"copies", []Record{second.Record(1, dataset.Requirement), second.Record(3, dataset.Information)}, "a x b x c", "-r---"},
	} {
		if got := apply(&Set{records: tc.records}, document("", tc.now)); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestDocumentsKeepTheirOwn(t *testing.T) {
	source := filepath.Join(t.TempDir(), "spec.csv")
	read := func() []*dataset.Document {
		docs := []*dataset.Document{document("A", "x"), document("B", "x"), document("A", "x")}
		docs[0].Source = source
		return docs
	}
	docs := read()
	docs[2].Elements[0].Decided = dataset.Requirement
	if first, again := must(Save(docs, "")), must(Save(docs, "")); first != 1 || again != 0 {
		t.Errorf("saved %d and then %d, want 1 and 0", first, again)
	}
	if got := apply(must(Beside(source)), read()...); got != "--r" {
		t.Errorf("got %s", got)
	}
}

// A clause is a sentence with its list. Each line has an identity, which an edit
// to it or to its lead-in takes away.
type (
	clause []line
	line   struct {
		text     string
		identity int
	}
)

func render(clauses []clause, firstNumber int) (doc *dataset.Document, lines []line) {
	doc = &dataset.Document{}
	for n, c := range clauses {
		for i, l := range c {
			e := dataset.Element{Text: fmt.Sprintf("%d.%d %s", firstNumber, n+1, l.text), Kind: dataset.Paragraph, Block: n + 1}
			if i > 0 {
				e.Text, e.Kind, e.Depth = fmt.Sprintf("%c) %s", 'a'+i+firstNumber, l.text), dataset.ListItem, 1
			}
			doc.Elements, lines = append(doc.Elements, e), append(lines, l)
		}
	}
	return doc, lines
}

// TestEdits decides everything, edits the document, and follows each decision,
// both after an edit in place and through diff.Carry.
func TestEdits(t *testing.T) {
	carried := 0
	for seed := range uint64(600) {
		random, last := rand.New(rand.NewPCG(seed, 7)), 0
		fresh := func(format string) line {
			last++
			return line{fmt.Sprintf(format, last), last}
		}
		repeated := func(text string) line { return line{text, fresh("%d").identity} }
		newClause := func() clause {
			switch random.IntN(4) {
			case 0:
				return clause{repeated("This does not apply.")}
			case 1:
				return clause{fresh("Pump %d shall report:"), fresh("fault %d"), repeated("its speed")}
			}
			return clause{fresh("The valve shall close in %d s.")}
		}
		var clauses []clause
		for range 4 + random.IntN(20) {
			clauses = append(clauses, newClause())
		}
		before, oldLines := render(clauses, 1)
		x, oldOf := new(Indexer).Next(before), map[int]int{}
		var records []Record
		for i, l := range oldLines {
			oldOf[l.identity], before.Elements[i].Decided = i, dataset.LabelOf(random.IntN(2) == 0)
			records = append(records, x.Record(i, before.Elements[i].Decided))
		}

		edits := int(seed % 4) // none is pure renumbering
		for range edits {
			n := random.IntN(len(clauses))
			c := slices.Clone(clauses[n])
			switch random.IntN(4) {
			case 0:
				clauses = slices.Insert(clauses, n, newClause())
			case 1:
				clauses = slices.Delete(clauses, n, n+1)
			case 2:
				clauses = slices.Insert(slices.Delete(clauses, n, n+1), random.IntN(len(clauses)), c)
			case 3:
				i := random.IntN(len(c))
				c[i] = fresh("Part %d " + c[i].text)
				for j := 1; i == 0 && j < len(c); j++ {
					c[j] = repeated(c[j].text)
				}
				clauses[n] = c
			}
		}

		inPlace, newLines := render(clauses, 2)
		after, _ := render(clauses, 2)
		diff.Carry(diff.Compare([]*dataset.Document{before}, []*dataset.Document{after}))
		if got := apply(&Set{records: records}, inPlace); got != marks(after) {
			t.Fatalf("seed %d: in place %s, carried %s", seed, got, marks(after))
		}
		for j, l := range newLines {
			i, survives := oldOf[l.identity]
			got, ambiguous := after.Elements[j].Decided, l.text == "This does not apply."
			switch {
			case ambiguous && edits > 1:
				// Two edits can put one copy in the very place of another, which no text shows.
			case got != dataset.Unlabelled && (!survives || got != before.Elements[i].Decided):
				t.Fatalf("seed %d: a decision landed on %q", seed, l.text)
			case got == dataset.Unlabelled && survives && (edits == 0 || !ambiguous):
				t.Fatalf("seed %d: %q was reopened", seed, l.text)
			case got != dataset.Unlabelled:
				carried++
			}
		}
	}
	if carried < 5000 {
		t.Errorf("only %d decisions were followed", carried)
	}
}
