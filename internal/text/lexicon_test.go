package text

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

var tokenizerTests = []struct{ text, norms string }{
	{"", ""},
	{"The pump SHALL NOT stop.", "the pump shall not stop ."},
	{"3.1.1 Scope", "0 . 0 . 0 scope"},
	{"within 20ms, at ≤ 5 °C", "within 0ms , at ≤ 0 ° c"},
	{"MAX_RETRY_COUNT_PER_SESSION=12", "max_retry_count_per_session = 0"},
	{"Größe und Übergabepunkt", "größe und übergabepunkt"},
	{"Gro\u0308ße", "größe"},
	{"speci\u00adfication conﬁg", "specification config"},
	{"“quoted” – it’s", `" quoted " - it ' s`},
	{"a\u00a0b\tc\r\nd\u200b", "a b c d"},
	{"@[`{/:^", "@ [ ` { / : ^"}, // the neighbours of letters and digits in ASCII
	{"abcdefgh abcdefghi abcdefghijklmnop abcdefghijklmnopq", "abcdefgh abcdefghi abcdefghijklmnop abcdefghijklmnopq"},
	{"ok\xffok", "ok \ufffd ok"},
}

func norms(tokens []Token) string {
	var words []string
	for _, t := range tokens {
		words = append(words, t.Norm)
	}
	return strings.Join(words, " ")
}

func TestTokenize(t *testing.T) {
	lexicon := NewLexicon(English, TagWords, nil)
	for _, test := range tokenizerTests {
		if got := norms(lexicon.Tokenize(nil, test.text)); got != test.norms {
			t.Errorf("%q: got %q, want %q", test.text, got, test.norms)
		}
	}
}

// The tokens lie in order, hold all that is visible, and each is one whole word or sign.
func FuzzTokenize(f *testing.F) {
	for _, test := range tokenizerTests {
		f.Add(test.text)
	}
	lexicon := NewLexicon(English, TagWords, nil)
	inWord := func(r rune) bool { return isWideWord(r) || r == '_' }
	f.Fuzz(func(t *testing.T, s string) {
		end, wasWord := 0, false
		for _, token := range append(lexicon.Tokenize(nil, s), Token{Start: int32(len(s))}) {
			if gap := s[end:token.Start]; strings.ContainsFunc(gap, func(r rune) bool { return r > ' ' && !unicode.IsSpace(r) && !isInvisible(r) }) {
				t.Fatalf("%q is in no token", gap)
			}
			if token.Word == nil {
				break
			}
			form := []rune(s[token.Start:token.End])
			word := inWord(form[0])
			if word && wasWord && int(token.Start) == end || !word && len(form) > 1 ||
				word && slices.ContainsFunc(form, func(r rune) bool { return !inWord(r) && !isInvisible(r) }) {
				t.Fatalf("%q is no whole word or sign", string(form))
			}
			if token.form != s[token.Start:token.End] {
				t.Fatalf("%q was taken for %q", string(form), token.form)
			}
			end, wasWord = int(token.End), word
		}
	})
}

func TestWords(t *testing.T) {
	type traits struct {
		shape Shape
		modal Modal
		id    int32
	}
	ids := map[string]int32{"can": 7, "shall": 8}
	for _, test := range []struct {
		language Language
		form     string
		want     traits
	}{
		{English, "shall", traits{Lower, Shall, 8}},
		{English, "SHALL", traits{Upper, Shall, 8}},
		{English, "Can", traits{Title, Can, 7}},
		{English, "CAN", traits{Upper, 0, 0}},
		{English, "iPhone", traits{Mixed, 0, 0}},
		{English, "RS232", traits{Alphanumeric, 0, 0}},
		{German, "MÜSSEN", traits{Upper, Shall, 0}},
		{German, "will", traits{Lower, 0, 0}},
	} {
		w := NewLexicon(test.language, TagWords, func(norm string) int32 { return ids[norm] }).Tokenize(nil, test.form)[0]
		if got := (traits{w.Shape, w.Modal, w.ID}); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.form, got, test.want)
		}
	}
}

func TestModalsAndNegationsAreNoStopWords(t *testing.T) {
	for language, test := range map[Language][2]string{
		English: {"The valve must not and shall never be open", "valve must not shall never open"},
		German:  {"Das Ventil darf nicht offen sein und muss keine Last halten", "ventil darf nicht offen muss keine last halten"},
	} {
		if got := norms(WithoutStopWords(NewLexicon(language, TagNone, nil).Tokenize(nil, test[0]))); got != test[1] {
			t.Errorf("got %q, want %q", got, test[1])
		}
	}
}

// So many words that the table grows and starts afresh, with a common beginning.
func TestLexiconForgetsAndIsShared(t *testing.T) {
	const sentence = "The Controller SHALL stop 2 pumps."
	lexicon := NewLexicon(English, TagNone, nil)
	before := lexicon.Tokenize(nil, sentence)
	var workers sync.WaitGroup
	for range 2 {
		workers.Go(func() {
			for i := range maxSlots/4 + 1 {
				form := fmt.Sprint("a_long_common_beginning_", i)
				if got := lexicon.Tokenize(nil, form)[0].form; got != form {
					t.Errorf("%s was taken for %s", form, got)
					return
				}
			}
		})
	}
	workers.Wait()
	if slots := len(*lexicon.table.Load()); slots != maxSlots || lexicon.used >= maxSlots/4 {
		t.Errorf("%d of %d slots are used", lexicon.used, slots)
	}
	if after := lexicon.Tokenize(nil, sentence); !reflect.DeepEqual(before, after) {
		t.Errorf("the words changed: %v became %v", before, after)
	}
}
