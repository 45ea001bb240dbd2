package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/diff"
)

// ChangeFormats returns the formats that WriteChanges takes.
func ChangeFormats() []Format { return []Format{Text, JSONL, CSV, XLSX} }

// WriteChanges writes a record for each change. Text only counts what is
// unchanged or regrouped.
func WriteChanges(w io.Writer, format Format, opts Options, changes []diff.Change) error {
	switch format {
	case JSONL:
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for i := range changes {
			if err := encoder.Encode(recordOfChange(&changes[i])); err != nil {
				return err
			}
		}
		return nil
	case CSV:
		return writeChangesCSV(w, opts, changes)
	case XLSX:
		return writeChangesXLSX(w, opts, changes)
	case Text:
		return listChanges(w, opts.Terminal, changes)
	}
	return fmt.Errorf("changes cannot be written as %q: choose one of %v", format, ChangeFormats())
}

type changeRecord struct {
	Change        diff.Kind      `json:"change"`
	Document      string         `json:"document"`
	OldID         string         `json:"old_id"`
	ID            string         `json:"id"`
	OldLocation   string         `json:"old_location"`
	Location      string         `json:"location"`
	OldText       string         `json:"old_text"`
	Text          string         `json:"text"`
	Edits         []diff.Edit    `json:"edits,omitempty"`
	Callouts      []diff.Callout `json:"callouts,omitempty"`
	LeadInChanged bool           `json:"lead_in_changed"`
	Regrouped     bool           `json:"regrouped"`
	OldDecision   dataset.Label  `json:"old_decision,omitzero"`
	Decision      dataset.Label  `json:"decision,omitzero"`
	Reopened      bool           `json:"reopened"`
}

func recordOfChange(c *diff.Change) changeRecord {
	r := changeRecord{
		Change: c.Kind, Document: c.Document.Name, Edits: c.Edits, Callouts: c.Callouts,
		LeadInChanged: c.LeadInChanged, Regrouped: c.Regrouped, Reopened: c.Reopened(),
	}
	if e := c.Old; e != nil {
		r.OldID, r.OldLocation, r.OldText, r.OldDecision = e.ID, e.Location.String(), e.Text, e.Decided
	}
	if e := c.New; e != nil {
		r.ID, r.Location, r.Text, r.Decision = e.ID, e.Location.String(), e.Text, e.Decided
	}
	return r
}

func changeColumns() []Column {
	return []Column{
		{Name: "change", Width: 12}, {Name: "old_text", Width: 55}, {Name: "text", Width: 55}, {Name: "edits", Width: 55}, {Name: "notes", Width: 28},
		{Name: "old_decision", Width: 16}, {Name: "decision", Width: 14}, {Name: "old_id", Width: 14}, {Name: "id", Width: 14},
		{Name: "old_location", Width: 22}, {Name: "location", Width: 22}, {Name: "document", Width: 30},
	}
}

func changeCells(c *diff.Change) []string {
	r := recordOfChange(c)
	return []string{
		string(r.Change), r.OldText, r.Text, Terminal{}.edits(c.Edits), changeNotes(c),
		r.OldDecision.String(), r.Decision.String(), r.OldID, r.ID, r.OldLocation, r.Location, r.Document,
	}
}

func writeChangesCSV(w io.Writer, opts Options, changes []diff.Change) error {
	var b []byte
	if opts.ByteOrderMark {
		b = append(b, ByteOrderMark...)
	}
	for _, column := range changeColumns() {
		b = append(append(b, column.Name...), ',')
	}
	b[len(b)-1] = '\n'
	for i := range changes {
		for _, cell := range changeCells(&changes[i]) {
			b = append(AppendCell(b, cell), ',')
		}
		b[len(b)-1] = '\n'
	}
	_, err := w.Write(b)
	return err
}

func writeChangesXLSX(w io.Writer, opts Options, changes []diff.Change) error {
	book, err := NewWorkbook("Changes", changeColumns(), opts.Notice)
	if err != nil {
		return err
	}
	tints := map[diff.Kind]Tint{diff.Changed: YellowTint, diff.Added: GreenTint, diff.Removed: RedTint}
	for i := 0; err == nil && i < len(changes); i++ {
		var cells []any
		for _, cell := range changeCells(&changes[i]) {
			cells = append(cells, cell)
		}
		tint := tints[changes[i].Kind]
		if changes[i].Regrouped {
			tint = NoTint
		}
		err = book.Add(tint, cells...)
	}
	return cmp.Or(err, book.Finish(w))
}

func listChanges(w io.Writer, t Terminal, changes []diff.Change) error {
	const margin = "           "
	var out strings.Builder
	counts, regrouped := map[diff.Kind]int{}, 0
	styles := map[diff.Kind]Style{diff.Changed: Yellow, diff.Added: Green, diff.Removed: Red, diff.Moved: Blue}
	for i := range changes {
		c := &changes[i]
		if c.Regrouped {
			regrouped++
			continue
		}
		counts[c.Kind]++
		notes := changeNotes(c)
		if c.Kind == diff.Unchanged && notes == "" {
			continue
		}
		e := cmp.Or(c.New, c.Old)
		text, place := Clean(e.Text), e.Location.String()
		if c.Kind == diff.Changed {
			text = t.edits(c.Edits)
		}
		if c.Old != nil && c.Old.Location != e.Location && c.Old.Location != (dataset.Location{}) && place != "" && c.Kind != diff.Unchanged {
			place = c.Old.Location.String() + " -> " + place
		}
		out.WriteString(t.Hang(t.Paint(styles[c.Kind], fmt.Sprintf("%-*s", len(margin), c.Kind)), text))
		if place = strings.TrimSpace(t.Paint(Faint, Clean(place)) + "  " + t.Paint(Bold, Clean(notes))); place != "" {
			out.WriteString(t.Hang(margin, place))
		}
	}
	if out.Len() > 0 {
		out.WriteByte('\n')
	}
	summary := fmt.Sprintf("%d changed, %d added, %d removed, %d moved, %d unchanged",
		counts[diff.Changed], counts[diff.Added], counts[diff.Removed], counts[diff.Moved], counts[diff.Unchanged])
	if regrouped > 0 {
		summary += fmt.Sprintf(", %d only split or joined", regrouped)
	}
	out.WriteString(t.Hang("", t.Paint(Bold, summary)))
	_, err := io.WriteString(w, out.String())
	return err
}

// edits shows a wording with its changes, as in "within [-3-]{+2+} s".
func (t Terminal) edits(edits []diff.Edit) string {
	var s strings.Builder
	for _, e := range edits {
		if e.Old == e.New {
			s.WriteString(Clean(e.Old))
			continue
		}
		if e.Old != "" {
			s.WriteString(t.Paint(Red, "[-"+Clean(e.Old)+"-]"))
		}
		if e.New != "" {
			s.WriteString(t.Paint(Green, "{+"+Clean(e.New)+"+}"))
		}
	}
	return s.String()
}

// changeNotes words what deserves a second look.
func changeNotes(c *diff.Change) string {
	var notes []string
	for _, callout := range c.Callouts {
		notes = append(notes, fmt.Sprintf("%s: %s -> %s", callout.Kind, cmp.Or(callout.Old, "none"), cmp.Or(callout.New, "none")))
	}
	if c.Regrouped {
		notes = append(notes, "only split or joined")
	}
	if c.LeadInChanged {
		notes = append(notes, "its lead-in changed")
	}
	if c.Reopened() {
		if len(notes) == 0 && c.Kind != diff.Changed {
			notes = append(notes, "its context changed")
		}
		notes = append(notes, "decision reopened")
	}
	return strings.Join(notes, "; ")
}
