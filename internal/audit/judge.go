package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/adapt"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A document is an analysis, and what the audit makes of it.
type document struct {
	*model.Analysis
	items []item
	// given counts the items by the source's label. Like labels and agreed, it
	// leaves out information that looks like a heading.
	given   [dataset.Requirement + 1]int
	labels  int              // given or decided
	agreed  int              // labels that the model gives too
	learned bool             // conventions were
	order   float64          // see orderOf
	results []dataset.Result // of all elements, in the audit's view
}

// An item is an element that is no heading.
type item struct {
	index int
	// label is a person's decision, or else the given label.
	label dataset.Label
	// The log-odds of requirement: the model's, then with the conventions that
	// other labels show, and then with the neighbours' labels too.
	model, conventions, blind float64
	// wrong is the probability that label is.
	wrong float64
}

func newDocument(a *model.Analysis) *document {
	d := &document{Analysis: a}
	for i := range a.Document.Elements {
		if e := &a.Document.Elements[i]; a.Facts[i].Kind != dataset.Heading {
			label, logOdds := cmp.Or(e.Decided, e.Given), adapt.LogOdds(a, i)
			d.items = append(d.items, item{index: i, label: label, model: logOdds, conventions: logOdds})
			if label == dataset.Requirement || label == dataset.Information && !a.Facts[i].LooksLikeHeading() {
				d.given[e.Given]++
				d.labels++
				d.agreed += int(is(label == dataset.LabelOf(a.Scores[i] >= 0)))
			}
		}
	}
	d.order = orderOf(d.items)
	return d
}

func (d *document) hasGiven() bool {
	return d.given[dataset.Requirement]+d.given[dataset.Information] > 0
}

// oneSided goes by the source's labels, so that a few decisions neither redeem a
// default value nor count as one.
func (d *document) oneSided() bool {
	if !d.hasGiven() {
		return d.labels == 0
	}
	return d.given[dataset.Requirement] == 0 || d.given[dataset.Information] == 0
}

// learnConventions judges each item by a learner that has not seen its label.
func learnConventions(docs []*document) {
	const folds, fewestLabels = 10, 20
	var examples []adapt.Example
	analyses, starts := make([]*model.Analysis, len(docs)), make([]int, len(docs)+1)
	for n, d := range docs {
		analyses[n], starts[n+1] = d.Analysis, starts[n]+len(d.Scores)
		for _, it := range d.items {
			if it.label != dataset.Unlabelled && !d.oneSided() {
				examples = append(examples, adapt.Example{Row: starts[n] + it.index, Requirement: it.label == dataset.Requirement})
			}
		}
	}
	if len(examples) < fewestLabels {
		return
	}
	// The wrong labels that it learns from make the learner too shy.
	sharpen := 1 + 0.5*float64(len(examples))/float64(len(examples)+fewestLabels)
	scores := adapt.NewRows(analyses...).CrossFit(examples, folds)
	for n, d := range docs {
		d.learned = true
		for i := range d.items {
			d.items[i].conventions = sharpen * float64(scores[starts[n]+d.items[i].index])
		}
	}
}

// judge runs the chain over all documents, and gives each its results.
func judge(docs []*document) {
	// The documents to learn from come first.
	docs = slices.Clone(docs)
	slices.SortStableFunc(docs, func(a, b *document) int { return cmp.Compare(is(a.oneSided()), is(b.oneSided())) })
	starts, learn := make([]int, len(docs)+1), 0
	var certainties []float64
	for n, d := range docs {
		if starts[n+1] = starts[n] + len(d.items); !d.oneSided() {
			learn = starts[n+1]
			for i := range d.items {
				certainties = append(certainties, math.Abs(d.items[i].model))
			}
		}
	}
	slices.Sort(certainties)
	links := make([]link, starts[len(docs)])
	parallel.Each(len(docs), func(n int) { docs[n].link(links[starts[n]:starts[n+1]], certainties) })
	verdicts := weigh(links[:learn])
	parallel.Each(len(docs), func(n int) { docs[n].conclude(verdicts(links[starts[n]:starts[n+1]])) })
}

// sign is 1 for Requirement, -1 for Information and 0 for Unlabelled.
func sign(label dataset.Label) float64 {
	return is(label == dataset.Requirement) - is(label == dataset.Information)
}

// conclude lets the model turn the verdicts into results, by its own thresholds.
func (d *document) conclude(verdicts []verdict) {
	audited := *d.Analysis
	audited.Scores = slices.Clone(d.Scores)
	for i, v := range verdicts {
		it := &d.items[i]
		if it.conventions, it.blind = v.alone, v.blind; d.order == 0 {
			it.conventions = v.blind
		}
		it.wrong = adapt.Sigmoid(-sign(it.label) * v.final)
		audited.Scores[it.index] += float32(d.asScore(it.blind - it.model))
	}
	d.results = audited.Results(model.Options{})
}

// asScore turns a change in log-odds into a change in the model's score.
func (d *document) asScore(logOdds float64) float64 {
	const leastScale = 0.05
	return logOdds / max(d.Model.Calibration.Scale, leastScale)
}

// link fills a link for each item. certainties holds, in rising order, the
// absolute log-odds that the model gives to the items that are learned from.
func (d *document) link(links []link, certainties []float64) {
	const reach = 15 // of the surroundings, in items on either side
	order, n := d.order, len(d.items)
	expected, surprises := make([]float64, n+2), make([]float64, n+1) // the first is padded, the second a running sum
	for i, it := range d.items {
		expected[i+1], surprises[i+1] = math.Tanh(it.conventions/2), surprises[i]
		if it.label != dataset.Unlabelled {
			surprises[i+1] += sign(it.label) - expected[i+1]
		}
	}
	within := func(i, distance int) float64 { return surprises[min(i+distance+1, n)] - surprises[max(i-distance, 0)] }
	for i, it := range d.items {
		harder, _ := slices.BinarySearch(certainties, math.Nextafter(math.Abs(it.model), math.Inf(1)))
		rank := float64(len(certainties)-harder) / float64(len(certainties)+1)
		links[i] = link{given: it.label, follows: i > 0 && order > 0, hard: rank * rank, hardest: math.Pow(rank, 15), evidence: [evidences]float64{
			byBias:         1,
			byModel:        it.model,
			byConventions:  it.conventions,
			byAdjacent:     order * (expected[i] + expected[i+2]),
			bySurroundings: order * (within(i, reach) - within(i, 1)) * 1.5 / reach,
		}}
		if links[i].follows {
			for j, tied := range d.ties(d.items[i-1].index, it.index) {
				links[i].tie[j] = order * is(tied)
			}
		}
	}
}

// ties returns the signs that element i does, or does not, go with the one before.
func (d *document) ties(before, i int) [ties]bool {
	previous, text := d.Document.Elements[before].Text, d.Document.Elements[i].Text
	first, _ := utf8.DecodeRuneInString(text)
	_, marker := sentence.Marker(text)
	afterItem, isItem := d.Facts[before].Kind == dataset.ListItem, d.Facts[i].Kind == dataset.ListItem
	return [...]bool{
		true, before < i-1, afterItem, isItem, afterItem && isItem,
		strings.HasSuffix(previous, ":"), !strings.HasSuffix(previous, "."), unicode.IsLower(first), marker == sentence.Clause,
	}
}

// orderOf says how much an item's place tells of its label, from 0 to 1. It is 0
// for rows in no order, and for rows sorted by label, where a wrong label has
// moved in among its like.
func orderOf(items []item) float64 {
	const ample = 0.2 // the share by which changes of label fall short of chance
	var n, requirements, changes float64
	var last dataset.Label
	for _, it := range items {
		if it.label != dataset.Unlabelled {
			changes += is(n > 0 && it.label != last)
			n, requirements, last = n+1, requirements+is(it.label == dataset.Requirement), it.label
		}
	}
	if changes <= 1 {
		return 0
	}
	chance := 2 * requirements * (n - requirements) / n
	return min(max((1-changes/chance)/ample, 0), 1)
}
