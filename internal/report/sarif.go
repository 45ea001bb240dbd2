package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/reqsift/reqsift/dataset"
)

// writeSARIF writes a SARIF 2.1.0 log with one run.
func writeSARIF(w io.Writer, audit *dataset.Audit) error {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("reqsift")))
	for _, rule := range dataset.Rules() {
		run.AddRule(string(rule)).WithDescription(rule.Meaning()).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevel(rule)))
	}
	for i := range audit.Findings {
		f := &audit.Findings[i]
		// Viewers need a line to show a result at, also in a format that has none.
		place := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(fileURI(f.Source))).
			WithRegion(sarif.NewRegion().WithStartLine(lineOf(f)))
		run.CreateResultForRule(string(f.Rule)).WithLevel(sarifLevel(f.Rule)).WithRank(Round(100 * f.Score)).
			WithMessage(sarif.NewTextMessage(sarifText(account(f)))).
			WithPartialFingerprints(map[string]string{"finding/v1": f.Fingerprint}).
			AddLocation(sarif.NewLocationWithPhysicalLocation(place))
	}
	return sarif.NewReport().AddRun(run).PrettyWrite(w)
}

func sarifLevel(rule dataset.Rule) string {
	switch {
	case rule == dataset.SuspectLabel, rule == dataset.ConflictingDuplicates:
		return sarif.LevelError
	case rule.Remark():
		return sarif.LevelNote
	}
	return sarif.LevelWarning
}

// sarifText keeps a user's text from becoming a link or a placeholder in a message.
func sarifText(s string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(Clean(s))
}

// fileURI keeps a relative path relative, as code review tools need it.
func fileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
