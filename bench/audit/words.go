package main

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/model"
)

// measureWords removes from elements the words that speak most for their label,
// or as many other words drawn at random, and scores the document again.
func measureWords(files []file) {
	titles := []string{
		"Score lost without the top-weighted words", "Score lost without as many random words",
		"Labels changed without the top-weighted words", "Labels changed without as many random words",
	}
	var rows [4][]float64
	for _, f := range files {
		var sums [4]float64
		n, random := 0.0, rand.New(rand.NewPCG(1, 0))
		for _, a := range f.analyses {
			for _, r := range removals(a, random) {
				for way, score := range r.after {
					sums[way] += math.Copysign(1, r.before) * (r.before - score)
					if (score >= 0) != (r.before >= 0) {
						sums[2+way] += 100
					}
				}
				n++
			}
		}
		for j := range rows {
			rows[j] = append(rows[j], sums[j]/n)
		}
	}
	printHeader(files)
	for j, format := range []string{"%.2f", "%.2f", "%.1f%%", "%.1f%%"} {
		printRow(titles[j], format, rows[j])
	}
}

// A removal holds an element's score as it is, and then without its top-weighted
// words and without random ones.
type removal struct {
	index  int
	before float64
	after  [2]float64
}

// removals edits only every tenth element, so that each keeps its neighbours.
func removals(a *model.Analysis, random *rand.Rand) (done []removal) {
	const every = 10
	wordPattern := regexp.MustCompile(`\S+`)
	edited := [2]dataset.Document{{Elements: slices.Clone(a.Document.Elements)}, {Elements: slices.Clone(a.Document.Elements)}}
	for i := 0; i < len(a.Scores); i += every {
		x, text := a.Explain(i), a.Document.Elements[i].Text
		best := slices.IndexFunc(x.Reasons, func(r dataset.Reason) bool { return r.Kind == dataset.WordsReason && r.Weight*x.Score > 0 })
		if best < 0 {
			continue
		}
		words, span := wordPattern.FindAllStringIndex(text, -1), x.Reasons[best].Span
		var top []int
		for w, word := range words {
			if word[0] < span.End && span.Start < word[1] {
				top = append(top, w)
			}
		}
		if len(top) == len(words) {
			continue
		}
		for way, gone := range [2][]int{top, random.Perm(len(words))[:len(top)]} {
			var kept []byte
			for w, word := range words {
				if !slices.Contains(gone, w) {
					kept = append(append(kept, text[word[0]:word[1]]...), ' ')
				}
			}
			e := &edited[way].Elements[i]
			e.Text, e.Kind = string(kept[:len(kept)-1]), a.Facts[i].Kind
		}
		done = append(done, removal{index: i, before: x.Score})
	}
	for way := range edited {
		scores := a.Model.Analyse(&edited[way], a.Model.Language).Scores
		for j := range done {
			done[j].after[way] = float64(scores[done[j].index])
		}
	}
	return done
}
