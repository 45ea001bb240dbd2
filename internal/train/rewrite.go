package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/text"
)

// withoutModals returns a form's rewrite that takes the binding modal verbs out of
// English requirements. One that no rule fits is left out, with what follows on
// from it.
func withoutModals(rewrite func(string, []text.Token) string) func([]dataset.Element, *rand.Rand) ([]dataset.Element, []int) {
	return func(elements []dataset.Element, _ *rand.Rand) (out []dataset.Element, origin []int) {
		if language, _ := text.Detect(elements, text.English); language != text.English {
			return nil, nil
		}
		lexicon, dropped := text.NewLexicon(text.English, text.TagWords, nil), false
		var tokens []text.Token
		for i, e := range elements {
			if e.Given != dataset.Requirement {
				dropped = false
			} else if tokens = lexicon.Tokenize(tokens, e.Text); slices.ContainsFunc(tokens, binds) {
				e.Text = rewrite(e.Text, tokens)
				dropped = e.Text == ""
			}
			if !dropped {
				out, origin = append(out, e), append(origin, i)
			}
		}
		return out, origin
	}
}

func binds(t text.Token) bool { return t.Modal&text.Binding != 0 || isCapitalModal(t) }

// onlyModal returns the index of the only binding modal verb, if it stands between
// a subject and a verb. Otherwise it returns -1.
func onlyModal(tokens []text.Token) int {
	binding := func(t text.Token) bool { return t.Modal&text.Binding != 0 }
	at := slices.IndexFunc(tokens, binding)
	if at < 1 || at+3 >= len(tokens) || !tokens[at+1].Verb.Base() || slices.ContainsFunc(tokens[at+1:], binding) {
		return -1
	}
	return at
}

// asCommand rewrites "The pump shall stop within 2 s" as "Stop within 2 s". It
// returns "" where that does not work.
func asCommand(s string, tokens []text.Token) string {
	at := onlyModal(tokens)
	if at < 0 || tokens[at+1].Is(text.Be|text.Have) {
		return ""
	}
	verb := tokens[at+1]
	return strings.ToUpper(verb.Norm[:1]) + verb.Norm[1:] + s[verb.End:]
}

// inPresentTense rewrites it as "The pump stops within 2 s", or returns "".
func inPresentTense(s string, tokens []text.Token) string {
	at := onlyModal(tokens)
	if at < 0 {
		return ""
	}
	verb, subject := tokens[at+1], tokens[at-1].Norm
	plural := strings.HasSuffix(subject, "s") && !strings.HasSuffix(subject, "ss") && !strings.HasSuffix(subject, "us")
	return s[:tokens[at].Start] + presentTense(verb.Norm, plural) + s[verb.End:]
}

func presentTense(verb string, plural bool) string {
	last := verb[len(verb)-1]
	switch {
	case verb == "be" && plural:
		return "are"
	case verb == "be":
		return "is"
	case plural:
		return verb
	case verb == "have":
		return "has"
	case last == 'y' && len(verb) > 1 && !strings.ContainsRune("aeou", rune(verb[len(verb)-2])):
		return verb[:len(verb)-1] + "ies"
	case strings.ContainsRune("shxo", rune(last)):
		return verb + "es"
	}
	return verb + "s"
}
