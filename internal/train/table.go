package train

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/text"
)

// A table holds a row for each labelled element in each form: its features, and
// the margin from a CNN that had not seen it.
type table struct {
	cnn.Rows
	about []row
}

// A row says where a row of a table came from.
type row struct {
	part    *part
	element int
	form    int // 0 for the original
	known   float32
}

func (r row) fold() int { return r.part.folds[r.element] }

// maxRewritten is about how many rows the forms other than the original may add.
// Beyond it they are sampled, the lightest rows most thinly.
const maxRewritten = 150_000

// tabulate builds the table, the parts in order and side by side. drafts, if there
// are any, are the first pass of each fold.
func (t *trainer) tabulate(networks []*network, drafts []*cnn.Hybrid) *table {
	all := forms()
	if !t.cfg.Augment || len(t.model.Features) == 0 {
		all = all[:1]
	}
	var weight float32
	for _, p := range t.parts {
		for _, f := range all[1:] {
			weight += f.share * p.weight * float32(p.scored)
		}
	}
	folded := make([]*cnn.Folded, len(networks))
	for i, n := range networks {
		folded[i] = n.Fold()
	}
	tabulators := make(chan *tabulator, runtime.GOMAXPROCS(0))
	for range cap(tabulators) {
		b := &tabulator{model: t.model, reader: t.model.NewReader(), drafts: drafts, lightest: weight / maxRewritten}
		for _, f := range folded {
			b.scorers = append(b.scorers, f.NewScorer())
		}
		tabulators <- b
	}
	pieces, advance := make([]table, len(t.parts)), t.watch.stage("features", len(t.parts))
	parallel.Each(len(t.parts), func(i int) {
		b := <-tabulators
		defer func() { tabulators <- b }()
		random := rand.New(rand.NewPCG(t.cfg.Seed, uint64(i)))
		for n, f := range all {
			b.add(&pieces[i], t.parts[i], n, f, random)
		}
		advance(1)
	})
	return join(len(t.model.Features), pieces)
}

type tabulator struct {
	model   *model.Model
	reader  *model.Reader
	scorers []*cnn.Scorer // for each fold
	drafts  []*cnn.Hybrid // likewise
	// lightest is the least weight of a rewritten row.
	lightest float32
}

// add appends the rows of p in form f, which has the number n.
func (b *tabulator) add(to *table, p *part, n int, f form, random *rand.Rand) {
	if p.scored == 0 {
		return
	}
	elements, origin := f.rewrite(p.Elements, random)
	if p.sorted {
		var order []int
		elements, order = shuffled(elements, random)
		for i, from := range order {
			order[i] = origin[from]
		}
		origin = order
	}
	facts, folds := make([]features.Facts, len(elements)), make([]int, len(elements))
	for i := range elements {
		folds[i] = p.folds[origin[i]]
		input := b.reader.Read(&facts[i], &elements[i], p.language)
		if len(b.scorers) > 0 && facts[i].Kind != dataset.Heading {
			information, requirement := b.scorers[folds[i]%len(b.scorers)].Logits(input)
			facts[i].Margin = requirement - information
		}
	}
	var context *features.Context
	set, length, end := b.model.Features, cmp.Or(f.length, len(facts)), 0
	for i := range elements {
		weight := p.weight * f.share
		if !elements[i].Scored() || n > 0 && random.Float32()*b.lightest > weight ||
			f.unordered && elements[i].Given == dataset.Requirement && facts[i].IsFragment() {
			continue
		}
		if n > 0 {
			weight = max(weight, b.lightest)
		}
		start := i / length * length
		if i >= end {
			end = min(start+length, len(facts))
			context = b.context(facts[start:end], folds[start:end], p.language)
		}
		to.Features = slices.Grow(to.Features, len(set))[:len(to.Features)+len(set)]
		set.Rows(to.Features[len(to.Features)-len(set):], context, i-start, i-start+1)
		target := float32(0)
		if elements[i].Given == dataset.Requirement {
			target = 1
		}
		to.Margins, to.Targets, to.Weights = append(to.Margins, facts[i].Margin), append(to.Targets, target), append(to.Weights, weight)
		to.about = append(to.about, row{p, origin[i], n, facts[i].Known})
	}
}

// context relates facts as inference would, but with learners that have not seen
// each element's fold.
func (b *tabulator) context(facts []features.Facts, folds []int, language text.Language) *features.Context {
	set := b.model.Features
	context := set.NewContext(facts, language, len(b.scorers) > 0)
	if len(b.drafts) == 0 {
		return context
	}
	row, scores := make([]float32, len(set)), make([]float32, len(facts))
	for i := range facts {
		scores[i] = facts[i].Margin
		set.Rows(row, context, i, i+1)
		b.drafts[folds[i]].Scores(row, scores[i:i+1], scores[i:i+1])
	}
	context.Revise(scores)
	return context
}

func join(width int, pieces []table) *table {
	n := 0
	for i := range pieces {
		n += len(pieces[i].about)
	}
	all := &table{Width: width, Features: make([]float32, 0, n*width)}
	for i := range pieces {
		all.take(&pieces[i], func(row) bool { return true })
		pieces[i] = table{}
	}
	return all
}

// take appends the rows of from that keep accepts.
func (t *table) take(from *table, keep func(row) bool) *table {
	for i, r := range from.about {
		if keep(r) {
			t.Features = append(t.Features, from.Features[i*t.Width:][:t.Width]...)
			t.Margins, t.Targets = append(t.Margins, from.Margins[i]), append(t.Targets, from.Targets[i])
			t.Weights, t.about = append(t.Weights, from.Weights[i]), append(t.about, r)
		}
	}
	return t
}

// without returns the table less one fold.
func (t *table) without(fold int) *table {
	if fold == noFold {
		return t
	}
	rest := &table{Width: t.Width, Features: make([]float32, 0, len(t.Features))}
	return rest.take(t, func(r row) bool { return r.fold() != fold })
}
