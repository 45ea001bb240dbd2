package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// A Rule is a kind of finding.
type Rule string

// The rules. The last two are remarks for authors.
const (
	// SuspectLabel is a label that is more likely wrong than right.
	SuspectLabel Rule = "suspect-label"
	// ConflictingDuplicates is one of some near-identical texts whose labels differ.
	ConflictingDuplicates Rule = "conflicting-duplicates"
	// OneSidedDocument is a document with no labels, or with only one of the two.
	OneSidedDocument Rule = "one-sided-document"
	// MissingLabel is an element without a label in a document that has some.
	MissingLabel Rule = "missing-label"
	// LowConfidence is an element that could be read either way.
	LowConfidence Rule = "low-confidence"
	// UnusualWording is an element of which the model knows few words.
	UnusualWording Rule = "unusual-wording"
)

// Rules returns every rule, the gravest first.
func Rules() []Rule {
	return []Rule{SuspectLabel, ConflictingDuplicates, OneSidedDocument, MissingLabel, LowConfidence, UnusualWording}
}

// ParseRules reads the names of rules. "all" stands for every rule, and "none" for no rule.
func ParseRules(names []string) (rules []Rule, err error) {
	for _, name := range names {
		switch rule := Rule(strings.ToLower(strings.TrimSpace(name))); {
		case rule == "all":
			rules = append(rules, Rules()...)
		case slices.Contains(Rules(), rule):
			rules = append(rules, rule)
		case rule != "none":
			return nil, fmt.Errorf("unknown finding %q: use all, none or some of %s", name, strings.Trim(fmt.Sprint(Rules()), "[]"))
		}
	}
	return rules, nil
}

// Meaning says in one sentence what the rule finds.
func (r Rule) Meaning() string {
	return map[Rule]string{
		SuspectLabel:          "The label is more likely wrong than right.",
		ConflictingDuplicates: "Near-identical texts have different labels.",
		OneSidedDocument:      "The document has no labels, or only one of the two.",
		MissingLabel:          "The element has no label, in a document that has some.",
		LowConfidence:         "The element could be read either way.",
		UnusualWording:        "The model knows few of the element's words.",
	}[r]
}

// Remark reports whether the rule is about the wording and not the label.
func (r Rule) Remark() bool { return r == LowConfidence || r == UnusualWording }

// A Finding is something that an audit asks a person to look at.
type Finding struct {
	// Result is the audit's view of the element, with the element's own given
	// label discounted: Label is the proposal. A SuspectLabel always has an
	// Explanation. A OneSidedDocument has the document's first element.
	Result
	// Index is the element's place in its document, from 0.
	Index int
	// OwnID is true if ID is the source's own, and not derived from the text.
	OwnID bool
	Rule  Rule
	// Score orders findings. For a SuspectLabel it is the probability that the
	// given label is wrong, and for a remark its strength, up to 1/2. Others have 1/2.
	Score float64
	// Message says in one line what was found.
	Message string
	// Group numbers the groups of ConflictingDuplicates from 1, and is 0 elsewhere.
	Group int
	// Fingerprint names the finding by its content, wherever its row may move.
	Fingerprint string
}

// An Audit is the outcome of checking the labels of some documents.
type Audit struct {
	Documents []Summary
	// Findings has the most suspect first.
	Findings []Finding
	// Hidden counts the findings that a baseline hid.
	Hidden int
}

// Count returns the number of findings of the given rules.
func (a *Audit) Count(rules ...Rule) (n int) {
	for i := range a.Findings {
		if slices.Contains(rules, a.Findings[i].Rule) {
			n++
		}
	}
	return n
}

// A Summary gives the figures of one audited document.
type Summary struct {
	Source, Document string
	// Labels counts the given labels, without those of headings.
	Labels int
	// Agreed counts those of them that the model gives too, before any learning.
	Agreed int
	// Findings counts by rule, without those that a baseline hid.
	Findings map[Rule]int
}
