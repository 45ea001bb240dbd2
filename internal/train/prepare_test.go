package train

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/config"
)

// marked returns a document of rows such as "R text" and "I text".
func marked(rows ...string) *dataset.Document {
	doc := &dataset.Document{Source: "spec.csv"}
	for _, row := range rows {
		doc.Elements = append(doc.Elements, dataset.Element{Text: row[2:], Given: dataset.LabelOf(row[0] == 'R')})
	}
	return doc
}

// prepared returns the indexes of the elements that keep their label, and the notices.
func prepared(t *testing.T, steps config.Prepare, doc *dataset.Document, template ...*dataset.Document) (kept []int, notices string) {
	t.Helper()
	cfg, before := config.Default(), slices.Clone(doc.Elements)
	cfg.Prepare = steps
	tr := &trainer{cfg: cfg, watch: &watcher{Notice: func(line string) { notices += line + "\n" }}}
	for i, e := range tr.prepare([]*dataset.Document{doc}, template)[0].Elements {
		if e.Text != before[i].Text {
			t.Errorf("element %d became %q", i, e.Text)
		}
		if e.Scored() {
			kept = append(kept, i)
		}
	}
	if !slices.Equal(doc.Elements, before) {
		t.Error("the caller's document changed")
	}
	return kept, notices
}

func TestPrepareSteps(t *testing.T) {
	template := &dataset.Document{Elements: []dataset.Element{
		{Text: "This document is confidential. Do not copy it."},
		{Text: "The supplier shall sign.", Block: 2}, {Text: "The buyer shall pay.", Block: 2},
	}}
	for _, test := range []struct {
		steps    config.Prepare
		template []*dataset.Document
		rows     []string
		kept     []int
		notice   string
	}{
		{rows: []string{"R It shall stop.", "R It shall stop."}, kept: []int{0, 1}},
		{
			steps: config.Prepare{DropDuplicates: true},
			rows:  []string{"R It shall stop in 2 s.", "R 3.1 it SHALL stop, in 2 s", "R It shall stop in 3 s.", "I ---", "I ***"},
			kept:  []int{0, 2, 3, 4}, notice: "prepare.drop_duplicates removed 1 of 5 labelled elements",
		},
		{
			template: []*dataset.Document{template},
			rows:     []string{"I Do not copy it.", "R The pump shall stop.", "R The supplier shall sign. The buyer shall pay.", "R 4.2 The buyer shall pay."},
			kept:     []int{1}, notice: "prepare.template removed 3 of 4 labelled elements",
		},
		{
			steps: config.Prepare{SentencesOnly: true},
			rows:  []string{"R The pump shall stop.", "R Maximum voltage: 10 mV", "I The pump is in the cellar.", "R x = (a + b) / 2", "I Table 4"},
			kept:  []int{0, 2}, notice: "prepare.sentences_only removed 3 of 5 labelled elements",
		},
		{
			steps: config.Prepare{SentencesOnly: true},
			rows:  []string{"R Die Pumpe muss bei einem Fehler anhalten.", "R Maximale Spannung: 10 mV", "I Die Pumpe ist nicht in dem Keller."},
			kept:  []int{0, 2}, notice: "removed 1 of 3",
		},
		{steps: config.Prepare{LowerCase: true}, rows: []string{"R The pump MUST stop."}, kept: []int{0}, notice: "removed the capitals from 2 of 4 words"},
		{steps: config.Prepare{StopWords: true}, rows: []string{"R The lid of the pump must not open."}, kept: []int{0}, notice: "stop_words removed 3 of 8 words"},
		{steps: config.Prepare{Balance: true}, rows: []string{"R It shall stop.", "R It shall run."}, kept: []int{0, 1}, notice: "there is only one class"},
	} {
		kept, notices := prepared(t, test.steps, marked(test.rows...), test.template...)
		if !slices.Equal(kept, test.kept) || !strings.Contains(notices, test.notice) || (notices == "") != (test.notice == "") {
			t.Errorf("%q: kept %v and said %q, want %v and %q", test.rows, kept, notices, test.kept, test.notice)
		}
	}
}

func TestBalanceThinsTheLargestClustersFirst(t *testing.T) {
	var rows []string
	for i := range 8 {
		rows = append(rows, fmt.Sprintf("R Lamp %d shall light.", i))
	}
	for i := range 3 {
		rows = append(rows, fmt.Sprintf("R Valve %d must close quickly.", i))
	}
	rows = append(rows, "R Rust is forbidden.", "R The lid shall lock.")
	for _, test := range []struct {
		information int
		want        [3]int // lamps, valves and rare requirements
		notice      string
	}{
		{8, [3]int{3, 3, 2}, "removed 5 of 21 labelled elements: of the class requirement, 5 from clusters and then 0 at random"},
		{6, [3]int{2, 2, 2}, "7 from clusters and then 0 at random"},
		{4, [3]int{1, 1, 2}, "9 from clusters and then 0 at random"},
	} {
		doc := marked(slices.Concat(rows, slices.Repeat([]string{"I See the annex."}, test.information))...)
		kept, notices := prepared(t, config.Prepare{Balance: true}, doc)
		count := func(from, to int) int {
			return len(slices.DeleteFunc(slices.Clone(kept), func(i int) bool { return i < from || i >= to }))
		}
		if got := [3]int{count(0, 8), count(8, 11), count(11, 13)}; got != test.want || len(kept) != 2*test.information || !strings.Contains(notices, test.notice) {
			t.Errorf("against %d: kept %v of %d and said %q, want %v", test.information, got, len(kept), notices, test.want)
		}
	}
	kept, notices := prepared(t, config.Prepare{Balance: true}, marked(append(rows, "I See the annex.")...))
	if len(kept) != 2 || !strings.Contains(notices, "9 from clusters and then 3 at random") {
		t.Errorf("against 1: kept %v and said %q", kept, notices)
	}
}
