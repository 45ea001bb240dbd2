package reqif

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

func written(t testing.TB, results []dataset.Result, zipped bool) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, results, zipped); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func row(id, text string) dataset.Result {
	return dataset.Result{Source: "in/My parts.csv", Label: dataset.Information, ID: id, Text: text}
}

func heading(text string, depth int) dataset.Result {
	r := row(text, text)
	r.Kind, r.Depth = dataset.Heading, depth
	return r
}

// awkward has spaces, markup and forbidden characters wherever users' text goes.
func awkward() []dataset.Result {
	results := []dataset.Result{row("1 a", "a\x00b\x1B[0m\xFF\uFFFE"), row("1 a", "<b>&amp;]]>"), row("1 a", "<b>&amp;]]>"), row("\"\x01", "a\vb  c")}
	results[3].Document = "Sheet <1>"
	for depth := range 300 {
		results = append(results, heading("H", depth))
	}
	return results
}

func TestWriteHierarchyAndClauses(t *testing.T) {
	results := []dataset.Result{
		row("0", "Intro."), heading("A", 1), row("1", "It is blue."), row("2", "It shall stop."),
		heading("B", 3), row("3", "Deep."), heading("C", 2), heading("It shall be:", 1), heading("D", 1), row("4", "Other."),
	}
	results[2].Block, results[3].Block = 7, 7
	results[3].Label, results[3].Probability, results[7].Label = dataset.Requirement, 0.9, dataset.Requirement
	results[9].Source = "elsewhere/My parts.csv"
	for _, zipped := range []bool{false, true} {
		out := written(t, results, zipped)
		equal(t, strings.ReplaceAll(list(t, out, input.Options{}, place), "My parts.csv", ""),
			"/1/Intro.; /1/A; /2/It is blue. It shall stop.; /2/B; /3/Deep.; /2/C; /3/It shall be:; /1/D;  (2)/1/Other.")
		equal(t, list(t, out, input.Options{}, summary), "Intro.; # A; It is blue. It shall stop.; # B; Deep.; # C; It shall be:; # D; Other.")
		equal(t, strings.Split(marked(t, out), "; ")[2], "requirement 0.9000 model")
		if strings.HasPrefix(out, "PK") != zipped {
			t.Errorf("zipped is %v, and the file starts %.4q", zipped, out)
		}
	}
}

func TestWriteAwkwardText(t *testing.T) {
	out := written(t, awkward()[:4], false)
	equal(t, list(t, out, input.Options{}, text), "a\uFFFDb\uFFFD[0m\uFFFD\uFFFD; <b>&amp;]]>; <b>&amp;]]>; a\nb  c")
}

func TestWriteIdentifiers(t *testing.T) {
	seen := map[string]bool{}
	for _, m := range regexp.MustCompile(`IDENTIFIER="([^"]*)"`).FindAllStringSubmatch(written(t, awkward(), false), -1) {
		if seen[m[1]] || !regexp.MustCompile(`^[a-z][\w-]*$`).MatchString(m[1]) {
			t.Errorf("identifier %q is repeated or illegal", m[1])
		}
		seen[m[1]] = true
	}
	ids := func(results ...dataset.Result) []string {
		back, _ := read(t, strings.ReplaceAll(written(t, results, false), "ReqIF.ForeignID", "Unused"), input.Options{})
		return []string{back[0].ID, back[1].ID, back[2].ID}
	}
	before := ids(row("1", "A"), row("1", "B"), row("2", "C"))
	after := ids(row("2", "C, reworded"), row("1", "B"), row("1", "A"), row("3", "New"))
	if slices.Reverse(after); !slices.Equal(before, after) {
		t.Errorf("identifiers %q became %q", before, after)
	}
}

func TestIdentifiersOutliveRenumbering(t *testing.T) {
	// Each text is a clause, and a bar parts its sentences.
	ids := func(texts ...string) []string {
		var results []dataset.Result
		for i, text := range texts {
			for s := range strings.SplitSeq(text, "|") {
				results = append(results, dataset.Result{Text: s, Block: i + 1})
			}
		}
		for i, key := range dataset.KeysOf(results) {
			results[i].ID = key
		}
		return specifications(results)[0].ids
	}
	before := ids("3.1 It shall run.|It hums.", "3.2 It shall stop.|It is red.", "3.3 It shall stop.|It is blue.")
	after := ids("3.1 It shall stop.|It is new.", "3.2 It shall run.|It purrs.", "3.3 It shall stop.|It is red.", "3.4 It shall stop.|It is blue.")
	if !slices.Equal(before, after[1:]) || slices.Contains(before, after[0]) {
		t.Errorf("identifiers %q became %q", before, after)
	}
}

func TestWriteReadsBack(t *testing.T) {
	texts := rapid.StringMatching(`[a-z<&]([a-zß😀<>&"' \t\r\n\x{A0}]{0,12}[a-z>;])?`)
	rapid.Check(t, func(rt *rapid.T) {
		want := texts.Draw(rt, "text")
		back, _ := read(t, written(t, []dataset.Result{heading(want, 1), row("an id of words", want)}, false), input.Options{})
		if len(back) != 2 || back[0].Text != want || back[1].Text != want {
			rt.Fatalf("%q came back as %+v", want, back)
		}
	})
}
