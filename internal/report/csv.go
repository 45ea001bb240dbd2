package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
)

// ByteOrderMark opens a CSV file for Excel, which otherwise does not take it for UTF-8.
const ByteOrderMark = "\ufeff"

type csvWriter struct {
	lines
	byteOrderMark      bool
	started, explained bool
}

func (c *csvWriter) Write(results []dataset.Result) error {
	if !c.started {
		c.started, c.explained = true, explained(results)
		header := CSVHeader(c.explained) + "\n"
		if c.byteOrderMark {
			header = ByteOrderMark + header
		}
		if _, err := io.WriteString(c.w, header); err != nil {
			return err
		}
	}
	return c.write(results, func(b []byte, r *dataset.Result) []byte { return append(AppendCSV(b, r, c.explained), '\n') })
}

func (c *csvWriter) Close() error { return c.Write(nil) }

func explained(results []dataset.Result) bool {
	return len(results) > 0 && results[0].Explanation != nil
}

// CSVHeader returns the names of the cells that AppendCSV writes.
func CSVHeader(explained bool) string {
	const names = "source,document,id,location,block,kind,text,label,probability,output_difference,known_words,low_confidence,given_label,decided_by"
	if explained {
		return names + ",reasons"
	}
	return names
}

// AppendCSV appends the cells of r's record without a line end, so that a caller
// can add its own.
func AppendCSV(b []byte, r *dataset.Result, explained bool) []byte {
	b = AppendCell(b, r.Source)
	b = AppendCell(append(b, ','), r.Document)
	b = AppendCell(append(b, ','), r.ID)
	if b = append(b, ','); r.Location.Clause == "" {
		b = r.Location.Append(b)
	} else {
		b = AppendCell(b, r.Location.String())
	}
	b = strconv.AppendInt(append(b, ','), int64(r.Block), 10)
	b = append(append(b, ','), r.Kind.String()...)
	b = AppendCell(append(b, ','), r.Text)
	b = append(append(b, ','), r.Label.String()...)
	b = AppendNumber(append(b, ','), r.Probability)
	b = AppendNumber(append(b, ','), r.OutputDifference)
	b = AppendNumber(append(b, ','), r.KnownWords)
	b = strconv.AppendBool(append(b, ','), r.LowConfidence)
	b = append(append(b, ','), r.Given.String()...)
	b = append(append(b, ','), r.DecidedBy()...)
	if explained {
		b = AppendCell(append(b, ','), reasonsCell(r, true))
	}
	return b
}

// AppendCell appends s as one CSV cell. If a spreadsheet would take it for a
// formula, it gets an apostrophe in front, which reqsift's reader takes off.
func AppendCell(b []byte, s string) []byte {
	trimmed := strings.TrimSpace(s)
	formula := trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0
	if !formula && !needsQuotes(s) {
		return append(b, s...)
	}
	if b = append(b, '"'); formula {
		b = append(b, '\'')
	}
	return append(append(b, strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), `"`, `""`)...), '"')
}

// needsQuotes is also true for the other separators that a spreadsheet may cut
// a line at, and for all but ASCII, which may not be UTF-8.
func needsQuotes(s string) bool {
	for i := range len(s) {
		if c := s[i]; c-' ' >= 0x7f-' ' || c == ',' || c == '"' || c == ';' {
			return true
		}
	}
	return false
}

// reasonsCell words r's explanation, if it has one, for a single cell: all its
// reasons, or the heaviest.
func reasonsCell(r *dataset.Result, all bool) string {
	if r.Explanation == nil {
		return ""
	}
	reasons := r.Explanation.Reasons
	if !all {
		reasons = Heaviest(reasons)
	}
	return strings.Trim(dataset.JoinReasons(reasons)+"; "+unknownWords(r), "; ")
}
