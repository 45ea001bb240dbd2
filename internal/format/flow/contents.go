package flow

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// contents finds typed contents lists: runs of entries that stand under a title
// such as "Contents", or that name later headings with rising page numbers.
type contents struct {
	blocks []Block
	aside  []bool
	titles map[string]int // the last block with each title's Shape; made on first use
}

// A run is a stretch of blocks that may be a contents list.
type run struct {
	end, entries int
	named        int // entries that name a later heading
	leaders      int // entries with a row of dots
	falls        int // entries whose page is lower than the one before
}

// mark sets the lists aside and returns how many lines they have.
func (c *contents) mark() (n int) {
	for i := 0; i < len(c.blocks); i++ {
		titled := isContentsTitle(c.blocks[i].Text)
		r := c.scan(i+btoi(titled), titled)
		mostlyNamed := 2*r.named >= r.entries && (r.falls == 0 || 2*r.leaders >= r.entries)
		if r.entries >= minRepeats && (mostlyNamed || titled && (r.named > 0 || 2*r.leaders >= r.entries)) {
			for j := i; j < r.end; j++ {
				n += btoi(!c.aside[j] && entryText(&c.blocks[j]) != "")
				c.aside[j] = true
			}
		}
		if r.entries > 0 {
			i = r.end - 1
		}
	}
	return n
}

// scan follows entries from block start. It steps over one other line at a time,
// the first half of a wrapped entry, but never over a sentence.
func (c *contents) scan(start int, titled bool) run {
	r := run{end: start}
	first, lastPage, skipped := "", 0, false
	for j := start; j < len(c.blocks); j++ {
		text := entryText(&c.blocks[j])
		if text == "" || c.aside[j] {
			if r.entries == 0 && !titled {
				break
			}
			continue
		}
		title, page, leader := contentsEntry(text)
		if page == 0 && !titled && r.entries == 0 || sentence.Ends(text) || !leader && sentence.HasVerb(title) {
			break
		}
		// Rows of names and numbers are data unless something says otherwise.
		if len(c.blocks[j].Cells) > 0 && !titled && !leader {
			break
		}
		// The body begins where the first entry comes again.
		if r.entries > 0 && !leader && strings.EqualFold(clean(text), first) {
			break
		}
		named := (titled || page > 0) && c.recurs(title, j)
		heading := c.blocks[j].Kind == dataset.Heading
		if !named && !leader && (heading || page == 0) {
			if skipped || heading {
				break
			}
			skipped = true
			continue
		}
		if r.entries == 0 {
			first = clean(title)
		}
		r.end, r.entries, r.named, r.leaders = j+1, r.entries+1, r.named+btoi(named), r.leaders+btoi(leader)
		r.falls += btoi(page > 0 && page < lastPage)
		lastPage, skipped = page, false
	}
	return r
}

// recurs reports whether title stands as a heading after block i.
func (c *contents) recurs(title string, i int) bool {
	if c.titles == nil {
		c.titles = map[string]int{}
		for j := range c.blocks {
			text := strings.TrimSpace(c.blocks[j].Text)
			if _, page, _ := contentsEntry(text); c.blocks[j].Kind == dataset.Heading || page == 0 && IsTitle(text) {
				c.titles[Shape(text)] = j
			}
		}
	}
	shape := Shape(title)
	return shape != "" && c.titles[shape] > i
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
// from the end of text. page is 0 if there is none.
func contentsEntry(text string) (title string, page int, leader bool) {
	body := strings.TrimRightFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
	if len(body) == len(text) {
		body = strings.TrimRightFunc(text, func(r rune) bool { return r == 'i' || r == 'v' || r == 'x' })
	}
	if digits := len(text) - len(body); digits == 0 || digits > 4 {
		return text, 0, false
	}
	number := text[len(body):]
	// A page may be numbered within its chapter: "3-1", "A-1".
	if chapter, ok := strings.CutSuffix(body, "-"); ok {
		if rest := strings.TrimRightFunc(chapter, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) }); len(chapter)-len(rest) <= 2 && rest != chapter {
			body, number = rest, ""
		}
	}
	title = strings.TrimRight(body, " \t\u00a0._…·")
	gap := body[len(title):]
	leader = strings.Count(gap, ".")+strings.Count(gap, "_") >= 3 || strings.Contains(gap, "…")
	if title == "" || !leader && !strings.ContainsAny(gap, " \t") {
		return text, 0, false
	}
	page, _ = strconv.Atoi(number) // 0 for a Roman or a chapter's number
	return title, max(page, 1), leader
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
