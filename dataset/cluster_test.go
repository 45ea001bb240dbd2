package dataset

import (
	"fmt"
	"slices"
	"testing"
)

func TestClustersLink(t *testing.T) {
	notModal := func(word string) bool { return word != "shall" && word != "may" && word != "not" }
	for _, test := range []struct {
		a, b string
		want bool
	}{
		{"The pump shall stop.", "the PUMP shall stop", true},
		{"3.1 Wait 10 s.", "4.2.7 Wait 0.5 s.", true},
		{"Set door_open and K30.", "Set LidShut and K15.", true},
		{"The pump shall stop.", "The fan shall stop.", false},
		{"The pump shall stop after ten minutes.", "The pump shall stop after 10 minutes.", true},
		{"The pump shall stop after ten minutes.", "The fan shall stop after ten minutes.", true},
		{"The pump shall stop after ten minutes.", "The main pump shall stop after ten minutes.", true},
		{"The pump shall stop after ten minutes.", "The fan shall start after ten minutes.", false},
		{"The pump shall stop after ten minutes.", "The pump may stop after ten minutes.", false},
		{"The pump shall stop after ten minutes.", "The pump shall not stop after ten minutes.", false},
		{"Die Tür muss nach zehn Minuten öffnen.", "DIE TÜR MUSS NACH 10 MINUTEN ÖFFNEN", true},
		{"", "The pump shall stop.", false},
	} {
		if got := Clusters([]string{test.a, test.b}, notModal)[1] == 0; got != test.want {
			t.Errorf("%q and %q: linked = %v, want %v", test.a, test.b, got, test.want)
		}
	}
}

func TestClustersChain(t *testing.T) {
	got := Clusters([]string{
		"Annex A lists the signals.",
		"The red pump shall stop at night.",
		"The blue fan shall stop at night.",
		"The red fan shall stop at night.",
	}, nil)
	if want := []int{0, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkClustersOfNearDuplicates(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		texts := make([]string, n)
		for i := range texts {
			texts[i] = fmt.Sprintf("The unit shall send the %c%c%c%c signal within %d ms.", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26, 'a'+i/17576, i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Clusters(texts, nil)
			}
		})
	}
}
