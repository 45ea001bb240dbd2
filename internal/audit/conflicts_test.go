package audit

import (
	"fmt"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func TestWhatConflicts(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"The pump shall stop within 2 s.", "The pump shall stop within 15 s.", true},
		{"3.1 The pump shall stop at once.", "7.2.4 The pump shall stop at once.", true},
		{"The ECU shall send DOOR_OPEN to the Gateway at once.", "The BCM shall send LID_SHUT to the Cluster at once.", true},
		{"The pump shall stop when the tank is full.", "The fan shall stop when the tank is full.", true},
		{"Die Pumpe muss nach 2 s anhalten.", "Die Pumpe muss nach 5 s anhalten.", true},
		{"The pump shall stop when the tank is full.", "The pump may stop when the tank is full.", false},
		{"The pump shall stop when the tank is full.", "The pump shall not stop when the tank is full.", false},
		{"The pump MUST stop when the tank is full.", "The pump must stop when the tank is full.", false},
		{"The pump shall stop when the tank is full.", "The display shall show the time of day.", false},
		{"the supply voltage", "the supply voltage", false},
		{"The unit has all of the following parts:", "The unit has all of the following parts:", false},
	} {
		audit := Run(analyse(t, []dataset.Element{row(c.a, req)}, []dataset.Element{row(c.b, info)}), Options{})
		if got := audit.Count(dataset.ConflictingDuplicates); got != 2*int(is(c.want)) {
			t.Errorf("%q and %q give %d findings, want a conflict: %v", c.a, c.b, got, c.want)
		}
	}
}

func TestALargeGroupShowsItsRarerLabelAndAFewOthers(t *testing.T) {
	rows := make([]dataset.Element, 3000)
	for i := range rows {
		rows[i] = row(fmt.Sprintf("The unit shall send SIG_%d within %d ms.", i, i%97), req)
	}
	var shown []dataset.Finding
	for _, f := range Run(analyse(t, flip(rows, 17, 2500)), Options{}).Findings {
		if f.Rule == dataset.ConflictingDuplicates {
			shown = append(shown, f)
		}
	}
	if len(shown) != 7 || shown[0].Index != 17 || shown[1].Index != 2500 || shown[6].Group != 1 {
		t.Fatalf("got %v, want rows 17 and 2500 and five others in one group", shown)
	}
	if want := "3000 near-identical texts have different labels: 2998 requirement, 2 information"; shown[0].Message != want {
		t.Errorf("got %q, want %q", shown[0].Message, want)
	}
}
