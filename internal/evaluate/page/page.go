// Package page writes an evaluation as one HTML page that needs no other file.
package page

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/evaluate"
	"github.com/reqsift/reqsift/internal/report"
)

//go:embed page.html
var source string

// Write writes the page for r.
func Write(w io.Writer, r *evaluate.Report) error {
	page, err := template.New("page").Funcs(template.FuncMap{"clean": report.Clean, "heaviest": report.Heaviest, "excerpt": excerpt}).Parse(source)
	if err != nil {
		return err
	}
	figures, err := figuresOf(r)
	if err != nil {
		return err
	}
	type mistakes struct {
		Title   string
		Results []dataset.Result
	}
	const summaries = 2 // the tables that stand above the plots
	tables := r.Tables()
	return page.Execute(w, map[string]any{
		"Report": r, "Summary": tables[:summaries], "Figures": figures, "Details": tables[summaries:],
		"Mistakes": []mistakes{{"Worst misses", r.Misses}, {"Worst false alarms", r.FalseAlarms}},
	})
}

// excerpt returns the start of a long text, cleaned.
func excerpt(s string) string {
	const longest = 600
	if runes := []rune(s); len(runes) > longest {
		s = string(runes[:longest]) + " […]"
	}
	return report.Clean(s)
}
