package reqsift

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/format/plain"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/text"
)

// A Classifier labels documents. The zero value uses the built-in model for each
// document's language. It is safe for concurrent use while its fields stay as
// they are.
type Classifier struct {
	// Model, if set, is used for every document.
	Model *Model
	// Language is "en" or "de". Empty or "auto" finds it for each document.
	Language string
	// Recall, above 0 and up to 1, moves the threshold to where it is expected to
	// find that share of the requirements.
	Recall float64
	// Explain gives each Result its reasons.
	Explain bool
	// Notice, if set, is told of a document in a language that the model lacks.
	// It is called on the goroutine that called the method.
	Notice func(string)
}

// Validate returns the error that any method would give for c's fields.
func (c *Classifier) Validate() error {
	_, err := c.chooser()
	return err
}

func (c *Classifier) chooser() (model.Chooser, error) {
	language, err := text.ParseLanguage(c.Language)
	if err == nil && !(c.Recall >= 0 && c.Recall <= 1) {
		err = fmt.Errorf("recall is %v: use a share between 0 and 1, such as 0.95", c.Recall)
	}
	return model.Chooser{Model: c.Model.unwrap(), Language: language, Notice: c.Notice}, err
}

// Document returns a Result for each element of doc, in order. Every other
// method gets its results here.
func (c *Classifier) Document(doc *Document) ([]Result, error) {
	chooser, err := c.chooser()
	if err != nil {
		return nil, err
	}
	analysis, err := chooser.Analyse(doc)
	if err != nil {
		return nil, err
	}
	return analysis.Results(model.Options{Recall: c.Recall, Explain: c.Explain}), nil
}

// textName is the source and document of text that comes from no file.
const textName = "text"

// Text cuts running text into sentences, list items and headings, and labels each.
func (c *Classifier) Text(text string) ([]Result, error) {
	docs, err := plain.Read([]byte(text), input.Options{})
	if err != nil || len(docs) == 0 || len(docs[0].Elements) == 0 {
		return nil, err
	}
	docs[0].Source, docs[0].Name = textName, textName
	return c.Document(docs[0])
}

// Sentence labels text as one element, with no document around it.
func (c *Classifier) Sentence(text string) (Result, error) {
	if text = strings.TrimSpace(text); text == "" {
		return Result{}, errors.New("the text is empty: give a sentence")
	}
	results, err := c.Document(&Document{Source: textName, Name: textName, Elements: []Element{{Text: text, Kind: dataset.Paragraph}}})
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// Files classifies the documents of files, folders and patterns side by side,
// and calls emit with the results of each in turn, on the caller's goroutine. It
// holds only a few documents at a time. An error from emit ends it. A file that
// cannot be read does not: the others are finished, and a [*ReadError] is returned.
func (c *Classifier) Files(ctx context.Context, r Reader, paths []string, emit func([]Result) error) error {
	if err := c.Validate(); err != nil {
		return err
	}
	type outcome struct {
		results []Result
		notices []string
	}
	return stream(ctx, r, paths, func(doc *Document) (o outcome, err error) {
		quiet := *c
		quiet.Notice = func(line string) { o.notices = append(o.notices, line) }
		o.results, err = quiet.Document(doc)
		return o, err
	}, func(o outcome) error {
		for i := 0; c.Notice != nil && i < len(o.notices); i++ {
			c.Notice(o.notices[i])
		}
		return emit(o.results)
	})
}

// CanWriteBack reports whether, going by their extensions, output is a name for
// what [Classifier.WriteBack] makes of input.
func CanWriteBack(input, output string) bool { return format.CanAnnotate(input, output) }

// WriteBack writes the file at path to w with labels added and all else kept,
// and returns the results. It takes every format but PDF.
func (c *Classifier) WriteBack(w io.Writer, r Reader, path string) (results []Result, err error) {
	docs, data, err := r.readAndKeep(path)
	if err != nil {
		return nil, err
	}
	for _, doc := range docs {
		labelled, err := c.Document(doc)
		if err != nil {
			return nil, err
		}
		results = append(results, labelled...)
	}
	return results, format.Annotate(w, path, data, r.options(path), results)
}
