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
	x, bias := &dataset.Explanation{Score: score}, -m.Calibration.Boundary
	var words, others []dataset.Reason
	if m.CNN != nil {
		var share float64
		words, share, x.Unknown = a.wordReasons(i)
		bias += share
	}
	if len(m.Features) > 0 {
		var share, ofMargin float64
		others, ofMargin, share = a.featureReasons(i)
		bias += share + a.rescale(words, ofMargin, i)
	}
	rest := 0.0
	for _, reasons := range [][]dataset.Reason{words, others} {
		slices.SortStableFunc(reasons, heavierFirst)
		for n, r := range reasons {
			if n < listed && r.Text != "" && math.Abs(r.Weight) >= 0.005 {
				x.Reasons = append(x.Reasons, r)
			} else {
				rest += r.Weight
			}
		}
	}
	x.Reasons = append(x.Reasons,
		dataset.Reason{Kind: dataset.OtherReason, Text: "all smaller reasons together", Weight: rest},
		dataset.Reason{Kind: dataset.BiasReason, Text: "the starting point for any element", Weight: bias})
	slices.SortStableFunc(x.Reasons, heavierFirst)
	return x
}

func heavierFirst(a, b dataset.Reason) int {
	return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight))
}

// wordReasons traces the CNN's margin back to spans of the text. Winning windows
// overlap, so each that lies within a heavier one, or around it, is added to it.
func (a *Analysis) wordReasons(i int) (reasons []dataset.Reason, bias float64, unknown []dataset.Span) {
	w, e := a.Model.worker(), &a.Document.Elements[i]
	defer a.Model.release(w)
	windows, share := w.scorer.Attribute(w.Read(new(features.Facts), e, a.language))
	slices.SortStableFunc(windows, func(a, b cnn.Window) int {
		return cmp.Compare(max(b.Share, -b.Share), max(a.Share, -a.Share))
	})
	for _, window := range windows {
		if window.Start == window.End {
			share += window.Share
			continue
		}
		span := dataset.Span{Start: int(w.shown[window.Start].Start), End: int(w.shown[window.End-1].End)}
		at := slices.IndexFunc(reasons, func(r dataset.Reason) bool {
			return r.Span.Start <= span.Start && span.End <= r.Span.End || span.Start <= r.Span.Start && r.Span.End <= span.End
		})
		if at < 0 {
			at, reasons = len(reasons), append(reasons, dataset.Reason{Kind: dataset.WordsReason, Span: span, Text: e.Text[span.Start:span.End]})
		}
		reasons[at].Weight += float64(window.Share)
	}
	for _, t := range w.shown {
		if t.ID == cnn.Unknown && t.Shape != text.Sign && t.Shape != text.Number {
			unknown = append(unknown, dataset.Span{Start: int(t.Start), End: int(t.End)})
		}
	}
	return reasons, float64(share), unknown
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

// featureReasons puts each feature's share in plain words, except for those that
// repeat the CNN's margin. Features that say the same thing become one reason.
func (a *Analysis) featureReasons(i int) (reasons []dataset.Reason, ofMargin, bias float64) {
	m, row := a.Model, a.AppendFeatures(nil, i, i+1)
	var shares []float32
	var base float32
	if m.Hybrid != nil {
		shares, base = m.Hybrid.Attribute(row)
	} else {
		shares, base = m.Forest.Attribute(row)
	}
	for j, f := range m.Features {
		if f.RepeatsMargin() && m.CNN != nil {
			ofMargin += float64(shares[j])
			continue
		}
		phrase := f.Low
		if row[j] > m.Usual[j] {
			phrase = f.High
		}
		at := slices.IndexFunc(reasons, func(r dataset.Reason) bool { return r.Text == phrase })
		if at < 0 {
			at, reasons = len(reasons), append(reasons, dataset.Reason{Kind: dataset.FeatureReason, Feature: f.ID, Text: phrase})
		}
		reasons[at].Weight += float64(shares[j])
	}
	return reasons, ofMargin, float64(base)
}
