package audit

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func TestABaselineHidesOnlyWhatItHolds(t *testing.T) {
	known := Baseline{}
	for _, f := range Run(analyse(t, flip(module(200), 7, 90)), Options{}).Findings {
		known[f.Fingerprint] = true
	}
	wrong := func() []dataset.Element { return flip(module(200), 7, 90) }
	renumbered, reworded := wrong(), wrong()
	renumbered[7].Text = "4.2.1 " + renumbered[7].Text
	reworded[7].Text = strings.Replace(reworded[7].Text, ".", " either.", 1)
	for name, c := range map[string]struct {
		docs [][]dataset.Element
		want []int
	}{
		"moved":       {[][]dataset.Element{wrong()[3:]}, nil},
		"renumbered":  {[][]dataset.Element{renumbered}, nil},
		"renamed":     {[][]dataset.Element{nil, wrong()}, nil},
		"reworded":    {[][]dataset.Element{reworded}, []int{7}},
		"a new error": {[][]dataset.Element{flip(wrong(), 133)}, []int{133}},
		"copied":      {[][]dataset.Element{wrong(), wrong()}, []int{7, 90}},
	} {
		audit := Run(analyse(t, c.docs...), Options{Baseline: known})
		if got := indexes(audit, dataset.SuspectLabel); !slices.Equal(got, c.want) || audit.Hidden == 0 {
			t.Errorf("%s: suspects are %v with %d findings hidden, want %v", name, got, audit.Hidden, c.want)
		}
	}
}

func TestReadingReports(t *testing.T) {
	const header, fingerprint = "text,output_difference,finding,fingerprint\n", "rs0123456789abcdef-012345-1"
	const report = header + "größer,1,missing-label," + fingerprint
	for name, c := range map[string]struct {
		content  string
		want     Baseline // nil for an error
		isReport bool
	}{
		"a report":          {report, Baseline{fingerprint: true}, true},
		"in UTF-16":         {"\xff\xfe" + strings.Join(strings.Split(header+fingerprint, ""), "\x00") + "\x00", Baseline{fingerprint: true}, true},
		"no findings":       {header, Baseline{}, false},
		"empty":             {"", Baseline{}, false},
		"a module":          {"text,label\nThe reader shall store a fingerprint.,requirement\n", nil, false},
		"one that cites it": {"text,comment\nThe pump shall stop.,see " + fingerprint, Baseline{fingerprint: true}, false},
		"a broken workbook": {"PK\x03\x04 cut short", nil, false},
	} {
		path := filepath.Join(t.TempDir(), "known.csv")
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := LoadBaseline(path)
		if !maps.Equal(got, c.want) || (err != nil) != (c.want == nil) || err != nil && !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
		if IsReport(path) != c.isReport {
			t.Errorf("%s: IsReport is not %v", name, c.isReport)
		}
	}
}
