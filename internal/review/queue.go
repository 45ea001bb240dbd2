// Package review serves the page on which a person checks the labels of one
// file. A Queue says what to check next and when to stop, a Session keeps it in
// step with the decisions file, and a Server shows it.
package review

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/adapt"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/model"
)

// sampleEvery is the number of turns in the queue to each random sample.
const sampleEvery = 10

// A Queue ranks the undecided elements of some documents, which it takes as one
// run of elements. What it learns moves the ranking and never a label, so every
// command gives the same labels. Its state follows from the decisions alone.
type Queue struct {
	results  []dataset.Result // the model's
	rows     *adapt.Rows
	ranked   []int // all elements but the source's headings
	pool     []int // the confident information, in random order
	reopened []int // come before all others

	decided []*decisions.Record
	logOdds []float32
}

// A Turn is a place in the queue.
type Turn struct {
	Element int           `json:"element"`
	Via     decisions.Via `json:"via"`
}

// NewQueue returns the Queue for analyses, whose results are given without any
// person's decisions.
func NewQueue(analyses []*model.Analysis, results []dataset.Result) *Queue {
	q, i := &Queue{results: results, rows: adapt.NewRows(analyses...)}, 0
	for _, a := range analyses {
		for j := range a.Facts {
			if a.Facts[j].Kind != dataset.Heading && results[i].Text != "" {
				q.ranked = append(q.ranked, i)
				if results[i].Label == dataset.Information && !results[i].LowConfidence {
					q.pool = append(q.pool, i)
				}
			}
			i++
		}
	}
	rand.New(rand.NewPCG(1, uint64(len(results)))).Shuffle(len(q.pool), func(a, b int) { q.pool[a], q.pool[b] = q.pool[b], q.pool[a] })
	q.Learn(make([]*decisions.Record, len(results)))
	return q
}

// Learn takes the decision that holds for each element, or nil, in place of all
// earlier ones.
func (q *Queue) Learn(decided []*decisions.Record) {
	labels := make([]dataset.Label, len(decided))
	for i, r := range decided {
		if r != nil {
			labels[i] = r.Label
		}
	}
	q.decided, q.logOdds = decided, q.rows.Learn(labels)
}

// Probability returns the probability of requirement for element i, given what
// was learned.
func (q *Queue) Probability(i int) float64 { return adapt.Sigmoid(float64(q.logOdds[i])) }

// doubt returns the log-odds that the label of element i is wrong.
func (q *Queue) doubt(i int) float32 {
	if q.results[i].Label == dataset.Requirement {
		return -q.logOdds[i]
	}
	return q.logOdds[i]
}

// mostDoubtful returns the first n undecided elements: the likeliest mistakes, and
// then those in skipped, by its values.
func (q *Queue) mostDoubtful(n int, skipped map[int]int) (first []int) {
	order := func(a, b int) int {
		return cmp.Or(skipped[a]-skipped[b], cmp.Compare(q.doubt(b), q.doubt(a)), a-b)
	}
	for _, i := range q.ranked {
		if q.decided[i] == nil && (len(first) < n || order(i, first[n-1]) < 0) {
			at, _ := slices.BinarySearchFunc(first, i, order)
			first = slices.Insert(first[:min(len(first), n-1)], at, i)
		}
	}
	return first
}

// Next returns up to n turns, where n is above 0: what a new revision reopened,
// and then the likeliest mistakes, with a random sample of confident information
// mixed in. Elements with a value in skipped come last, in its order.
func (q *Queue) Next(n int, skipped map[int]int) []Turn {
	open := q.mostDoubtful(n, skipped)
	past := map[decisions.Via]int{}
	for _, r := range q.decided {
		if r != nil {
			past[r.Via]++
		}
	}
	turns, taken, pool := []Turn{}, map[int]bool{}, q.pool
	for _, i := range q.reopened {
		if len(turns) < n && q.decided[i] == nil && skipped[i] == 0 {
			turns, taken[i] = append(turns, Turn{i, decisions.Reopened}), true
		}
	}
	for len(turns) < n && len(open) > 0 {
		turn := Turn{Via: decisions.Queue}
		if len(pool) > 0 && past[decisions.Queue] >= (past[decisions.Sample]+1)*(sampleEvery-1) {
			if turn, pool = (Turn{pool[0], decisions.Sample}), pool[1:]; skipped[turn.Element] != 0 {
				continue
			}
		} else {
			turn.Element, open = open[0], open[1:]
		}
		if q.decided[turn.Element] == nil && !taken[turn.Element] {
			turns, taken[turn.Element] = append(turns, turn), true
			past[turn.Via]++
		}
	}
	return turns
}
