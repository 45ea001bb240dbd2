package review

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/report"
	"github.com/reqsift/reqsift/internal/review/page"
)

// writeBack is the name of the export that is the file itself, with labels added.
const writeBack = "copy"

func exports(path string) []page.Export {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(filepath.Base(path), extension)
	var menu []page.Export
	if format.CanAnnotate(path, path) {
		menu = append(menu, page.Export{Format: writeBack, Title: "This file, with labels added", File: stem + "-labelled" + extension})
	}
	entries := map[report.Format][2]string{
		report.Text: {"Listing", "txt"}, report.JSONL: {"JSON Lines", "jsonl"}, report.CSV: {"CSV", "csv"},
		report.XLSX: {"Excel workbook", "xlsx"}, report.ReqIF: {"ReqIF", "reqif"}, report.ReqIFz: {"ReqIF, zipped", "reqifz"},
		report.DOORSNext: {"CSV for DOORS Next", "doors-next.csv"}, report.HTML: {"Read-only web page", "html"},
	}
	for _, f := range report.Formats() {
		menu = append(menu, page.Export{Format: string(f), Title: entries[f][0], File: fmt.Sprintf("%s-reviewed.%s", stem, entries[f][1])})
	}
	return menu
}

// export writes what classify would, given the decisions so far.
func (s *Session) export(w io.Writer, name string) error {
	now, err := s.current()
	if err != nil {
		return err
	}
	var results []dataset.Result
	for _, p := range s.parts {
		results = append(results, p.Results(model.Options{Recall: s.source.Recall, Explain: name == string(report.HTML)})...)
	}
	for i, mark := range []byte(now.Decided) {
		if mark != '-' {
			results[i].Decide(dataset.LabelOf(mark == 'r'))
		}
	}
	if name == writeBack {
		return s.source.Annotate(w, results)
	}
	writer, err := report.NewWriter(w, report.Format(name), report.Options{ByteOrderMark: true})
	if err != nil {
		return err
	}
	for _, p := range s.parts {
		err = errors.Join(err, writer.Write(results[p.start:p.end]))
	}
	return errors.Join(err, writer.Close())
}
