package dataset

import (
	"strings"
	"testing"
)

func TestParseLabels(t *testing.T) {
	own := LabelMap{Requirement: []string{"Must have"}, Information: []string{"1"}}
	for want, values := range map[Label][]string{
		Requirement: {"requirement", " REQ ", "Anforderung", "TRUE", "1.0", "must-have"},
		Information: {"Info", "Not_Req", "Non-Requirement", "keine Anforderung", "0", "false", "1"},
		Unlabelled:  {"", " \t"},
	} {
		for _, value := range values {
			if got, ok := own.Parse(value); got != want || !ok {
				t.Errorf("%q: got %q, %v", value, got, ok)
			}
		}
	}
}

func TestCheckLabelsListsTheUnknownValues(t *testing.T) {
	doc := &Document{Source: "spec.csv"}
	for i, value := range []string{"req", "", "open", "tbd", "tbd"} {
		e := Element{Location: Location{Row: int32(i + 2)}}
		e.SetGiven(value, LabelMap{})
		doc.Elements = append(doc.Elements, e)
	}
	const want = `spec.csv, row 4: unknown label values "tbd" (2), "open" (1):`
	if err := CheckLabels([]*Document{doc}); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Error(err)
	}
}
