package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// A part is a training document with all that was decided about it.
type part struct {
	*dataset.Document
	language text.Language
	extra    bool
	// sorted is true where the order of the rows gives their labels away.
	sorted bool
	folds  []int   // of each element
	scored int     // elements with a label that counts
	weight float32 // of each of them
}

// divide checks the data, and sets the parts and the model's language.
func (t *trainer) divide(data Data) error {
	if err := dataset.CheckLabels(slices.Concat(data.Labelled, data.Extra)); err != nil {
		return err
	}
	labelled := t.prepare(data.Labelled, data.Template)
	if err := checkClasses(labelled, t.cfg.Validation.Folds); err != nil {
		return err
	}
	extra := data.Extra
	if t.cfg.LabelByCapitals {
		extra = slices.Concat(extra, labelByCapitals(data.Unlabelled))
	}
	t.parts = slices.Concat(newParts(labelled, false), newParts(extra, true))
	t.chooseLanguage()
	t.weigh()

	unit := t.cfg.Validation.Unit()
	if t.mostlySorted() {
		t.watch.noticef("the rows are sorted by label, so the model learns without their neighbours")
		unit = dataset.ByElement // or a fold might hold all of one class
	}
	k := t.cfg.Validation.Folds
	folds, used := dataset.Folds(labelled, unit, k, t.cfg.Seed)
	extraFolds, _ := dataset.Folds(extra, unit, k, t.cfg.Seed)
	for i, f := range slices.Concat(folds, extraFolds) {
		t.parts[i].folds = f
	}
	t.model.Provenance.Validation = fmt.Sprintf("%d of %d folds of %s", t.rounds, k, used)
	if t.rounds == k {
		t.model.Provenance.Validation = fmt.Sprintf("%d folds of %s", k, used)
	}
	return nil
}

func countLabels(docs ...*dataset.Document) (requirements, information int) {
	for _, doc := range docs {
		for i := range doc.Elements {
			if e := &doc.Elements[i]; e.Scored() && e.Given == dataset.Requirement {
				requirements++
			} else if e.Scored() {
				information++
			}
		}
	}
	return requirements, information
}

func checkClasses(docs []*dataset.Document, folds int) error {
	switch requirements, information := countLabels(docs...); {
	case requirements+information == 0:
		return errors.New("the training data hold no labelled element: give files with a label column, or name it with --label-column")
	case information == 0:
		return fmt.Errorf("all %d labelled elements are requirements: training needs both classes, so add some information", requirements)
	case requirements == 0:
		return fmt.Errorf("all %d labelled elements are information: training needs both classes, so add some requirements", information)
	case requirements+information < folds:
		return fmt.Errorf("%d labelled elements are too few for %d folds: label more, or lower validation.folds", requirements+information, folds)
	}
	return nil
}

func newParts(docs []*dataset.Document, extra bool) []*part {
	parts := make([]*part, len(docs))
	for d, doc := range docs {
		p := &part{Document: doc, extra: extra}
		changes, last := 0, dataset.Unlabelled
		for i := range doc.Elements {
			if e := &doc.Elements[i]; e.Scored() {
				if p.scored++; last != dataset.Unlabelled && e.Given != last {
					changes++
				}
				last = e.Given
			}
		}
		// Real specifications change label every 3 to 30 rows; a few strays
		// do not make a sorted table unsorted.
		p.sorted, parts[d] = changes <= 1+p.scored/100, p
	}
	return parts
}

func (t *trainer) mostlySorted() bool {
	lead := 0
	for _, p := range t.parts {
		if !p.extra && p.sorted {
			lead += p.scored
		} else if !p.extra {
			lead -= p.scored
		}
	}
	return lead > 0
}

func (t *trainer) featureGroups() []features.Group {
	return slices.DeleteFunc(slices.Clone(t.cfg.Features.Groups), func(g features.Group) bool {
		return g == features.Neighbours && t.mostlySorted()
	})
}

// chooseLanguage takes the recipe's language, or that of most labelled elements.
func (t *trainer) chooseLanguage() {
	named, _ := text.ParseLanguage(t.cfg.Language)
	scored := map[text.Language]int{}
	for _, p := range t.parts {
		if p.language, _ = text.Detect(p.Elements, cmp.Or(named, text.English)); !p.extra {
			scored[p.language] += p.scored
		}
	}
	most := text.English
	if scored[text.German] > scored[text.English] {
		most = text.German
	}
	t.model.Language = cmp.Or(named, most)
}

// weigh lets each source, and each document within it, count by the root of its
// size, so that the habits of one large author do not drown the others.
func (t *trainer) weigh() {
	size, roots := map[string]float64{}, map[string]float64{}
	for _, p := range t.parts {
		size[p.Source] += float64(p.scored)
		roots[p.Source] += math.Sqrt(float64(p.scored))
	}
	for _, p := range t.parts {
		if p.weight = 1; p.scored > 0 && t.cfg.Reweigh {
			p.weight = float32(math.Sqrt(size[p.Source]/float64(p.scored)) / roots[p.Source])
		}
	}
}
