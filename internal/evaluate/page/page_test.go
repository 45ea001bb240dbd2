package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"gonum.org/v1/plot/plotter"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/evaluate"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/train"
)

// written returns how often each tag occurs in the page for doc, and its text.
func written(t *testing.T, doc *dataset.Document, training ...train.Step) (tags map[string]int, text string) {
	t.Helper()
	r, err := evaluate.Model(t.Context(), []*dataset.Document{doc}, model.Chooser{}, 0, []evaluate.Comparison{evaluate.Baselines, evaluate.Features})
	if err != nil {
		t.Fatal(err)
	}
	r.Training = training
	var page strings.Builder
	if err := Write(&page, r); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(page.String(), "NaN") {
		t.Error("the page has a NaN")
	}
	root, err := html.Parse(strings.NewReader(page.String()))
	if err != nil {
		t.Fatal(err)
	}
	tags = map[string]int{}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		} else {
			tags[node.Data]++
		}
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "src" || a.Key == "href" }) {
			t.Errorf("<%s> needs another file", node.Data)
		}
	}
	return tags, text
}

func TestPageHasEveryPlotAndKeepsTextAsText(t *testing.T) {
	const markup = `<b>bold</b> & <img src=x>`
	doc := &dataset.Document{Source: markup + ".csv", Name: markup, Elements: []dataset.Element{
		{Text: "The pump shall stop when it shows " + markup + "\x1b.", Given: dataset.Information},
		{Text: "The pump shall start within 2 s.", Given: dataset.Requirement},
		{Text: "Note: this qzxv was described in the annex.", Given: dataset.Requirement},
		{Text: "Note: the annex gives an example.", Given: dataset.Information},
	}}
	tags, text := written(t, doc, train.Step{Step: 10, Training: 0.7, Validation: 0.6}, train.Step{Step: 20, Training: 1, Validation: 0.8})
	if tags["svg"] != 7 || tags["b"]+tags["img"]+tags["script"] > 0 {
		t.Errorf("got the tags %v", tags)
	}
	for _, want := range []string{"Worst misses", "Worst false alarms", "shows " + markup + "<U+001B>.", "Baselines", "Syn2: has a modal verb"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestPageOfOneElement(t *testing.T) {
	for _, label := range []dataset.Label{dataset.Requirement, dataset.Information} {
		tags, text := written(t, &dataset.Document{Elements: []dataset.Element{{Text: "The pump shall stop.", Given: label}}})
		if tags["svg"] != 5 || !strings.Contains(text, "Warning: all scored elements have the same label") {
			t.Errorf("%s: got the tags %v", label, tags)
		}
	}
}

func TestThinnedKeepsBothEnds(t *testing.T) {
	for n, want := range map[int]string{1: "1 0 0", 3: "3 0 2", 50_000: "1000 0 49999"} {
		points := thinned(n, func(i int) plotter.XY { return plotter.XY{X: float64(i)} })
		if got := fmt.Sprint(len(points), points[0].X, points[len(points)-1].X); got != want {
			t.Errorf("%d points: got the count and ends %s, want %s", n, got, want)
		}
	}
}
