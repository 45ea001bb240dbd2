package reqsift

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/audit"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/review"
)

// Review serves the review page for the file at path on the loopback interface
// until ctx ends. A port of 0 takes any free one. ready is called with the page's
// address, unless the file holds no text. Decisions go to the file beside path,
// and so do those in r.Decisions.
func (c *Classifier) Review(ctx context.Context, r Reader, path string, port int, ready func(address string)) error {
	chooser, err := c.chooser()
	switch {
	case err != nil:
		return err
	case path == format.Stdin:
		return decisions.ErrStdin
	case r.IgnoreDecisions:
		return errors.New("a review cannot ignore its decisions file: to start afresh, move " + decisions.Path(path) + " away")
	}
	var notices []string
	tell := r.Notice
	r.Notice = func(line string) {
		if notices = append(notices, strings.TrimPrefix(line, path+": ")); tell != nil {
			tell(line)
		}
	}
	docs, data, err := r.readAndKeep(path)
	r.Notice = tell
	if err != nil || len(docs) == 0 {
		return err
	}
	if r.Decisions != nil {
		if _, err := decisions.Save(docs, decisions.Copied); err != nil {
			return err
		}
	}
	source := review.Source{Recall: c.Recall, Notices: notices, Annotate: func(w io.Writer, results []Result) error {
		return format.Annotate(w, path, data, r.options(path), results)
	}}
	for _, doc := range docs {
		for i := range doc.Elements {
			doc.Elements[i].Decided = dataset.Unlabelled // the session follows the file
		}
		analysis, err := chooser.Analyse(doc)
		if err != nil {
			return err
		}
		source.Analyses = append(source.Analyses, analysis)
	}
	source.Findings = audit.Messages(source.Analyses, audit.Options{KeepModel: c.Model != nil})
	session, err := review.NewSession(source)
	if err != nil {
		return err
	}
	server, err := review.Listen(session, port)
	if err != nil {
		return err
	}
	ready(server.Address())
	return server.Serve(ctx)
}
