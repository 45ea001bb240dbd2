package markdown

import (
	"strings"
	"testing"

	"github.com/reqsift/reqsift/internal/format/flow/flowtest"
	"github.com/reqsift/reqsift/internal/format/input"
)

func format() flowtest.Format { return flowtest.Format{Read: Read, Annotate: Annotate} }

func TestRead(t *testing.T) { format().Run(t, cases()) }

func TestWriteBackProperty(t *testing.T) { format().Shuffle(t, cases()) }

func FuzzRead(f *testing.F) { format().Fuzz(f, cases()) }

func cases() []flowtest.Case {
	return []flowtest.Case{
		{Name: "inline", File: "#\u00a0Pump\n\nIt **shall** run `a|b`\nat 5 \\* 2 &amp; [more](x.md). See <http://a.example>.\n\n> Set <name> to 10<sup>-3</sup>.",
			Want: []string{"1: # Pump", "3: It shall run a|b at 5 * 2 & more.", "4: See http://a.example.", "6: Set <name> to 10⁻³."}},
		{Name: "lists", File: "It has:\n\n3. a lid\n   - red\n4. a base", Want: []string{"1: It has:", "3: - 3. a lid", "4: -- red", "5: - 4. a base"}},
		{Name: "one a line", File: "The pump shall run\nThe lid shall close\nREQ-1 Valves shall open", Want: []string{"1: The pump shall run", "2: The lid shall close", "3: REQ-1 Valves shall open"}},
		{Name: "table", File: "| ID | Text | L |\n|--|--|--|\n| **1.1** | It shall run.<br>It hums. | 2 |\n| Mass | 2 kg |",
			Want: []string{"1: # ID | Text | L", "3: 1.1 It shall run.", "3: It hums. | 2", "4: Mass | 2 kg"}},
		{Name: "code", File: "Sign | Use\n-|-\n`a\\|b` | `` ` ``\n\n> Use x` b `y\n\n-\tSet `x\n\ty` and ``z`` now.", Want: []string{"1: # Sign | Use", "3: a|b | `", "5: Use xby", "7: - Set x y and z now."}},
		{Name: "set aside", File: "---\ntitle: Pump\n---\n```\nIt shall not count.\n```\n\n    x = 1\n\n![a](a.png)\n\n    It shall count.",
			Want: []string{"! set aside the front matter", "! set aside 2 code blocks, 1 figure or form field", "12: It shall count."}},
		{Name: "rules are no front matter", File: "---\nIt shall run.\n\n---\n", Want: []string{"2: It shall run."}},
		{Name: "contents links", File: "- [A](#a)\n- [B](#b)\n- [C](#c)\n\nIt runs.", Want: []string{"! set aside 3 navigation or contents blocks", "5: It runs."}},
		{Name: "raw HTML", File: "<table><tr><td>R-1</td>\n<td>It shall run.</td></tr></table>\n\n<!-- no -->\n\nThe <title> is shown.",
			Want: []string{"2: R-1 It shall run.", "6: The <title> is shown."}},
	}
}

func TestAnnotate(t *testing.T) {
	const mark = ` <mark class="reqsift">[requirement]</mark>`
	const want = "- It *shall* run.@ It hums.\n- It shall use `x`@\n\na|b\n-|-\nIt|shall@ \n"
	if got := format().Mark(t, strings.ReplaceAll(want, "@", ""), "shall"); got != strings.ReplaceAll(want, "@", mark) {
		t.Errorf("got %q", got)
	}
}

func TestSamples(t *testing.T) {
	format().Sample(t, "vda5050-en.md")
	format().Sample(t, "openchain-2.1.md")
}

func TestLimits(t *testing.T) {
	for want, file := range map[string]string{
		"nested":   strings.Repeat("> - ", 200) + "a",
		"emphasis": strings.Repeat("a* _b ", 6000),
		"lack":     strings.Repeat("a|", 500) + "\n" + strings.Repeat("-|", 500) + strings.Repeat("\nx", 500),
	} {
		if _, err := Read([]byte(file), input.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}
