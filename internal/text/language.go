package text

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
)

// Language is a language that reqsift has word lists and a tagger for, by its
// ISO 639-1 code.
type Language string

// The languages.
const (
	English Language = "en"
	German  Language = "de"
)

// ParseLanguage reads a language's code or name. "auto" and "" give "".
func ParseLanguage(s string) (Language, error) {
	switch strings.ToLower(s) {
	case "", "auto":
		return "", nil
	case "en", "english":
		return English, nil
	case "de", "german", "deutsch":
		return German, nil
	}
	return "", fmt.Errorf("unknown language %q: use en, de or auto", s)
}

// Name returns the language's name in English.
func (l Language) Name() string {
	if l == German {
		return "German"
	}
	return "English"
}

func (l Language) lists() map[string]entry {
	if l == German {
		return germanLists()
	}
	return englishLists()
}

// foreignWords are function words of other languages that are written in Latin
// letters, and are no words of English or German.
var foreignWords = sync.OnceValue(func() map[string]entry {
	return buildLists(nil, map[Cue]string{Stop: `
		le la les du et est une dans pour doit doivent être sont avec sur qui que pas au aux ce cette
		el los las del una para por con debe deben deberá ser se y
		il di della delle che deve devono essere sono nel gli è dei
		os uma não devem são em ao
		het een van moet moeten zijn worden niet voor wordt bij
		och att är ska skall för av på inte med skal og til ikke af som
		się nie jest oraz musi być dla przez musí být jsou pro
		ja että ei tulee täytyy ve bir için ile kell és az egy trebuie și să`})
})

// Detect returns the language of a document from the function words in a sample
// of its elements. Text that gives no clue has the language usual. ok is false
// when the text is clearly in neither language.
func Detect(elements []dataset.Element, usual Language) (language Language, ok bool) {
	const smallSample, largeSample, plenty = 16, 200, 40
	english, german, foreign := countClues(elements, smallSample)
	if most := max(english, german); most < plenty || 10*most < 9*(english+german+foreign) {
		english, german, foreign = countClues(elements, largeSample)
	}
	switch language = usual; {
	case german > english:
		language = German
	case english > german:
		language = English
	}
	return language, foreign <= max(english, german) || foreign == 1 && english+german > 0
}

// countClues looks at up to so many elements, from all through the document.
func countClues(elements []dataset.Element, sample int) (english, german, foreign int) {
	const wordsPerElement = 40
	for i := 0; i < len(elements); i += 1 + len(elements)/sample {
		s := elements[i].Text
		for n, end := 0, 0; n < wordsPerElement; n++ {
			var start int
			if start, end = next(s, end); start == len(s) {
				break
			}
			word := strings.ToLower(s[start:end])
			first, _ := utf8.DecodeRuneInString(word)
			en, de := isFunctionWord(englishLists()[word]), isFunctionWord(germanLists()[word])
			switch {
			case len(word) == 1 || en && de:
			case en:
				english++
			case de || strings.ContainsAny(word, "üß") || strings.HasSuffix(word, "ung") && len(word) > 7:
				german++
			case foreignWords()[word].cues != 0,
				unicode.IsLetter(first) && !unicode.Is(unicode.Latin, first) && utf8.RuneCountInString(word) > 2:
				foreign++
			}
		}
	}
	return english, german, foreign
}

func isFunctionWord(e entry) bool { return e.cues&(Stop|Negation) != 0 || e.modal != 0 }

// HasKeyword is the keyword rule: it reports whether s holds shall, must or
// should, or muss, müssen, soll, sollen, sollte, sollten, darf or dürfen.
func HasKeyword(s string) bool {
	for start, end := next(s, 0); start < len(s); start, end = next(s, end) {
		if c := s[start] | 0x20; c != 's' && c != 'm' && c != 'd' {
			continue
		}
		switch strings.ToLower(s[start:end]) {
		case "shall", "must", "should", "muss", "müssen", "soll", "sollen", "sollte", "sollten", "darf", "dürfen":
			return true
		}
	}
	return false
}
