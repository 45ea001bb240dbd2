package audit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	fill := func(values []float64) {
		for j := range values {
			values[j] = random.NormFloat64() / 2
		}
	}
	links := make([]link, 60)
	for i := range links {
		l := &links[i]
		*l = link{given: dataset.Label(random.IntN(3)), follows: i%7 != 3, hard: random.Float64(), hardest: random.Float64()}
		fill(l.evidence[:])
		fill(l.tie[:])
	}
	var w weights
	var p pass
	fill(w[:])
	at := w.infer(&p, links)
	for j, got := range p.gradient(links) {
		const step = 1e-6
		moved := w
		moved[j] += step
		if want := (moved.infer(&p, links) - at) / step; math.Abs(got-want) > 1e-3 {
			t.Errorf("weight %d: gradient %v, want %v", j, got, want)
		}
	}
}

func TestOrderCountsOnlyWhereLabelsComeInStretches(t *testing.T) {
	for labels, want := range map[string]float64{"RRRRiiiiRRRRiiii": 1, "RiRiRRiRiiRiRiRi": 0, "RRRRRRRRiiiiiiii": 0, "RRRR": 0, "": 0} {
		var items []item
		for _, letter := range labels {
			items = append(items, item{label: dataset.LabelOf(letter == 'R')})
		}
		if got := orderOf(items); got != want {
			t.Errorf("%s: order %v, want %v", labels, got, want)
		}
	}
}
