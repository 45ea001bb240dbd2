package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

// goldmark's time grows with the square of these counts.
const (
	maxNesting = 100     // quotes and lists opened on one line
	maxSigns   = 10_000  // emphasis signs and links in a paragraph
	maxPadding = 100_000 // cells missing from the rows of tables
)

// checkShape refuses the shapes that would take goldmark minutes to parse.
func checkShape(source string) error {
	var number, signs, columns, padding int
	fenced := false
	for line := range strings.Lines(source) {
		number++
		text := strings.TrimSpace(line)
		if strings.HasPrefix(text, "```") && strings.Count(text, "`") < 6 || strings.HasPrefix(text, "~~~") {
			fenced = !fenced
		}
		if fenced || text == "" {
			signs, columns = 0, 0
			continue
		}
		pipes := strings.Count(text, "|")
		if strings.Trim(text, "|-: \t") == "" {
			columns = max(columns, pipes)
		}
		padding += max(0, columns-pipes-len(text))
		if _, marker := sentence.Marker(text); columns > 0 || marker == sentence.Bullet || marker == sentence.Ordinal || text[0] == '#' {
			signs = 0
		}
		signs += countSigns(text)
		lead := text[:len(text)-len(strings.TrimLeft(text, ">-+*.)0123456789 \t"))]
		var cause string
		switch {
		case strings.Count(lead, ">") > maxNesting || len(lead) < len(text) && len(strings.Fields(lead)) > maxNesting:
			cause = fmt.Sprintf("quotes or lists are nested more than %d deep", maxNesting)
		case signs > maxSigns:
			cause = fmt.Sprintf("a paragraph has more than %d emphasis signs and links", maxSigns)
		case padding > maxPadding:
			cause = fmt.Sprintf("table rows lack more than %d cells", maxPadding)
		default:
			continue
		}
		return fmt.Errorf("line %d: %s: split the text up, or save it as .txt", number, cause)
	}
	return nil
}

func countSigns(text string) int {
	n := strings.Count(text, "*") + strings.Count(text, "](") + strings.Count(text, "]:")
	for i := range len(text) {
		// An underscore inside a word is no emphasis.
		if text[i] == '_' && (i == 0 || i == len(text)-1 || !util.IsAlphaNumeric(text[i-1]) || !util.IsAlphaNumeric(text[i+1])) {
			n++
		}
	}
	return n
}
