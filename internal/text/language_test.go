package text

import (
	"slices"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func TestDetect(t *testing.T) {
	english := dataset.Element{Text: "The pump shall stop when the level of the tank is low."}
	german := dataset.Element{Text: "Die Pumpe muss anhalten, wenn der Tank leer ist."}
	repeat := func(e dataset.Element, n int) []dataset.Element { return slices.Repeat([]dataset.Element{e}, n) }
	for name, test := range map[string]struct {
		elements    []dataset.Element
		usual, want Language
		ok          bool
	}{
		"English":              {repeat(english, 1), German, English, true},
		"German":               {repeat(german, 1), English, German, true},
		"long German":          {repeat(german, 900), English, German, true},
		"with an English head": {append(repeat(english, 300), repeat(german, 600)...), English, German, true},
		"no clue":              {repeat(dataset.Element{Text: "Voltage: 10 mV"}, 3), German, German, true},
		"nothing":              {nil, English, English, true},
		"French":               {repeat(dataset.Element{Text: "La pompe doit être arrêtée dans le puits."}, 2), English, English, false},
		"Russian":              {repeat(dataset.Element{Text: "Насос должен остановиться."}, 2), English, English, false},
	} {
		if got, ok := Detect(test.elements, test.usual); got != test.want || ok != test.ok {
			t.Errorf("%s: got %s, %v", name, got, ok)
		}
	}
}

func TestHasKeyword(t *testing.T) {
	for s, want := range map[string]bool{
		"It SHALL stop.": true, "Er darf nicht halten.": true, "Sie MÜSSEN halten.": true,
		"A shallow mustard pot may do.": false, "": false,
	} {
		if HasKeyword(s) != want {
			t.Errorf("%q: want %v", s, want)
		}
	}
}
