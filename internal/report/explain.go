package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
)

// Text returns r's text, cleaned. With an explanation and colour, words that
// speak for a requirement are green, words against it red, and unknown words
// underlined.
func (t Terminal) Text(r *dataset.Result) string {
	if !t.Colour || r.Explanation == nil {
		return Clean(r.Text)
	}
	styles := make([]Style, len(r.Text))
	mark := func(span dataset.Span, style Style) {
		for i := span.Start; i < span.End; i++ {
			styles[i] = style
		}
	}
	for _, reason := range slices.Backward(r.Explanation.Reasons) {
		mark(reason.Span, styleOf(reason.Weight))
	}
	for _, span := range r.Explanation.Unknown {
		mark(span, Underline)
	}
	var text strings.Builder
	for start, end := 0, 1; end <= len(styles); end++ {
		if end == len(styles) || styles[end] != styles[start] {
			text.WriteString(t.Paint(styles[start], Clean(r.Text[start:end])))
			start = end
		}
	}
	return text.String()
}

func styleOf(weight float64) Style {
	if weight < 0 {
		return Red
	}
	return Green
}

// Reasons returns a line, after margin, for each of the heaviest words and
// features in r's explanation, and one for its unknown words.
func (t Terminal) Reasons(margin string, r *dataset.Result) string {
	if r.Explanation == nil {
		return ""
	}
	var lines []string
	for _, reason := range Heaviest(r.Explanation.Reasons) {
		weight := t.Paint(styleOf(reason.Weight), fmt.Sprintf("%+6.2f", reason.Weight))
		lines = append(lines, t.Hang(margin+weight+" ", t.Paint(Faint, Clean(reason.String()))))
	}
	if unknown := unknownWords(r); unknown != "" {
		lines = append(lines, t.Hang(margin+"       ", t.Paint(Faint, Clean(unknown))))
	}
	return strings.Join(lines, "")
}

// Heaviest returns the few words and features that a reader has time for.
func Heaviest(reasons []dataset.Reason) (few []dataset.Reason) {
	const shown = 4
	for _, reason := range reasons {
		if len(few) < shown && (reason.Kind == dataset.WordsReason || reason.Kind == dataset.FeatureReason) {
			few = append(few, reason)
		}
	}
	return few
}

// Explanation returns the whole account of a result that has an explanation:
// the text, the verdict, and every reason with a weight and a bar.
func (t Terminal) Explanation(r *dataset.Result) string {
	const longestBar = 12
	x := r.Explanation
	verdict := fmt.Sprintf("%s: %.0f%% likely to be a requirement; %.0f%% of the words are known",
		t.Paint(Bold, r.Label.String()), 100*r.Probability, 100*r.KnownWords)
	if r.LowConfidence {
		verdict += "; " + t.Paint(Yellow, "low confidence")
	}
	account := t.Hang("", t.Text(r)) + "\n" + t.Hang("", verdict)
	if unknown := unknownWords(r); unknown != "" {
		account += t.Hang("", Clean(unknown))
	}
	account += "\n"
	weights, sum := hundredths(x.Reasons)
	for i, reason := range x.Reasons {
		sign, length := "+", int(math.Round(longestBar*math.Abs(reason.Weight)/max(math.Abs(x.Reasons[0].Weight), 1)))
		if reason.Weight < 0 {
			sign = "-"
		}
		bar := fmt.Sprintf("%+7.2f  %-*s  ", weights[i]/100, longestBar, strings.Repeat(sign, length))
		account += t.Hang(t.Paint(styleOf(reason.Weight), bar), Clean(reason.String()))
	}
	return account + t.Hang(t.Paint(Bold, fmt.Sprintf("%+7.2f  ", sum/100)), "in all; plus speaks for a requirement, minus for information")
}

// hundredths rounds the weights so that they still add up to their rounded sum.
func hundredths(reasons []dataset.Reason) (weights []float64, sum float64) {
	exact := 0.0
	for _, reason := range reasons {
		exact += 100 * reason.Weight
		weights = append(weights, math.Round(exact)-sum)
		sum = math.Round(exact)
	}
	return weights, sum
}

// unknownWords names the first few words that the model does not know, or is empty.
func unknownWords(r *dataset.Result) string {
	const listed = 20
	var words []string
	for _, span := range r.Explanation.Unknown {
		if word := r.Text[span.Start:span.End]; len(words) <= listed && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return ""
	}
	if len(words) > listed {
		words[listed] = "…"
	}
	return "unknown words: " + strings.Join(words, ", ")
}
