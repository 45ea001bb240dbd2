package model

import (
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// Provenance says where a model comes from. It holds no path, no date and no
// sentence, so the same data give the same bytes anywhere.
type Provenance struct {
	// Start is "none", "builtin", or the file name of the model that was tuned.
	Start string `json:"start"`
	// Recipe is the configuration as YAML, without its paths.
	Recipe  string   `json:"recipe"`
	Sources []Source `json:"sources"`
	// UnlabelledElements counts the text without labels.
	UnlabelledElements int `json:"unlabelled_elements"`
	// Validation says how elements were held out, and MacroF1 how they scored.
	Validation string  `json:"validation"`
	MacroF1    float64 `json:"macro_f1"`
	// Seen holds the sorted fingerprints of the training elements.
	Seen []uint32 `json:"-"`
}

// A Source is one labelled training file.
type Source struct {
	Name         string `json:"name"`
	Documents    int    `json:"documents"`
	Requirements int    `json:"requirements"`
	Information  int    `json:"information"`
	// Extra is true for text that was learned from and never scored.
	Extra bool `json:"extra,omitempty"`
}

// Fingerprint returns a hash of the words of s, whatever their case and
// punctuation. ok is false for a text so short that any document might hold it.
func Fingerprint(s string) (hash uint32, ok bool) {
	const fewestWords = 6
	words := 0
	for word := range text.Words(s) {
		hash, words = text.Mix(hash, text.Hash(0, word)), words+1
	}
	return hash, words >= fewestWords
}

// TrainedOn counts the elements of doc whose text was in the training data.
func (m *Model) TrainedOn(doc *dataset.Document) int {
	n := 0
	for i := range doc.Elements {
		if hash, ok := Fingerprint(doc.Elements[i].Text); ok && doc.Elements[i].Kind != dataset.Heading {
			if _, found := slices.BinarySearch(m.Provenance.Seen, hash); found {
				n++
			}
		}
	}
	return n
}
