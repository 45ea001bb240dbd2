package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/report"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two revisions, and carry decisions over",
		Long: `Match the elements of two revisions, in any formats, and show what was changed,
added, removed or moved. A new clause number alone is no change.

--carry copies the decisions about OLD into the decisions file of NEW. A change
to an element's wording or lead-in reopens it, and so does an ambiguous match.`,
		Example: `  reqsift diff spec-a.docx spec-b.pdf
  reqsift diff spec-a.docx spec-b.docx --carry
  reqsift diff spec-a.docx spec-b.docx -o changes.xlsx`,
		Args: arguments(2, 2),
	}
	carry := cmd.Flags().Bool("carry", false, "copy the decisions that still hold to NEW")
	out, in := a.outputFlags(cmd, report.ChangeFormats()...), a.inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reader, _, err := in.load()
		if err != nil {
			return err
		}
		format, err := out.format()
		if err != nil {
			return err
		}
		for i, arg := range args {
			if args[i], err = oneFile(reader, arg); err != nil {
				return err
			}
		}
		if err := out.check(in.config, args[0], args[1]); err != nil {
			return err
		}
		before, after, err := readRevisions(cmd.Context(), reader, args[0], args[1])
		if err != nil {
			return err
		}
		changes := reqsift.Diff(before, after)
		if *carry {
			if err := a.carry(changes, after, args[1]); err != nil {
				return err
			}
		}
		return out.write(cmd.Context(), func(w io.Writer) error {
			w, opts := out.options(w, format)
			return report.WriteChanges(w, format, opts, changes)
		})
	}
	return cmd
}

// oneFile returns the only file that arg stands for.
func oneFile(reader reqsift.Reader, arg string) (string, error) {
	files, err := reader.Expand(arg)
	if err != nil {
		return "", err
	}
	if len(files) > 1 {
		return "", fmt.Errorf("%s: stands for %d files: name one", arg, len(files))
	}
	return files[0], nil
}

// readRevisions applies --decisions to the old revision alone.
func readRevisions(ctx context.Context, reader reqsift.Reader, oldPath, newPath string) (before, after []*reqsift.Document, err error) {
	if before, err = reader.ReadFiles(ctx, oldPath); err != nil {
		return nil, nil, err
	}
	reader.Decisions = nil
	after, err = reader.ReadFiles(ctx, newPath)
	return before, after, err
}

func (a *app) carry(changes []reqsift.Change, after []*reqsift.Document, path string) error {
	carried, err := reqsift.Carry(changes, after)
	if err != nil {
		return err
	}
	reopened := 0
	for i := range changes {
		if changes[i].Reopened() {
			reopened++
		}
	}
	a.say("carried %s to %s; %d reopened", flow.Count(carried, "decision"), reqsift.DecisionsPath(path), reopened)
	return nil
}
