package column

import (
	"errors"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// parse reads a table whose rows end at "/" and whose cells end at "|". P and Q
// stand for sentences.
func parse(table string) (names []string, rows [][]string) {
	prose := strings.NewReplacer("<P>", "The pump shall stop in time.", "<Q>", "This part describes the valve.")
	for line := range strings.SplitSeq(prose.Replace(table), "/") {
		rows = append(rows, strings.Split(line, "|"))
	}
	return rows[0], rows[1:]
}

func TestFind(t *testing.T) {
	for _, tt := range []struct {
		name, table, want string
		opts              input.Options
	}{
		{name: "any letter case", table: "LABEL|Text|Document/1|x|d", want: `text from "Text", label from "LABEL", document from "Document"`},
		{name: "DOORS", table: "Absolute Number|Object Identifier|Object Heading|Object Text/1|S-1|Scope|", want: `text from "Object Text", headings from "Object Heading", id from "Object Identifier"`},
		{name: "DOORS in German", table: "Objekt-ID|Objektüberschrift|Objekttext|Typ/1||<P>|Anforderung", want: `text from "Objekttext", headings from "Objektüberschrift", id from "Objekt-ID", label from "Typ"`},
		{name: "DOORS Next", table: "id|Artifact Type|Name|Primary Text/1|Requirement|<Q>|x/2|Heading||y", want: `text from "Primary Text", id from "id", label from "Artifact Type"`},
		{name: "Polarion", table: "ID|Title|Description|Type/1|<Q>|<P>|System Requirement/2|Scope||Heading", want: `text from "Description", id from "ID"`},
		{name: "Jama", table: "Heading|Global ID|ID|Name|Description/1.2|G1|1|Stop|<P>", want: `text from "Description", id from "ID"`},
		{name: "Jira", table: "Summary|Issue key|Issue id|Labels|Custom field (Requirement Text)/<Q>|A-1|7|ui|<P>", want: `text from "Custom field (Requirement Text)", id from "Issue key"`},
		{name: "empty description", table: "Summary|Description/<P>|", want: `text from "Description"`},
		{name: "title alone", table: "Req. No.|Title/1|Scope", want: `text from "Title", id from "Req. No."`},
		{name: "most prose", table: "Chapter|Wording/All about the pump|<P>/All about the pump|<Q>", want: `text from "Wording"`},
		{name: "a likely name over ids", table: "Requirement|Wording/R-1|<P>", want: `text from "Wording"`},
		{name: "a likely name over labels", table: "Sentence|Requirement/<P>|yes/<Q>|no", want: `text from "Sentence", label from "Requirement"`},
		{name: "empty id column", table: "ID|Identifier|text/|7|x", want: `text from "text", id from "Identifier"`},
		{name: "own columns", table: "Wording|reqsift_label|reqsift_reasons/Stop at once|requirement|<P> <Q>", want: `text from "Wording"`},
		{name: "mapped type", table: "text|Type/x|Muss", opts: input.Options{Labels: dataset.LabelMap{Requirement: []string{"muss"}}}, want: `text from "text", label from "Type"`},
		{name: "options", table: "text|DE|reqsift_label/a|b|c", opts: input.Options{TextColumn: "de", LabelColumn: "reqsift_label"}, want: `text from "DE", label from "reqsift_label"`},
	} {
		names, rows := parse(tt.table)
		r, err := Find(names, rows, tt.opts)
		if err != nil {
			t.Errorf("%s: %v", tt.name, err)
		} else if got := r.Describe(names); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

func TestFindFails(t *testing.T) {
	for _, tt := range []struct {
		table, text string
		is          error
		want        string
	}{
		{"Nr|Wert/1|2", "", ErrNoText, `no text column among "Nr", "Wert": name it with --text-column`},
		{"EN|DE/<P>|<Q>", "", ErrAmbiguous, `both "EN" and "DE" could be the text column: name it with --text-column`},
		{"text/<P>", "Txet", ErrNotFound, `no column "Txet" among "text": correct --text-column`},
	} {
		names, rows := parse(tt.table)
		if _, err := Find(names, rows, input.Options{TextColumn: tt.text}); !errors.Is(err, tt.is) || err.Error() != tt.want {
			t.Errorf("%s: got %v, want %s", tt.table, err, tt.want)
		}
	}
}

func TestElement(t *testing.T) {
	type element = dataset.Element
	for table, want := range map[string]element{
		"Object Heading|Object Text|Object Level|Object Number/Scope||2|1.2": {Text: "Scope", Kind: dataset.Heading, Depth: 2, Location: dataset.Location{Clause: "1.2"}},
		"Object Heading|Object Text/Scope|Stop.":                             {Text: "Stop."},
		"Title|Description|Type/Scope||Heading":                              {Text: "Scope", Kind: dataset.Heading},
		"Primary Text|isHeading/Scope|TRUE":                                  {Text: "Scope", Kind: dataset.Heading},
		"Heading|Name|Description/1.2|Stop|":                                 {Text: "Stop", Location: dataset.Location{Clause: "1.2"}},
		"id|text|kind|label/ 1.10 | Stop. |List Item|REQ":                    {ID: "1.10", Text: "Stop.", Kind: dataset.ListItem, Given: dataset.Requirement},
		"text|kind|label|depth/Stop.|other|maybe|-1":                         {Text: "Stop.", UnknownLabel: "maybe"},
		"text|label/Stop.":                                                   {Text: "Stop."},
	} {
		names, rows := parse(table)
		r, err := Find(names, rows, input.Options{})
		if got := r.Element(rows[0], dataset.LabelMap{}); err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", table, got, err, want)
		}
	}
}
