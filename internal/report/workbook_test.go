package report

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/archive"
)

func rowsOf(t *testing.T, workbook, sheet string) [][]string {
	t.Helper()
	file, err := excelize.OpenReader(strings.NewReader(workbook))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := file.GetRows(sheet)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestReviewWorkbook(t *testing.T) {
	texts := []string{"=1+1", "<b>&amp; _x000D_", "twice", "twice"}
	doc := dataset.Document{}
	var results []dataset.Result
	for _, text := range texts {
		doc.Elements, results = append(doc.Elements, dataset.Element{Text: text}), append(results, result(text, dataset.Requirement))
	}
	results[3].ByPerson = true
	workbook := mustWrite(t, XLSX, Options{}, results...)
	rows := rowsOf(t, workbook, "Review")
	for name, want := range map[string][]string{"text": texts, "key": doc.Keys(), "decision": {"", "", "", "requirement"}} {
		for i := range want {
			// A key goes on to name its document.
			if got, _, _ := strings.Cut(rows[i+1][slices.Index(rows[0], name)], "@"); got != want[i] {
				t.Errorf("%s of row %d is %q, want %q", name, i+2, got, want[i])
			}
		}
	}
	members, err := archive.Open([]byte(workbook))
	if err != nil {
		t.Fatal(err)
	}
	sheet, _ := members.Read("xl/worksheets/sheet1.xml")
	for part, want := range map[string]bool{
		`state="frozen"`: true, `<autoFilter ref="$A$1:$P$5"`: true, `sqref="D2:D5"`: true, `<cols><col min="1" `: true,
		"<f>": false, "<dimension": false,
	} {
		if strings.Contains(string(sheet), part) != want {
			t.Errorf("the sheet has %s: %v", part, !want)
		}
	}
}

func TestExcelLimits(t *testing.T) {
	var notices []string
	book, err := NewWorkbook("Rows", []Column{{Name: "text", Width: 10}}, func(line string) { notices = append(notices, line) })
	if err != nil {
		t.Fatal(err)
	}
	book.maxRows = 3
	fits := strings.Repeat("ä", excelize.TotalCellChars)
	var out strings.Builder
	if err := errors.Join(book.Add(NoTint, "a"), book.Add(NoTint, fits), book.Add(NoTint, strings.Repeat("😀", 16384)), book.Finish(&out)); err != nil {
		t.Fatal(err)
	}
	first, second := rowsOf(t, out.String(), "Rows"), rowsOf(t, out.String(), "Rows 2")
	if len(first) != 3 || first[2][0] != fits || len(second) != 2 || second[0][0] != "text" {
		t.Fatalf("sheets of %d and %d rows", len(first), len(second))
	}
	if cut := second[1][0]; !strings.HasSuffix(cut, "😀 [cut: too long for Excel]") || len(utf16.Encode([]rune(cut))) > excelize.TotalCellChars {
		t.Errorf("the long cell has %d bytes and ends in %q", len(cut), cut[len(cut)-40:])
	}
	if len(notices) != 2 || !strings.Contains(notices[0], "2 sheets") || !strings.Contains(notices[1], "cut 1 cell") {
		t.Errorf("notices: %q", notices)
	}
}

func TestStoppedWorkbookLeavesNothing(t *testing.T) {
	book, err := NewWorkbook("Rows", []Column{{Name: "text", Width: 10}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	book.StopOn(ctx)
	cancel()
	if err := book.Finish(io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("Finish gives %v", err)
	}
	if _, err := os.Stat(book.scratch); book.scratch == "" || err == nil {
		t.Errorf("scratch folder %q: %v", book.scratch, err)
	}
}
