package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/reqsift/reqsift/dataset"
)

// listing writes results for a person to read. Off a terminal each element has
// one line, which suits grep.
type listing struct {
	w        io.Writer
	terminal Terminal
	total    Tally
}

func (l *listing) Write(results []dataset.Result) error {
	if len(results) == 0 {
		return nil
	}
	t := l.terminal
	title := t.Hang("", t.Paint(Bold, t.Paint(Underline, Title(results[0].Source, results[0].Document))))
	if l.total.Documents > 0 {
		title = "\n" + title
	}
	l.total.Add(results)
	if _, err := io.WriteString(l.w, title); err != nil {
		return err
	}
	places, width := placesOf(results)
	margin := strings.Repeat(" ", width+len("  REQ ? 100%  "))
	for i := range results {
		r := &results[i]
		var entry string
		if isTitle(r) {
			if entry = t.Hang("", t.Paint(Bold, Clean(r.Text))); i == 0 || !isTitle(&results[i-1]) {
				entry = "\n" + entry
			}
		} else {
			place := places[i] + strings.Repeat(" ", width-lipgloss.Width(places[i]))
			prefix := t.Paint(Faint, place) + "  " + t.Verdict(r) + "  "
			if r.Kind == dataset.ListItem {
				prefix += strings.Repeat("  ", min(max(r.Depth-1, 0), 4)) + "- "
			}
			entry = t.Hang(prefix, t.Text(r)) + t.Reasons(margin, r)
		}
		if _, err := io.WriteString(l.w, entry); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) Close() error {
	if l.total.Documents == 0 {
		return nil
	}
	_, err := io.WriteString(l.w, "\n"+l.terminal.Hang("", l.terminal.Paint(Bold, l.total.describe(" (?)", " (*)"))))
	return err
}

// isTitle reports a heading that needs no second look.
func isTitle(r *dataset.Result) bool {
	return r.Kind == dataset.Heading && r.Label != dataset.Requirement && !r.LowConfidence
}

// placesOf returns the shortest thing by which a person finds each element, and
// the width of the widest: the source's own id, or else the row, page or line.
func placesOf(results []dataset.Result) (places []string, width int) {
	const longestID = 20
	places = dataset.KeysOf(results)
	for i := range results {
		r := &results[i]
		place := r.Location
		if place.Row+place.Page+place.Line > 0 {
			place.Clause = ""
		}
		if own := r.ID != places[i]; own && len(r.ID) <= longestID {
			places[i] = Clean(r.ID)
		} else if places[i] = Clean(strings.TrimPrefix(place.String(), "clause ")); len(places[i]) > longestID {
			places[i] = ""
		}
		if !isTitle(r) {
			width = max(width, lipgloss.Width(places[i]))
		}
	}
	return places, width
}

// Title names a document for a terminal: its file, and its own name if it has one.
func Title(source, document string) string {
	if document != "" && document != filepath.Base(source) {
		source += ": " + document
	}
	return Clean(source)
}

// Verdict returns r's label, a "?" for low confidence or a "*" for a person's
// decision, and the probability of requirement, in ten columns.
func (t Terminal) Verdict(r *dataset.Result) string {
	label, mark := t.Paint(Faint, "info"), " "
	if r.Label == dataset.Requirement {
		label = t.Paint(Bold, t.Paint(Green, "REQ")) + " "
	}
	if r.ByPerson {
		mark = t.Paint(Blue, "*")
	} else if r.LowConfidence {
		mark = t.Paint(Bold, t.Paint(Yellow, "?"))
	}
	return label + mark + t.Paint(Faint, fmt.Sprintf(" %3.0f%%", 100*r.Probability))
}
