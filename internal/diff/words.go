package diff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reqsift/reqsift/internal/text"
)

// An Edit is a stretch of wording. Old and New are equal where nothing changed.
// Joined, the Edits of a Change give each revision's wording without its number.
type Edit struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// A Callout is a change to words that carry an obligation.
type Callout struct {
	// Kind is "number", "unit", "modal" or "negation".
	Kind string `json:"kind"`
	// Either may be empty.
	Old string `json:"old"`
	New string `json:"new"`
}

// Editor returns a function that gives the Edits from an earlier wording to that
// of element i. The function is not safe for concurrent use.
func (o *Outline) Editor() func(before string, i int) []Edit {
	lexicon := text.NewLexicon(o.language, text.TagNone, nil)
	return func(before string, i int) []Edit {
		edits, _ := compareWords(before, o.Prints[i].Wording, lexicon)
		return edits
	}
}

// A word is a number with its sign, a run of letters, or one other character.
type word struct {
	text  string
	start int
	kind  string // of the Callout that a change to it makes, if any
}

func compareWords(before, after string, lexicon *text.Lexicon) (edits []Edit, callouts []Callout) {
	a, b := split(before, lexicon), split(after, lexicon)
	var i, j, doneA, doneB int // the words and the bytes that the edits cover
	emit := func(endA, endB int) {
		e := Edit{before[doneA:endA], after[doneB:endB]}
		doneA, doneB = endA, endB
		if last := len(edits) - 1; last >= 0 && e.Old == e.New && edits[last].Old == edits[last].New {
			start := endA - len(e.Old) - len(edits[last].Old)
			edits[last] = Edit{before[start:endA], before[start:endA]}
		} else if e != (Edit{}) {
			edits = append(edits, e)
		}
	}
	for _, at := range commonWords(a, b) {
		x, y := a[at[0]], b[at[1]]
		callouts = appendCallouts(callouts, a[i:at[0]], b[j:at[1]])
		// The spaces around a change stay outside it where both sides have them.
		if strings.HasPrefix(before[doneA:x.start], " ") && strings.HasPrefix(after[doneB:y.start], " ") {
			emit(doneA+1, doneB+1)
		}
		if strings.HasSuffix(before[doneA:x.start], " ") && strings.HasSuffix(after[doneB:y.start], " ") {
			emit(x.start-1, y.start-1)
		}
		emit(x.start, y.start)
		emit(x.start+len(x.text), y.start+len(y.text))
		i, j = at[0]+1, at[1]+1
	}
	return edits, callouts
}

func appendCallouts(callouts []Callout, removed, added []word) []Callout {
	if len(removed)+len(added) == 0 {
		return callouts
	}
	for _, kind := range []string{"number", "unit", "modal", "negation"} {
		if c := (Callout{kind, ofKind(removed, kind), ofKind(added, kind)}); c.Old != c.New {
			callouts = append(callouts, c)
		}
	}
	return callouts
}

func ofKind(words []word, kind string) string {
	var found []string
	for _, w := range words {
		if w.kind == kind {
			found = append(found, w.text)
		}
	}
	return strings.Join(found, " ")
}

// commonWords returns the indexes of a longest common subsequence. Of a very
// long text it finds only the common start and end.
func commonWords(a, b []word) (pairs [][2]int) {
	const mostCells = 1 << 18
	var head, tail int
	for ; head < min(len(a), len(b))-1 && a[head].text == b[head].text; head++ {
		pairs = append(pairs, [2]int{head, head})
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail].text == b[len(b)-1-tail].text {
		tail++
	}
	x, y := a[head:len(a)-tail], b[head:len(b)-tail]
	if width := len(y) + 1; (len(x)+1)*width <= mostCells {
		longest := make([]int32, (len(x)+1)*width) // for x[i:] and y[j:]
		for i := range slices.Backward(x) {
			for j := range slices.Backward(y) {
				at := i*width + j
				if longest[at] = max(longest[at+1], longest[at+width]); x[i].text == y[j].text {
					longest[at] = longest[at+width+1] + 1
				}
			}
		}
		for i, j := 0, 0; i < len(x) && j < len(y); {
			switch at := i*width + j; {
			case x[i].text == y[j].text:
				pairs = append(pairs, [2]int{head + i, head + j})
				i, j = i+1, j+1
			case longest[at+width] >= longest[at+1]:
				i++
			default:
				j++
			}
		}
	}
	for ; tail > 0; tail-- {
		pairs = append(pairs, [2]int{len(a) - tail, len(b) - tail})
	}
	return pairs
}

// split cuts a wording into words. An empty word marks the end.
func split(s string, lexicon *text.Lexicon) (words []word) {
	var tokens []text.Token
	afterNumber := false
	for start := 0; start < len(s); {
		if s[start] == ' ' {
			start++
			continue
		}
		n := quantityLength(s[start:], start == 0 || strings.IndexByte(" (", s[start-1]) >= 0)
		w := word{s[start : start+n], start, "number"}
		if n == 0 {
			w.text = firstWord(s[start:])
			tokens = lexicon.Tokenize(tokens, w.text)
			w.kind = kindOf(w.text, tokens, afterNumber)
		}
		afterNumber = w.kind == "number" || w.kind == "unit" && (w.text == "°" || strings.HasPrefix(s[start+len(w.text):], "/")) || afterNumber && w.text == "/"
		words, start = append(words, w), start+len(w.text)
	}
	return append(words, word{start: len(s)})
}

// quantityLength returns the length of the number or comparison that opens s.
func quantityLength(s string, signed bool) (n int) {
	digit := func(i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }
	switch r, size := utf8.DecodeRuneInString(s); {
	case strings.ContainsRune("<>≤≥±", r):
		return size
	case signed && strings.ContainsRune("+-−–", r) && digit(size):
		n = size
	}
	for digit(n) || n > 0 && digit(n+1) && (s[n] == '.' || s[n] == ',') {
		n++
	}
	return n
}

func firstWord(s string) string {
	for i, r := range s {
		switch {
		case unicode.IsLetter(r) || unicode.IsNumber(r) || i > 0 && strings.HasSuffix(s[:i], "n") && strings.HasPrefix(s[i:], "'t"):
		case i == 0:
			_, size := utf8.DecodeRuneInString(s)
			return s[:size]
		default:
			return s[:i]
		}
	}
	return s
}

// numerals are the numbers that specifications spell out.
const numerals = " zero one two three four five six seven eight nine ten twelve twenty hundred thousand once twice" +
	" null zwei drei vier fünf sechs sieben acht neun zehn zwölf zwanzig hundert tausend einmal zweimal "

func kindOf(s string, tokens []text.Token, afterNumber bool) string {
	const longestSymbol = 3
	if len(tokens) == 0 {
		return ""
	}
	switch t := tokens[0]; {
	case t.Is(text.Negation) || strings.HasSuffix(s, "n't"):
		return "negation"
	case t.Modal != 0:
		return "modal"
	case t.Is(text.Unit) && (afterNumber || len(s) > longestSymbol),
		afterNumber && t.Alphabetic() && t.Cues == 0 && len(s) <= longestSymbol:
		return "unit"
	case t.Shape == text.Alphanumeric || strings.Contains(numerals, " "+t.Norm+" "):
		return "number"
	}
	return ""
}
