// Package reqsift tells the binding requirements in a specification from the
// information around them.
//
// [Classify] and [ClassifyFile] do that in one call, with the built-in model for
// English or German. A [Classifier] has options and serves many documents, a
// [Reader] reads files, a [Writer] writes results, and [Train] makes a [Model] of
// your own labels. Nothing here uses the network.
package reqsift

import (
	"context"

	"github.com/reqsift/reqsift/dataset"
)

// The records that package dataset defines.
type (
	// A Document is one specification, in reading order.
	Document = dataset.Document
	// An Element is what gets one label: a sentence, list item, heading or row.
	Element = dataset.Element
	// A Result is an element with its label, and how sure that is.
	Result = dataset.Result
)

// The labels.
const (
	Requirement = dataset.Requirement
	Information = dataset.Information
)

// Classify cuts running text into sentences, list items and headings, and labels each.
func Classify(text string) ([]Result, error) {
	return new(Classifier).Text(text)
}

// ClassifyFile labels each element of a file in any format that a [Reader] reads.
func ClassifyFile(path string) (results []Result, err error) {
	err = new(Classifier).Files(context.Background(), Reader{}, []string{path}, func(document []Result) error {
		results = append(results, document...)
		return nil
	})
	return results, err
}
