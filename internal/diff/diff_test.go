package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/format/markdown"
	"github.com/reqsift/reqsift/internal/text"
)

// read makes a document of Markdown in which ¶ ends a paragraph.
func read(t testing.TB, source string) []*dataset.Document {
	t.Helper()
	docs, err := markdown.Read([]byte(strings.ReplaceAll(source, "¶", "\n\n")), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestCompare(t *testing.T) {
	const a, b, c, none = "The pump shall start.¶", "A valve is fitted at the inlet.¶", "Logs must be kept for a year.¶", "Not applicable.¶"
	// A letter for each change: its kind's first, or - for removed; a capital if a decision carries.
	for _, tc := range []struct{ name, old, new, want string }{
		{"same", a + b, a + b, "UU"},
		{"added and removed", a + b, b + c, "-Ua"},
		{"moved", a + b + c, b + c + a, "UUM"},
		{"renumbered", "# 3 Pump¶3.1 " + a + "3.2 " + b, "# 4 Pump¶4.1.1 " + a + "4.7 " + b, "UUU"},
		{"new ids", "REQ-1 " + a + "REQ-2 " + b, "REQ-8 " + a + "REQ-9 " + b, "UU"},
		{"ids dropped", "REQ-1 " + a + "REQ-2 " + b, a + b, "UU"},
		{"id of another series", "REQ-1 " + a + "REQ-2 " + b, "INF-1 " + a + "INF-2 " + b, "cc"},
		{"a name is no id", "RS-232: Port of the panel.", "RS-485: Port of the panel.", "c"},
		{"a quantity is no number", "3.3 V supply is needed.", "3.6 V supply is needed.", "c"},
		{"a chapter's bare number", "- 3 Pump¶3.1 " + a, "- 4 Pump¶4.1 " + a, "UU"},
		{"a count is no number", "- 3 Pumps¶" + a, "- 4 Pumps¶" + a, "cU"},
		{"a quantity before a clause", "3 V supply¶3.1 " + a, "4 V supply¶4.1 " + a, "cU"},
		{"a heading in capitals", "# Scope of work¶" + a, "# SCOPE OF WORK¶" + a, "uU"},
		{"one digit", "It shall stop in 10 s.", "It shall stop in 11 s.", "c"},
		{"letter case", "It shall stop.", "It SHALL stop.", "c"},
		{"typography", "The “Gerät” isn’t re\u00adset.", "The \"Gera\u0308t\"  isn't reset.", "U"},
		{"lead-in", "It shall:¶- heat\n- cool¶" + b, "It may:¶- heat\n- cool¶" + b, "cuuU"},
		{"numbered lead-in", "1.1 It shall:¶- heat\n- cool", "1.1 It shall not:¶- heat\n- cool", "cuu"},
		{"outer lead-in", "It shall:¶- warn of:\n  - heat", "It may:¶- warn of:\n  - heat", "cuu"},
		{"item to another list", "It shall:¶- heat\n- cool¶It may:¶- beep", "It shall:¶- heat¶It may:¶- beep\n- cool", "UUUUm"},
		{"copies in place", a + none + b + none + c, a + none + b + none + c + "Done.", "UUUUUa"},
		{"one copy left", a + none + b + none + c, a + b + none + c, "U-UUU"},
		{"which copy is left", a + none + none + b, a + none + b, "Uu-U"},
		{"a new copy", a + none + b, none + a + none + b, "aUUU"},
		{"from nothing", "", a, "a"},
		{"to nothing", a, "", "-"},
	} {
		var got string
		for _, change := range Compare(read(t, tc.old), read(t, tc.new)) {
			letter := strings.Replace(string(change.Kind[:1]), "r", "-", 1)
			if change.Same {
				letter = strings.ToUpper(letter)
			}
			got += letter
		}
		if got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

// rows makes a table with no kinds, in which ¶ ends a row.
func rows(texts string) []*dataset.Document {
	doc := new(dataset.Document)
	for text := range strings.SplitSeq(texts, "¶") {
		doc.Elements = append(doc.Elements, dataset.Element{Text: text})
	}
	return []*dataset.Document{doc}
}

func TestNextClauseIsNoItem(t *testing.T) {
	const next = "¶2.2.2 Each fault is to be reported on the bus."
	for lead, want := range map[string]int{"2.2.1 It shall detect the following faults:\na jam": -1, "2.2.1 It shall do the following:": 0} {
		if got := NewOutline(rows(lead + next)...).LeadIns[1]; got != want {
			t.Errorf("after %q, the lead-in is %d, want %d", lead, got, want)
		}
	}
}

func TestRegrouped(t *testing.T) {
	for _, tc := range []struct {
		name, parts, whole string
		want               bool
	}{
		{"sentences", "Start.¶2.1 It shall stop.¶This takes 3 s.¶End.", "Start.¶2.4 It shall stop. This takes 3 s.¶End.", true},
		{"list", "It shall:¶a) heat the oil¶b) cool", "It shall:\na) heat the oil\nb) cool", true},
		{"cut elsewhere", "The pump shall¶stop. It is red.", "The pump shall stop.¶It is red.", true},
		{"one digit", "It shall stop.¶This takes 3 s.", "It shall stop. This takes 4 s.", false},
		{"a part is lost", "It shall stop.¶This takes 3 s.", "It shall stop. This takes", false},
		{"another order", "It shall stop.¶This takes 3 s.", "This takes 3 s. It shall stop.", false},
	} {
		for _, c := range slices.Concat(Compare(rows(tc.parts), rows(tc.whole)), Compare(rows(tc.whole), rows(tc.parts))) {
			if c.Regrouped != (tc.want && c.Kind != Unchanged) || c.Regrouped && (c.Same || c.Callouts != nil) {
				t.Errorf("%s: got %+v", tc.name, c)
			}
		}
	}
}

func TestRegroupedDecisionsAreReopened(t *testing.T) {
	const parts, whole = "Start.¶The pump stops when the tank is empty.¶Within 3 s.¶End.", "Start.¶The pump stops when the tank is empty. Within 3 s.¶End."
	for _, tc := range []struct {
		before, after string
		decided       int
		want          []string
	}{
		{parts, whole, 2, []string{"The pump stops when the tank is empty. Within 3 s."}},
		{whole, parts, 1, []string{"The pump stops when the tank is empty.", "Within 3 s."}},
		{parts, whole, 0, nil},
	} {
		before := rows(tc.before)
		before[0].Elements[tc.decided].Decided = dataset.Requirement
		var got []string
		for _, c := range Compare(before, rows(tc.after)) {
			if c.Reopened() {
				got = append(got, c.New.Text)
			}
		}
		if !slices.Equal(got, tc.want) {
			t.Errorf("deciding element %d of %q reopens %q, want %q", tc.decided, tc.before, got, tc.want)
		}
	}
}

var wordCases = []struct{ old, new, edits, callouts string }{
	{"stop within 3 s.", "stop within 2.5 s.", "stop within [3>2.5] s.", "number 3>2.5"},
	{"at 40 °C", "at -40 °F", "at [40>-40] °[C>F]", "number 40>-40, unit C>F"},
	{"after 50ms", "after 50s", "after 50[ms>s]", "unit ms>s"},
	{"up to 10 Nm", "up to 10 kNm", "up to 10 [Nm>kNm]", "unit Nm>kNm"},
	{"at 9 km/h", "at 9 km/s", "at 9 km/[h>s]", "unit h>s"},
	{"is < 5", "is ≤ 5", "is [<>≤] 5", "number <>≤"},
	{"has two fans", "has three fans", "has [two>three] fans", "number two>three"},
	{"It should open", "It shall not open", "It [should>shall not] open", "modal should>shall, negation >not"},
	{"It does open", "It doesn't open", "It [does>doesn't] open", "negation >doesn't"},
	{"Use a cable", "Use the cable now", "Use [a>the] cable[> now]", ""},
}

func TestWords(t *testing.T) {
	lexicon := text.NewLexicon(text.English, text.TagNone, nil)
	for _, tc := range wordCases {
		edits, callouts := compareWords(tc.old, tc.new, lexicon)
		var shown string
		for _, e := range edits {
			if e.Old != e.New {
				e.Old = "[" + e.Old + ">" + e.New + "]"
			}
			shown += e.Old
		}
		var notes []string
		for _, c := range callouts {
			notes = append(notes, c.Kind+" "+c.Old+">"+c.New)
		}
		if got := strings.Join(notes, ", "); shown != tc.edits || got != tc.callouts {
			t.Errorf("got %q and %q, want %q and %q", shown, got, tc.edits, tc.callouts)
		}
	}
}

// FuzzWords checks that the edits add up to both wordings.
func FuzzWords(f *testing.F) {
	for _, tc := range wordCases {
		f.Add(tc.old, tc.new)
	}
	lexicon := text.NewLexicon(text.English, text.TagNone, nil)
	f.Fuzz(func(t *testing.T, before, after string) {
		edits, _ := compareWords(before, after, lexicon)
		var joined Edit
		for _, e := range edits {
			joined = Edit{joined.Old + e.Old, joined.New + e.New}
		}
		if joined != (Edit{before, after}) {
			t.Errorf("the edits give %q", joined)
		}
	})
}

// revisions returns n sentences, and the same with one in every so many edited
// and a tenth of them moved.
func revisions(n, every int, sentence func(i int) string) (before, after []*dataset.Document) {
	a, b := &dataset.Document{}, &dataset.Document{}
	for i := range n {
		s := sentence(i)
		a.Elements = append(a.Elements, dataset.Element{Text: s})
		if i%every == 0 {
			s = strings.Replace(s, "shall", "should", 1)
		}
		b.Elements = append(b.Elements, dataset.Element{Text: s})
	}
	b.Elements = slices.Concat(b.Elements[n/10:], b.Elements[:n/10])
	return []*dataset.Document{a}, []*dataset.Document{b}
}

func varied(i int) string {
	random, s := rand.New(rand.NewPCG(uint64(i), 0)), "The unit shall"
	for range 18 {
		n := random.IntN(1 + random.IntN(5000))
		s += " " + string([]rune{'a' + rune(n%26), 'a' + rune(n/26%26), 'a' + rune(n/676), 's'})
	}
	return s + "."
}

func similar(i int) string { return fmt.Sprintf("The gateway shall send signal %d every 10 ms.", i) }

func TestEditsFindTheirOrigin(t *testing.T) {
	for _, sentence := range []func(int) string{varied, similar} {
		for _, c := range Compare(revisions(500, 1, sentence)) {
			if c.Kind != Changed || c.New.Text != strings.Replace(c.Old.Text, "shall", "should", 1) {
				t.Fatalf("%s: %v became %v", c.Kind, c.Old, c.New)
			}
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, shape := range []struct {
		name     string
		every    int
		sentence func(int) string
	}{
		{"tenth-edited", 10, varied}, {"all-edited", 1, varied}, {"near-duplicates", 1, similar},
		{"copies", 2, func(i int) string { return similar(i % 3) }},
	} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				before, after := revisions(n, shape.every, shape.sentence)
				for b.Loop() {
					Compare(before, after)
				}
			})
		}
	}
}
