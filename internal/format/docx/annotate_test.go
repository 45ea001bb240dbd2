package docx

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// label makes the elements that hold one string requirements, and those that hold another unsure.
func label(t tester, data []byte, requirement, unsure string) (results []dataset.Result) {
	all, _ := elements(t, data)
	for _, e := range all {
		results = append(results, dataset.Result{
			Element: e, Probability: 0.55,
			Label: dataset.LabelOf(strings.Contains(e.Text, requirement)), LowConfidence: strings.Contains(e.Text, unsure),
		})
	}
	return results
}

func annotate(t tester, data []byte, results []dataset.Result) []byte {
	t.Helper()
	var out bytes.Buffer
	check(t, Annotate(&out, data, input.Options{}, results))
	return out.Bytes()
}

// checkWriteBack annotates data, and checks that the text is kept and that a second run adds nothing.
func checkWriteBack(t tester, data []byte, results []dataset.Result) []byte {
	t.Helper()
	out := annotate(t, data, results)
	before, notices := elements(t, data)
	after, noticesAfter := elements(t, out)
	if !reflect.DeepEqual(before, after) || !slices.Equal(notices, noticesAfter) {
		t.Fatalf("read back as\n%.2000s %q\nand not\n%.2000s %q", outline(after), noticesAfter, outline(before), notices)
	}
	first := countElements(t, out)
	for name, n := range countElements(t, annotate(t, out, results)) {
		if n > first[name] {
			t.Fatalf("a second run made %d of %s, from %d", n, name, first[name])
		}
	}
	return out
}

func countElements(t tester, data []byte) map[string]int {
	_, parts, err := open(data)
	check(t, err)
	counts := map[string]int{}
	for _, p := range parts {
		p.root.walk(func(n *node) bool { counts[n.name]++; return true })
	}
	return counts
}

// marked returns the text of each series of runs for which inside is true.
func marked(t tester, data []byte, inside func(*node) bool) (texts []string) {
	_, parts, err := open(data)
	check(t, err)
	for _, kind := range []string{"document", "footnotes"} {
		was := false
		parts[kind].root.walk(func(n *node) bool {
			is := inside(n)
			if n.name == "r" && n.find("t") != nil {
				if is && !was {
					texts = append(texts, "")
				}
				if was = is; is {
					texts[len(texts)-1] += n.find("t").text
				}
			}
			was = was && n.name != "p"
			return true
		})
	}
	return texts
}

func highlights(t tester, data []byte, colour string) []string {
	return marked(t, data, func(n *node) bool { return n.val("rPr", "highlight") == colour })
}

func commented(t tester, data []byte) []string {
	inside := false
	return marked(t, data, func(n *node) bool {
		inside = n.name == "commentRangeStart" || inside && n.name != "commentRangeEnd"
		return inside
	})
}

func TestHighlights(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"inside one run":  {para("It is red. It shall be &lt;5 &amp; dry. It is new."), []string{"It shall be <5 & dry."}},
		"across wrappers": {numbered(1, 0, r("It "), w("ins", r("shall")), w("hyperlink", r(" run. It is red."))), []string{"It shall run."}},
		"after a symbol":  {p("", rich(`<w:rFonts w:ascii="Arial"/>`, "It is \uf0b3 big. It shall run.")), []string{"It shall run."}},
		"short row":       {w("tbl", tr("Lid", "shall fit")), []string{"Lid", "shall fit"}},
		"prose in a row":  {w("tbl", tr("REQ-1", "The lid is red. It shall fit well.", "A")), []string{"It shall fit well."}},
		"text box":        {p("", w("r", w("t", "It shall run."), textBox(para("It is red. It shall fit.")))), []string{"It shall run.", "It shall fit."}},
		"footnote":        {p("", r("It is red."), `<w:r><w:footnoteReference w:id="1"/></w:r>`), []string{"The lid shall be red."}},
		"blank highlight": {p("", rich(`<w:highlight w:val="none"/>`, "It shall run.")), []string{"It shall run."}},
	} {
		t.Run(name, func(t *testing.T) {
			data := zipped(t, members(c.body))
			if got := highlights(t, checkWriteBack(t, data, label(t, data, "shall", "red")), colour); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestHighlightKeepsSchemaOrder(t *testing.T) {
	data := zipped(t, members(p("", rich(`<w:b/><w:szCs w:val="9"/><w:u w:val="single"/><w:lang w:val="en"/>`, "It shall run."))))
	got := member(t, annotate(t, data, label(t, data, "shall", "?")), "word/document.xml")
	if !strings.Contains(got, `<w:szCs w:val="9"/><w:highlight w:val="cyan"/><w:u `) {
		t.Error(got)
	}
}

func TestFirstComment(t *testing.T) {
	data := zipped(t, members(p("", r("It is new. It is dry."), `<w:r><w:footnoteReference w:id="1"/></w:r>`)))
	results := label(t, data, "shall", "dry")
	results[2].LowConfidence = true
	out := checkWriteBack(t, data, results)
	if got := commented(t, out); !slices.Equal(got, []string{"It is dry."}) {
		t.Errorf("comments on %q", got)
	}
	for _, c := range [][2]string{
		{"word/comments.xml", "labelled information with low confidence (probability of requirement 0.55).<"},
		{"word/comments.xml", "It concerns: “The lid shall be red.”"},
		{"word/_rels/document.xml.rels", `Target="comments.xml"`},
		{"[Content_Types].xml", `PartName="/word/comments.xml"`},
	} {
		if got := member(t, out, c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%s lacks %s: %s", c[0], c[1], got)
		}
	}
	if strings.Contains(member(t, out, "word/footnotes.xml"), "comment") {
		t.Error("a comment stands in the footnote, not on its reference")
	}
}

func TestDecisionsAreShown(t *testing.T) {
	data := zipped(t, members(para("It shall run. It shall hum. It is dry.")))
	results := label(t, data, "shall", "?")
	results[1].Decide(dataset.Information)
	results[2].Decide(dataset.Requirement)
	out := checkWriteBack(t, data, results)
	if got := slices.Concat(highlights(t, out, colour), commented(t, out)); !slices.Equal(got, []string{"It shall run.", "It is dry.", "It shall hum.", "It is dry."}) {
		t.Errorf("highlights and comments on %q", got)
	}
	for _, want := range []string{">Decided by a person: information.<", ">Decided by a person: requirement.<"} {
		if got := member(t, out, "word/comments.xml"); !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestOnlyOurMarksChange(t *testing.T) {
	const own = `<w:highlight w:val="` + colour + `"/>`
	files := replaceAll(members(
		p("", r("It shall "), rich(own, "never"), r(" leak"), rich("<w:vanish/>"+own, " at all"), r(".  It is "), rich(`<w:highlight w:val="yellow"/>`, "red"), r(". It may hum."))+
			p("", `<w:commentRangeStart w:id="1000000"/>`, r("It is new."), `<w:commentRangeEnd w:id="1000000"/><w:r><w:commentReference w:id="1000000"/></w:r>`)),
		`<Relationship Id="styles"`, `<Relationship Id="c" Type="x/comments" Target="comments.xml"/><Relationship Id="styles"`)
	files["word/comments.xml"] = []byte("<w:comments" + spaces + `><w:comment w:id="1000000" w:author="Buyer">` + w("p", r("Is it?")) + "</w:comment></w:comments>")
	data := zipped(t, files)
	first := checkWriteBack(t, data, label(t, data, "shall", "red"))
	second := checkWriteBack(t, first, label(t, data, "may", "leak"))
	cleared := checkWriteBack(t, second, label(t, data, "?", "?"))
	for _, c := range []struct{ got, want []string }{
		{commented(t, first), []string{"It is red.", "It is new."}},
		{highlights(t, second, colour), []string{"never", " at all", "It may hum."}},
		{commented(t, second), []string{"It shall never leak at all.", "It is new."}},
		{highlights(t, cleared, colour), []string{"never", " at all"}},
		{highlights(t, cleared, "yellow"), []string{"red"}},
		{commented(t, cleared), []string{"It is new."}},
		{[]string{member(t, cleared, "word/comments.xml")}, []string{string(files["word/comments.xml"])}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

// TestWriteBackProperty cuts text into runs at random places. Exactly the
// requirements must be lit, whatever an earlier run marked.
func TestWriteBackProperty(t *testing.T) {
	sentences := rapid.SliceOfN(rapid.SampledFrom([]string{"It shall run.", "Die Tür ist grün.", "It is ≥ 5 mm.", "See Tab. 3 for more."}), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		var body string
		for range rapid.IntRange(1, 4).Draw(t, "paragraphs") {
			var runs string
			for rest := []rune(strings.Join(sentences.Draw(t, "text"), " ")); len(rest) > 0; {
				n := rapid.IntRange(1, len(rest)).Draw(t, "cut")
				s := string(rest[:n])
				runs += rapid.SampledFrom([]string{r(s), rich("<w:i/>", s), w("ins", r(s)), w("sdt", w("sdtContent", r(s))), fld("REF a", r(s))}).Draw(t, "run")
				rest = rest[n:]
			}
			para := p("", runs)
			body += rapid.SampledFrom([]string{para, w("tbl", tr("A", para)), p("", w("r", textBox(para)))}).Draw(t, "frame")
		}
		data := zipped(t, members(body))
		for range 2 {
			results := label(t, data, "?", "?")
			want, unsure := "", 0
			for i := range results {
				if rapid.Bool().Draw(t, "requirement") {
					results[i].Label = dataset.Requirement
					want += strings.TrimPrefix(results[i].Text, "A | ")
				}
				if results[i].LowConfidence = rapid.Bool().Draw(t, "unsure"); results[i].LowConfidence {
					unsure++
				}
			}
			data = checkWriteBack(t, data, results)
			if got := strings.Join(highlights(t, data, colour), ""); got != want {
				t.Fatalf("lit %q, want %q", got, want)
			}
			if got := strings.Count(member(t, data, "word/document.xml"), "<w:commentReference"); got != unsure {
				t.Fatalf("%d comments, want %d", got, unsure)
			}
		}
	})
}

// TestAnyNesting puts Word's elements together in ways that no schema allows.
func TestAnyNesting(t *testing.T) {
	wrappers := rapid.SampledFrom(strings.Fields("p p p r r r tbl tr tc sdt ins del ruby pict txbxContent hyperlink"))
	leaves := rapid.SampledFrom([]string{
		w("t", "It shall run. It is red"), "<w:br/>", `<w:sym w:font="Symbol" w:char="B3"/>`, `<w:footnoteReference w:id="1"/>`,
		r("It shall fit. "), rich("<w:b/>", "red"), para("It is red."), numbered(1, 0), tr("REQ-1", "It shall be red."),
		p("<w:rPr><w:del/></w:rPr>", r("It shall")), begin("TOC"), begin("AUTONUM"), fldChar("separate"), fldChar("end"),
		"<m:oMath><m:t>It shall. It is red.</m:t></m:oMath>",
	})
	var tree func(t *rapid.T, depth int) string
	tree = func(t *rapid.T, depth int) (xml string) {
		for range rapid.IntRange(1, 4).Draw(t, "children") {
			if depth == 0 || rapid.Bool().Draw(t, "leaf") {
				xml += leaves.Draw(t, "content")
			} else {
				xml += w(wrappers.Draw(t, "wrapper"), tree(t, depth-1))
			}
		}
		return xml
	}
	rapid.Check(t, func(t *rapid.T) {
		data := zipped(t, members(tree(t, 5)))
		checkWriteBack(t, data, label(t, data, "shall", "red"))
	})
}
