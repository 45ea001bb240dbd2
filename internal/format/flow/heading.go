package flow

import (
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// isHeading reports whether block i, whose trimmed text is given, is a heading.
// Headings are never classified, so one without a style needs clear signs: it
// reads like a title, is numbered or in capitals, and has something under it.
func (b *builder) isHeading(i int, text string) bool {
	if b.blocks[i].Kind == dataset.Heading {
		// Heading styles are also used to number whole clauses.
		return !sentence.Ends(text) || len(sentence.Split(text)) == 1
	}
	if !IsTitle(text) {
		return false
	}
	under := i + 1
	for under < len(b.blocks) && (b.aside[under] || entryText(&b.blocks[under]) == "") {
		under++
	}
	if under == len(b.blocks) {
		return false
	}
	number := headingNumber(text)
	next := strings.TrimSpace(b.blocks[under].Text)
	nextNumber := headingNumber(next)
	if isNumber(number) && strings.HasPrefix(nextNumber, strings.TrimSuffix(number, ".0")+".") {
		return true
	}
	inList := b.blocks[i].Kind == dataset.ListItem
	if n := len(b.elements); n > 0 && !strings.Contains(number, ".") {
		last := &b.elements[n-1]
		inList = inList || strings.HasSuffix(last.Text, ":") || last.Kind == dataset.ListItem && number != "" && !sentence.Ends(last.Text)
	}
	if inList || nextNumber != "" && isNumber(nextNumber) {
		return false
	}
	if number == "" {
		return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(next, unicode.IsLower) && len(text) > 3
	}
	return isNumber(number) && (len(b.blocks[under].Cells) > 0 || !IsTitle(next))
}

// IsTitle reports whether text could be a title: a few words that start with a
// capital, after any number, and have no verb and no closing punctuation.
func IsTitle(text string) bool {
	const maxBytes, maxWords = 100, 10
	if text == "" || len(text) > maxBytes || strings.IndexByte(".,;:!?", text[len(text)-1]) >= 0 {
		return false
	}
	if _, marker := sentence.Marker(text); marker == sentence.Bullet {
		return false
	}
	title := text
	if i := strings.IndexFunc(text, unicode.IsSpace); i > 0 && headingNumber(text) != "" {
		title = strings.TrimSpace(text[i:])
	}
	first := strings.IndexFunc(title, unicode.IsLetter)
	return first >= 0 && first <= 1 && !StartsLower(title[first:]) && countWords(title) <= maxWords &&
		!strings.Contains(title, "\n") && !sentence.HasVerb(title) && !sentence.Ends(title)
}

// headingNumber returns the bare number or id that opens a heading, which unlike
// a sentence's may be a plain "3".
func headingNumber(text string) string {
	n, marker := sentence.Marker(text)
	if marker == sentence.Clause || marker == sentence.Ordinal && isDigit(text[0]) && text[n-1] == '.' {
		return bare(text[:n])
	}
	rest := strings.TrimLeft(text, "0123456789")
	law := strings.HasPrefix(rest, " CFR") || strings.HasPrefix(rest, " U.S.C") // as in "21 CFR Part 11"
	if n := len(text) - len(rest); n > 0 && n <= 2 && strings.IndexFunc(rest, unicode.IsSpace) == 0 && !law {
		return text[:n]
	}
	return ""
}
