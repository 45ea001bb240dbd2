package features

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

func rows(texts ...string) (elements []dataset.Element) {
	for _, s := range texts {
		elements = append(elements, dataset.Element{Text: s})
	}
	return elements
}

// relate reads elements as a model without a CNN would.
func relate(set Set, language text.Language, tagging text.Tagging, elements []dataset.Element) *Context {
	reader, lexicon := set.NewReader(), text.NewLexicon(language, tagging, nil)
	facts := make([]Facts, len(elements))
	for i := range elements {
		reader.Read(&facts[i], &elements[i], lexicon.Tokenize(nil, elements[i].Text))
	}
	return set.NewContext(facts, language, false)
}

func valueOf(t *testing.T, c *Context, id string, i int) float32 {
	t.Helper()
	set, err := Named(id)
	if err != nil {
		t.Fatal(err)
	}
	var value [1]float32
	set.Rows(value[:], c, i, i+1)
	return value[0]
}

// The examples in Table I of Abualhaija et al., on the sentences of their Figure 1.
func TestTableIOfThePaper(t *testing.T) {
	dir := os.Getenv("TEST_SHARED_DIR")
	if dir == "" {
		t.Skip("TEST_SHARED_DIR is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "corpus/published/demarq-figure-1.csv"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var elements []dataset.Element
	for _, record := range records[1:] {
		elements = append(elements, dataset.Element{Text: record[1]})
	}
	names := strings.Fields("N1 R1 N2 R2 N3 R3 N4 R4 N5 R5 R6 R7")
	for _, tagging := range []text.Tagging{text.TagWords, text.TagContext} {
		c := relate(paperFeatures, text.English, tagging, elements)
		for _, test := range []struct {
			id, name string
			want     float32
		}{
			{"Tok1", "N1", logCount(7)}, {"Tok2", "N1", logCount(2)}, {"Tok3", "N1", logCount(5)}, {"Tok4", "R1", 1}, {"Tok5", "N5", 1}, {"Tok6", "R2", 1},
			{"Syn1", "N1", 0}, {"Syn1", "R1", 1}, {"Syn2", "R2", 1}, {"Syn3", "R3", 1}, {"Syn4", "N3", 1}, {"Syn4", "N5", 1},
			{"Syn5", "R4", 1}, {"Syn6", "R7", 1}, {"Syn7", "R6", 1}, {"Syn8", "R4", 1},
			{"Sem1", "N5", 1}, {"Sem2", "R3", 1}, {"Sem3", "R5", 1},
			{"Frq1", "R1", 2}, {"Frq1", "R2", 1}, {"Frq1", "N1", 1}, {"Frq1", "R5", 0},
			{"Frq2", "R1", 1}, {"Frq2", "R2", 0}, {"Frq3", "R1", 1},
		} {
			if got := valueOf(t, c, test.id, slices.Index(names, test.name)); got != test.want {
				t.Errorf("tags of %s: %s(%s) = %v, want %v", tagging, test.id, test.name, got, test.want)
			}
		}
	}
}

func TestFeaturesOfOneElement(t *testing.T) {
	for _, test := range []struct {
		language text.Language
		text     string
		// want lists the features that hold, and with "!" those that do not.
		want string
	}{
		{text.English, "4.2 The valve shall close within 20 ms.", "Tok4 Tok6 Syn1 Syn2 Syn3 shall binding limit clause-number !Tok5 !Syn5 !Syn6 !Syn8"},
		{text.English, "Note: This is assumed for all pumps.", "Tok5 Syn4 Syn6 Sem1 starts-label !Tok4 !Tok6 !Syn2"},
		{text.English, "If the tank is full, the pump is available.", "Syn5 Syn7 Syn8 starts-condition !Syn3 !Syn4"},
		{text.English, "The crane moves the load.", "Sem2 Syn8 !Sem1 !Sem3 !Syn7"},
		{text.English, "The kit contains a manual.", "Sem3 !Sem2"},
		{text.English, "2.1 Electrical Interfaces", "like-heading !Syn1 !finite-verb"},
		{text.English, "The client MUST NOT retry.", "must capital-modal negated-modal"},
		{text.English, `The word "shall" marks a duty.`, "quoted-modal !Syn2"},
		{text.English, "Verify that the seal holds.", "imperative"},
		{text.English, "The CAN bus connects the modules.", "!Syn2 !can !capital-modal"},
		{text.English, "Issued on 3 May 2019", "!Syn2 !may"},
		{text.English, "The operator may stop the pump.", "Syn2 may !binding"},
		{text.German, "3.1 Das Ventil muss in 20 ms geschlossen werden.", "Tok4 Tok6 Syn2 Syn3 Syn6 shall german"},
		{text.German, "Hinweis: Falls der Tank leer ist, steht die Pumpe.", "Tok5 Syn1 Syn5 Syn8 !Syn2 !Sem2"},
		{text.German, "Die Software ist zu dokumentieren.", "has-to"},
	} {
		c := relate(all(), test.language, text.TagWords, rows(test.text))
		for id := range strings.FieldsSeq(test.want) {
			if id, not := strings.CutPrefix(id, "!"); (valueOf(t, c, id, 0) == 0) != not {
				t.Errorf("%s: %s is %v", test.text, id, valueOf(t, c, id, 0))
			}
		}
	}
}

var specification = rows(
	"1.1.1 Scope",
	"The pump feeds the tank.",
	"2.1 The pump shall stop when:",
	"a) the tank is full;",
	"b) one of these sensors fails:",
	"- level",
	"- pressure",
	"c) the operator asks.",
	"2.2 The pump shall log each stop.",
	"2.3 The valve must close.",
	"2.4 The pump shall restart.",
)

func TestFeaturesOfADocument(t *testing.T) {
	c := relate(all(), text.English, text.TagWords, specification)
	for id, want := range map[string][]float32{
		"Frq1":               {1, 0, 2, 2, 2, 0, 0, 2, 2, 2, 2},
		"Frq2":               {0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1},
		"Frq3":               {0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 1},
		"lead-binding":       {0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0},
		"outer-lead-binding": {0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0},
		"leads":              {0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0},
	} {
		var got []float32
		for i := range specification {
			got = append(got, valueOf(t, c, id, i))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
	if got, want := LeadIns(specification, text.English), []int{-1, -1, -1, 2, 2, 4, 4, 2, -1, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("lead-ins: got %v, want %v", got, want)
	}
}

func matrix(set Set, elements []dataset.Element) []float32 {
	values := make([]float32, len(set)*len(elements))
	set.Rows(values, relate(set, text.English, text.TagWords, elements), 0, len(elements))
	return values
}

func TestAGroupAloneGivesTheSameValues(t *testing.T) {
	whole := matrix(all(), specification)
	for _, group := range Groups() {
		set := InGroups(group)
		for n, got := range matrix(set, specification) {
			id := set[n%len(set)].ID
			if want := whole[n/len(set)*len(all())+slices.Index(all().IDs(), id)]; got != want {
				t.Errorf("%s of element %d: %v alone, %v among all", id, n/len(set), got, want)
			}
		}
	}
}

func TestOnlyNeighboursDependOnOrder(t *testing.T) {
	set := InGroups(Token, Syntactic, Semantic, Frequency, Wording, Style)
	reversed := slices.Clone(specification)
	slices.Reverse(reversed)
	forward, backward := matrix(set, specification), matrix(set, reversed)
	for n, want := range forward {
		i, j := n/len(set), n%len(set)
		if got := backward[(len(reversed)-1-i)*len(set)+j]; math.Abs(float64(got-want)) > 1e-6 {
			t.Errorf("%s of element %d: %v became %v", set[j].ID, i, want, got)
		}
	}
}

func TestIDsAreUnique(t *testing.T) {
	ids := slices.Sorted(slices.Values(all().IDs()))
	if len(paperFeatures) != 20 || len(slices.Compact(ids)) != len(all()) {
		t.Errorf("%d features of the paper, and the ids %v", len(paperFeatures), ids)
	}
}

// Each line is an element, and its first byte gives its kind, depth and block.
func FuzzFeaturesAreFinite(f *testing.F) {
	for _, seed := range []string{"", " ", " :\n -\n )", "a'\nb\"\nc:-", "!Title\n\"It shall:\n+one;\n3two", " 1.\n May 1\n sie sie"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, s string, german bool) {
		var elements []dataset.Element
		for line := range strings.Lines(s) {
			elements = append(elements, dataset.Element{Text: line[1:], Kind: dataset.Kind(line[0] % 8 % 5), Depth: int(line[0] / 8 % 4), Block: int(line[0] / 32)})
		}
		language, set := text.English, all()
		if german {
			language = text.German
		}
		values := make([]float32, len(set)*len(elements))
		set.Rows(values, relate(set, language, text.TagWords, elements), 0, len(elements))
		for n, v := range values {
			if v-v != 0 {
				t.Fatalf("%s of element %d is %v", set[n%len(set)].ID, n/len(set), v)
			}
		}
	})
}
