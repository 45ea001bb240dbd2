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
	if n := (&contents{blocks: blocks, aside: aside}).mark(); n > 0 {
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

// Shape returns the letters of text in lower case, which are the same for
// the running header of every page.
func Shape(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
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
	body := strings.TrimRightFunc(text, func(r rune) bool { return r >= '/' && r <= '9' || r == ' ' || r == ']' })
	if body == text {
		if text[0] != '-' && !strings.HasPrefix(text, "–") {
			return false, false
		}
		number := strings.Trim(text, "-– ")
		dashed := len(number)+2 <= len(text) && !strings.HasPrefix(text, number) && !strings.HasSuffix(text, number)
		return dashed && len(number) <= 4 && strings.Trim(number, "0123456789") == "", true
	}
	// Most lines that end in a number are done with here.
	word := strings.ToLower(body[strings.LastIndexAny(body, " \t[|")+1:])
	if word != "page" && word != "of" && word != "seite" && word != "von" || !strings.ContainsAny(text, "0123456789") {
		return false, false
	}
	shape := Shape(text)
	for _, form := range [...]string{"page", "pageof", "seite", "seitevon"} {
		if title, ok := strings.CutSuffix(shape, form); ok {
			setOff := strings.ContainsAny(text, "\t|") || strings.Contains(text, "  ") || strings.HasSuffix(form, "of") || strings.HasSuffix(form, "von")
			return title == "" || setOff && !sentence.HasVerb(text), title == ""
		}
	}
	return false, false
}
