package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexicon decides by a document's own words whether a hyphen at the end of a
// line belongs to the word. The page does not say: "top-ics" and "FAA-approved" look alike.
// It also knows the words that a narrow cell has cut without a hyphen.
type lexicon struct {
	words map[string]int
	// hyphenates is false for a document that breaks lines only at real hyphens.
	hyphenates bool
}

func newLexicon(paragraphs []paragraph) *lexicon {
	x := &lexicon{words: map[string]int{}}
	var breaks [][2]string
	for i := range paragraphs {
		head, cut := "", false
		for _, l := range paragraphs[i].allLines() {
			words := l.words
			if head != "" {
				breaks, words = append(breaks, [2]string{head, words[0].text}), words[1:]
			} else if cut || l.filled() { // perhaps a piece of a word
				words = words[1:]
			}
			cut = l.filled()
			if head = ""; len(words) > 0 && endsInHyphen(words[len(words)-1].text) {
				head, words = words[len(words)-1].text, words[:len(words)-1]
			}
			for j := range words {
				x.words[bare(words[j].text)]++
			}
		}
	}
	soft, hard := 0, 0
	for _, b := range breaks {
		if head, tail := bare(b[0]), bare(b[1]); x.words[head+tail] > 0 || isEnding(tail) {
			soft++
		} else if x.words[head+"-"+tail] > 0 {
			hard++
		}
	}
	const enough = 800 // distinct words, among which a document that hyphenates repeats a broken one
	x.hyphenates = 3*soft > hard || len(x.words) < enough
	return x
}

// filled reports whether the line is one word with no room for a further letter
// beside a cell's padding.
func (l *line) filled() bool {
	return len(l.words) == 1 && l.right-l.x1() < 1.5*l.size && !endsInHyphen(l.words[0].text)
}

// isCut reports whether head, which fills its line, and tail are one word: the
// document has it elsewhere, or it is a name such as BRAKE_COMMAND_ST|ATE.
func (x *lexicon) isCut(head, tail string) bool {
	before, _ := utf8.DecodeLastRuneInString(head)
	after, _ := utf8.DecodeRuneInString(tail)
	if !inName(before) || !inName(after) {
		return false
	}
	headKnown, tailKnown := x.words[bare(head)] > 0, x.words[bare(tail)] > 0
	if x.words[bare(head+tail)] > 0 {
		return !headKnown || !tailKnown
	}
	return strings.Contains(head, "_") && !headKnown && (!tailKnown || len(tail) == 1) && !strings.Contains(tail[1:], "_") &&
		unicode.IsLower(before) == unicode.IsLower(after)
}

func inName(r rune) bool { return unicode.IsLetter(r) || r == '_' }

func endsInHyphen(text string) bool {
	stem, ok := strings.CutSuffix(text, "-")
	r, _ := utf8.DecodeLastRuneInString(stem)
	return ok && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// bare returns a word in small letters and without the punctuation around it.
func bare(text string) string {
	return strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

// joint returns what replaces the hyphen that ends head when tail opens the next line.
func (x *lexicon) joint(head, tail string) string {
	before, _ := utf8.DecodeLastRuneInString(head[:len(head)-1])
	after, _ := utf8.DecodeRuneInString(tail)
	head, tail = bare(head), bare(tail)
	whole, compound := x.words[head+tail], x.words[head+"-"+tail]
	switch {
	case compound > whole || !unicode.IsLetter(before) || !unicode.IsLetter(after) || unicode.IsLower(before) && unicode.IsUpper(after):
		return "-"
	case whole > 0 || isEnding(tail):
		return ""
	case tail == "and" || tail == "or" || tail == "und" || tail == "oder" || tail == "bzw" || tail == "sowie":
		return "- " // "short- and long-term"
	case !x.hyphenates || unicode.IsUpper(before) != unicode.IsUpper(after) || compounding(head, tail),
		len(head) > 3 && len(tail) > 3 && x.words[head] > 0 && x.words[tail] > 0 && x.words["und"] == 0: // German writes compounds as one word
		return "-"
	}
	return ""
}

// isEnding reports whether tail is a common last syllable that is no word.
func isEnding(tail string) bool {
	switch strings.TrimSuffix(tail, "s") {
	case "tion", "sion", "ment", "ing", "ture", "ity", "ance", "ence", "ble", "ly", "tem", "ung", "ungen", "gen", "keit":
		return true
	}
	return false
}

// compounding reports whether either part is one that English sets off with a hyphen.
func compounding(head, tail string) bool {
	switch head {
	case "self", "non", "well", "real", "high", "low", "long", "short", "third", "cross", "read", "fail", "user", "safety":
		return len(tail) > 3 || tail == "end"
	}
	switch tail {
	case "based", "specific", "related", "oriented", "critical", "compliant", "only", "level", "driven", "free":
		return len(head) > 2
	}
	return strings.Contains(head, "-") && strings.Contains(tail, "-")
}
