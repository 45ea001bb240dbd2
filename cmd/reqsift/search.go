package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/reqsift/reqsift"
)

// search runs train's random search. It prints the trials, writes the best
// recipe beside the model, and returns it.
func (a *app) search(ctx context.Context, data reqsift.TrainingData, cfg *reqsift.Config, n int, inputs []string) (*reqsift.Config, error) {
	out := &output{app: a, path: strings.TrimSuffix(cfg.Output, filepath.Ext(cfg.Output)) + ".best.yaml"}
	if err := out.check(inputs...); err != nil {
		return nil, err
	}
	trials, err := reqsift.Search(ctx, data, cfg, n, a.observer())
	if err != nil {
		return nil, err
	}
	best := trials[0]
	recipe, err := best.Recipe.Marshal(out.path)
	if err != nil {
		return nil, err
	}
	comment := fmt.Sprintf("# The best of %d recipes in a random search, with a held-out macro-F1 of %.3f.\n", len(trials), best.MacroF1)
	if err := out.print(ctx, comment+string(recipe)); err != nil {
		return nil, err
	}
	a.say("wrote %s", out.path)
	stdout := &output{app: a}
	return best.Recipe, stdout.print(ctx, stdout.terminal().Table(trialRows(cfg, trials))+"\n")
}

func trialRows(cfg *reqsift.Config, trials []reqsift.Trial) [][]string {
	rows := [][]string{{"trial", "macro-F1", "precision", "recall"}}
	for _, r := range cfg.Search {
		rows[0] = append(rows[0], r.Key)
	}
	for _, t := range trials {
		row := strings.Fields(fmt.Sprintf("%d %.3f %.3f %.3f", t.Number, t.MacroF1, t.Requirement.Precision, t.Requirement.Recall))
		for _, value := range t.Values {
			row = append(row, fmt.Sprint(value))
		}
		rows = append(rows, row)
	}
	return rows
}
