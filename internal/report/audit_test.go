package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/dataset"
)

// sampleAudit has a suspect label in a CSV file, and a conflict between a PDF and a sheet.
func sampleAudit() *dataset.Audit {
	finding := func(rule dataset.Rule, text string, given dataset.Label, group int) dataset.Finding {
		f := dataset.Finding{Result: result(text, dataset.Requirement), Rule: rule, Score: 0.5, Message: "look", Group: group, Fingerprint: "rs" + given.String()}
		f.Given = given
		return f
	}
	suspect := finding(dataset.SuspectLabel, "=It shall\n\x1b[stop](x) {0}.", dataset.Information, 0)
	suspect.Source, suspect.Document, suspect.Location, suspect.OwnID, suspect.Score = "my specs/a.csv", "a.csv", dataset.Location{Row: 4, Line: 6}, true, 0.9
	suspect.Explanation = &dataset.Explanation{Reasons: []dataset.Reason{{Kind: dataset.FeatureReason, Text: "says shall", Weight: 2}}}
	sheet := finding(dataset.ConflictingDuplicates, "Wait 3 s.", dataset.Requirement, 1)
	sheet.Source, sheet.Document, sheet.Location = "b.xlsx", "Doors", dataset.Location{Row: 9}
	return &dataset.Audit{
		Documents: []dataset.Summary{
			{Source: "spec.pdf", Labels: 10, Agreed: 5, Findings: map[dataset.Rule]int{dataset.ConflictingDuplicates: 1}},
			{Source: "my specs/a.csv", Labels: 4, Agreed: 3, Findings: map[dataset.Rule]int{dataset.SuspectLabel: 1}},
		},
		Findings: []dataset.Finding{suspect, finding(dataset.ConflictingDuplicates, "Wait 2 s.", dataset.Information, 1), sheet},
		Hidden:   2,
	}
}

func mustWriteAudit(t *testing.T, format Format, audit *dataset.Audit) string {
	t.Helper()
	var out strings.Builder
	if err := WriteAudit(&out, format, Options{}, audit); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAuditAsText(t *testing.T) {
	for format, want := range map[Format]string{
		Text: `document        labels  agreed  suspect  conflicts  missing  remarks
my specs/a.csv       4     75%        1          0        0        0
spec.pdf            10     50%        0          1        0        0

suspect-label: look (90% likely wrong)
    my specs/a.csv, row 4, R-1
    =It shall <U+001B>[stop](x) {0}.
     +2.00 says shall

conflicting-duplicates: look
    spec.pdf, page 3, clause 2.1: information
    Wait 2 s.
    b.xlsx: Doors, row 9: requirement
    Wait 3 s.

audited 14 labels in 2 documents: 1 suspect-label, 2 conflicting-duplicates; 2 hidden by the baseline
`,
		Lines: `my specs/a.csv:6: suspect-label: look: "=It shall <U+001B>[stop](x) {0}." (R-1); reasons: says shall +2.00 [rsinformation]
spec.pdf:1: conflicting-duplicates: look (group 1; this one is information): "Wait 2 s." (spec.pdf, page 3, clause 2.1) [rsinformation]
b.xlsx:9: conflicting-duplicates: look (group 1; this one is requirement): "Wait 3 s." (b.xlsx: Doors, row 9) [rsrequirement]
`,
	} {
		if got := mustWriteAudit(t, format, sampleAudit()); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", format, got, want)
		}
	}
}

func TestOnlyTheListingLeavesOutRemarks(t *testing.T) {
	remark := dataset.Finding{Result: result("Perhaps.", dataset.Information), Rule: dataset.LowConfidence}
	audit := &dataset.Audit{Findings: slices.Repeat([]dataset.Finding{remark}, 13)}
	if got := mustWriteAudit(t, Text, audit); strings.Count(got, "Perhaps.") != 10 || !strings.Contains(got, "left out 3 weaker remarks") {
		t.Errorf("the listing is\n%s", got)
	}
	if got := strings.Count(mustWriteAudit(t, Lines, audit), "Perhaps."); got != 13 {
		t.Errorf("got %d lines, want 13", got)
	}
}

func TestAuditRecordsAgree(t *testing.T) {
	tables := map[Format][]map[string]any{}
	add := func(format Format, rows [][]string, err error) {
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows[1:] {
			record := map[string]any{}
			for i, cell := range row {
				record[rows[0][i]] = cell
			}
			tables[format] = append(tables[format], record)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(mustWriteAudit(t, CSV, sampleAudit()))).ReadAll()
	add(CSV, rows, err)
	book, err := excelize.OpenReader(strings.NewReader(mustWriteAudit(t, XLSX, sampleAudit())))
	if err != nil {
		t.Fatal(err)
	}
	rows, err = book.GetRows("Findings", excelize.Options{RawCellValue: true})
	add(XLSX, rows, err)
	for line := range strings.Lines(mustWriteAudit(t, JSONL, sampleAudit())) {
		record := map[string]any{"group": ""}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		tables[JSONL] = append(tables[JSONL], record)
	}
	const want = `suspect-label|0.9|look||rsinformation|information|requirement|row 4
conflicting-duplicates|0.5|look|1|rsinformation|information|requirement|page 3, clause 2.1
conflicting-duplicates|0.5|look|1|rsrequirement|requirement|requirement|row 9
`
	for _, format := range []Format{CSV, XLSX, JSONL} {
		var got strings.Builder
		for _, r := range tables[format] {
			fmt.Fprintf(&got, "%v|%v|%v|%v|%v|%v|%v|%v\n", r["finding"], r["score"], r["message"], r["group"], r["fingerprint"], r["given_label"], r["label"], r["location"])
		}
		if got.String() != want {
			t.Errorf("%s: got\n%s", format, &got)
		}
	}
}

func TestSARIF(t *testing.T) {
	var log struct {
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleIndex           int
				Level               string
				Message             struct{ Text string }
				PartialFingerprints map[string]string
				Locations           []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(mustWriteAudit(t, SARIF, sampleAudit())), &log); err != nil || log.Version != "2.1.0" {
		t.Fatalf("version %q, error %v", log.Version, err)
	}
	run := log.Runs[0]
	var got []string
	for _, r := range run.Results {
		place := r.Locations[0].PhysicalLocation
		got = append(got, fmt.Sprintf("%s:%d %s %s %s", place.ArtifactLocation.URI, place.Region.StartLine, run.Tool.Driver.Rules[r.RuleIndex].ID, r.Level, r.PartialFingerprints["finding/v1"]))
	}
	if want := []string{
		"my%20specs/a.csv:6 suspect-label error rsinformation",
		"spec.pdf:1 conflicting-duplicates error rsinformation",
		"b.xlsx:9 conflicting-duplicates error rsrequirement",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if message := run.Results[0].Message.Text; !strings.Contains(message, `\[stop\](x) {{0}}`) {
		t.Errorf("the text can become a link or a placeholder: %s", message)
	}
	// Code review tools take a missing list for a failed run.
	if empty := mustWriteAudit(t, SARIF, new(dataset.Audit)); !strings.Contains(empty, `"results": []`) {
		t.Errorf("a clean audit has no empty list of results:\n%s", empty)
	}
}
