package docx

import (
	"bytes"
	"strings"

	"github.com/reqsift/reqsift/internal/text/sentence"
)

func isContentsField(code string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(code), " ")
	name = strings.ToUpper(name)
	return name == "TOC" || name == "INDEX" || name == "TOA"
}

// isContents reports whether all of a paragraph belongs to a contents list or
// an index. Those that are typed a line to a paragraph are left to flow.
func (p *paragraph) isContents() bool {
	switch strings.TrimRight(p.style.name, " 123456789") {
	case "toc heading":
		return !p.isBlank()
	case "toc", "index", "table of figures":
		if endsInPage(p.s) {
			return true
		}
	}
	return p.contents && p.isBlank() || endsInPage(p.s) && isRunOnContents(p.s)
}

// isRunOnContents finds several entries in one paragraph, as converters from PDF leave them.
func isRunOnContents(s []byte) bool {
	const leader, minEntries = "......", 3
	entries := 0
	for after := range bytes.SplitSeq(s, []byte(leader)) {
		if page := bytes.TrimLeft(after, ". "); len(page) > 0 && '0' <= page[0] && page[0] <= '9' {
			entries++
		}
	}
	return entries >= minEntries
}

func endsInPage(s []byte) bool {
	s = bytes.TrimSpace(s)
	title := bytes.TrimRight(s, "0123456789ivx")
	return len(title) < len(s) && len(bytes.TrimRight(title, " \t.")) < len(title)
}

// dropContentsTitle sets aside the title above a line of a contents list.
func (r *reader) dropContentsTitle() {
	const maxTitle = 40
	last := len(r.items) - 1
	if last < 0 || len(r.items[last].s) > maxTitle {
		return
	}
	title := strings.ToLower(string(r.items[last].s))
	for _, word := range [...]string{"content", "list of", "table of", "inhalt", "verzeichnis"} {
		if strings.Contains(title, word) && !sentence.HasVerb(title) {
			r.items = r.items[:last]
			r.counts[contents]++
			return
		}
	}
}
