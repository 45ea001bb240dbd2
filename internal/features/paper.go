package features

import (
	"math/bits"
	"slices"
	"unicode"

	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
	"github.com/reqsift/reqsift/internal/text/wordnet"
)

// paperFeatures are Table I of Abualhaija et al. docs/features.md says where
// they differ from it.
var paperFeatures = []Feature{
	{"Tok1", Token, "many tokens", "few tokens", computed(func(e *element) float32 { return logCount(e.tokens) })},
	{"Tok2", Token, "many words", "few words", computed(func(e *element) float32 { return logCount(e.alphabetic) })},
	{"Tok3", Token, "many one-character tokens", "few one-character tokens", computed(func(e *element) float32 { return logCount(e.single) })},
	{"Tok4", Token, "starts with an id", "starts with no id", flagged(startsWithID)},
	{"Tok5", Token, "starts like a note", "does not start like a note", flagged(startsWithTrigger)},
	{"Tok6", Token, "has a unit of measurement", "has no unit of measurement", flagged(hasUnit)},
	{"Syn1", Syntactic, "has a verb", "has no verb", flagged(hasVerb)},
	{"Syn2", Syntactic, "has a modal verb", "has no modal verb", computed(func(e *element) float32 { return is(e.modals != 0) })},
	{"Syn3", Syntactic, "a modal verb follows a subject", "no modal verb follows a subject", flagged(hasNPModalVP)},
	{"Syn4", Syntactic, "starts like an explanation (\"This is\")", "does not start like an explanation", flagged(startsWithDetVerb)},
	{"Syn5", Syntactic, "has a condition", "has no condition", flagged(hasConditional)},
	{"Syn6", Syntactic, "has the passive voice", "has no passive voice", flagged(hasPassive)},
	{"Syn7", Syntactic, "says that something \"is\" so", "does not say that something \"is\" so", flagged(hasBeAdjective)},
	{"Syn8", Syntactic, "is in the present tense", "is not in the present tense", flagged(isPresent)},
	{"Sem1", Semantic, "has a verb of thought or intention", "has no verb of thought or intention", flagged(hasCognitionVerb)},
	{"Sem2", Semantic, "has a verb of motion or change", "has no verb of motion or change", flagged(hasActionVerb)},
	{"Sem3", Semantic, "has a verb of state", "has no verb of state", flagged(hasStativeVerb)},
	{"Frq1", Frequency, "its id has a form that is frequent here", "has no id of a frequent form", computed(func(e *element) float32 { return e.idLevel() })},
	{"Frq2", Frequency, "has the document's most frequent modal verb", "lacks the document's most frequent modal verb", computed(func(e *element) float32 { return is(e.modals&e.doc.commonModal != 0) })},
	{"Frq3", Frequency, "names one of the document's main subjects", "names none of the document's main subjects", computed(func(e *element) float32 { return is(e.hasCommonPhrase()) })},
}

func (f *Facts) readTokens(tokens, body []text.Token) {
	f.tokens = float32(len(tokens))
	var shapes [text.Sign + 1]int32
	var single float32
	for i := range tokens {
		t := &tokens[i]
		shapes[t.Shape]++
		single += is(t.Single)
		if t.Is(text.Unit) {
			f.set(hasUnit, t.Shape == text.Alphanumeric || i > len(tokens)-len(body) && tokens[i-1].Shape == text.Number)
		}
	}
	f.single, f.numbers = single, float32(shapes[text.Number])
	f.titled = float32(shapes[text.Title] + shapes[text.Upper] + shapes[text.Mixed])
	f.alphabetic = f.titled + float32(shapes[text.Lower])
	f.set(startsWithID, f.marker == sentence.Clause || f.marker == sentence.Ordinal)
	f.set(startsWithTrigger, len(body) > 0 && body[0].Is(text.Trigger))
}

func (f *Facts) readSyntax(body []text.Token) {
	passiveAuxiliary, participle := false, false
	for i := range body {
		t := &body[i]
		f.set(hasConditional, t.Is(text.Conditional) || t.Norm == "case" && i > 0 && body[i-1].Norm == "in")
		if !t.Tag.IsVerb() {
			continue
		}
		f.flags |= hasVerb
		f.set(hasFiniteVerb, t.Tag.IsFinite())
		if t.Modal != 0 {
			f.set(hasNPModalVP, followsSubject(body, i))
			continue
		}
		f.flags |= [...]flag{wordnet.Cognition: hasCognitionVerb, wordnet.Action: hasActionVerb, wordnet.Stative: hasStativeVerb}[t.Verb.Class()]
		switch {
		case t.Is(text.Passive) && t.Is(text.Be): // English: the participle follows
			next := text.NextInPhrase(body, i)
			f.set(hasPassive, next < len(body) && (body[next].Tag == text.Participle || body[next].Tag == text.Past))
		case t.Is(text.Passive): // German: it may stand anywhere
			passiveAuxiliary = true
		case t.Tag == text.Participle || t.Norm[len(t.Norm)-1] == 't' && !t.Is(text.Be|text.Have):
			participle = true
		}
	}
	f.set(hasPassive, passiveAuxiliary && participle)
	f.set(startsWithDetVerb, len(body) > 1 && body[1].Tag.IsVerb() && (body[0].Tag == text.Pronoun || body[0].Tag == text.Determiner))
	if root := text.RootVerb(body); root >= 0 {
		next := text.NextInPhrase(body, root)
		f.set(isPresent, body[root].Tag == text.Present)
		if body[root].Modal != 0 && next < len(body) { // "shall be available"
			root, next = next, text.NextInPhrase(body, next)
		}
		f.set(hasBeAdjective, body[root].Is(text.Be) && next < len(body) && body[next].Tag == text.Adjective)
	}
}

// followsSubject reports a noun phrase just before the modal at i, and more of
// the verb phrase behind it.
func followsSubject(body []text.Token, i int) bool {
	if i+1 == len(body) {
		return false
	}
	for i--; i >= 0; i-- {
		if t := &body[i]; t.Shape != text.Sign && t.Tag != text.Adverb {
			return t.Tag == text.Noun || t.Tag == text.Pronoun || t.Tag == text.Numeral
		}
	}
	return false
}

// idPattern hashes an id's shape as the paper does: a run of digits is "d", a
// lower-case letter "c" and a capital "C".
func idPattern(id string) uint32 {
	var hash uint32
	inDigits := false
	for _, r := range id {
		wasInDigits := inDigits
		inDigits = unicode.IsDigit(r)
		switch {
		case inDigits && wasInDigits, unicode.IsSpace(r):
			continue
		case inDigits:
			r = 'd'
		case unicode.IsLower(r):
			r = 'c'
		case unicode.IsUpper(r):
			r = 'C'
		}
		hash = text.Mix(hash, uint32(r))
	}
	return hash
}

// frequencies are the paper's document-wide metadata.
type frequencies struct {
	commonModal text.Modal
	ids         float32
	idCounts    tally
	phrases     tally
	// commonPhrase is the least count of a noun phrase in the top 1%.
	commonPhrase float32
}

func (q *frequencies) count(facts []Facts) {
	var modals [7]int
	phrases := 0
	q.idCounts.reset(len(facts))
	for i := range facts {
		f := &facts[i]
		for m := f.modals; m != 0; m &= m - 1 {
			class := bits.TrailingZeros8(uint8(m))
			modals[class] += int(f.modalCounts[class])
		}
		if f.has(startsWithID) {
			q.ids++
			q.idCounts.add(f.idPattern, 0)
		}
		phrases += len(f.nounPhrases)
	}
	q.commonModal = 1 << slices.Index(modals[:], slices.Max(modals[:]))

	q.phrases.reset(phrases)
	for i := range facts {
		for _, phrase := range facts[i].nounPhrases {
			q.phrases.add(phrase, 0)
		}
	}
	var repeated []float32
	for _, slot := range q.phrases.slots {
		if slot.count > 1 {
			repeated = append(repeated, slot.count)
		}
	}
	q.commonPhrase = 2 // a phrase that occurs once is never frequent
	if top := (q.phrases.used + 99) / 100; top > 0 && top <= len(repeated) {
		slices.Sort(repeated)
		q.commonPhrase = repeated[len(repeated)-top]
	}
}

// idLevel is 0 without an id, and 1, 2 or 3 for low, medium and high.
func (e *element) idLevel() float32 {
	if !e.has(startsWithID) {
		return 0
	}
	return float32(1 + min(2, int(3*e.doc.idCounts.find(e.idPattern).count/e.doc.ids)))
}

func (e *element) hasCommonPhrase() bool {
	for _, phrase := range e.nounPhrases {
		if e.doc.phrases.find(phrase).count >= e.doc.commonPhrase {
			return true
		}
	}
	return false
}
