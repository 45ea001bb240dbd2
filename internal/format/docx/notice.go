package docx

import (
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
)

// The things that a reader counts.
const (
	changes = iota
	struck
	unknownSigns
	listNumbers
	contents
	margins
	figures
	objects
	hidden
	placeholders
	comments
	counted
)

type counts [counted]int

func (c *counts) add(what int, happened bool) {
	if happened {
		c[what]++
	}
}

func (c *counts) report(opts input.Options) {
	for what, notice := range [counted]struct{ format, noun string }{
		changes:      {"read %s as if accepted", "tracked change"},
		struck:       {"read the struck-through text of %s like other text", "paragraph"},
		unknownSigns: {"%s of a symbol font could not be read: look for " + string(input.UnknownSign), "sign"},
		listNumbers:  {"left out the number of %s", "LISTNUM field"},
		contents:     {"set aside %s of contents lists", "line"},
		margins:      {"set aside %s", "page header/footer"},
		figures:      {"set aside %s", "figure"},
		objects:      {"set aside %s, whose text is not read", "embedded object"},
		hidden:       {"set aside the hidden text of %s", "paragraph"},
		placeholders: {"set aside the prompt of %s", "empty content control"},
		comments:     {"set aside %s", "comment"},
	} {
		if c[what] > 0 {
			opts.Noticef(notice.format, flow.Count(c[what], notice.noun))
		}
	}
}
