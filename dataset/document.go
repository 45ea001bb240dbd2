// Package dataset holds the records that every stage of reqsift shares: the
// documents and elements that readers produce, and the results and findings
// that come of them. It imports no other part of reqsift.
package dataset

import (
	"strconv"
	"strings"
)

// A Document is one specification, in reading order. It is the unit of work:
// frequency features and context need all of it.
type Document struct {
	Source   string // the file, as the user named it
	Name     string // the document within the file: a sheet, a ReqIF specification, a value of the document column
	Elements []Element
}

// An Element is what gets one label: a sentence, list item or heading of
// running text, a spreadsheet row, or a ReqIF object.
type Element struct {
	// Text is the element as a reader of the source sees it, with its clause
	// number and without its bullet.
	Text string
	// ID is the source's own id. It may be empty, and it may repeat.
	ID       string
	Location Location
	// Block numbers the paragraphs and clauses of a document from 1. The
	// sentences of one share it. Zero means a block of its own.
	Block int
	// Depth is the level of a heading or list item, from 1. Zero means unknown.
	Depth int
	Kind  Kind
	// Given is the label that the input gave.
	Given Label
	// Decided is the label that a person gave in a review. It outranks the model's.
	Decided Label
	// UnknownLabel is the input's label value when it maps to no Label.
	UnknownLabel string
}

// A Location says where a person finds an element. Zero fields do not apply.
type Location struct {
	Clause string // the number of the clause or section, such as "3.2.1"
	Page   int32
	Line   int32 // the first line in a text file, CSV included
	Row    int32 // the row as a spreadsheet shows it
}

// String gives the location as in "page 12, clause 3.2.1".
func (l Location) String() string {
	return string(l.Append(nil))
}

// Append appends the location's String to b.
func (l Location) Append(b []byte) []byte {
	start := len(b)
	switch {
	case l.Row > 0:
		b = strconv.AppendInt(append(b, "row "...), int64(l.Row), 10)
	case l.Page > 0:
		b = strconv.AppendInt(append(b, "page "...), int64(l.Page), 10)
	case l.Line > 0:
		b = strconv.AppendInt(append(b, "line "...), int64(l.Line), 10)
	}
	if l.Clause == "" {
		return b
	}
	if len(b) > start {
		b = append(b, ", "...)
	}
	return append(append(b, "clause "...), l.Clause...)
}

// Kind is an element's place in the structure of its document.
type Kind uint8

// The kinds. A model infers the kind of an element that has NoKind.
const (
	NoKind Kind = iota
	Heading
	Paragraph
	ListItem
	TableRow
)

func (k Kind) String() string {
	return [...]string{"", "heading", "paragraph", "list-item", "table-row"}[k]
}

// ParseKind reads a kind in any letter case, with a hyphen, an underscore or a
// space between its words. Anything else is NoKind.
func ParseKind(s string) Kind {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "heading", "überschrift":
		return Heading
	case "paragraph":
		return Paragraph
	case "list-item", "list_item", "list item":
		return ListItem
	case "table-row", "table_row", "table row":
		return TableRow
	}
	return NoKind
}
