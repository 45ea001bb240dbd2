package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/report"
)

// timeModules deals the files' elements into modules, starting again when they
// run out, flips every twentieth label, and times an audit from the folder to the
// listing.
func timeModules(files []file) error {
	const modules, elements = 80, 1000
	folder, err := os.MkdirTemp("", "reqsift-modules-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	var all []reqsift.Element
	for _, f := range files {
		for _, a := range f.analyses {
			all = append(all, a.Document.Elements...)
		}
	}
	for m := range modules {
		rows := [][]string{{"kind", "text", "label"}}
		for i := m * elements; i < (m+1)*elements; i++ {
			e := all[i%len(all)]
			if e.Scored() && i%20 == m%20 {
				e.Given = reqsift.Requirement + reqsift.Information - e.Given
			}
			rows = append(rows, []string{e.Kind.String(), e.Text, e.Given.String()})
		}
		var content strings.Builder
		if err := csv.NewWriter(&content).WriteAll(rows); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%02d.csv", m)), []byte(content.String()), 0o600); err != nil {
			return err
		}
	}
	start := time.Now()
	audit, err := new(reqsift.Classifier).AuditFiles(context.Background(), reqsift.Reader{}, []string{folder}, reqsift.AuditOptions{})
	if err != nil {
		return err
	}
	if err := reqsift.WriteAudit(io.Discard, reqsift.Listing, reqsift.WriteOptions{}, audit); err != nil {
		return err
	}
	fmt.Printf("%s\n%.1f s on %d processors\n", report.AuditTotals(audit), time.Since(start).Seconds(), runtime.GOMAXPROCS(0))
	return nil
}
