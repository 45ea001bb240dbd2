package reqsift

import (
	"io"

	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/format"
)

// Decisions are labels that people gave in a review. A [Reader] puts them into
// Element.Decided, where they outrank the model and the file's own labels.
type Decisions = decisions.Set

// LoadDecisions reads a review workbook or a decisions file, for
// Reader.Decisions. The decisions file beside a specification needs no loading.
func LoadDecisions(path string) (*Decisions, error) { return decisions.Load(path) }

// DecisionsPath returns the name of the decisions file of the specification at path.
func DecisionsPath(path string) string { return decisions.Path(path) }

// SaveDecisions adds each Element.Decided in docs, which are all documents of one
// file, to the decisions file beside it. It returns how many were new, once they
// are on disk.
func SaveDecisions(docs []*Document) (int, error) { return decisions.Save(docs, "") }

// readDecided reads the content of the file at path, with its decisions.
func (r Reader) readDecided(path string, content io.Reader, emit func(*Document) error) (err error) {
	var beside *Decisions
	if !r.IgnoreDecisions {
		if beside, err = decisions.Beside(path); err != nil {
			return err
		}
	}
	applier, opts := decisions.NewApplier(beside, r.Decisions), r.options(path)
	err = format.Read(path, content, opts, func(doc *Document) error {
		applier.Apply(doc)
		return emit(doc)
	})
	if err != nil {
		return err
	}
	for _, line := range applier.Notices() {
		opts.Noticef("%s", line)
	}
	return nil
}
