package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Label is the class of an element.
type Label uint8

// The labels.
const (
	Unlabelled Label = iota
	Information
	Requirement
)

func (l Label) String() string {
	return [...]string{"", "information", "requirement"}[l]
}

// LabelOf returns Requirement for true and Information for false.
func LabelOf(requirement bool) Label {
	if requirement {
		return Requirement
	}
	return Information
}

// MarshalText writes the label's name.
func (l Label) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads any of the usual spellings.
func (l *Label) UnmarshalText(text []byte) error {
	label, ok := LabelMap{}.Parse(string(text))
	if !ok {
		return fmt.Errorf("%q is no label: use requirement or information", text)
	}
	*l = label
	return nil
}

// A LabelMap lists a company's own spellings of the labels. They outrank the
// usual ones, which the zero LabelMap reads.
type LabelMap struct {
	Requirement []string
	Information []string
}

// Parse reads a label, ignoring letter case, spaces, hyphens and underscores.
// An empty value is Unlabelled. ok is false for a value that maps to nothing.
func (m LabelMap) Parse(value string) (label Label, ok bool) {
	if strings.TrimSpace(value) == "" {
		return Unlabelled, true
	}
	key := labelKey(value)
	same := func(spelling string) bool { return labelKey(spelling) == key }
	switch {
	case slices.ContainsFunc(m.Requirement, same):
		return Requirement, true
	case slices.ContainsFunc(m.Information, same):
		return Information, true
	}
	switch key {
	case "requirement", "requirements", "req", "anforderung", "anf", "1", "1.0", "1,0", "true", "wahr", "yes", "ja":
		return Requirement, true
	case "information", "info", "inf", "informative", "notreq", "nonreq", "noreq", "nonrequirement", "notrequirement",
		"notarequirement", "norequirement", "keineanforderung", "nichtanforderung", "heading", "überschrift",
		"0", "0.0", "0,0", "false", "falsch", "no", "nein":
		return Information, true
	}
	return Unlabelled, false
}

func labelKey(s string) string {
	if s == Requirement.String() || s == Information.String() { // most rows of most files
		return s
	}
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

// SetGiven stores the input's label value in Given or, if it maps to no label,
// in UnknownLabel.
func (e *Element) SetGiven(value string, labels LabelMap) {
	var ok bool
	if e.Given, ok = labels.Parse(value); !ok {
		e.UnknownLabel = strings.TrimSpace(value)
	}
}

// Settled returns docs with each person's decision as the given label, for the
// commands that learn from labels or judge them. It changes none of docs.
func Settled(docs []*Document) []*Document {
	docs = slices.Clone(docs)
	for d, doc := range docs {
		if !slices.ContainsFunc(doc.Elements, func(e Element) bool { return e.Decided != Unlabelled }) {
			continue
		}
		docs[d] = &Document{Source: doc.Source, Name: doc.Name, Elements: slices.Clone(doc.Elements)}
		for i := range doc.Elements {
			if e := &docs[d].Elements[i]; e.Decided != Unlabelled {
				e.Given, e.Decided, e.UnknownLabel = e.Decided, Unlabelled, ""
			}
		}
	}
	return docs
}

// CheckLabels returns an error that lists the label values that map to no
// label. Commands that need labels call it; classifying does not.
func CheckLabels(docs []*Document) error {
	const listed = 12
	seen := map[string]int{}
	var first string
	for _, doc := range docs {
		for i := range doc.Elements {
			if e := &doc.Elements[i]; e.UnknownLabel != "" {
				if len(seen) == 0 {
					first = strings.TrimSuffix(doc.Source+", "+e.Location.String(), ", ")
				}
				seen[e.UnknownLabel]++
			}
		}
	}
	if len(seen) == 0 {
		return nil
	}
	values := slices.Sorted(maps.Keys(seen))
	slices.SortStableFunc(values, func(a, b string) int { return seen[b] - seen[a] })
	var list []string
	for _, v := range values[:min(len(values), listed)] {
		list = append(list, fmt.Sprintf("%.40q (%d)", v, seen[v]))
	}
	if len(values) > listed {
		list = append(list, fmt.Sprintf("and %d more", len(values)-listed))
	}
	return fmt.Errorf("%s: unknown label values %s: map them under labels in the configuration, or name another column with --label-column",
		first, strings.Join(list, ", "))
}
