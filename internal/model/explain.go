package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
)

// listed is how many spans, and how many features, an explanation names.
const listed = 5

// Explain splits the score of element i into the word spans that won the max
// pooling, the features, a bias, and the sum of the shares too small to list.
func (a *Analysis) Explain(i int) *dataset.Explanation {
	m, score := a.Model, float64(a.Scores[i])
	if a.Facts[i].Kind == dataset.Heading {
		return &dataset.Explanation{Score: score, Reasons: []dataset.Reason{
			{Kind: dataset.FeatureReason, Feature: "heading", Text: "is a heading", Weight: score},
		}}
	}
	w := m.worker()
	defer m.release(w)
	x, bias := &dataset.Explanation{Score: score, Reasons: make([]dataset.Reason, 0, 2*listed+2)}, -m.Calibration.Boundary
	w.words, w.others = w.words[:0], w.others[:0]
	if m.CNN != nil {
		var share float64
		share, x.Unknown = a.wordReasons(w, i)
		bias += share
	}
	if len(m.Features) > 0 {
		ofMargin, share := a.featureReasons(w, i)
		bias += share + a.rescale(w.words, ofMargin, i)
	}
	rest := listHeaviest(x, w.words) + listHeaviest(x, w.others)
	x.Reasons = append(x.Reasons,
		dataset.Reason{Kind: dataset.OtherReason, Text: "all smaller reasons together", Weight: rest},
		dataset.Reason{Kind: dataset.BiasReason, Text: "the starting point for any element", Weight: bias})
	slices.SortStableFunc(x.Reasons, func(a, b dataset.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return x
}

// listHeaviest moves the heaviest of reasons to x, and returns the weight that is left.
func listHeaviest(x *dataset.Explanation, reasons []dataset.Reason) (rest float64) {
	for range listed {
		heaviest, weight := -1, 0.005 // less would show as 0.00
		for n := range reasons {
			if w := math.Abs(reasons[n].Weight); w > weight {
				heaviest, weight = n, w
			}
		}
		if heaviest >= 0 {
			x.Reasons = append(x.Reasons, reasons[heaviest])
			reasons[heaviest].Weight = 0
		}
	}
	for n := range reasons {
		rest += reasons[n].Weight
	}
	return rest
}

// wordReasons traces the CNN's margin back to spans of the text, in w.words. Winning
// windows overlap, so each that lies within a heavier one, or around it, is added to it.
func (a *Analysis) wordReasons(w *worker, i int) (bias float64, unknown []dataset.Span) {
	e := &a.Document.Elements[i]
	windows, share := w.scorer.Attribute(w.Read(new(features.Facts), e, a.language))
	slices.SortFunc(windows, func(a, b cnn.Window) int {
		return cmp.Compare(max(b.Share, -b.Share), max(a.Share, -a.Share))
	})
	for _, window := range windows {
		if window.Start == window.End {
			share += window.Share
			continue
		}
		span := dataset.Span{Start: int(w.shown[window.Start].Start), End: int(w.shown[window.End-1].End)}
		at := slices.IndexFunc(w.words, func(r dataset.Reason) bool {
			return r.Span.Start <= span.Start && span.End <= r.Span.End || span.Start <= r.Span.Start && r.Span.End <= span.End
		})
		if at < 0 {
			at, w.words = len(w.words), append(w.words, dataset.Reason{Kind: dataset.WordsReason, Span: span, Text: e.Text[span.Start:span.End]})
		}
		w.words[at].Weight += float64(window.Share)
	}
	for _, t := range w.shown {
		if t.ID == cnn.Unknown && t.Shape != text.Sign && t.Shape != text.Number {
			unknown = append(unknown, dataset.Span{Start: int(t.Start), End: int(t.End)})
		}
	}
	return float64(share), unknown
}

// rescale hands the words the share that the hybrid layer gives to the CNN's
// margin, since it strengthens or weakens them all alike. It returns the part
// that is left over.
func (a *Analysis) rescale(words []dataset.Reason, share float64, i int) float64 {
	const weakest, strongest = -0.9, 1
	at := slices.IndexFunc(a.Model.Features, func(f features.Feature) bool { return f.ID == features.MarginID })
	if at < 0 || a.Facts[i].Margin == a.Model.Usual[at] {
		return share
	}
	factor := min(max(share/float64(a.Facts[i].Margin-a.Model.Usual[at]), weakest), strongest)
	for n := range words {
		share -= factor * words[n].Weight
		words[n].Weight += factor * words[n].Weight
	}
	return share
}

// featureReasons puts each feature's share in plain words, in w.others, except for
// those that repeat the CNN's margin. Features that speak of the same thing
// become one reason, in the words of the heaviest.
func (a *Analysis) featureReasons(w *worker, i int) (ofMargin, bias float64) {
	m := a.Model
	w.rows = a.AppendFeatures(w.rows[:0], i, i+1)
	var shares []float32
	var base float32
	if m.Hybrid != nil {
		shares, base = m.Hybrid.Attribute(w.rows)
	} else {
		shares, base = m.Forest.Attribute(w.rows)
	}
	if w.alike == nil {
		w.alike = m.Features.Alike()
	}
	for _, alike := range w.alike {
		heaviest, sum := alike[0], float32(0)
		for _, j := range alike {
			if sum += shares[j]; max(shares[j], -shares[j]) > max(shares[heaviest], -shares[heaviest]) {
				heaviest = j
			}
		}
		f := &m.Features[heaviest]
		if f.RepeatsMargin() && m.CNN != nil {
			ofMargin += float64(sum)
			continue
		}
		phrase := f.Low
		if w.rows[heaviest] > m.Usual[heaviest] {
			phrase = f.High
		}
		w.others = append(w.others, dataset.Reason{Kind: dataset.FeatureReason, Feature: f.ID, Text: phrase, Weight: float64(sum)})
	}
	return ofMargin, float64(base)
}
