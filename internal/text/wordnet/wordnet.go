// Package wordnet tells the class of an English verb, from a table generated
// from Princeton's WordNet 3.0 (see LICENSE in this folder).
package wordnet

import (
	_ "embed"
	"strings"
	"sync"
)

//go:generate go run ./gen /usr/share/wordnet verbs.txt

// table has a line for each verb and irregular form: the word, a space, and the
// Verb's bits added to '0'.
//
//go:embed verbs.txt
var table string

// Verb is what is known of a word as a verb. The class is that of its first sense.
type Verb uint8

// The bits of a Verb. The lowest two hold the class.
const (
	Cognition Verb = 1 // lexicographer file 31
	Action    Verb = 2 // files 30 (change) and 38 (motion)
	Stative   Verb = 3 // file 42

	IsVerb       Verb = 4
	IsBase       Verb = 8
	IsMostlyVerb Verb = 16
)

// Class returns Cognition, Action, Stative or 0.
func (v Verb) Class() Verb { return v & 3 }

// Known reports whether the word can be a verb.
func (v Verb) Known() bool { return v&IsVerb != 0 }

// Base reports whether the word is a verb's base form.
func (v Verb) Base() bool { return v&IsBase != 0 }

// MostlyVerb reports whether WordNet's tagged texts use the base form more often
// as a verb than as a noun or adjective.
func (v Verb) MostlyVerb() bool { return v&IsMostlyVerb != 0 }

var verbs = sync.OnceValue(func() map[string]Verb {
	m := make(map[string]Verb, strings.Count(table, "\n"))
	for line := range strings.Lines(table) {
		word, bits, _ := strings.Cut(line, " ")
		m[word] = Verb(bits[0] - '0')
	}
	return m
})

// Lookup takes a word in lower case and in any inflection.
func Lookup(word string) Verb {
	m := verbs()
	if v, ok := m[word]; ok {
		return v
	}
	// WordNet's rules of detachment for verbs.
	for _, rule := range [...][2]string{{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && m[stem+rule[1]].Base() {
			return m[stem+rule[1]] &^ IsBase
		}
	}
	return 0
}
