package flow

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// minRepeats is how often a pattern must occur before it is set aside.
const minRepeats = 3

// setAside finds the blocks that are typed contents lists or page furniture.
func setAside(blocks []Block, opts input.Options) []bool {
	aside := make([]bool, len(blocks))
	ReportFurniture(opts, markFurniture(blocks, aside))
	if n := markContents(blocks, aside); n > 0 {
		opts.Noticef("set aside %s of contents lists", Count(n, "line"))
	}
	return aside
}

// ReportFurniture gives notice of n lines of page furniture, unless n is 0.
func ReportFurniture(opts input.Options, n int) {
	if n > 0 {
		opts.Noticef("set aside %s of page headers, footers and numbers", Count(n, "line"))
	}
}

// Count gives a number with its noun, as in "1 line" and "2 lines".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// markFurniture marks page numbers, and the titles that keep recurring beside them.
func markFurniture(blocks []Block, aside []bool) (n int) {
	groups := map[string][]int{}
	for i := range blocks {
		text := strings.TrimSpace(blocks[i].Text)
		found, alone := pageNumber(text)
		if !found || blocks[i].Kind == dataset.Heading || blocks[i].Kind == dataset.ListItem {
			continue
		}
		if alone {
			aside[i] = true
			n++
		} else {
			groups[Shape(text)] = append(groups[Shape(text)], i)
		}
		for _, j := range [...]int{i - 1, i + 1} {
			if j >= 0 && j < len(blocks) && blocks[j].Kind != dataset.Heading && IsTitle(strings.TrimSpace(blocks[j].Text)) {
				key := "beside " + clean(blocks[j].Text)
				groups[key] = append(groups[key], j)
			}
		}
	}
	for _, group := range groups {
		for _, i := range group {
			if len(group) >= minRepeats && !aside[i] {
				aside[i] = true
				n++
			}
		}
	}
	return n
}

// Shape returns text without its digits and white space, which is the same for
// the running header of every page.
func Shape(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// IsPageNumber reports whether text is nothing but "Page 3 of 20", "- 3 -" or the like.
func IsPageNumber(text string) bool {
	found, alone := pageNumber(text)
	return found && alone
}

// pageNumber reports whether text is a page number such as "Page 3 of 20" or
// "- 3 -", alone or set off from a title.
func pageNumber(text string) (found, alone bool) {
	if len(text) < 3 || len(text) > 120 {
		return false, false
	}
	if last := text[len(text)-1]; !isDigit(last) && last != ']' && last != '-' && !strings.HasSuffix(text, "–") {
		return false, false
	}
	if !strings.ContainsAny(text, "0123456789") {
		return false, false
	}
	shape := Shape(text)
	if shape == "--" || shape == "––" {
		return !isDigit(text[len(text)-1]), true
	}
	for _, form := range [...]string{"page", "pageof", "page/", "[page]", "seite", "seitevon", "seite/"} {
		if title, ok := strings.CutSuffix(shape, form); ok {
			setOff := strings.ContainsAny(text, "\t|") || strings.Contains(text, "  ") || strings.HasSuffix(form, "of") || strings.HasSuffix(form, "von")
			return title == "" || setOff && !sentence.HasVerb(text), title == ""
		}
	}
	return false, false
}

// markContents marks each run of entries that stands under a title such as
// "Contents", or that names the document's later headings with page numbers.
func markContents(blocks []Block, aside []bool) (n int) {
	var last map[string]int // where each short text last occurs; made on first use
	recurs := func(title string, i int) bool {
		if last == nil {
			last = lastPlaces(blocks)
		}
		key := Shape(title)
		return key != "" && last[key] > i
	}
	for i := 0; i < len(blocks); i++ {
		titled := isContentsTitle(blocks[i].Text)
		start := i
		if titled {
			start++
		}
		end, entries, named, leaders := start, 0, 0, 0
		seen := map[string]bool{}
		for j := start; j < len(blocks) && j <= end+1; j++ {
			text := entryText(&blocks[j])
			if text == "" || aside[j] {
				end += btoi(j == end)
				continue
			}
			title, page, leader := contentsEntry(text)
			if !page && !titled && entries == 0 || sentence.Ends(text) || seen[clean(text)] || blocks[j].Kind == dataset.Heading && !leader {
				break
			}
			known := (titled || page) && recurs(title, j)
			if !known && sentence.HasVerb(title) {
				break
			}
			if page || known { // else perhaps the first line of a wrapped entry
				end, entries, named, leaders = j+1, entries+1, named+btoi(known), leaders+btoi(leader)
				seen[clean(title)] = true
			}
		}
		if entries >= minRepeats && (2*named >= entries || titled && (named > 0 || 2*leaders >= entries)) {
			for j := i; j < end; j++ {
				n += btoi(!aside[j] && entryText(&blocks[j]) != "")
				aside[j] = true
			}
		}
		if entries > 0 {
			i = end - 1
		}
	}
	return n
}

func lastPlaces(blocks []Block) map[string]int {
	last := map[string]int{}
	for i := range blocks {
		text := strings.TrimSpace(blocks[i].Text)
		if blocks[i].Kind == dataset.Heading || IsTitle(text) {
			last[Shape(text)] = i
		}
	}
	return last
}

func entryText(b *Block) string {
	if len(b.Cells) > 0 {
		return strings.TrimSpace(strings.Join(b.Cells, "\t"))
	}
	return strings.TrimSpace(b.Text)
}

func isContentsTitle(text string) bool {
	if len(text) > 40 {
		return false
	}
	switch strings.ToLower(strings.Trim(clean(text), ":")) {
	case "contents", "content", "table of contents", "list of figures", "list of tables", "table of figures", "figures", "tables",
		"inhalt", "inhaltsverzeichnis", "abbildungsverzeichnis", "tabellenverzeichnis":
		return true
	}
	return false
}

// contentsEntry splits a page number, and the row of dots that may lead to it,
// from the end of text.
func contentsEntry(text string) (title string, page, leader bool) {
	body := strings.TrimRight(text, "0123456789")
	if len(body) == len(text) {
		body = strings.TrimRight(text, "ivx")
	}
	if digits := len(text) - len(body); digits == 0 || digits > 4 {
		return text, false, false
	}
	title = strings.TrimRight(body, " \t\u00a0._…·")
	gap := body[len(title):]
	leader = strings.Count(gap, ".")+strings.Count(gap, "_") >= 3 || strings.Contains(gap, "…")
	if title == "" || !leader && !strings.ContainsAny(gap, " \t") {
		return text, false, false
	}
	return title, true, leader
}

// HasLeader reports whether text ends in a row of dots and a page number.
func HasLeader(text string) bool {
	_, _, leader := contentsEntry(text)
	return leader
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
