package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/train"
)

// A Trial is one recipe of a random search, with its figures on the folds that
// training holds out.
type Trial struct {
	// Number counts from 1, which is the recipe as it was given.
	Number int
	// Values has the value of each key in the recipe's Search.
	Values []any
	Recipe *config.Config
	score.Rates
}

// Search tries n recipes from the ranges in cfg.Search, all on the same folds,
// and returns them by falling macro-F1. A recipe that is drawn twice is tried once.
func Search(ctx context.Context, data train.Data, cfg *config.Config, n int, observer train.Observer) (trials []Trial, err error) {
	const mostTrials = 1000
	switch {
	case n < 2 || n > mostTrials:
		return nil, fmt.Errorf("cannot search %d recipes: use a number from 2 to %d", n, mostTrials)
	case len(cfg.Search) == 0:
		return nil, errors.New("the recipe has no ranges to search: list them under its key search, as `reqsift init -` shows")
	}
	draws, err := config.Draw(cfg, n)
	if err != nil {
		return nil, err
	}
	for _, values := range draws {
		recipe, err := config.With(cfg, values)
		if err != nil {
			return nil, fmt.Errorf("search: %w", err)
		}
		if !slices.ContainsFunc(trials, func(t Trial) bool { return reflect.DeepEqual(t.Recipe, recipe) }) {
			trials = append(trials, Trial{Number: len(trials) + 1, Values: values, Recipe: recipe})
		}
	}
	for _, t := range trials { // so that no search fails half-way
		if err := cmp.Or(ctx.Err(), train.Check(data, t.Recipe)); err != nil {
			return nil, fmt.Errorf("trial %d of %d: %w", t.Number, len(trials), err)
		}
	}
	for i := range trials {
		t := &trials[i]
		if _, t.Rates, err = heldOut(ctx, data, *t.Recipe, fmt.Sprintf("trial %d of %d", t.Number, len(trials)), observer); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return cmp.Compare(b.MacroF1, a.MacroF1) })
	return trials, nil
}
