package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/evaluate"
	"github.com/reqsift/reqsift/internal/evaluate/page"
	"github.com/reqsift/reqsift/internal/report"
)

func (a *app) evaluateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate [FILE...]",
		Short: "Score a model or a recipe on labelled files",
		Long: `Score a model on labelled files, beside the rule that shall, must or should
makes a requirement.

With --config, --folds or --split, and no --model, it scores a recipe: each fold
is classified by a model trained without it. FILE arguments replace the recipe's
data. With --model, which may be "builtin", a recipe only maps label values.`,
		Example: `  reqsift evaluate labelled.csv
  reqsift evaluate modules --model ours.safetensors -o report.html
  reqsift evaluate modules --config cnn.yaml --split source
  reqsift evaluate modules --config paper-forest.yaml --compare all`,
	}
	job := &evaluateJob{app: a}
	flags := cmd.Flags()
	flags.StringVar(&job.opts.Split, "split", "", "`unit` to hold out: document, source or random (default: the recipe's)")
	flags.IntVar(&job.opts.Folds, "folds", 0, "`number` of folds (default: the recipe's, or one for each source)")
	flags.StringSliceVar(&job.compare, "compare", nil, "`list` of experiments to add: baselines, features, learners, groups or all")
	complete(cmd, "split", config.SplitDocument, config.SplitSource, config.SplitRandom)
	complete(cmd, "compare", append(evaluate.Comparisons(), "all")...)
	job.out, job.models, job.in = a.outputFlags(cmd, report.Text, report.JSON, report.HTML), a.modelFlags(cmd).withRecall(cmd), a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folded := flags.Changed("folds") || flags.Changed("split")
		switch {
		case folded && job.models.path != "":
			return usageError(cmd, errors.New("--folds and --split train a recipe, so they do not go with --model"))
		case flags.Changed("folds") && job.opts.Folds < 2:
			return usageError(cmd, errors.New("--folds must be 2 or more"))
		}
		job.recipe = job.models.path == "" && (folded || flags.Changed("config"))
		return job.run(cmd.Context(), args)
	}
	return cmd
}

type evaluateJob struct {
	*app
	out     *output
	models  *modelFlags
	in      *inputFlags
	compare []string
	opts    reqsift.CrossValidation
	recipe  bool // whether a recipe is scored, and not a model
}

func (j *evaluateJob) run(ctx context.Context, args []string) error {
	format, err := j.out.format()
	if err != nil {
		return err
	}
	reader, cfg, err := j.in.load()
	if err != nil {
		return err
	}
	classifier, err := j.models.load(cfg)
	if err != nil {
		return err
	}
	if len(args) > 0 || !j.recipe {
		cfg.Data = args
	}
	if len(cfg.Data) == 0 {
		return errors.New("nothing to score: name labelled files, or a recipe with data through --config")
	}
	if err := j.out.check(append(recipeInputs(cfg), j.in.config, j.models.path)...); err != nil {
		return err
	}
	if j.opts.Compare = j.comparisons(); format == report.HTML {
		j.opts.Compare = append(j.opts.Compare, reqsift.CompareBaselines, reqsift.CompareFeatures)
	}

	var evaluation *reqsift.Evaluation
	var unread error
	if j.recipe {
		evaluation, err = j.crossValidate(ctx, reader, cfg, classifier)
	} else {
		var docs []*reqsift.Document
		docs, unread = reader.ReadFiles(ctx, cfg.Data...)
		if some, ok := errors.AsType[*reqsift.ReadError](unread); unread != nil && (!ok || some.Read == 0) {
			return unread
		}
		evaluation, err = classifier.Evaluate(ctx, docs, j.opts.Compare...)
	}
	if err == nil {
		err = j.write(ctx, evaluation, format)
	}
	return errors.Join(unread, err)
}

// comparisons spells out "all", which is all that can be run.
func (j *evaluateJob) comparisons() (compare []reqsift.Comparison) {
	for _, name := range j.compare {
		switch name = strings.ToLower(strings.TrimSpace(name)); {
		case name != "all":
			compare = append(compare, reqsift.Comparison(name))
		case j.recipe:
			compare = append(compare, evaluate.Comparisons()...)
		default:
			compare = append(compare, reqsift.CompareBaselines, reqsift.CompareFeatures)
		}
	}
	return compare
}

func (j *evaluateJob) crossValidate(ctx context.Context, reader reqsift.Reader, cfg *reqsift.Config, c *reqsift.Classifier) (*reqsift.Evaluation, error) {
	data, err := reader.ReadTrainingData(ctx, cfg)
	if err != nil {
		return nil, err
	}
	cfg.Language, j.opts.Recall, j.opts.Observer = c.Language, c.Recall, j.observer()
	return reqsift.CrossValidate(ctx, data, cfg, j.opts)
}

func (j *evaluateJob) write(ctx context.Context, e *reqsift.Evaluation, format report.Format) error {
	j.flush()
	err := j.out.write(ctx, func(w io.Writer) error {
		w, opts := j.out.options(w, format)
		switch format {
		case report.HTML:
			return page.Write(w, e)
		case report.JSON:
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(e)
		}
		_, err := io.WriteString(w, describeEvaluation(opts.Terminal, e))
		return err
	})
	for _, warning := range e.Warnings {
		j.notice("warning: " + warning)
	}
	if err == nil && j.out.isFile() {
		j.say("wrote %s", j.out.path)
	}
	return err
}

func describeEvaluation(t report.Terminal, e *reqsift.Evaluation) string {
	text := t.Hang("", e.Headline())
	for _, table := range e.Tables() {
		text += "\n" + t.Paint(report.Underline, table.Title) + "\n" + t.Table(table.Rows)
		if table.Note != "" {
			text += t.Hang("", table.Note)
		}
	}
	return text
}
