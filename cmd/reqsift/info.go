package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/report"
)

// A namedModel is one entry of reqsift info.
type namedModel struct {
	Name string `json:"model"`
	reqsift.ModelInfo
}

func (a *app) infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info [MODEL]",
		Short: "Show what a model is and what it was trained on",
		Long: `Show a model's sizes, training data and held-out score. With no MODEL, show the
two built-in models. --verbose adds the recipe. json gives one object for a MODEL
and an array for the built-in models; jsonl gives a line for each.`,
		Example: `  reqsift info
  reqsift info ours.safetensors --format json`,
		Args: arguments(0, 1),
	}
	out := a.formatFlag(cmd, report.Text, report.JSON, report.JSONL)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := out.format()
		if err != nil {
			return err
		}
		models, err := loadNamed(args)
		if err != nil {
			return err
		}
		var entries []string
		for _, m := range models {
			if format == report.Text {
				entries = append(entries, describeModel(out.terminal(), m, a.verbose))
				continue
			}
			encoded, err := json.Marshal(m)
			if err != nil {
				return err
			}
			entries = append(entries, string(encoded))
		}
		if format == report.JSON && len(args) == 0 {
			return out.print(cmd.Context(), "["+strings.Join(entries, ",\n")+"]\n")
		}
		return out.print(cmd.Context(), strings.TrimSuffix(strings.Join(entries, "\n"), "\n")+"\n")
	}
	return cmd
}

// loadNamed loads the models at paths or, with none, the built-in ones.
func loadNamed(paths []string) (models []namedModel, err error) {
	load, prefix := reqsift.LoadModel, ""
	if len(paths) == 0 {
		load, prefix, paths = reqsift.BuiltinModel, "built-in ", []string{"en", "de"}
	}
	for _, path := range paths {
		model, err := load(path)
		if err != nil {
			return nil, err
		}
		models = append(models, namedModel{prefix + path, model.Info()})
	}
	return models, nil
}

func describeModel(t report.Terminal, m namedModel, withRecipe bool) string {
	text := t.Paint(report.Bold, report.Clean(m.Name)) + "\n"
	add := func(name, format string, args ...any) {
		text += t.Hang(fmt.Sprintf("  %-12s", name), report.Clean(fmt.Sprintf(format, args...)))
	}
	add("kind", "%s", m.Kind)
	add("language", "%s", m.Language)
	if m.Words > 0 {
		add("vocabulary", "%d words in %d dimensions", m.Words, m.Dimensions)
		add("filters", "%d for each of the widths %v", m.Filters, m.Widths)
	}
	add("features", "%d", len(m.Features))
	add("start", "%s", m.Start)
	add("unlabelled", "%d elements", m.UnlabelledElements)
	add("held out", "macro-F1 %.3f; %s", m.MacroF1, m.Validation)
	rows := [][]string{{"  trained on", "documents", "requirements", "information"}}
	for _, s := range m.Sources {
		if s.Extra {
			s.Name += " (not scored)"
		}
		rows = append(rows, []string{"  " + s.Name, fmt.Sprint(s.Documents), fmt.Sprint(s.Requirements), fmt.Sprint(s.Information)})
	}
	if text += "\n" + t.Table(rows); withRecipe {
		text += "\n"
		for line := range strings.Lines(m.Recipe) {
			text += "  " + report.Clean(strings.TrimSuffix(line, "\n")) + "\n"
		}
	}
	return text
}
