package train

import (
	"slices"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

func TestRewriteWithoutModals(t *testing.T) {
	lexicon := text.NewLexicon(text.English, text.TagWords, nil)
	for _, test := range []struct{ text, command, present string }{
		{"The pump shall stop within 2 s.", "Stop within 2 s.", "The pump stops within 2 s."},
		{"The server MUST verify each token.", "Verify each token.", "The server verifies each token."},
		{"The pumps should flush the pipe.", "Flush the pipe.", "The pumps flush the pipe."},
		{"The process shall be logged daily.", "", "The process is logged daily."},
		{"The pump shall not stop at night.", "", ""},
		{"It shall stop and it must log that.", "", ""},
	} {
		tokens := lexicon.Tokenize(nil, test.text)
		if command, present := asCommand(test.text, tokens), inPresentTense(test.text, tokens); command != test.command || present != test.present {
			t.Errorf("%s: got %q and %q", test.text, command, present)
		}
	}
}

func TestARequirementThatCannotBeRewrittenTakesItsListAlong(t *testing.T) {
	doc := marked("R The pump shall not run when it is:", "R a) dry", "I It is red.", "R The pump shall log these events:", "R a) stops")
	if _, origin := withoutModals(asCommand)(doc.Elements, nil); !slices.Equal(origin, []int{2, 3, 4}) {
		t.Errorf("kept %v", origin)
	}
}

func TestLabelByCapitals(t *testing.T) {
	const r, i, none = dataset.Requirement, dataset.Information, dataset.Unlabelled
	stretch := []dataset.Element{
		{Text: "A client MUST send:"}, {Text: "its name", Kind: dataset.ListItem}, {Text: "It has one."},
		{Text: "A reader must know that."}, {Text: "Some title"},
	}
	docs := labelByCapitals([]*dataset.Document{{Elements: slices.Repeat(stretch, 15)}, {Elements: slices.Repeat(stretch, 14)}})
	if len(docs) != 1 {
		t.Fatalf("%d stretches have enough capitals", len(docs))
	}
	for n, want := range []dataset.Label{r, r, none, i, none} {
		if e := docs[0].Elements[n]; e.Given != want {
			t.Errorf("%q is %q", e.Text, e.Given)
		}
	}
}
