package flow

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow/flowtest"
	"github.com/reqsift/reqsift/internal/format/input"
)

// blocksOf makes a block of each line: a row if it has a "¦", a styled heading
// after "# ", and a header row after "^".
func blocksOf(lines ...string) []Block {
	blocks := make([]Block, len(lines))
	for i, line := range lines {
		line, header := strings.CutPrefix(line, "^")
		if text, ok := strings.CutPrefix(line, "# "); ok {
			blocks[i] = Block{Text: text, Kind: dataset.Heading, Depth: 1}
		} else if strings.Contains(line, "¦") {
			blocks[i] = Block{Cells: strings.Split(line, "¦"), Header: header}
		} else {
			blocks[i] = Block{Text: line}
		}
	}
	return blocks
}

func TestBuild(t *testing.T) {
	for _, c := range []struct {
		name     string
		in, want []string // a nil want: every line comes out as it went in
	}{
		{"white space", []string{" The\u00a0pump  shall\tre\u00adstart. It hums. ", " "}, []string{"The pump shall restart.", "It hums."}},
		{"loose accents", []string{"Sie mu\u0308ssen laufen."}, []string{"Sie müssen laufen."}},
		{"typed lists", []string{"It has:\n• a lid\nb) a base", "- 40 °C is the limit."}, []string{"It has:", "- a lid", "- b) a base", "- 40 °C is the limit."}},
		{"line breaks", []string{"Note:\nIt shall run\nat night\nIt shall rest"}, []string{"Note: It shall run at night", "It shall rest"}},
		{"id on its own line", []string{"REQ-7", "It shall run."}, []string{"REQ-7 It shall run."}},
		{"unstyled headings", []string{"2 Design", "", "2.1 Power supply", "It is small.", "SAFETY", "It is safe."},
			[]string{"# 2 Design", "## 2.1 Power supply", "It is small.", "# SAFETY", "It is safe."}},
		{"terse clauses are no headings", []string{"2.1 Export to PDF", "2.2 Import from CSV", "2.3 THE PUMP SHALL RUN", "It is small."}, nil},
		{"heading style on a clause", []string{"# 4.1 It shall run. It shall stop."}, []string{"4.1 It shall run.", "It shall stop."}},
		{"rows", []string{"^ID¦Text¦Level", "1.1¦It shall run. It shall stop.¦¦L2", "Supply voltage¦9 to 16 V", "R-2¦Start¦It shall start.¦M¦It is tested on site.", "¦"},
			[]string{"# ID | Text | Level", "1.1 It shall run.", "It shall stop. | L2", "Supply voltage | 9 to 16 V", "R-2 Start | It shall start. | M", "It is tested on site."}},
		{"a sentence is no header", []string{"^R-1¦The pump shall run."}, []string{"R-1 The pump shall run."}},
		{"contents with leaders", []string{"Contents", "1 Scope ..... 2", "2 Terms and", "symbols ..... 3", "3 Design . . . . 3-1", "What is new…A-1", "It shall run."},
			[]string{"! set aside 6 lines of contents lists", "It shall run."}},
		{"contents with no title", []string{"1 Scope\t2", "2 Terms\t2", "3 Design\t4", "# 1 Scope", "# 2 Terms", "# 3 Design"},
			[]string{"! set aside 3 lines of contents lists", "# 1 Scope", "# 2 Terms", "# 3 Design"}},
		{"contents with no pages", []string{"Inhalt", "Zweck", "Begriffe", "Aufbau", "# Zweck", "# Begriffe", "# Aufbau"},
			[]string{"! set aside 4 lines of contents lists", "# Zweck", "# Begriffe", "# Aufbau"}},
		{"values are no contents", []string{"Speed .... 10", "Load .... 20", "Heat .... 30", "Or:", "Speed 11", "Load 21", "Heat 31", "Or:", "Speed 12", "Load 22", "Heat 32"}, []string{
			"Speed .... 10", "Load .... 20", "Heat .... 30", "Or:", "Speed 11", "Load 21", "Heat 31", "Or:", "Speed 12", "Load 22", "Heat 32"}},
		{"rows are no contents", []string{"Id¦2", "Size¦8", "Rate¦13", "# Id", "# Size", "# Rate"}, []string{"Id | 2", "Size | 8", "Rate | 13", "# Id", "# Size", "# Rate"}},
		{"falling numbers are no pages", []string{"Id 8", "Size 2", "Rate 13", "# Id", "# Size", "# Rate"}, nil},
		{"sentences are no contents", []string{"Contents", "The count shall be 1", "The size shall be 2", "The rate shall be 3"}, nil},
		{"furniture", []string{"Acme Pump", "Page 1 of 3", "It runs.", "Acme Pump", "Page 2 of 3", "It is on page 4", "Acme Pump", "- 3 -"},
			[]string{"! set aside 6 lines of page headers, footers and numbers", "It runs.", "It is on page 4"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			doc, _ := Build(blocksOf(c.in...), input.Options{Notice: func(s string) { got = append(got, "! "+s) }})
			for _, e := range doc.Elements {
				got = append(got, flowtest.Show(e))
			}
			if c.want == nil {
				c.want = c.in
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestPlacesAndOrigins(t *testing.T) {
	blocks := blocksOf("# 3 Design", "It is small.", "3.1 It shall have:", "• a lid", "[R-1] It runs. It stops.", "R-2¦It shall run. It hums.¦M", "a¦b", "# 3.2 telegram", "1.4.2¦deleted",
		"3.3 header fields", "3.4 mm is the gap", "^No.¦Name¦Value", "7¦Weight¦2 kg", "7.1¦Size¦2 m", "^Pin¦Signal", "1¦Ground")
	doc, origins := Build(blocks, input.Options{})
	var got []string
	for i, e := range doc.Elements {
		o := origins[i]
		text := blocks[o.Block].Text
		if o.Cell >= 0 {
			text = blocks[o.Block].Cells[o.Cell]
		}
		got = append(got, fmt.Sprintf("%d,%s,%s,%s", e.Block, e.Location.Clause, e.ID, text[o.Span.Start:o.Span.End]))
	}
	want := []string{"1,3,,3 Design", "2,3,,It is small.", "3,3.1,,3.1 It shall have:", "3,3.1,,a lid", "4,R-1,R-1,[R-1] It runs.", "4,R-1,R-1,It stops.",
		"5,R-2,R-2,It shall run.", "5,R-2,R-2,It hums.", "6,3.1,,", "7,3.2,,3.2 telegram", "8,1.4.2,1.4.2,",
		"9,3.3,,3.3 header fields", "10,3.3,,3.4 mm is the gap", "11,3.3,,", "12,3.3,7,", "13,7.1,7.1,", "14,3.3,,", "15,3.3,,"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestNumeral(t *testing.T) {
	got := []string{Numeral(3, "a"), Numeral(28, "A"), Numeral(14, "i"), Numeral(1989, "I"), Numeral(0, "a"), Numeral(7, "")}
	if want := []string{"c", "BB", "xiv", "MCMLXXXIX", "0", "7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzBuild checks that no digit and no letter but the bullet "o" is lost
// without a notice.
func FuzzBuild(f *testing.F) {
	f.Add("# 1 Scope~REQ-1~It shall run. It hums.~- red\n- blue~^a¦b~7¦Name¦It shall stop.¦M")
	f.Fuzz(func(t *testing.T, text string) {
		blocks := blocksOf(strings.Split(strings.ToValidUTF8(text, ""), "~")...)
		noticed := false
		doc, _ := Build(blocks, input.Options{Notice: func(string) { noticed = true }})
		var in, out strings.Builder
		for i := range blocks {
			in.WriteString(entryText(&blocks[i]))
		}
		for _, e := range doc.Elements {
			out.WriteString(e.Text)
		}
		keep := func(r rune) rune {
			if r != 'o' && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return r
			}
			return -1
		}
		if !noticed && strings.Map(keep, norm.NFD.String(in.String())) != strings.Map(keep, norm.NFD.String(out.String())) {
			t.Errorf("%q became %q", in.String(), out.String())
		}
	})
}

// The fast check reads eight bytes at a time, so each flaw is tried at each place.
func TestClean(t *testing.T) {
	for flaw, want := range map[string]string{"  ": " ", "\t": " ", "\x7F": " ", "\u00a0": " ", "\u00ad": "", "\u200b": "", "u\u0308": "ü", " !": " !", "ä…": "ä…"} {
		for i := 1; i < 24; i++ {
			before, after := strings.Repeat("a", i), strings.Repeat("b", 24-i)
			if got := clean(before + flaw + after); got != before+want+after {
				t.Errorf("%q after %d bytes: got %q", flaw, i, got)
			}
		}
	}
}

func TestTheTitleOfALawIsNoClause(t *testing.T) {
	for heading, want := range map[string]string{"# 21 CFR Part 11": "", "# 21 Records": "21"} {
		doc, _ := Build(blocksOf(heading, "It shall run."), input.Options{})
		if got := doc.Elements[1].Location.Clause; got != want {
			t.Errorf("under %q, the clause is %q", heading, got)
		}
	}
}
