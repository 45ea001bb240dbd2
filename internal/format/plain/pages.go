package plain

import (
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// dropFurniture removes page numbers and running headers and footers, so that a
// sentence can go on across them. It returns how many it removed.
func dropFurniture(lines []line) (kept []line, n int) {
	markCountedPages(lines)
	for i := range lines {
		if flow.IsPageNumber(lines[i].text) {
			lines[i].setAside, lines[i].pageTop = true, true
		}
	}
	markRunning(lines)
	kept = lines[:0]
	pageTop := false
	for _, l := range lines {
		if l.setAside {
			pageTop = true
			n++
		} else if l.text != "" {
			l.pageTop, pageTop = l.pageTop || pageTop, false
			kept = append(kept, l)
		}
	}
	return kept, n
}

// markRunning marks the lines that recur, but for their numbers, next to at
// least half of the page breaks and seldom elsewhere.
func markRunning(lines []line) {
	const reach = 2 // lines on either side of a break
	near := map[string][]int{}
	breaks, done := 0, 0
	visit := func(from, to int) {
		for i := max(from, done); i < min(to, len(lines)); i++ {
			if canRun(lines[i].text) {
				shape := flow.Shape(lines[i].text)
				near[shape] = append(near[shape], i)
			}
			done = i + 1
		}
	}
	visit(0, reach)
	for i := range lines {
		if lines[i].pageTop && (i == 0 || !lines[i-1].setAside) {
			breaks++
			visit(i-reach, i+reach+1)
		}
	}
	visit(len(lines)-reach, len(lines))
	maps.DeleteFunc(near, func(_ string, places []int) bool { return breaks == 0 || len(places) < max(2, (breaks+1)/2) })
	if len(near) == 0 {
		return
	}
	anywhere := map[string]int{}
	for i := range lines {
		if canRun(lines[i].text) {
			anywhere[flow.Shape(lines[i].text)]++
		}
	}
	for shape, places := range near {
		for _, i := range places {
			lines[i].setAside = lines[i].setAside || 4*len(places) >= 3*anywhere[shape]
		}
	}
}

// canRun reports whether text could be a running header: it is no statement, no
// list item and no id.
func canRun(text string) bool {
	_, marker := sentence.Marker(text)
	return len(text) <= 160 && !isRule(text) && marker == sentence.None && !flow.StartsLower(text) && !sentence.Ends(text) && !sentence.HasVerb(text)
}

// markCountedPages finds the pages of text that was copied from a PDF and has no
// form feeds: a title that keeps coming back, with the next page's number
// opening the line after it. It marks the title and cuts off the number.
func markCountedPages(lines []line) {
	const minPages, minPageLines, minWords = 5, 10, 3
	after := map[string][]int{}
	for i := 1; i < len(lines); i++ {
		if n, _ := leadingNumber(lines[i].text); n > 0 && strings.Count(lines[i-1].text, " ") >= minWords-1 && canRun(lines[i-1].text) {
			after[lines[i-1].text] = append(after[lines[i-1].text], i)
		}
	}
	titles := map[string]bool{}
	for title, places := range after {
		counted := 0
		for k := 1; k < len(places); k++ {
			previous, _ := leadingNumber(lines[places[k-1]].text)
			if n, _ := leadingNumber(lines[places[k]].text); n == previous+1 {
				counted++
			}
		}
		if counted < minPages || 4*counted < 3*len(places) || places[len(places)-1]-places[0] < minPageLines*counted {
			continue
		}
		for _, i := range places {
			l := &lines[i]
			_, rest := leadingNumber(l.text)
			l.text, l.start = rest, l.start+len(l.text)-len(rest)
		}
		titles[title] = true
	}
	for i := range lines {
		lines[i].setAside = titles[lines[i].text]
	}
}

// leadingNumber splits off the whole number that is the first word of text. n is
// 0 if there is none.
func leadingNumber(text string) (n int, rest string) {
	if text == "" || text[0] < '1' || text[0] > '9' {
		return 0, text
	}
	word := firstWord(text)
	if strings.Trim(word, "0123456789") != "" || len(word) > 4 {
		return 0, text
	}
	n, _ = strconv.Atoi(word) // at most four digits
	return n, strings.TrimLeftFunc(text[len(word):], unicode.IsSpace)
}
