package dataset

import "strings"

// Clauses rolls results up into the objects that a requirements tool imports:
// one for each heading, and one for each run of results that share a block.
//
// A clause has the text of all its sentences, those of a list on lines of their
// own, and the id, place and kind of the first.
// It is a requirement if any of them is. Its figures are those of
// the deciding sentence: the likeliest requirement among those that have the
// clause's label. It is ByPerson if a person's decisions alone settle the
// label, and LowConfidence if the label rests on a doubtful sentence.
func Clauses(results []Result) []Result {
	var clauses []Result
	for len(results) > 0 {
		n := 1
		for n < len(results) && sameClause(&results[n-1], &results[n]) {
			n++
		}
		clauses = append(clauses, rollUp(results[:n]))
		results = results[n:]
	}
	return clauses
}

func sameClause(a, b *Result) bool {
	return a.Block != 0 && a.Block == b.Block && a.Kind != Heading && b.Kind != Heading &&
		a.Source == b.Source && a.Document == b.Document
}

func rollUp(sentences []Result) Result {
	clause := sentences[0]
	var text strings.Builder
	for i, s := range sentences {
		if i > 0 && (s.Kind == ListItem || sentences[i-1].Kind == ListItem) {
			text.WriteByte('\n')
		} else if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(s.Text)
		if s.Label > clause.Label || s.Label == clause.Label && s.Probability > clause.Probability {
			clause = s
		}
	}
	// One sure requirement settles a clause; information needs all to be sure.
	for _, s := range sentences {
		switch {
		case s.Label == Requirement:
			clause.ByPerson = clause.ByPerson || s.ByPerson
			clause.LowConfidence = clause.LowConfidence && s.LowConfidence
		case clause.Label != Requirement:
			clause.ByPerson = clause.ByPerson && s.ByPerson
			clause.LowConfidence = clause.LowConfidence || s.LowConfidence
		}
	}
	clause.Element = sentences[0].Element
	clause.Text = text.String()
	clause.Explanation = nil // its spans are those of one sentence
	return clause
}
