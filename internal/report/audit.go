package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
)

// The formats that only an audit has.
const (
	Lines Format = "lines"
	SARIF Format = "sarif"
)

// AuditFormats returns the formats that WriteAudit takes.
func AuditFormats() []Format { return []Format{Text, JSONL, CSV, XLSX, Lines, SARIF} }

// WriteAudit writes the findings of an audit, the most suspect first. Every format
// but Text has their fingerprints, and so can serve as a baseline.
func WriteAudit(w io.Writer, format Format, opts Options, audit *dataset.Audit) error {
	switch format {
	case Text:
		return listAudit(w, opts.Terminal, audit)
	case JSONL:
		return writeFindings(w, "", audit, appendFindingJSON)
	case CSV:
		header := CSVHeader(true) + ",finding,score,message,group,fingerprint\n"
		if opts.ByteOrderMark {
			header = ByteOrderMark + header
		}
		return writeFindings(w, header, audit, appendFindingCSV)
	case XLSX:
		return writeAuditXLSX(w, opts, audit)
	case Lines:
		return writeFindings(w, "", audit, appendFindingLine)
	case SARIF:
		return writeSARIF(w, audit)
	}
	return fmt.Errorf("unknown format %q: use %s", format, List(AuditFormats()))
}

func writeFindings(w io.Writer, header string, audit *dataset.Audit, appendFinding func([]byte, *dataset.Finding) []byte) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	_, _ = out.WriteString(header)
	var line []byte
	for i := range audit.Findings {
		line = append(appendFinding(line[:0], &audit.Findings[i]), '\n')
		_, _ = out.Write(line)
	}
	return out.Flush()
}

func appendFindingJSON(b []byte, f *dataset.Finding) []byte {
	b = AppendJSON(append(b, '{'), &f.Result)
	b = AppendQuoted(append(b, `,"finding":`...), string(f.Rule))
	b = AppendNumber(append(b, `,"score":`...), f.Score)
	b = AppendQuoted(append(b, `,"message":`...), f.Message)
	if f.Group > 0 {
		b = strconv.AppendInt(append(b, `,"group":`...), int64(f.Group), 10)
	}
	return append(AppendQuoted(append(b, `,"fingerprint":`...), f.Fingerprint), '}')
}

func appendFindingCSV(b []byte, f *dataset.Finding) []byte {
	b = AppendCSV(b, &f.Result, true)
	b = append(append(b, ','), f.Rule...)
	b = AppendNumber(append(b, ','), f.Score)
	b = AppendCell(append(b, ','), f.Message)
	if b = append(b, ','); f.Group > 0 {
		b = strconv.AppendInt(b, int64(f.Group), 10)
	}
	return append(append(b, ','), f.Fingerprint...)
}

// lineOf returns the row, or else 1, where a format has no lines.
func lineOf(f *dataset.Finding) int { return int(cmp.Or(f.Location.Line, f.Location.Row, 1)) }

func appendFindingLine(b []byte, f *dataset.Finding) []byte {
	line := fmt.Sprintf("%s:%d: %s: %s [%s]", f.Source, lineOf(f), f.Rule, account(f), f.Fingerprint)
	return append(b, Clean(line)...)
}

// placeOf gives a finding's file, document, location and the source's own id.
func placeOf(f *dataset.Finding) string {
	place := Title(f.Source, f.Document)
	if location := f.Location.String(); location != "" {
		place += ", " + Clean(location)
	}
	if f.OwnID && f.ID != f.Location.Clause {
		place += ", " + Clean(f.ID)
	}
	return place
}

// account words a finding so that it stands by itself: the message, the start of
// the text, its id or, where no line gives it, its place, and the reasons.
func account(f *dataset.Finding) string {
	const longest = 100
	s := f.Message
	if f.Group > 0 {
		s += fmt.Sprintf(" (group %d; this one is %s)", f.Group, f.Given)
	}
	if f.Rule == dataset.OneSidedDocument {
		return s + ": " + f.Document
	}
	text := []rune(strings.Join(strings.Fields(f.Text), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	s += `: "` + string(text) + `"`
	if f.Location.Line == 0 {
		s += " (" + placeOf(f) + ")"
	} else if f.OwnID {
		s += " (" + f.ID + ")"
	}
	if reasons := reasonsCell(&f.Result, false); reasons != "" {
		s += "; reasons: " + reasons
	}
	return s
}

func writeAuditXLSX(w io.Writer, opts Options, audit *dataset.Audit) error {
	first := []Column{{Name: "finding", Width: 22}, {Name: "score", Width: 9}, {Name: "message", Width: 32}}
	last := []Column{{Name: "group", Width: 10}, {Name: "fingerprint", Width: 32}}
	book, err := NewWorkbook("Findings", slices.Concat(first, RecordColumns(true), last), opts.Notice)
	if err != nil {
		return err
	}
	if opts.Context != nil {
		book.StopOn(opts.Context)
	}
	tints := map[dataset.Rule]Tint{dataset.SuspectLabel: RedTint, dataset.ConflictingDuplicates: YellowTint}
	for i := 0; err == nil && i < len(audit.Findings); i++ {
		f := &audit.Findings[i]
		var group any
		if f.Group > 0 {
			group = f.Group
		}
		err = book.Add(tints[f.Rule], slices.Concat([]any{string(f.Rule), f.Score, f.Message}, RecordCells(&f.Result, true), []any{group, f.Fingerprint})...)
	}
	return cmp.Or(err, book.Finish(w))
}
