// Package features describes each element of a document by numbers: the 20
// features of Abualhaija et al., more cues from its own wording, and its
// context.
//
// It works in two steps. Read gathers the Facts of one element from its tokens;
// NewContext then relates the facts of a whole document, in linear time.
package features

import (
	"math/bits"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// Facts are what an element shows by itself.
type Facts struct {
	// Margin is the CNN's requirement output less its information output. The
	// caller sets it.
	Margin float32
	// Known is the fraction of the words that the embedding knows.
	Known float32
	// Kind is the source's kind, or else an inferred one. It is Heading only for
	// what the source calls a heading and really is one.
	Kind dataset.Kind

	marker       sentence.MarkerKind
	modals       text.Modal
	capitals     text.Modal // those written in capitals
	opening      text.Modal // those in the first sentence
	cues         text.Cue
	firstCues    text.Cue
	flags        flag
	last         byte // the closing punctuation, or 0
	block, depth int32

	tokens, alphabetic, single, titled, numbers float32
	sentences, modalSentences, beforeModal      float32
	modalCounts                                 [7]uint8

	idPattern, openingWords, firstWord uint32
	nounPhrases                        []uint32
}

type flag uint32

const (
	startsWithID flag = 1 << iota
	startsWithTrigger
	hasUnit
	hasVerb
	hasNPModalVP
	startsWithDetVerb
	hasConditional
	hasPassive
	hasBeAdjective
	isPresent
	hasCognitionVerb
	hasActionVerb
	hasStativeVerb

	hasFiniteVerb
	imperative
	startsLower
	startsWithLabel
	quotedModal
	negatedModal
	subordinateModal
	hasTo
	looksLikeHeading
	kindInferred
	endsWithJoiner
)

func (f *Facts) has(flags flag) bool { return f.flags&flags != 0 }

// set always stores, which takes no branch to mispredict.
func (f *Facts) set(flags flag, on bool) {
	if !on {
		flags = 0
	}
	f.flags |= flags
}

// LooksLikeHeading reports whether an element of unknown kind has the form of a
// heading.
func (f *Facts) LooksLikeHeading() bool { return f.has(kindInferred) && f.has(looksLikeHeading) }

// IsFragment reports an element that says nothing binding by itself: a list item
// or a scrap of text, with no modal verb and no command.
func (f *Facts) IsFragment() bool {
	return f.modals&(text.Binding|text.May) == 0 && !f.has(imperative) && (f.Kind == dataset.ListItem || !f.has(hasFiniteVerb))
}

// IsSentence reports natural language, unlike a title, a formula or a key with
// its value: a finite verb or a command, among tokens of which half are words.
func (f *Facts) IsSentence() bool {
	return f.has(hasFiniteVerb|imperative) && f.alphabetic >= 3 && 2*f.alphabetic >= f.tokens
}

// A Reader gathers Facts. Its zero value gathers all, and it is not safe for
// concurrent use.
type Reader struct {
	hashes []uint32 // a slab that the Facts' slices are cut from

	noSyntax, noPhrases bool
}

// Read fills f from an element and its tokens, and returns the tokens that
// follow its clause number, id or bullet.
func (r *Reader) Read(f *Facts, e *dataset.Element, tokens []text.Token) (body []text.Token) {
	markerEnd, marker := sentence.Marker(e.Text)
	body = tokens
	for len(body) > 0 && int(body[0].Start) < markerEnd {
		body = body[1:]
	}
	*f = Facts{Kind: e.Kind, marker: marker, block: int32(e.Block), depth: int32(e.Depth)}
	if marker != sentence.None {
		f.idPattern = idPattern(e.Text[:markerEnd])
	}
	f.readTokens(tokens, body)
	if !r.noSyntax {
		f.readSyntax(afterLabel(body))
	}
	f.readModals(body)
	f.readEnds(body)
	f.settleKind()
	f.readWords(body)
	if !r.noPhrases {
		r.readPhrases(f, body)
	}
	return body
}

// readWords counts the known words, and hashes the first ones, which tie an
// element to those that start alike.
func (f *Facts) readWords(body []text.Token) {
	words, known := 0, 0
	for i := range body {
		w := body[i].Word
		if w.Shape == text.Sign || w.Shape == text.Number {
			continue
		}
		if w.ID != 0 {
			known++
		}
		if words++; words <= 2 {
			f.firstWord, f.openingWords = f.openingWords, text.Mix(f.openingWords, w.Hash)
		}
	}
	if words == 1 {
		f.firstWord = f.openingWords
	}
	f.Known = float32(known) / float32(max(words, 1))
}

func (r *Reader) readPhrases(f *Facts, body []text.Token) {
	const slab = 1 << 10
	if cap(r.hashes)-len(r.hashes) < len(body) {
		r.hashes = make([]uint32, 0, max(len(body), min(2*cap(r.hashes), 32*slab), slab))
	}
	start := len(r.hashes)
	for from, to := range text.NounPhrases(body) {
		var hash uint32
		for i := from; i < to; i++ {
			hash = text.Mix(hash, body[i].Hash)
		}
		r.hashes = append(r.hashes, hash)
	}
	f.nounPhrases = r.hashes[start:]
}

// afterLabel skips an opening such as "Note:" or "Description:".
func afterLabel(body []text.Token) []text.Token {
	const longestLabel = 3
	for i := 1; i <= longestLabel && i+1 < len(body) && body[i-1].Modal == 0; i++ {
		if body[i].Norm == ":" {
			return body[i+1:]
		}
	}
	if len(body) > 1 && body[0].Is(text.Trigger) {
		return body[1:]
	}
	return body
}

func (f *Facts) readModals(body []text.Token) {
	f.sentences = 1
	inSentence, subordinate := false, false
	for i := range body {
		t := &body[i]
		f.cues |= t.Cues
		switch {
		case t.Shape == text.Sign:
			subordinate = subordinate && t.Norm != "," && t.Norm != "."
			if endsSentence(body, i) {
				f.sentences++
				inSentence = false
			}
		case t.Modal == 0 || isMonth(body, i):
			subordinate = subordinate || t.Is(text.Subordinate|text.Conditional) || t.Norm == "that"
			f.set(hasTo, t.Is(text.To) && i > 0 && body[i-1].Is(text.Be|text.Have|text.Obliged))
			if t.Shape == text.Upper && t.Is(text.Obliged) && len(body) > 3 {
				f.capitals |= text.May // REQUIRED, RECOMMENDED, OPTIONAL
			}
		case i > 0 && isQuote(&body[i-1]) && body[i-1].End == t.Start:
			f.flags |= quotedModal
		default:
			if f.modals == 0 {
				f.beforeModal = float32(i)
				f.set(subordinateModal, subordinate)
			}
			f.modals |= t.Modal
			if class := bits.TrailingZeros8(uint8(t.Modal)); f.modalCounts[class] < 255 {
				f.modalCounts[class]++
			}
			if t.Shape == text.Upper {
				f.capitals |= t.Modal
			}
			if f.sentences == 1 {
				f.opening |= t.Modal
			}
			if !inSentence && t.Modal&text.Binding != 0 {
				f.modalSentences++
				inSentence = true
			}
			f.set(negatedModal, i+1 < len(body) && body[i+1].Is(text.Negation))
		}
	}
	if f.titled >= f.alphabetic && f.alphabetic > 3 {
		f.capitals = 0 // all in capitals, so the modal does not stand out
	}
}

// endsSentence is a rough test, good enough for counting.
func endsSentence(body []text.Token, i int) bool {
	return body[i].Norm == "." && i > 0 && i+2 < len(body) &&
		!body[i-1].Single && body[i+1].Start > body[i].End && body[i+1].Alphabetic()
}

// isMonth tells "May 2019" from the modal verb.
func isMonth(body []text.Token, i int) bool {
	return body[i].Norm == "may" && i+1 < len(body) && body[i+1].Shape == text.Number
}

func isQuote(t *text.Token) bool { return t.Norm == `"` || t.Norm == "'" }

func (f *Facts) readEnds(body []text.Token) {
	if len(body) == 0 {
		return
	}
	f.firstCues = body[0].Cues
	f.set(startsLower, body[0].Shape == text.Lower)
	rest := afterLabel(body)
	f.set(startsWithLabel, len(rest) < len(body))
	f.set(imperative, isImperative(rest))
	end := len(body) - 1
	for end > 0 && (isQuote(&body[end]) || body[end].Norm == ")" || body[end].Norm == "-" && body[end-1].Norm == ":") {
		end--
	}
	if last := body[end].Norm; len(last) == 1 && strings.ContainsAny(last, ".:;,?!") {
		f.last = last[0]
	}
	f.set(endsWithJoiner, body[end].Is(text.Joiner))
}

// isImperative reports a verb's base form at the start, with no finite verb
// close enough behind it to make it a noun.
func isImperative(body []text.Token) bool {
	if len(body) > 2 && body[0].Tag == text.Adverb {
		body = body[1:]
	}
	if len(body) < 2 {
		return false
	}
	if body[1].Norm == "sie" {
		return strings.HasSuffix(body[0].Norm, "n") && body[0].Modal == 0 && !body[0].Is(text.Conditional)
	}
	if !body[0].Verb.Base() || body[0].Is(text.Trigger|text.Reference) || body[1].Norm == "of" {
		return false
	}
	if body[1].Tag == text.Determiner || body[1].Norm == "that" {
		return true
	}
	for i := 1; i < min(len(body), 4); i++ {
		if body[i].Modal != 0 || body[i].Is(text.Be) {
			return false
		}
	}
	return body[0].Verb.MostlyVerb()
}

func (f *Facts) settleKind() {
	const longestHeading = 10 // words
	f.set(looksLikeHeading, f.last == 0 && f.modals == 0 && f.marker != sentence.Bullet && !f.has(startsWithLabel) &&
		f.alphabetic > 0 && f.alphabetic <= longestHeading && !f.has(endsWithJoiner) &&
		(f.marker == sentence.Clause || f.marker == sentence.None && 2*f.titled > f.alphabetic))
	switch {
	case f.Kind == dataset.Heading && (f.modals&(text.Binding|text.May|text.Will) != 0 || f.last == ':'):
		f.Kind = dataset.Paragraph
	case f.Kind != dataset.NoKind:
	case f.marker == sentence.Bullet || f.marker == sentence.Ordinal:
		f.Kind, f.flags = dataset.ListItem, f.flags|kindInferred
	default:
		f.Kind, f.flags = dataset.Paragraph, f.flags|kindInferred
	}
}
