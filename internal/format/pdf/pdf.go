// Package pdf reads the text of a PDF through PDFium, which runs as WebAssembly
// with no access to files or the network.
//
// A PDF holds placed characters and no structure. The stages that rebuild it:
//
//	extract, drawing   words with their places and fonts; straight lines
//	furniture          running headers, footers and page numbers are set aside
//	grid, stripe       ruled tables are lifted out
//	column, footnote   the rest is cut into columns, and footnotes are found
//	paragraph, tabbed  lines become paragraphs, or rows of tables without rules
//	stitch             what a column or page break divided is joined
//	block, hyphen      paragraphs become text for package flow
package pdf

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/format/input"
)

var errNoText = errors.New("the PDF has no text that can be read")

const ocrRemedy = "run it through text recognition (OCR), or ask for the file that it was made from"

// Read returns the one document of a PDF. It is safe for concurrent use.
func Read(data []byte, opts input.Options) ([]*dataset.Document, error) {
	pages, err := load(data, maxPageTime)
	if err != nil {
		return nil, err
	}
	doc, err := layOut(pages, opts)
	if err != nil {
		return nil, err
	}
	return []*dataset.Document{doc}, nil
}

func layOut(pages []page, opts input.Options) (*dataset.Document, error) {
	var sheets [4][]sheet
	var furniture, lineNumbers, slanted, annotations int
	for turn := range sheets {
		sheets[turn] = make([]sheet, len(pages))
		for i := range pages {
			l := pages[i].layers[turn]
			sheets[turn][i] = sheet{l, toLines(l.words, int32(i+1))}
		}
		furniture += dropFurniture(sheets[turn])
	}

	var paragraphs []paragraph
	var unread unreadPages
	for i := range pages {
		var words [4][]word
		main := 0
		for turn := range words {
			lineNumbers += sheets[turn][i].dropLineNumbers()
			if words[turn] = wordsOf(sheets[turn][i].lines); len(words[turn]) > len(words[main]) {
				main = turn
			}
		}
		slanted += pages[i].slanted
		annotations += pages[i].annotations
		if unread.check(&pages[i], words[main], i+1) {
			continue
		}
		lines := func(turn int) []line {
			return toLines(liftTables(words[turn], sheets[turn][i].rules, int32(i+1)), int32(i+1))
		}
		paragraphs = readColumns(paragraphs, lines(main))
		for turn := range words {
			if turn != main {
				for _, p := range readColumns(nil, lines(turn)) {
					p.aside = true
					paragraphs = append(paragraphs, p)
				}
			}
		}
	}

	if len(paragraphs) == 0 {
		if len(unread.broken) == len(pages) {
			return nil, errDamaged
		}
		return nil, fmt.Errorf("%w (%s): %s", errNoText, strings.Join(unread.reasons("its pages are blank"), "; "), ocrRemedy)
	}
	for _, reason := range unread.reasons() {
		opts.Noticef("not read, %s: %s", reason, ocrRemedy)
	}
	setAside := func(n int, noun, rest string) {
		if n > 0 {
			opts.Noticef("set aside %s%s", flow.Count(n, noun), rest)
		}
	}
	setAside(furniture, "line", " of running headers, footers and page numbers")
	setAside(lineNumbers, "line number", "")
	setAside(slanted, "word", " of slanted text, such as a watermark or the labels of a diagram")
	setAside(annotations, "annotation", " (comments and form fields)")
	return toDocument(paragraphs, opts), nil
}

// unreadPages lists by number the pages that show more than can be read.
type unreadPages struct{ scanned, garbled, broken []int }

// check reports whether the page, which has words besides its furniture, cannot be read.
func (u *unreadPages) check(p *page, words []word, number int) bool {
	unknown, all := 0, 0
	for i := range words {
		unknown += strings.Count(words[i].text, string(input.UnknownSign))
		all += utf8.RuneCountInString(words[i].text)
	}
	switch {
	case p.broken:
		u.broken = append(u.broken, number)
	case len(words) == 0 && p.pictured > 0.05:
		u.scanned = append(u.scanned, number)
	case len(words) < 6 && p.pictured > 0.7: // a scan with a stamp, which is kept
		u.scanned = append(u.scanned, number)
		return false
	case unknown > 20 && 2*unknown > all:
		u.garbled = append(u.garbled, number)
	default:
		return false
	}
	return true
}

// reasons describes the pages, or returns otherwise if there are none.
func (u *unreadPages) reasons(otherwise ...string) (reasons []string) {
	add := func(pages []int, reason string) {
		if len(pages) > 0 {
			reasons = append(reasons, pageList(pages)+": "+reason)
		}
	}
	add(u.scanned, "scanned, or a picture with no text")
	add(u.garbled, "the fonts do not say which letters they show")
	add(u.broken, "damaged")
	if reasons == nil {
		return otherwise
	}
	return reasons
}

// pageList gives rising numbers as in "pages 2, 5-7".
func pageList(pages []int) string {
	if len(pages) == 1 {
		return "page " + strconv.Itoa(pages[0])
	}
	var runs []string
	for i := 0; i < len(pages); i++ {
		run, start := strconv.Itoa(pages[i]), i
		for i+1 < len(pages) && pages[i+1] == pages[i]+1 {
			i++
		}
		if i > start {
			run += "-" + strconv.Itoa(pages[i])
		}
		runs = append(runs, run)
	}
	return "pages " + strings.Join(runs, ", ")
}
