package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/audit"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/outfile"
	"github.com/reqsift/reqsift/internal/report"
)

func (a *app) auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit FILE...",
		Short: "Find wrong, conflicting and missing labels",
		Long: `Check the labels that the files already have, and list the most suspect first.
No label is changed. The exit code is 1 if there are findings that --fail-on names.

Audit all modules of a project together: their conventions are learned from
their labels, and each label is judged by a model that has not seen it. A --model
is used as it is.`,
		Example: `  reqsift audit modules
  reqsift audit modules --top 50 -o suspects.xlsx
  reqsift audit modules -o known.jsonl            # accept today's findings,
  reqsift audit modules --baseline known.jsonl    # and see only new ones`,
		Args: arguments(1, -1),
	}
	job, flags := auditJob{app: a}, cmd.Flags()
	flags.IntVar(&job.opts.Top, "top", 0, "list just the `N` most suspect labels, whether or not they pass the threshold")
	flags.StringVar(&job.baseline, "baseline", "", "earlier report `file` whose findings are hidden")
	flags.StringSliceVar(&job.failOn, "fail-on", []string{string(reqsift.SuspectLabel), string(reqsift.ConflictingDuplicates)}, "`findings` that give exit code 1, or all or none")
	complete(cmd, "fail-on", append(dataset.Rules(), "all", "none")...)
	job.out, job.models, job.in = a.outputFlags(cmd, report.AuditFormats()...), a.modelFlags(cmd).withExplain(cmd), a.inputFlags(cmd)
	cmd.RunE = job.run
	return cmd
}

type auditJob struct {
	*app
	opts     reqsift.AuditOptions
	baseline string
	failOn   []string
	out      *output
	models   *modelFlags
	in       *inputFlags
}

func (j *auditJob) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("top") && j.opts.Top < 1 {
		return fmt.Errorf("--top is %d: ask for one label or more", j.opts.Top)
	}
	failOn, err := dataset.ParseRules(j.failOn)
	if err != nil {
		return fmt.Errorf("--fail-on: %w", err)
	}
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
	if j.baseline != "" {
		if j.opts.Baseline, err = reqsift.LoadBaseline(j.baseline); err != nil {
			return err
		}
	}
	files, missing := reader.Expand(args...)
	if len(files) == 0 {
		return missing
	}
	if err := j.checkOutput(files); err != nil {
		return err
	}
	if err := decisions.Replacing(j.out.path).Err(); err != nil {
		return err
	}
	outcome, unread := classifier.AuditFiles(cmd.Context(), reader, files, j.opts)
	if outcome == nil {
		return errors.Join(missing, unread)
	}
	err = j.out.write(cmd.Context(), func(w io.Writer) error {
		w, opts := j.out.options(w, format)
		opts.Context = cmd.Context()
		return report.WriteAudit(w, format, opts, outcome)
	})
	if outfile.IsClosedPipe(err) {
		err = nil // a reader that has seen enough does not change the verdict
	} else if err == nil {
		j.summarise(outcome, format)
	}
	if err = errors.Join(missing, unread, err); err == nil && outcome.Count(failOn...) > 0 {
		return errFindings
	}
	return err
}

// checkOutput lets the output replace an earlier report among files, which is no input.
func (j *auditJob) checkOutput(files []string) error {
	settings := []string{j.models.path, j.in.config, j.baseline}
	if j.out.check(slices.Concat(settings, files)...) == nil {
		return nil // and no file had to be opened
	}
	return j.out.check(slices.Concat(settings, slices.DeleteFunc(slices.Clone(files), audit.IsReport))...)
}

// summarise leaves out the counts where a listing has just shown them.
func (j *auditJob) summarise(outcome *reqsift.Audit, format report.Format) {
	if j.flush(); format != report.Text || j.out.isFile() {
		j.say("%s", report.AuditTotals(outcome))
	}
	if j.out.isFile() {
		j.say("wrote %s", j.out.path)
	}
}
