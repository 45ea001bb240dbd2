package config

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func searching(ranges ...Range) *Config {
	c := Default()
	c.Search = ranges
	return c
}

func draw(t *testing.T, c *Config, n int) [][]any {
	t.Helper()
	trials, err := Draw(c, n)
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

func TestDrawCoversItsRanges(t *testing.T) {
	const n = 1000
	c := searching(
		Range{Key: "forest.min_leaf", From: 1, To: 3},
		Range{Key: "cnn.learning_rate", From: 0.0001, To: 1, Log: true},
		Range{Key: "cnn.dropout", From: 0, To: 0.8},
		Range{Key: "hybrid.loss", Values: []any{"log", "hinge"}},
	)
	trials := draw(t, c, n)
	if want := []any{c.Forest.MinLeaf, c.CNN.LearningRate, c.CNN.Dropout, c.Hybrid.Loss}; !reflect.DeepEqual(trials[0], want) {
		t.Errorf("the first trial is %v, want the recipe's own %v", trials[0], want)
	}
	leaves, lower := map[int]bool{}, map[string]int{}
	for _, values := range trials[1:] {
		leaves[values[0].(int)] = true
		for key, low := range map[string]bool{"rate": values[1].(float64) < 0.01, "dropout": values[2].(float64) < 0.4, "loss": values[3] == "log"} {
			if low {
				lower[key]++
			}
		}
	}
	if got := slices.Sorted(maps.Keys(leaves)); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("drew the leaves %v, want 1 to 3", got)
	}
	for _, key := range []string{"rate", "dropout", "loss"} {
		if lower[key] < 0.45*n || lower[key] > 0.55*n {
			t.Errorf("%s: %d of %d draws are in the lower half", key, lower[key], n)
		}
	}
}

func TestDrawFollowsTheSeed(t *testing.T) {
	c := searching(Range{Key: "cnn.filters", From: 1, To: 1000})
	first := draw(t, c, 5)
	if more := draw(t, c, 9); !reflect.DeepEqual(first, more[:5]) {
		t.Errorf("a longer search begins with %v, want %v", more[:5], first)
	}
	if c.Seed++; reflect.DeepEqual(first, draw(t, c, 5)) {
		t.Error("another seed drew the same")
	}
}

func TestDrawRefusesBadRanges(t *testing.T) {
	for want, ranges := range map[string][]Range{
		"forest.leaves: no such key":          {{Key: "forest.leaves", From: 1, To: 2}},
		"seed: it changes the data":           {{Key: "seed", From: 1, To: 2}},
		"prepare.balance: it changes":         {{Key: "prepare.balance", Values: []any{true}}},
		"embedding.vectors: it changes":       {{Key: "embedding.vectors", Values: []any{"v.txt"}}},
		"hybrid.loss: it is no number":        {{Key: "hybrid.loss", From: 1, To: 2}},
		"cnn.batch: give values, or from":     {{Key: "cnn.batch", From: 8, To: 4}},
		"cnn.dropout: give values, or from":   {{Key: "cnn.dropout", To: 0.5, Log: true}},
		"cnn.batch: it has both":              {{Key: "cnn.batch", Values: []any{8}, From: 1, To: 4}},
		"cnn.dropout is 2: use a value":       {{Key: "cnn.dropout", From: 0.1, To: 2}},
		`is "1.5": use a whole number`:        {{Key: "cnn.epochs", Values: []any{1, 1.5}}},
		"CNN.Epochs: it is listed twice":      {{Key: "cnn.epochs", From: 1, To: 2}, {Key: "CNN.Epochs", From: 3, To: 4}},
		`hybrid.loss is "square": use one of`: {{Key: "hybrid.loss", Values: []any{"log", "square"}}},
	} {
		if _, err := Draw(searching(ranges...), 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWithChangesOnlyItsKeys(t *testing.T) {
	ranges := []Range{{Key: "cnn.widths", Values: []any{[]any{2, 5}}}, {Key: "forest.trees", From: 1, To: 9}}
	c, want := searching(ranges...), searching(ranges...)
	want.CNN.Widths = []int{2, 5}
	got, err := With(c, []any{[]any{2, 5}, nil})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, want %+v", got, err, want)
	}
	if !reflect.DeepEqual(c, searching(ranges...)) {
		t.Error("the recipe itself changed")
	}
}

func TestMarshalledRecipeLoadsFromAnotherFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	c := searching(Range{Key: "cnn.dropout", To: 0.5})
	c.Data, c.Start, c.Prepare.Template, c.Forest.Trees = []string{filepath.Join("specs", "a.csv")}, "old.safetensors", "template.docx", 7
	path := filepath.Join("out", "best.yaml")
	data, err := c.Marshal(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir("out", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, c) {
		t.Errorf("got %+v, %v, want %+v", got, err, c)
	}
}

func TestPaperRecipesAreCompiledIn(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, model := range map[string]string{"paper-cnn.yaml": ModelCNN, "paper-forest.yaml": ModelForest} {
		c, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if trials := draw(t, c, 2); c.Model != model || len(c.Data) > 0 || len(trials[1]) == 0 {
			t.Errorf("%s has model %s, data %v and the trials %v", name, c.Model, c.Data, trials)
		}
	}
}
