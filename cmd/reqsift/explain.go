package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/report"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain TEXT",
		Short: "Show why one sentence gets its label",
		Long: `Label TEXT as one element, and show the words and features that decided.
Their weights add up to the score. For elements in their document, where the
neighbours count too, use classify --explain. Put -- before a TEXT that opens
with a minus sign.`,
		Example: `  reqsift explain "The relay must not open."
  reqsift explain --format jsonl "Das Relais darf nicht öffnen."`,
		Args:              arguments(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	out, models := a.formatFlag(cmd, report.Text, report.JSONL), a.modelFlags(cmd).withRecall(cmd)
	models.classifier.Explain = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := out.format()
		if err != nil {
			return err
		}
		cfg, err := reqsift.LoadConfig("")
		if err != nil {
			return err
		}
		classifier, err := models.load(cfg)
		if err != nil {
			return err
		}
		result, err := classifier.Sentence(strings.Join(args, " "))
		if err != nil {
			return err
		}
		if format == report.JSONL {
			return out.print(cmd.Context(), "{"+string(report.AppendJSON(nil, &result))+"}\n")
		}
		return out.print(cmd.Context(), out.terminal().Explanation(&result))
	}
	return cmd
}
