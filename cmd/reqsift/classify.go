package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/report"
)

func (a *app) classifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "classify FILE...",
		Short: "Label each element of a specification",
		Long: `Label each sentence, list item and row as a requirement or as information.

The listing shows the label, a ? where a person should look, and the probability
of requirement. With one FILE, an --output of the same type and no --format, you
get that file with labels added and all else kept.`,
		Example: `  reqsift classify spec.docx                    # read the labels
  reqsift classify spec.docx -o marked.docx     # highlight them in a copy
  reqsift classify spec.pdf -o review.xlsx      # review them in Excel
  reqsift classify spec.pdf -o spec.reqif       # hand them to DOORS or Polarion
  reqsift classify modules --recall 0.95 --format jsonl`,
		Args: arguments(1, -1),
	}
	out, models, in := a.outputFlags(cmd, report.Formats()...), a.modelFlags(cmd).withRecall(cmd).withExplain(cmd), a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reader, cfg, err := in.load()
		if err != nil {
			return err
		}
		classifier, err := models.load(cfg)
		if err != nil {
			return err
		}
		files, missing := reader.Expand(args...)
		if len(files) == 0 {
			return missing
		}
		if err := out.check(append([]string{models.path, in.config}, files...)...); err != nil {
			return err
		}
		job := classifyJob{app: a, classifier: classifier, reader: reader, out: out}
		if len(files) == 1 && missing == nil && out.name == "" && reqsift.CanWriteBack(files[0], out.path) {
			return job.writeBack(cmd.Context(), files[0])
		}
		return errors.Join(missing, job.report(cmd.Context(), files))
	}
	return cmd
}

type classifyJob struct {
	*app
	classifier *reqsift.Classifier
	reader     reqsift.Reader
	out        *output
	tally      report.Tally
}

func (j *classifyJob) writeBack(ctx context.Context, file string) error {
	err := j.out.write(ctx, func(w io.Writer) error {
		results, err := j.classifier.WriteBack(w, j.reader, file)
		j.tally.Add(results)
		return err
	})
	if err == nil {
		j.summarise(1, false)
	}
	return err
}

// report writes the results of all files that can be read. If none can, an
// existing output stays.
func (j *classifyJob) report(ctx context.Context, files []string) error {
	format, err := j.out.format()
	if err != nil {
		return err
	}
	j.classifier.Explain = j.classifier.Explain || format == report.HTML
	var unread error
	replaced := decisions.Replacing(j.out.path)
	read := len(files)
	err = j.out.write(ctx, func(w io.Writer) error {
		w, opts := j.out.options(w, format)
		writer, err := reqsift.NewWriter(w, format, reqsift.WriteOptions{
			Width: opts.Terminal.Width, Colour: opts.Terminal.Colour, ByteOrderMark: opts.ByteOrderMark, Context: ctx, Notice: opts.Notice,
		})
		if err != nil {
			return err
		}
		err = j.classifier.Files(ctx, j.reader, files, func(results []reqsift.Result) error {
			j.tally.Add(results)
			replaced.Keep(results)
			return writer.Write(results)
		})
		if some, ok := errors.AsType[*reqsift.ReadError](err); ok && some.Read > 0 {
			unread, read, err = some, some.Read, nil
		}
		if err != nil && j.tally.Documents == 0 {
			return err // not even a header
		}
		return cmp.Or(err, writer.Close(), replaced.Err())
	})
	if err == nil {
		j.summarise(read, format == report.Text && !j.out.isFile())
	}
	return errors.Join(unread, err)
}

// summarise leaves out the counts by label where a listing has just shown them.
func (j *classifyJob) summarise(files int, listed bool) {
	j.flush()
	line := "read " + flow.Count(j.tally.Elements, "element")
	if j.tally.Documents > files {
		line += " in " + flow.Count(j.tally.Documents, "document")
	}
	if line += " from " + flow.Count(files, "file"); !listed && j.tally.Elements > 0 {
		line += ": " + j.tally.String()
	}
	if j.say("%s", line); j.out.isFile() {
		j.say("wrote %s", j.out.path)
	}
}
