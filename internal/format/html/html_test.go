package html

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/format/flow/flowtest"
	"github.com/reqsift/reqsift/internal/format/input"
)

func format() flowtest.Format { return flowtest.Format{Read: Read, Annotate: Annotate} }

func TestRead(t *testing.T) { format().Run(t, cases()) }

func TestWriteBackProperty(t *testing.T) { format().Shuffle(t, cases()) }

func FuzzRead(f *testing.F) { format().Fuzz(f, cases()) }

func cases() []flowtest.Case {
	return []flowtest.Case{
		{Name: "page", File: "<title>T</title><style>p{}</style><script>a<b</script><nav><a href=a>Home</a></nav>\n<h2>1 Scope</h2><p>It sh<i>all</i>\n run &lt; 5&nbsp;s. It\n<del>should</del> hums.<p><b>Power</b><p>a < b",
			Want: []string{"! set aside 2 script or style blocks, 1 navigation or contents block, 1 deleted passage", "2: ## 1 Scope", "2: It shall run < 5 s.", "3: It hums.", "4: # Power", "4: a < b"}},
		{Name: "lists", File: "<ol type=a start=2><li>lid<ul><li>red</ul><li><p>base</ol>end", Want: []string{"1: - b. lid", "1: -- red", "1: - c. base", "1: end"}},
		{Name: "table without end tags", File: "<table><tr><th>ID<th>Text\n<tr><td>R-1<td>It shall have:<ul><li>a lid</ul><td>M\n<tr><td>Mass<td>2 kg</table>",
			Want: []string{"1: # ID | Text", "2: R-1 It shall have:", "2: - a lid | M", "3: Mass | 2 kg"}},
		{Name: "layout table", File: "<table><tr><td>Logo<td><h1>Pump</h1>It runs.<table><tr><td>Mass<td>2 kg</table>It stops.</table>",
			Want: []string{"1: Logo", "1: # Pump", "1: It runs.", "1: Mass | 2 kg", "1: It stops."}},
		{Name: "Word", File: "<!--[if gte mso 9]><xml><o:Author>A</o:Author></xml><![endif]--><p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span>§<span>&nbsp; </span></span><![endif]>It shall run.<o:p></o:p></p><p><o:p>&nbsp;</o:p></p>",
			Want: []string{"1: -- It shall run."}},
		{Name: "unclosed elements hide nothing", File: "<nav><script/><h1>Pump</h2><p>It shall run.", Want: []string{"1: # Pump", "1: It shall run."}},
		{Name: "pre", File: "<pre>It shall\nrun\n\nIt hums</pre><pre><code>x = 1</code></pre>", Want: []string{"! set aside 1 code block", "1: It shall run", "4: It hums"}},
		{Name: "stale charset", File: "<meta charset=windows-1252>Gerät", Want: []string{"1: Gerät"}},
	}
}

func TestAnnotateKeepsDeclaredCharset(t *testing.T) {
	const want = "<meta charset=windows-1252><p>Das Ger\xE4t l\xE4uft &lt;5&deg;@</p><p>Nein."
	if got := format().Mark(t, strings.ReplaceAll(want, "@", ""), "Gerät"); got != strings.ReplaceAll(want, "@", mark) {
		t.Errorf("got %q", got)
	}
}

func TestSample(t *testing.T) { format().Sample(t, "pure-nenios.html") }

func TestRefusals(t *testing.T) {
	for want, file := range map[string]string{"--encoding": "<p>Ger\xE4t", "nested": strings.Repeat("<table><tr><td>", 200)} {
		if _, err := Read([]byte(file), input.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestCellText(t *testing.T) {
	for in, want := range map[string]string{
		"<p>It <b>shall</b>\n run &amp; stop.</p><ul><li>a<li>b</ul>":                   "It shall run & stop.\na\nb",
		`<xhtml:div>a<xhtml:br/>b<xhtml:object data="x">OLE</xhtml:object></xhtml:div>`: "a\nb",
		"<div>Set <variable> if a < b</div>":                                            "Set <variable> if a < b",
		"<p>10<sup>-3</sup> m</p>":                                                      "10⁻³ m",
		"<p>It <del>should</del> shall</p>":                                             "It shall",
		"<p>Show <style> as set</p>":                                                    "Show <style> as set",
	} {
		if got := CellText(in); got != want {
			t.Errorf("CellText(%q) = %q, want %q", in, got, want)
		}
	}
	for _, text := range []string{"a < b and c > d", "a<b and c>d", "Print <code> and <table>  &amp; <a name>", "<>", "x <"} {
		if got := CellText(text); got != text {
			t.Errorf("CellText(%q) = %q", text, got)
		}
	}
}

func FuzzCellText(f *testing.F) {
	f.Add("<p>a <b>b</b> &lt; <x></p>")
	f.Fuzz(func(t *testing.T, fragment string) {
		if got := CellText(fragment); utf8.ValidString(fragment) && !utf8.ValidString(got) {
			t.Errorf("got %q", got)
		}
	})
}
