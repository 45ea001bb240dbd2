package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/adapt"
	"github.com/reqsift/reqsift/internal/audit"
	"github.com/reqsift/reqsift/internal/model"
)

// A planting picks k of a file's places for their labels to be flipped.
type planting func(f file, places []place, k int, random *rand.Rand) []place

func atRandom(_ file, places []place, k int, random *rand.Rand) []place {
	random.Shuffle(len(places), func(a, b int) { places[a], places[b] = places[b], places[a] })
	return places[:k]
}

func inRuns(_ file, places []place, k int, random *rand.Rand) (picked []place) {
	const length = 5
	for _, run := range random.Perm(len(places) / length)[:k/length] {
		picked = append(picked, places[run*length:][:length]...)
	}
	return picked
}

// amongHardest draws from the times*k elements whose probability is nearest to 1/2.
func amongHardest(times int) planting {
	return func(f file, places []place, k int, random *rand.Rand) []place {
		certainty := func(p place) float64 { return math.Abs(adapt.LogOdds(f.analyses[p.doc], p.index)) }
		slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(certainty(a), certainty(b)) })
		return atRandom(f, places[:times*k], k, random)
	}
}

// An outcome holds the shares that one audit reached.
type outcome struct {
	top       float64 // planted, of as many top suspects as were planted
	precision float64 // planted, of the suspects at default settings
	recall    float64 // suspect at default settings, of the planted
	suspect   float64 // of all labels
}

// try audits a copy of f in which the labels at picked are flipped.
func try(f file, picked []place) (o outcome) {
	analyses, byName := make([]*model.Analysis, len(f.analyses)), map[string]int{}
	for d, a := range f.analyses {
		analysis, doc := *a, *a.Document
		doc.Elements, analysis.Document = slices.Clone(doc.Elements), &doc
		analyses[d], byName[doc.Name] = &analysis, d
	}
	planted := map[place]bool{}
	for _, p := range picked {
		e := &analyses[p.doc].Document.Elements[p.index]
		e.Given, planted[p] = dataset.LabelOf(e.Given == dataset.Information), true
	}
	suspects := func(opts audit.Options) (all, hits float64) {
		for _, finding := range audit.Run(analyses, opts).Findings {
			if finding.Rule == dataset.SuspectLabel {
				if all++; planted[place{byName[finding.Document], finding.Index}] {
					hits++
				}
			}
		}
		return all, hits
	}
	all, hits := suspects(audit.Options{})
	o.suspect = all / float64(len(f.places()))
	if k := len(picked); k > 0 {
		_, top := suspects(audit.Options{Top: k})
		o.top, o.precision, o.recall = top/float64(k), hits/max(all, 1), hits/float64(k)
	}
	return o
}

func measurePlanted(files []file, seeds int) {
	printHeader(files)
	for _, kind := range []struct {
		name  string
		plant planting
		oneIn int
		seeds int
	}{
		{"At random", atRandom, 20, seeds},
		{"At random, 1%", atRandom, 100, seeds},
		{"In runs of five", inRuns, 20, seeds},
		{"Among the hardest quarter", amongHardest(5), 20, seeds},
		{"On the hardest 5%", amongHardest(1), 20, 1},
	} {
		top, precision, recall := make([]float64, len(files)), make([]float64, len(files)), make([]float64, len(files))
		for n, f := range files {
			for seed := range kind.seeds {
				places := f.places()
				o := try(f, kind.plant(f, places, len(places)/kind.oneIn, rand.New(rand.NewPCG(uint64(seed+1), 0))))
				top[n] += o.top / float64(kind.seeds)
				precision[n] += o.precision / float64(kind.seeds)
				recall[n] += o.recall / float64(kind.seeds)
			}
		}
		printRow(kind.name+": top k", "%.3f", top)
		printRow(kind.name+": precision", "%.3f", precision)
		printRow(kind.name+": recall", "%.3f", recall)
	}
	suspect := make([]float64, len(files))
	for n, f := range files {
		suspect[n] = 100 * try(f, nil).suspect
	}
	printRow("Nothing planted: called suspect", "%.2f%%", suspect)
}
