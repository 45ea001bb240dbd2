package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/outfile"
)

func (a *app) trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train [FILE...]",
		Short: "Make a model of your own labels",
		Long: `Train a model on labelled files, and score it on the elements held out.

By default it tunes the built-in model, for which a few hundred labels are
enough. FILE arguments replace the recipe's data. Flags beat REQSIFT_ variables,
such as REQSIFT_CNN_EPOCHS, which beat the recipe. reqsift init writes a recipe.`,
		Example: `  reqsift train modules -o ours.safetensors
  reqsift train --config cnn.yaml
  reqsift train labelled.csv --start none --unlabelled "specs/*.pdf"`,
	}
	var given reqsift.Config
	flags := cmd.Flags()
	flags.StringVarP(&given.Output, "output", "o", "", "model `file` to write (default model.safetensors)")
	flags.StringVar(&given.Start, "start", "", "`model` to begin from: builtin, none or a file (default builtin)")
	flags.Uint64Var(&given.Seed, "seed", 1, "`number` from which all randomness follows")
	flags.StringArrayVar(&given.Unlabelled, "unlabelled", nil, "`file`, folder or pattern with more text for the word vectors; may be repeated")
	trials := flags.Int("search", 0, "try this `number` of recipes from the ranges under search, and train the best")
	in := a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		reader, cfg, err := in.load()
		if err != nil {
			return err
		}
		cfg.Output, cfg.Start = cmp.Or(given.Output, cfg.Output, "model.safetensors"), cmp.Or(given.Start, cfg.Start)
		override(cmd, "seed", &cfg.Seed, given.Seed)
		override(cmd, "unlabelled", &cfg.Unlabelled, given.Unlabelled)
		if len(args) > 0 {
			cfg.Data = args
		}
		if len(cfg.Data) == 0 {
			return errors.New("nothing to train on: name labelled files, or a recipe with data through --config")
		}
		out := &output{app: a, path: cfg.Output}
		if !out.isFile() {
			return errors.New("a model cannot go to standard output: name a file with --output")
		}
		if format.Known(out.path) { // as after `-o *.csv`
			return fmt.Errorf("%s: that is the name of a specification: name the model with .safetensors", out.path)
		}
		inputs := append(recipeInputs(cfg), in.config)
		if err := out.check(inputs...); err != nil {
			return err
		}
		data, err := reader.ReadTrainingData(ctx, cfg)
		if err == nil && flags.Changed("search") {
			cfg, err = a.search(ctx, data, cfg, *trials, inputs)
		}
		if err != nil && !outfile.IsClosedPipe(err) { // the model is wanted even if the trials are not
			return err
		}
		model, scores, err := reqsift.Train(ctx, data, cfg, a.observer())
		if err != nil {
			return err
		}
		if err := model.Save(ctx, cfg.Output); err != nil {
			return err
		}
		a.flush()
		stdout := &output{app: a}
		err = stdout.print(ctx, "Held out: "+model.Info().Validation+"\n\n"+stdout.terminal().Table(scoreRows(scores)))
		a.say("wrote %s", cfg.Output)
		return err
	}
	return cmd
}

// recipeInputs returns the files that cfg reads. What cannot be expanded is
// reported when it is read.
func recipeInputs(cfg *reqsift.Config) []string {
	files, _ := reqsift.Reader{}.Expand(slices.Concat(cfg.Data, cfg.Extra, cfg.Unlabelled)...)
	return append(files, cfg.Start, cfg.Prepare.Template, cfg.Embedding.Vectors)
}

// override sets a recipe's value to a flag's, if the flag was given.
func override[T any](cmd *cobra.Command, flag string, value *T, given T) {
	if cmd.Flags().Changed(flag) {
		*value = given
	}
}

// scoreRows has a row for each source, unless they are many, and one for all.
func scoreRows(scores []reqsift.SourceScore) [][]string {
	const mostRows = 100
	rows := [][]string{{"source", "elements", "precision", "recall", "macro-F1", "keyword rule"}}
	row := func(s reqsift.SourceScore) []string {
		share := func(x float64) string { return fmt.Sprintf("%.3f", x) }
		return []string{s.Source, fmt.Sprint(s.Model.Total()), share(s.Model.Precision()), share(s.Model.Recall()), share(s.Model.MacroF1()), share(s.Keyword.MacroF1())}
	}
	all := reqsift.SourceScore{Source: "all"}
	for _, s := range scores {
		if len(scores) <= mostRows {
			rows = append(rows, row(s))
		}
		all.Model, all.Keyword = all.Model.Plus(s.Model), all.Keyword.Plus(s.Keyword)
	}
	if len(scores) > 1 {
		rows = append(rows, row(all))
	}
	return rows
}
