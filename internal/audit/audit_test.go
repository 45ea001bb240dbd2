package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/model"
)

const (
	req  = dataset.Requirement
	info = dataset.Information
)

func row(text string, label dataset.Label) dataset.Element {
	return dataset.Element{Text: text, Given: label, Kind: dataset.Paragraph}
}

// module returns n rightly labelled rows in stretches of one label.
func module(n int) []dataset.Element {
	return generate(n, "The %s must check the %s %s.", "Figure 3 shows the %s and the %s %s.")
}

// houseStyle is module for a company whose conventions the model does not know.
func houseStyle(n int) []dataset.Element {
	return generate(n, "Goal: the %s is as quiet as the %s %s.", "Draft: the %s shall replace the %s %s.")
}

func generate(n int, requirement, information string) []dataset.Element {
	forms := map[dataset.Label][]string{
		req:  {"The %s shall report the %s %s.", requirement},
		info: {"Note: The old %s had no %s %s.", information},
	}
	parts := strings.Fields("pump valve display fan heater sensor relay motor lamp switch battery filter")
	times := []string{"at night", "during a test", "after each start", "in winter", "before delivery"}
	random, label := rand.New(rand.NewPCG(1, 1)), req
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	rows := make([]dataset.Element, n)
	for i := range rows {
		if random.IntN(4) == 0 {
			label = req + info - label
		}
		rows[i] = row(fmt.Sprintf(pick(forms[label]), pick(parts), pick(parts), pick(times)), label)
	}
	return rows
}

func flip(rows []dataset.Element, indexes ...int) []dataset.Element {
	for _, i := range indexes {
		rows[i].Given = req + info - rows[i].Given
	}
	return rows
}

// analyse makes the documents 0.csv, 1.csv and so on.
func analyse(t *testing.T, docs ...[]dataset.Element) (analyses []*model.Analysis) {
	t.Helper()
	for n, rows := range docs {
		a, err := model.Chooser{}.Analyse(&dataset.Document{Source: fmt.Sprint(n, ".csv"), Elements: rows})
		if err != nil {
			t.Fatal(err)
		}
		analyses = append(analyses, a)
	}
	return analyses
}

// indexes returns the sorted places of the findings of a rule.
func indexes(audit *dataset.Audit, rule dataset.Rule) (found []int) {
	for _, f := range audit.Findings {
		if f.Rule == rule {
			found = append(found, f.Index)
		}
	}
	slices.Sort(found)
	return found
}

func TestFindsPlantedErrorsAndNothingElse(t *testing.T) {
	for name, planted := range map[string][]int{
		"none":    nil,
		"alone":   {7, 41, 90, 133, 170, 222, 260, 301, 355, 399},
		"in runs": {50, 51, 52, 53, 54, 200, 201, 202, 203, 204, 310, 311, 312, 313, 314},
	} {
		analyses := analyse(t, flip(module(400), planted...))
		if got := indexes(Run(analyses, Options{}), dataset.SuspectLabel); !slices.Equal(got, planted) {
			t.Errorf("%s: suspects are %v, want %v", name, got, planted)
		}
		if k := len(planted); k > 0 {
			top := Run(analyses, Options{Top: k})
			if got := indexes(top, dataset.SuspectLabel); !slices.Equal(got, planted) || len(top.Findings) != k {
				t.Errorf("%s: the top %d are %v of %d findings, want %v", name, k, got, len(top.Findings), planted)
			}
		}
	}
}

func TestConventionsAreLearnedUnlessTheModelIsKept(t *testing.T) {
	planted := []int{7, 41, 90, 133, 170, 222}
	analyses := analyse(t, flip(houseStyle(400), planted...))
	if got := indexes(Run(analyses, Options{Top: len(planted)}), dataset.SuspectLabel); !slices.Equal(got, planted) {
		t.Errorf("the top suspects are %v, want %v", got, planted)
	}
	for _, keep := range []bool{false, true} {
		worst := Run(analyses, Options{KeepModel: keep, Top: 1}).Findings[0]
		learned := slices.ContainsFunc(worst.Explanation.Reasons, func(r dataset.Reason) bool { return r.Feature == "conventions" })
		if learned == keep {
			t.Errorf("KeepModel %v: conventions among the reasons: %v", keep, learned)
		}
	}
}

func TestFewLabelsFallBackOnTheModel(t *testing.T) {
	audit := Run(analyse(t, []dataset.Element{
		row("The pump shall start within 2 s.", req),
		row("The valve shall close when the tank is full.", info),
		row("The fan shall run at half speed.", req),
		row("Figure 1 shows the pump.", info),
	}), Options{})
	if got := indexes(audit, dataset.SuspectLabel); !slices.Equal(got, []int{1}) {
		t.Errorf("suspects are %v, want [1]", got)
	}
}

func TestSuspectsComeFirstWithReasonsThatAddUp(t *testing.T) {
	audit := Run(analyse(t, flip(module(200), 7, 90, 133)), Options{})
	if !slices.IsSortedFunc(audit.Findings, func(a, b dataset.Finding) int { return int(is(a.Score < b.Score) - is(a.Score > b.Score)) }) {
		t.Error("the findings are not in falling order of score")
	}
	for _, f := range audit.Findings[:3] {
		if f.Rule != dataset.SuspectLabel || f.Label == f.Given {
			t.Fatalf("%s proposes %s for %s", f.Rule, f.Label, f.Given)
		}
		sum := 0.0
		for _, reason := range f.Explanation.Reasons {
			sum += reason.Weight
		}
		if score := sign(f.Label) * f.OutputDifference; math.Abs(sum-score) > 1e-3 || math.Abs(f.Explanation.Score-score) > 1e-3 {
			t.Errorf("%q: the reasons add up to %v and claim %v, want %v", f.Text, sum, f.Explanation.Score, score)
		}
	}
}

func TestSameAtAnyThreadCountAndNoLabelChanges(t *testing.T) {
	rows := flip(module(1500), 7, 90, 600, 601, 1333)
	before := slices.Clone(rows)
	run := func(threads int) *dataset.Audit {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		return Run(analyse(t, rows[:700], rows[700:1400], rows[1400:]), Options{Explain: true})
	}
	one := run(1)
	if one.Count(dataset.SuspectLabel) == 0 || one.Count(dataset.ConflictingDuplicates) == 0 {
		t.Fatal("too few findings to compare")
	}
	if !reflect.DeepEqual(one, run(5)) {
		t.Error("five threads give another audit than one")
	}
	if !slices.Equal(rows, before) {
		t.Error("the audit changed its input")
	}
}

func TestOneSidedDocuments(t *testing.T) {
	with := func(given dataset.Label, decided ...dataset.Label) []dataset.Element {
		rows := module(30)
		for i := range rows {
			rows[i].Given = given
		}
		for i, label := range decided {
			rows[i].Decided = label
		}
		return rows
	}
	for name, c := range map[string]struct {
		rows []dataset.Element
		want string
	}{
		"no labels":             {with(dataset.Unlabelled), "has no labels"},
		"one label":             {with(req), "only the label requirement (30 elements)"},
		"one label, a decision": {with(req, info), "only the label requirement (30 elements)"},
		"only decisions":        {with(dataset.Unlabelled, req, req), ""},
		"both labels":           {module(30), ""},
	} {
		audit, got := Run(analyse(t, c.rows), Options{}), ""
		for _, f := range audit.Findings {
			if f.Rule == dataset.OneSidedDocument {
				got += f.Message
			}
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" || audit.Count(dataset.MissingLabel) > 0 {
			t.Errorf("%s: got %q and %d missing labels, want %q and none", name, got, audit.Count(dataset.MissingLabel), c.want)
		}
	}
}

func TestNothingIsLearnedFromAOneSidedDocument(t *testing.T) {
	scores := func(label dataset.Label) (scores []float64) {
		other := module(300)
		for i := range other {
			other[i].Given = label
		}
		for _, f := range Run(analyse(t, module(100), other), Options{Top: 400}).Findings {
			if f.Source == "0.csv" {
				scores = append(scores, f.Score)
			}
		}
		return scores
	}
	if got := scores(req); len(got) != 100 || !slices.Equal(got, scores(info)) {
		t.Error("a one-sided document's labels change the scores of another's")
	}
}

func TestMissingLabelsGetTheConventionsProposal(t *testing.T) {
	rows, want := houseStyle(400), map[int]dataset.Label{}
	for i := 5; i < len(rows); i += 20 {
		want[i], rows[i].Given = rows[i].Given, dataset.Unlabelled
	}
	rows[0] = dataset.Element{Text: "1 Scope", Kind: dataset.Heading}
	got := map[int]dataset.Label{}
	for _, f := range Run(analyse(t, rows), Options{}).Findings {
		if f.Rule == dataset.MissingLabel {
			got[f.Index] = f.Label
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("proposals are %v, want %v", got, want)
	}
}

func TestADecisionIsNotQuestioned(t *testing.T) {
	rows := flip(module(200), 7, 90, 133)
	rows[7].Decided, rows[90].Decided = rows[7].Given, req+info-rows[90].Given
	analyses := analyse(t, module(10), rows)
	messages := Messages(analyses, Options{})
	if messages[10+7] != "" || messages[10+90] != "" || !strings.Contains(messages[10+133], "but reads like") {
		t.Errorf("messages are %v, want one for element 143 and none for 17 and 100", messages)
	}
}

func TestUnknownWordsAreNeverSuspect(t *testing.T) {
	for text, want := range map[string]int{"The pump shall report the fan at night.": 1, "Zorblax quuxes shall frobnitz wibbly grommish snarfs.": 0} {
		rows := flip(module(200), 7, 41, 90, 133)
		rows[3] = row(text, info)
		if got := Run(analyse(t, rows), Options{}).Count(dataset.SuspectLabel) - 4; got != want {
			t.Errorf("%q adds %d suspects, want %d", text, got, want)
		}
	}
}

func TestUnusualWording(t *testing.T) {
	rows := append(module(20),
		row("The zorblax quuxes frobnitz wibbly.", info), row("ZRB_X1 QX_77", info), row("Zorblax Quux Frobnitz Wibbly Inc.", info))
	audit := Run(analyse(t, rows), Options{})
	if got := indexes(audit, dataset.UnusualWording); !slices.Equal(got, []int{20}) {
		t.Fatalf("unusual are %v, want [20]", got)
	}
	f := audit.Findings[slices.IndexFunc(audit.Findings, func(f dataset.Finding) bool { return f.Rule == dataset.UnusualWording })]
	if want := "the model knows 20% of its words, and not zorblax, quuxes, frobnitz, wibbly"; f.Message != want {
		t.Errorf("got %q, want %q", f.Message, want)
	}
}

func TestWarnsOnlyOfLabelsThatTheModelHasLearned(t *testing.T) {
	a := analyse(t, module(20))[0]
	trained := &model.Model{}
	warns := func() (warned bool) {
		WarnIfTrainedOn(&model.Analysis{Model: trained, Document: a.Document}, func(string) { warned = true })
		return warned
	}
	if warns() {
		t.Error("warned of a model that has seen nothing")
	}
	for _, e := range a.Document.Elements {
		hash, _ := model.Fingerprint(e.Text)
		trained.Provenance.Seen = append(trained.Provenance.Seen, hash)
	}
	if slices.Sort(trained.Provenance.Seen); !warns() {
		t.Error("did not warn of a model that has seen everything")
	}
	for i := range a.Document.Elements {
		a.Document.Elements[i].Given = dataset.Unlabelled
	}
	if warns() {
		t.Error("warned of a document without labels")
	}
}
