package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
)

// findingMargin stands before all but the first line of a finding.
const findingMargin = "    "

func listAudit(w io.Writer, t Terminal, audit *dataset.Audit) error {
	const mostRemarks = 10 // of each rule
	var out strings.Builder
	if len(audit.Documents) > 0 {
		out.WriteString(t.Table(summaryRows(audit.Documents)) + "\n")
	}
	remarks, unlisted := map[dataset.Rule]int{}, 0
	for i := range audit.Findings {
		f := &audit.Findings[i]
		if remarks[f.Rule]++; f.Rule.Remark() && remarks[f.Rule] > mostRemarks {
			unlisted++
			continue
		}
		if f.Group == 0 || i == 0 || audit.Findings[i-1].Group != f.Group {
			out.WriteString(t.findingTitle(f))
		}
		out.WriteString(t.findingBody(f))
		if f.Group == 0 || i == len(audit.Findings)-1 || audit.Findings[i+1].Group != f.Group {
			out.WriteByte('\n')
		}
	}
	if unlisted > 0 {
		out.WriteString(t.Hang("", "left out "+flow.Count(unlisted, "weaker remark")+": every other --format has all"))
	}
	out.WriteString(t.Hang("", t.Paint(Bold, AuditTotals(audit))))
	_, err := io.WriteString(w, out.String())
	return err
}

// summaryRows has a row for each document, those with the most suspect labels first.
func summaryRows(documents []dataset.Summary) [][]string {
	documents = slices.Clone(documents)
	slices.SortStableFunc(documents, func(a, b dataset.Summary) int {
		return cmp.Or(b.Findings[dataset.SuspectLabel]-a.Findings[dataset.SuspectLabel],
			b.Findings[dataset.ConflictingDuplicates]-a.Findings[dataset.ConflictingDuplicates])
	})
	rows := [][]string{{"document", "labels", "agreed", "suspect", "conflicts", "missing", "remarks", ""}}
	for _, d := range documents {
		row, counts := []string{Title(d.Source, d.Document), strconv.Itoa(d.Labels), "-"}, d.Findings
		if d.Labels > 0 {
			row[2] = fmt.Sprintf("%d%%", 100*d.Agreed/d.Labels)
		}
		for _, n := range []int{
			counts[dataset.SuspectLabel], counts[dataset.ConflictingDuplicates], counts[dataset.MissingLabel],
			counts[dataset.LowConfidence] + counts[dataset.UnusualWording],
		} {
			row = append(row, strconv.Itoa(n))
		}
		if counts[dataset.OneSidedDocument] > 0 {
			row = append(row, "one-sided")
		}
		rows = append(rows, row)
	}
	return rows
}

func (t Terminal) findingTitle(f *dataset.Finding) string {
	style, message := Yellow, f.Message
	switch {
	case f.Rule == dataset.SuspectLabel:
		style, message = Red, fmt.Sprintf("%s (%.0f%% likely wrong)", message, min(100*f.Score, 99))
	case f.Rule.Remark():
		style = Blue
	}
	return t.Hang("", t.Paint(Bold, t.Paint(style, string(f.Rule)))+": "+Clean(message))
}

func (t Terminal) findingBody(f *dataset.Finding) string {
	if f.Rule == dataset.OneSidedDocument {
		return t.Hang(findingMargin, Title(f.Source, f.Document))
	}
	place := placeOf(f)
	if f.Group > 0 {
		place += ": " + f.Given.String()
	}
	return t.Hang(findingMargin, t.Paint(Faint, place)) + t.Hang(findingMargin, t.Text(&f.Result)) + t.Reasons(findingMargin, &f.Result)
}

// AuditTotals says in one line what was audited and what was found.
func AuditTotals(audit *dataset.Audit) string {
	labels := 0
	for _, d := range audit.Documents {
		labels += d.Labels
	}
	var counts []string
	for _, rule := range dataset.Rules() {
		if n := audit.Count(rule); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, rule))
		}
	}
	s := fmt.Sprintf("audited %s in %s: %s", flow.Count(labels, "label"), flow.Count(len(audit.Documents), "document"), cmp.Or(strings.Join(counts, ", "), "no findings"))
	if audit.Hidden > 0 {
		s += fmt.Sprintf("; %d hidden by the baseline", audit.Hidden)
	}
	return s
}
