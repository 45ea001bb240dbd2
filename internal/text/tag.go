package text

import (
	"strings"
	"sync"

	"github.com/jdkato/prose/v3/tag"
	_ "github.com/jdkato/prose/v3/tag/lang/de" // registers the German tagger
)

// Tagging says how much work goes into parts of speech.
type Tagging string

// The ways of tagging.
const (
	// TagNone leaves every tag as Other.
	TagNone Tagging = "none"
	// TagWords tags each distinct word once, and mends the usual mistakes of
	// that by rule.
	TagWords Tagging = "words"
	// TagContext runs the tagger over every element, at several times the cost
	// of all other work.
	TagContext Tagging = "context"
)

// Tag is a part of speech, in the classes that the features tell apart.
type Tag uint8

// The tags.
const (
	Other Tag = iota
	Noun
	Pronoun
	Determiner
	Adjective
	Adverb
	Numeral
	Preposition
	ModalVerb
	Infinitive
	Present
	Past
	Participle
	Gerund
)

// IsVerb reports whether t is any form of a verb, modals included.
func (t Tag) IsVerb() bool { return t >= ModalVerb }

// IsFinite reports whether t can be the verb of a clause.
func (t Tag) IsFinite() bool { return t == ModalVerb || t == Present || t == Past }

var (
	englishTagger = loadTagger(English)
	germanTagger  = loadTagger(German)
)

func loadTagger(language Language) func() *tag.Tagger {
	return sync.OnceValue(func() *tag.Tagger {
		t, err := tag.ForLanguage(string(language))
		if err != nil {
			panic(err) // the models are compiled in
		}
		return t
	})
}

func (l Language) tagger() *tag.Tagger {
	if l == German {
		return germanTagger()
	}
	return englishTagger()
}

// tagAlone tags a word out of context. Its capitals count only in German, where
// they mark the nouns.
func tagAlone(w *Word, form string, language Language) Tag {
	switch {
	case w.Shape == Sign:
		return Other
	case w.Shape == Number:
		return Numeral
	case w.Shape == Alphanumeric || w.Shape == Mixed:
		return Noun
	case language == English || w.Is(Stop):
		form = w.Norm
	}
	tagged := []tag.Token{{Text: form}}
	language.tagger().TagTokens(tagged)
	return convert(w, tagged[0].Tag)
}

func tagInContext(tokens []Token, s string, language Language) {
	tagged := make([]tag.Token, len(tokens))
	for i, token := range tokens {
		tagged[i].Text = s[token.Start:token.End]
		if token.Modal != 0 || token.Is(Negation) {
			tagged[i].Text = token.Norm // the tagger takes SHALL NOT for a name
		}
	}
	language.tagger().TagTokens(tagged)
	for i := range tokens {
		tokens[i].Tag = convert(tokens[i].Word, tagged[i].Tag)
	}
}

// convert maps the tagger's Penn (English) and Universal (German) tags.
func convert(w *Word, name string) Tag {
	const longestComparative = len("stronger")
	switch {
	case w.Modal != 0:
		return ModalVerb
	case name == "JJR" && len(w.Norm) > longestComparative: // "controller"
		return Noun
	case w.Verb.Known() && len(w.Norm) > len("prizes") && (strings.HasSuffix(w.Norm, "izes") || strings.HasSuffix(w.Norm, "ifies")):
		return Present
	}
	switch name {
	case "NN", "NNS", "NNP", "NNPS", "NOUN", "PROPN":
		return Noun
	case "PRP", "EX", "PRON":
		return Pronoun
	case "DT", "PDT", "PRP$", "DET":
		return Determiner
	case "JJ", "JJR", "JJS", "ADJ":
		return Adjective
	case "RB", "RBR", "RBS", "ADV":
		return Adverb
	case "CD", "NUM":
		return Numeral
	case "IN", "TO", "ADP":
		return Preposition
	case "VB":
		return Infinitive
	case "VBZ", "VBP":
		return Present
	case "VBD":
		return Past
	case "VBN":
		return Participle
	case "VBG":
		return Gerund
	case "VERB", "AUX":
		return germanVerbForm(w.Norm)
	}
	return Other
}

// germanVerbForm reads from a verb's spelling what the German tags leave out.
func germanVerbForm(verb string) Tag {
	switch {
	case verb == "sein":
		return Infinitive
	case verb == "war" || verb == "waren" || strings.HasPrefix(verb, "wurde") || strings.HasPrefix(verb, "hatte"):
		return Past
	case strings.HasPrefix(verb, "geh") || strings.HasPrefix(verb, "gel") && strings.HasSuffix(verb, "en"):
		return Present
	case strings.Contains(verb[:min(len(verb), 8)], "ge") && len(verb) > 6 && !strings.HasSuffix(verb, "gen"):
		return Participle
	}
	return Present
}

// repairTags mends tags that were given out of context, from the word before
// and after: English nouns and verbs so often look alike.
func repairTags(tokens []Token, language Language) {
	if language != English {
		return
	}
	var before *Token // the nearest token to the left that is no adverb
	finite := false   // the clause has its verb already
	for i := range tokens {
		t := &tokens[i]
		if t.Verb.Known() && t.Modal == 0 && !t.Is(Stop) {
			t.Tag = repairVerb(t, before, i+1 < len(tokens) && tokens[i+1].Tag == Determiner, finite)
		}
		if t.Modal != 0 && i > 0 && tokens[i-1].Tag == Adjective {
			tokens[i-1].Tag = Noun // the subject
		}
		finite = (finite || t.Tag.IsFinite()) && t.Norm != "," && t.Norm != "." && !t.Is(Subordinate|Conditional)
		if t.Tag != Adverb && !t.Is(Negation) {
			before = t
		}
	}
}

func repairVerb(t, before *Token, beforeDeterminer, finite bool) Tag {
	base, third := t.Verb.Base(), !t.Verb.Base() && strings.HasSuffix(t.Norm, "s")
	switch {
	case before == nil:
		if base && beforeDeterminer {
			return Infinitive
		}
	case base && (before.Modal != 0 || before.Is(To) && (beforeDeterminer || t.Tag != Noun)):
		return Infinitive
	case !base && !third && !strings.HasSuffix(t.Norm, "ing") && before.Is(Be|Have):
		return Participle
	case (base || third) && (before.Tag == Adjective || before.Tag == Determiner && !before.Is(Pointer)):
		return Noun
	case third && !finite && (before.Tag == Pronoun || before.Tag == Noun && (beforeDeterminer || t.Verb.MostlyVerb())):
		return Present
	}
	return t.Tag
}
