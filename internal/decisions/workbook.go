package decisions

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/format/archive"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// WorkbookKeys turns a document's Keys into the cells of the review workbook's
// key column, by adding the document's Revision to each.
func WorkbookKeys(keys []string) []string {
	cells, revision := make([]string, len(keys)), "@"+Revision(keys)
	for i, key := range keys {
		cells[i] = key + revision
	}
	return cells
}

// A Workbook holds the decision column of a review workbook, whose rows may have
// been sorted or deleted.
type Workbook struct {
	path  string
	parts map[origin]map[string]workbookRow // by key
}

// An origin is one revision of one document.
type origin struct{ source, document, revision string }

type workbookRow struct {
	label  dataset.Label
	inList bool
}

// ReadWorkbook reads a review workbook, or a CSV file saved from one.
func ReadWorkbook(file string) (*Workbook, error) {
	docs, err := format.ReadFile(file, input.Options{TextColumn: "key", LabelColumn: "decision", IDColumn: "source"})
	notOurs := fmt.Errorf("%s: has no columns decision, key and source from reqsift: name a workbook that classify wrote", file)
	if errors.Is(err, column.ErrNotFound) {
		return nil, notOurs
	} else if err != nil {
		return nil, err
	}
	w := &Workbook{path: file, parts: map[origin]map[string]workbookRow{}}
	for _, doc := range docs {
		for i := range doc.Elements {
			e := &doc.Elements[i]
			key, revision, ok := strings.Cut(e.Text, "@")
			switch {
			case e.UnknownLabel != "":
				return nil, fmt.Errorf("%s: %s: %.40q is no decision: choose requirement or information, or empty the cell", file, e.Location, e.UnknownLabel)
			case !ok && e.Given != dataset.Unlabelled:
				return nil, fmt.Errorf("%s: %s has a decision and no key: restore the key, or empty the decision", file, e.Location)
			case !ok:
				continue
			}
			from := origin{strings.ReplaceAll(e.ID, `\`, "/"), doc.Name, revision}
			if w.parts[from] == nil {
				w.parts[from] = map[string]workbookRow{}
			}
			earlier := w.parts[from][key].label
			if earlier != dataset.Unlabelled && e.Given != dataset.Unlabelled && earlier != e.Given {
				return nil, fmt.Errorf("%s: %s contradicts another row with the same key: delete one", file, e.Location)
			}
			w.parts[from][key] = workbookRow{max(e.Given, earlier), e.Kind == dataset.ListItem}
		}
	}
	if len(w.parts) == 0 {
		return nil, notOurs
	}
	return w, nil
}

// find returns the part that is about doc: one with its very text or, failing
// that, its names. The nearest path settles a tie, or else nothing does.
func (w *Workbook) find(doc *dataset.Document, revision string) (best origin, ok bool) {
	const forText, forName = 1 << 20, 1 << 10
	source, bestScore := filepath.ToSlash(doc.Source), 0
	for from := range w.parts {
		score := sharedEnd(from.source, source)
		if from.document == doc.Name {
			score += forName
		}
		if from.revision == revision {
			score += forText
		} else if score <= forName {
			continue
		}
		if score >= bestScore {
			best, bestScore, ok = from, score, score > bestScore
		}
	}
	return best, ok
}

// sharedEnd counts the names at the end of two paths that are the same. The very
// same path counts one more.
func sharedEnd(a, b string) (n int) {
	for a, b = path.Clean(a), path.Clean(b); strings.EqualFold(path.Base(a), path.Base(b)); a, b = path.Dir(a), path.Dir(b) {
		if n++; a == path.Dir(a) || b == path.Dir(b) {
			break
		}
	}
	return n
}

// resolve is Index.Resolve for a workbook. A workbook keeps no order, so in an
// edited document it decides only texts that stand once, and in no list.
func (w *Workbook) resolve(doc *dataset.Document, x *Index) (labels []dataset.Label, lapsed int) {
	labels = make([]dataset.Label, len(x.keys))
	from, ok := w.find(doc, x.Revision)
	if !ok {
		return labels, 0
	}
	rows := w.parts[from]
	for key, row := range rows {
		if row.label == dataset.Unlabelled {
			continue
		}
		i, ok := x.byKey[key]
		if ok && from.revision != x.Revision {
			_, wasRepeated := rows[key+"-2"]
			_, isRepeated := x.byKey[key+"-2"]
			ok = !wasRepeated && !isRepeated && !strings.Contains(key, "-") && !row.inList &&
				x.Outline().LeadIns[i] < 0 && !x.Outline().Prints[i].Repeated
		}
		if ok {
			labels[i] = row.label
		} else {
			lapsed++
		}
	}
	return labels, lapsed
}

// A Replacement guards the decisions that were typed into a workbook which is
// about to be written anew. Nil guards nothing.
type Replacement struct {
	path   string
	open   map[string]dataset.Label // the decisions not yet kept, by key
	unread bool                     // it is too large to look into
}

// Replacing returns the Replacement for whatever is at path.
func Replacing(path string) *Replacement {
	if !strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return nil
	}
	docs, err := format.ReadFile(path, input.Options{TextColumn: "key", LabelColumn: "decision"})
	r := &Replacement{path: path, open: map[string]dataset.Label{}, unread: errors.Is(err, archive.ErrLimit)} // what else fails is no review workbook
	for _, doc := range docs {
		for i := range doc.Elements {
			if e := &doc.Elements[i]; e.Given != dataset.Unlabelled || e.UnknownLabel != "" {
				key, _, _ := strings.Cut(e.Text, "@")
				r.open[key] = e.Given
			}
		}
	}
	return r
}

// Keep is told the results of each document that is written.
func (r *Replacement) Keep(results []dataset.Result) {
	if r == nil || len(r.open) == 0 {
		return
	}
	for i, key := range dataset.KeysOf(results) {
		if results[i].ByPerson && r.open[key] == results[i].Label {
			delete(r.open, key)
		}
	}
}

// Err says whether a decision would be lost.
func (r *Replacement) Err() error {
	if r != nil && r.unread {
		return fmt.Errorf("%s: this workbook is too large to check for decisions: delete it, or name another output", r.path)
	}
	if r == nil || len(r.open) == 0 {
		return nil
	}
	return fmt.Errorf("%s: that would lose the decisions in this workbook (%d): name another output, and take them along with --decisions", r.path, len(r.open))
}
