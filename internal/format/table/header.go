package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// headerRows is how many rows with content are searched for the header.
const headerRows = 50

// A header is the row that names a table's columns.
type header struct {
	index int  // among the rows searched, or column.None
	known int  // how many roles it names
	sure  bool // it names the text column beyond doubt
}

// findHeader tells the header from the title rows above it and the data below.
// No row may be empty.
func findHeader(rows []row, opts input.Options) header {
	best, bestScore, pastData := header{index: column.None}, 0, false
	typical := typicalFill(rows)
	for i, r := range rows[:min(len(rows), headerRows)] {
		known, sure := column.Known(r.cells, opts)
		fill := filled(r.cells)
		switch {
		case slices.Contains(r.cells, labelMark.name()):
			return header{i, known + 1, true}
		case findMarks(r.cells) != column.None:
			return best
		case slices.ContainsFunc(r.cells, isSentence) && known < 3 && (!sure || best.known > 0 || pastData):
			if fill >= typical && best.known >= 2 {
				return best
			}
			pastData = pastData || fill >= typical
			continue
		case pastData && known < 2, known < 2 && !sure && looksLikeData(rows, i, opts):
			continue
		case known == 0 && (fill < max(2, typical) || best.index != column.None && filled(rows[best.index].cells) >= fill):
			continue
		}
		score := 2 * known
		if fill >= typical {
			score += 3
		}
		if score > bestScore || sure && known >= best.known {
			best, bestScore = header{i, known, sure}, score
		}
		if best.sure {
			break
		}
	}
	return best
}

// looksLikeData reports whether row i opens with an id or number, or has a
// label where the rows below have labels too.
func looksLikeData(rows []row, i int, opts input.Options) bool {
	cells := rows[i].cells
	if strings.ContainsFunc(cells[slices.IndexFunc(cells, hasContent)], unicode.IsDigit) {
		return true
	}
	isLabel := func(r row, c int) bool {
		l, _ := opts.Labels.Parse(column.Cell(r.cells, c))
		return l != dataset.Unlabelled
	}
	for c := range cells {
		if isLabel(rows[i], c) && i+1 < len(rows) && isLabel(rows[i+1], c) {
			return true
		}
	}
	return false
}

// isSentence reports whether a cell is too wordy for the name of a column.
func isSentence(cell string) bool {
	words := column.Words(cell)
	return words > 8 || words > 3 && strings.HasSuffix(strings.TrimSpace(cell), ".")
}

// typicalFill returns the median number of cells with content in a row.
func typicalFill(rows []row) int {
	if len(rows) == 0 {
		return 0
	}
	fills := make([]int, len(rows))
	for i, r := range rows {
		fills[i] = filled(r.cells)
	}
	slices.Sort(fills)
	return fills[len(fills)/2]
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if hasContent(cell) {
			n++
		}
	}
	return n
}

func hasContent(cell string) bool { return strings.TrimSpace(cell) != "" }
