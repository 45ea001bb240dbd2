package dataset

import (
	"slices"
	"testing"
)

func TestClausesGroup(t *testing.T) {
	result := func(doc, text string, block int, kind Kind) Result {
		return Result{Document: doc, Text: text, ID: text, Block: block, Kind: kind}
	}
	var got []string
	for _, c := range Clauses([]Result{
		result("one", "H", 1, Heading), result("one", "A.", 1, Paragraph), result("one", "B.", 1, Paragraph),
		result("one", "C.", 2, Paragraph), result("two", "D.", 2, Paragraph),
		result("two", "E.", 0, TableRow), result("two", "F.", 0, TableRow),
		result("two", "G:", 3, Paragraph), result("two", "h", 3, ListItem), result("two", "I.", 3, Paragraph),
	}) {
		got = append(got, c.ID+"="+c.Text)
	}
	if want := []string{"H=H", "A.=A. B.", "C.=C.", "D.=D.", "E.=E.", "F.=F.", "G:=G:\nh\nI."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClausesLabel(t *testing.T) {
	type verdict struct {
		label       Label
		probability float64
		low, person bool
	}
	const info, req = Information, Requirement
	for name, c := range map[string]struct{ a, b, want verdict }{
		"any requirement":       {verdict{info, .3, true, false}, verdict{req, .9, false, false}, verdict{req, .9, false, false}},
		"one sure requirement":  {verdict{req, .8, true, false}, verdict{req, .7, false, false}, verdict{req, .8, false, false}},
		"doubtful information":  {verdict{info, .2, false, false}, verdict{info, .1, true, false}, verdict{info, .2, true, false}},
		"a person says yes":     {verdict{req, .9, false, false}, verdict{req, .1, false, true}, verdict{req, .9, false, true}},
		"a person says no":      {verdict{info, .9, false, true}, verdict{req, .5, true, false}, verdict{req, .5, true, false}},
		"a person saw only one": {verdict{info, .9, false, true}, verdict{info, .1, false, false}, verdict{info, .9, false, false}},
	} {
		for _, order := range [][]verdict{{c.a, c.b}, {c.b, c.a}} {
			var results []Result
			for _, v := range order {
				results = append(results, Result{Block: 1, Label: v.label, Probability: v.probability, LowConfidence: v.low, ByPerson: v.person})
			}
			r := Clauses(results)[0]
			if got := (verdict{r.Label, r.Probability, r.LowConfidence, r.ByPerson}); got != c.want {
				t.Errorf("%s: got %v, want %v", name, got, c.want)
			}
		}
	}
}
