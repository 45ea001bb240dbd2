package reqif

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/input"
)

// annotated writes back the results that decide makes of a file's elements.
func annotated(t testing.TB, data string, decide func(i int, r *dataset.Result)) string {
	t.Helper()
	results, _ := read(t, data, input.Options{})
	for i := range results {
		if results[i].Label = dataset.Information; decide != nil {
			decide(i, &results[i])
		}
	}
	var out strings.Builder
	if err := Annotate(&out, []byte(data), input.Options{}, results); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func alternate(i int, r *dataset.Result) {
	r.Label, r.Probability, r.ByPerson = dataset.LabelOf(i%2 == 0), 1/float64(i+1), i == 1
}

// marked reads the marks of a file back, through the options that can name them.
func marked(t testing.TB, data string) string {
	opts := input.Options{LabelColumn: "reqsift_label", TextColumn: "reqsift_probability", IDColumn: "reqsift_decided_by"}
	return list(t, data, opts, func(r dataset.Result) string {
		return r.Given.String() + " " + r.Text[strings.LastIndex(r.Text, "\n")+1:] + " " + r.ID
	})
}

const alternated = "requirement 1.0000 model; information 0.5000 person; requirement 0.3333 model"

// unmarked removes from a file the marks and the dates, and nothing else.
func unmarked(data string) string {
	const own = `="reqsift-\w+" LAST-CHANGE="" LONG-NAME="reqsift_`
	for _, pattern := range []string{`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)?`,
		`\s*<(\w+:)?DATATYPE-DEFINITION-\w+ IDENTIFIER` + own + `.*?</(\w+:)?DATATYPE-DEFINITION-\w+>`,
		`\s*<(\w+:)?ATTRIBUTE-DEFINITION-\w+ IDENTIFIER` + own + `.*?</(\w+:)?ATTRIBUTE-DEFINITION-\w+>`,
		`\s*<(\w+:)?ATTRIBUTE-VALUE-(REAL|ENUMERATION)[^<]*<[^<]*<[^<]*>reqsift-.*?</(\w+:)?ATTRIBUTE-VALUE-\w+>`,
	} {
		data = regexp.MustCompile(pattern).ReplaceAllString(data, "")
	}
	return data
}

func TestAnnotateKeepsEveryOtherByte(t *testing.T) {
	odd := strings.Replace(pump(), `IDENTIFIER="o2"`, "DESC='a \"LAST-CHANGE=\"\n&#x3E;'  IDENTIFIER = 'o2'", 1)
	for _, data := range []string{pump(), prefixed(pump()), "\uFEFF" + strings.ReplaceAll(odd, "\n", "\r\n") + "<!-- end -->"} {
		out := annotated(t, data, alternate)
		equal(t, marked(t, out), alternated)
		equal(t, unmarked(out), unmarked(data))
		if moved := strings.Count(data, then) - strings.Count(out, then); moved != 4 {
			t.Errorf("%d dates moved, want those of the type and its three objects", moved)
		}
	}
	if out := annotated(t, prefixed(pump()), nil); regexp.MustCompile(`</?[A-Z]`).MatchString(out) {
		t.Errorf("an element lacks the prefix:\n%s", out)
	}
}

func TestAnnotateMakesWhatIsMissing(t *testing.T) {
	bare := regexp.MustCompile(`(?s)<DATATYPES>.*</DATATYPES>|<SPEC-ATTRIBUTES>.*</SPEC-ATTRIBUTES>`).ReplaceAllString(terse, "")
	for _, data := range []string{terse, bare} {
		equal(t, marked(t, annotated(t, data, alternate)), alternated)
	}
}

func TestAnnotateAfterOtherTools(t *testing.T) {
	first := annotated(t, pump(), nil)
	newIDs := annotated(t, strings.ReplaceAll(first, "reqsift-", "tool-"), alternate)
	equal(t, marked(t, newIDs), alternated)
	equal(t, fmt.Sprint(strings.Count(newIDs, "<")), fmt.Sprint(strings.Count(first, "<")))

	renamed := annotated(t, strings.ReplaceAll(first, "reqsift_label", "Label"), alternate)
	equal(t, marked(t, renamed), alternated)
	equal(t, list(t, renamed, input.Options{}, func(r dataset.Result) string { return r.Given.String() }), "information; information; information")
}

func TestAnnotateObjectListedTwice(t *testing.T) {
	data := sample([]string{"T|Text=A"}, "1 1 1")
	equal(t, marked(t, annotated(t, data, func(i int, r *dataset.Result) { r.Label = dataset.LabelOf(i == 1) })),
		strings.Repeat("; requirement 0.0000 model", 3)[2:])
	equal(t, marked(t, annotated(t, data, alternate)), strings.Repeat("; information 0.5000 person", 3)[2:])
}

func TestAnnotateArchive(t *testing.T) {
	out := annotated(t, zipOf(t, map[string][]byte{
		"a.reqif": []byte(sample([]string{"T|Text=A"})), "b.reqif": []byte(sample([]string{"T|Text=B", "T|Text=C"})), "c.png": []byte("picture"),
	}), alternate)
	equal(t, marked(t, out), alternated)
	a, _ := archive.Open([]byte(out))
	picture, _ := a.Read("c.png")
	equal(t, string(picture), "picture")
}

func TestAnnotateRefuses(t *testing.T) {
	for _, c := range []struct {
		data    string
		results int
		want    string
	}{
		{pump(), 2, "not those of this file"},
		{pump(), 4, "not those of this file"},
		{sample([]string{"T|Text=A|reqsift_label=mine"}), 1, "rename or remove it"},
		{strings.ReplaceAll(terse, "<R>t</R>", "<R>gone</R>"), 3, "line 9: the object's type is not in the file"},
	} {
		err := Annotate(io.Discard, []byte(c.data), input.Options{}, make([]dataset.Result, c.results))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAnnotateProperties(t *testing.T) {
	object := rapid.StringMatching(`(Heading|Requirement|T)\|(Text|ReqIF\.ChapterName|Title)=[a-zä][a-z &<>"']{0,9}(\|Label=(yes|no))?`)
	rapid.Check(t, func(rt *rapid.T) {
		data := sample(rapid.SliceOfN(object, 1, 6).Draw(rt, "objects"))
		var want []string
		once := annotated(t, data, alternate)
		decided := map[int]dataset.Result{}
		twice := annotated(t, once, func(i int, r *dataset.Result) {
			r.Label, r.Probability = dataset.LabelOf(rapid.Bool().Draw(rt, "label")), rapid.Float64Range(0, 1).Draw(rt, "probability")
			decided[i], want = *r, append(want, fmt.Sprintf("%s %.4f model", r.Label, r.Probability))
		})
		switch {
		case marked(t, twice) != strings.Join(want, "; "):
			rt.Fatalf("marks %s, want %s", marked(t, twice), want)
		case list(t, twice, input.Options{}, whole) != list(t, data, input.Options{}, whole):
			rt.Fatal("it reads otherwise")
		case strings.Count(twice, "<") != strings.Count(once, "<"):
			rt.Fatal("marks were doubled")
		}
		old := regexp.MustCompile(`LAST-CHANGE="[^"]*`).ReplaceAllString(twice, `LAST-CHANGE="`+then)
		if annotated(t, old, func(i int, r *dataset.Result) { *r = decided[i] }) != old {
			rt.Fatal("the same results changed the file")
		}
	})
}
