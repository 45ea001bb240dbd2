package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
)

// A mark is one of the columns that write-back adds.
type mark int

const (
	labelMark mark = iota
	probabilityMark
	differenceMark
	knownWordsMark
	lowConfidenceMark
	decidedByMark
	reasonsMark // only where there are explanations
	allMarks
)

var errResults = errors.New("the results do not match the file's rows: classify the file again")

func (m mark) name() string {
	return column.OwnPrefix + [...]string{"label", "probability", "output_difference", "known_words", "low_confidence", "decided_by", "reasons"}[m]
}

// value returns a string, a float64 or a bool.
func (m mark) value(r *dataset.Result) any {
	switch m {
	case labelMark:
		return r.Label.String()
	case probabilityMark:
		return r.Probability
	case differenceMark:
		return r.OutputDifference
	case knownWordsMark:
		return r.KnownWords
	case lowConfidenceMark:
		return r.LowConfidence
	case decidedByMark:
		return r.DecidedBy()
	}
	if r.Explanation == nil {
		return ""
	}
	return dataset.JoinReasons(r.Explanation.Reasons) // the text's words are in quotes, so they open no formula
}

// decimals is the precision of the numbers that are written back.
const decimals = 4

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

// placeMarks returns the column of each mark: the one that an earlier run gave
// it, or a new one from width on. Old reasons keep their column, to be emptied.
func placeMarks(names []string, width int, results []dataset.Result) (columns []int) {
	explained := slices.ContainsFunc(results, func(r dataset.Result) bool { return r.Explanation != nil })
	for m := range allMarks {
		i := slices.Index(names, m.name())
		if i < 0 {
			if m == reasonsMark && !explained {
				break
			}
			i = width
			width++
		}
		columns = append(columns, i)
	}
	return columns
}

// findMarks returns where the marks begin in a row of an earlier run's output,
// or column.None. A table with no header has only their values to show for it.
func findMarks(cells []string) int {
	for i := range len(cells) - int(decidedByMark) {
		label, by := cells[i], cells[i+int(decidedByMark)]
		if (by == "model" || by == "person") && (label == dataset.Requirement.String() || label == dataset.Information.String()) &&
			slices.Contains([]string{"true", "false"}, strings.ToLower(cells[i+int(lowConfidenceMark)])) {
			return i
		}
	}
	return column.None
}
