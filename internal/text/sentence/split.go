// Package sentence cuts the text of specifications into sentences, by English
// and German rules at once, and finds the numbers and bullets that open them.
//
// A sentence keeps the number or label before it ("3.2.1.", "Table 3.") and the
// marker after it ("(M)"). Colons, semicolons and line breaks end no sentence.
package sentence

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/dataset"
)

// maxAside is the longest quotation or bracket, in bytes, that is kept whole
// inside a sentence.
const maxAside = 160

// Split returns the sentences of text. The spans are in order, have no space at
// either end, and cover every other character.
func Split(text string) []dataset.Span { return Append(nil, text) }

// Append appends the spans of Split to spans.
func Append(spans []dataset.Span, text string) []dataset.Span {
	text = trimRight(text)
	s := splitter{text: text, lower: !strings.ContainsFunc(text, unicode.IsUpper)}
	for end := 0; end < len(text); {
		s.start = len(text) - len(trimLeft(text[end:]))
		end = s.end()
		spans = append(spans, dataset.Span{Start: s.start, End: end})
	}
	return spans
}

// Ends reports whether text closes as a sentence does: with a full stop,
// question mark or exclamation mark that belongs to no known abbreviation, or
// with a marker after one.
func Ends(text string) bool {
	text = trimRight(text)
	if strings.HasSuffix(text, ")") || strings.HasSuffix(text, "]") {
		_, last := lastToken(text)
		if i := strings.LastIndexAny(last, "(["); i >= 0 && !strings.ContainsFunc(last[i:], unicode.IsLower) {
			text = trimRight(text[:len(text)-len(last)+i])
		}
	}
	text = strings.TrimRightFunc(text, isCloser)
	if body, ok := strings.CutSuffix(text, "."); ok {
		_, word := lastToken(body)
		return classOf(word)&inner == 0
	}
	return strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?")
}

type splitter struct {
	text  string
	lower bool // the text has no capitals to go by
	start int  // of the current sentence
	item  int  // the last number of a list inside the current sentence
}

// end returns the end of the sentence that begins at s.start.
func (s *splitter) end() int {
	text := s.text
	s.item = 0
	n, _ := Marker(text[s.start:])
	for i := nextSign(text, s.start+n); i < len(text); i = nextSign(text, i+1) {
		switch text[i] {
		case '.', '!', '?':
			stop := i
			for i+1 < len(text) && (text[i+1] == '.' || text[i+1] == '!' || text[i+1] == '?') {
				i++
			}
			after := len(text) - len(strings.TrimLeftFunc(text[i+1:], isCloser))
			end := s.trailer(after)
			if end == len(text) || s.breaks(stop, after, end) {
				return end
			}
			i = end - 1
		default:
			if i > s.start+n+1 && text[i-1] == ' ' {
				i += aside(text[i:])
			}
		}
	}
	return len(text)
}

// aside returns how many bytes to skip of the bracket or quotation that opens
// text. The stop before its closing sign is not skipped: it may end the sentence.
func aside(text string) int {
	var closing string
	switch firstRune(text) {
	case '(':
		closing = ")"
	case '[':
		closing = "]"
	case '"':
		closing = `"`
	case '“':
		closing = "”"
	case '„':
		closing = "“"
	default:
		return 0
	}
	return max(0, strings.Index(text[1:min(len(text), maxAside)], closing)-1)
}

// trailer returns the end of the markers, such as "(M)", that follow a stop at i.
func (s *splitter) trailer(i int) int {
	for {
		rest := trimLeft(s.text[i:])
		n := bracketed(rest)
		if n < 3 {
			return i
		}
		body := rest[1 : n-1]
		following := strings.TrimPrefix(rest[n:], ".")
		if strings.Count(body, " ") > 2 || Ends(body) {
			return i
		}
		if following != "" {
			// Between two sentences, a list number opens the second. So does an
			// id, where the first opened with one too.
			_, kind := Marker(rest)
			level := len(body) == 1 && body[0] > 'C' && body[0] <= 'Z'
			leads := kind == Ordinal && !level || kind == Clause && s.text[s.start] == rest[0] && bracketed(trimLeft(following)) == 0
			if leads || kind == None && strings.Contains(body, " ") || !unicode.IsSpace(firstRune(following)) {
				return i
			}
		}
		i = len(s.text) - len(following)
	}
}

// breaks reports whether the stop at text[stop] ends a sentence. Its closing
// signs reach to after, and its trailing markers to end.
func (s *splitter) breaks(stop, after, end int) bool {
	rest := trimLeft(s.text[end:])
	joined := len(rest) == len(s.text)-end
	if joined && !unicode.IsUpper(firstRune(rest)) {
		return false
	}
	before, word := lastToken(s.text[s.start:stop])
	if !joined && after == stop+1 && len(before) > maxMarker && isPlainWord(word) && isCapital(rest[0]) {
		return true // as most sentences end
	}
	_, marker := Marker(rest)
	rest = strings.TrimLeftFunc(rest, isOpener)
	next := firstWord(rest)
	first := firstRune(next)
	capital := unicode.IsUpper(first)
	// "A" opens a sentence only before a word: not in "Fig. A" or "J. A. Smith".
	isStarter := classOf(next)&starter != 0 && (len(next) > 1 || strings.HasPrefix(rest[1:], " "))
	opens := isStarter && (capital || s.lower)
	c := classOf(word)
	switch {
	case joined: // the space was forgotten
		return opens && c&(inner|short) == 0 && len(word) > 2 && strings.HasPrefix(rest[len(next):], " ") &&
			!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
	case strings.IndexByte(",;:", s.text[len(s.text)-len(trimLeft(s.text[end:]))]) >= 0 || next == "" && rest != "" && rest[0] == '.':
		return false
	case strings.HasSuffix(s.text[:after], "...)"): // an open list in brackets
		return opens
	case s.text[stop] != '.' || after > stop+1 && s.text[stop+1] != '.':
		return capital || opens || marker != None || s.lower && after == stop+1
	case c&inner != 0 || s.isLabel(before, word):
		return false
	case after > stop+1: // an ellipsis
		return opens
	case s.isItem(before, word):
		return false
	case allDigits(word) && len(word) <= 3:
		if !opens && isGermanOrdinal(before, next) {
			return false
		}
	case utf8.RuneCountInString(word) == 1 && unicode.IsLetter(firstRune(word)):
		return letterEnds(before, word, rest, capital, opens)
	case c&short != 0 || isDotted(word):
		if c&numbering != 0 && len(next) == 1 {
			return false
		}
		_, previous := lastToken(before)
		closesList := strings.EqualFold(word, "etc") || word == "usw"
		unit := allDigits(previous) && c&month == 0 // "within 5 min."
		return opens || (closesList || unit) && (capital || marker != None)
	}
	if unicode.IsLower(first) {
		return s.lower || isStarter || marker != None || strings.ContainsFunc(next, unicode.IsUpper) || len(word) > 8
	}
	return true
}

// isPlainWord reports whether word is made of letters and is no abbreviation.
func isPlainWord(word string) bool {
	return len(word) > 1 && leadingLetters(word) == len(word) && classOf(word)&(inner|short) == 0
}

// isLabel reports whether the sentence so far only labels what follows, as in
// "Note." and "Table 3.".
func (s *splitter) isLabel(before, word string) bool {
	if len(before) > maxMarker {
		return false
	}
	n, _ := Marker(s.text[s.start:])
	lead := strings.TrimSpace(before[min(n, len(before)):])
	if lead == "" {
		return classOf(word)&note != 0 || isID(word, false)
	}
	return classOf(strings.TrimSuffix(lead, "."))&numbering != 0 && (len(word) == 1 || isID(word, false))
}

// isItem reports whether word numbers the next item of a list inside the
// sentence, as in "modes: 1. Standby 2. Active".
func (s *splitter) isItem(before, word string) bool {
	n := 0
	if len(word) == 1 && word[0] >= 'a' && word[0] <= 'z' {
		n = int(word[0]-'a') + 1
	} else if len(word) <= 2 && allDigits(word) {
		n, _ = strconv.Atoi(word)
	}
	if n != s.item+1 {
		return false
	}
	if n == 1 {
		rest, previous := lastToken(before)
		if bracketed(previous) > 0 {
			_, previous = lastToken(rest)
		}
		if !strings.HasSuffix(previous, ":") {
			return false
		}
	}
	s.item = n
	return true
}

// isGermanOrdinal reports whether the number between before and next is an
// ordinal, as in "am 3. Mai" and "der 1. und 2. Gang".
func isGermanOrdinal(before, next string) bool {
	rest, previous := lastToken(before)
	pair := (previous == "und" || previous == "bis" || previous == "oder") && strings.HasSuffix(rest, ". ")
	return pair || classOf(previous)&ordinal != 0 || classOf(next)&month != 0
}

// letterEnds reports whether a single letter with a dot ends a sentence, as a
// unit or a name does ("12 V.", "Annex B."), and an initial or "z. B." does not.
func letterEnds(before, letter, rest string, capital, opens bool) bool {
	_, previous := lastToken(before)
	switch {
	case len(previous) == 2 && previous[1] == '.' && unicode.IsLower(rune(previous[0])):
		return opens && classOf(previous+letter)&inner == 0
	case previous != "" && isDigit(previous[len(previous)-1]) || classOf(previous)&numbering != 0:
		next := firstToken(rest)
		return opens || capital && (utf8.RuneCountInString(next) != 2 || !strings.HasSuffix(next, "."))
	}
	return opens
}

// isDotted reports whether word is an abbreviation such as "U.S" or "u.a".
func isDotted(word string) bool {
	if len(word) > 8 || strings.IndexByte(word, '.') < 0 {
		return false
	}
	for part := range strings.SplitSeq(word, ".") {
		if len(part) > 2 || !unicode.IsLetter(firstRune(part)) || isDigit(part[len(part)-1]) {
			return false
		}
	}
	return true
}

// lastToken splits off the last token of text, without its opening signs. It
// looks no further back than maxMarker.
func lastToken(text string) (before, token string) {
	text = trimRight(text)
	i := len(text)
	for i > 0 && len(text)-i <= maxMarker {
		if isVisible(text[i-1]) {
			i--
			continue
		}
		r, n := utf8.DecodeLastRuneInString(text[:i])
		if unicode.IsSpace(r) {
			break
		}
		i -= n
	}
	token = text[i:]
	if !strings.HasSuffix(token, ")") && !strings.HasSuffix(token, "]") {
		token = strings.TrimLeftFunc(token, isOpener)
	}
	return text[:i], token
}
