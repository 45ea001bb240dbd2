package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MarkerKind says what opens a text.
type MarkerKind uint8

// The kinds of marker.
const (
	None    MarkerKind = iota
	Bullet             // "•", "-"
	Ordinal            // "a)", "(iv)", "1."
	Clause             // "3.2.1", "REQ-12", "[SYS_01]"
)

const maxMarker = 48 // bytes

// Marker finds the clause number, id, list number or bullet at the very start
// of text. n is its length in bytes, with its brackets and closing dot or colon
// and without the space after it. A quantity ("3.5 V") or a name that is the
// subject of its sentence ("RS-232 is used") is no marker. It does not allocate.
func Marker(text string) (n int, kind MarkerKind) {
	if letters := leadingLetters(text); letters == len(text) || letters > 1 && text[letters] == ' ' { // nearly all texts open with a word
		return 0, None
	}
	if n := bullet(text); n > 0 {
		return n, Bullet
	}
	token := firstToken(text)
	if token == "" || len(token) > maxMarker {
		return 0, None
	}
	rest := text[len(token):]
	switch {
	case isOrdinal(token, rest):
		return len(token), Ordinal
	case text[0] == '[' || text[0] == '(' || text[0] == '{':
		if n := bracketed(text); n > 0 && isID(text[1:n-1], true) && (text[0] == '[' || !isDigit(text[1]) && !strings.Contains(text[:n], " ")) {
			if strings.HasPrefix(text[n:], ":") {
				n++
			}
			return n, Clause
		}
	case isClause(token, rest):
		return len(token), Clause
	}
	return 0, None
}

// bullet returns the length of the bullet that opens text, or 0.
func bullet(text string) int {
	r, n := utf8.DecodeRuneInString(text)
	switch r {
	case '•', '◦', '▪', '▫', '●', '○', '■', '□', '‣', '⁃', '·', '∙', '➢', '➤', '►', '▶', '◆', '♦', '❖',
		0xF0B7, 0xF0A7, 0xF0D8, 0xF076, 0xF0FC: // Word's bullets in the Symbol and Wingdings fonts
		return n
	case '-', '–', '—', '*', '+', '−', 'o':
		rest := trimLeft(text[n:])
		if len(rest) == len(text)-n || rest == "" {
			return 0
		}
		next := firstRune(rest)
		if r == 'o' && text[n] != '\t' && !unicode.IsUpper(next) {
			return 0
		}
		// "− 40 °C" has a sign.
		if unicode.IsDigit(next) && r != '*' && text[n] != '\t' && (r == '+' || r == '−' || IsUnit(firstWord(trimLeft(rest[len(firstToken(rest)):])))) {
			return 0
		}
		return n
	}
	return 0
}

func isOrdinal(token, rest string) bool {
	last := token[len(token)-1]
	if last != ')' && last != '.' {
		return false
	}
	body := token[:len(token)-1]
	if last == ')' {
		body = strings.TrimSuffix(strings.TrimPrefix(body, "("), ".")
	}
	switch {
	case body == "" || len(body) > 5:
		return false
	case allDigits(body):
		return len(body) <= 3 && (last == ')' || classOf(firstWord(trimLeft(rest)))&month == 0)
	case len(body) == 1:
		// The first half of "z. B." is no list letter.
		next := firstToken(trimLeft(rest))
		return isLetter(body[0]) && (last == ')' || len(next) != 2 || next[1] != '.')
	}
	return strings.Trim(body, "ivx") == "" || strings.Trim(body, "IVX") == ""
}

func isClause(token, rest string) bool {
	body := trimSigns(token, ".:)")
	if !isID(body, false) {
		return false
	}
	after := trimLeft(rest)
	setOff := strings.HasPrefix(rest, "\t") || len(body) < len(token) && token[len(body)] != '.'
	next := firstWord(after)
	opens := !unicode.IsLower(firstRune(after)) || classOf(next)&starter != 0
	if !isDigit(body[0]) {
		// A name such as "IPv6" or "X509" needs more than a capital after it.
		if !strings.ContainsAny(body, "-_.") && !setOff && len(body) == len(token) && after != "" {
			return classOf(next)&starter != 0
		}
		return setOff || opens && classOf(next)&modal == 0
	}
	digits := leadingDigits(body)
	switch {
	case digits == len(body):
		return strings.HasPrefix(rest, "\t") && digits <= 4
	case body[digits] != '.' || digits > 3 || isDate(body):
		return false
	case setOff || len(body) < len(token) || strings.Count(body, ".") > 1:
		return true
	}
	return opens && (!IsUnit(next) || next == "A" && len(after) > 2) && (isDigit(body[len(body)-1]) || isDigit(body[len(body)-2]) && body[len(body)-1] >= 'a')
}

// isDate reports whether s reads like "31.12.2024".
func isDate(s string) bool {
	year := s[strings.LastIndexByte(s, '.')+1:]
	return len(year) == 4 && (year[:2] == "19" || year[:2] == "20") && strings.Count(s, ".") == 2
}

// isID reports whether s is made of letters, digits and joining signs, with a
// digit in it.
func isID(s string, spaces bool) bool {
	digit := false
	for i, r := range s {
		switch {
		case '0' <= r && r <= '9':
			digit = true
		case r < utf8.RuneSelf && isLetter(byte(r)):
		case i > 0 && (r == '-' || r == '_' || r == '.' || r == '‑' || r == '–' || r == '/' || r == '#' || spaces && (r == ' ' || r == ':')):
		default:
			return false
		}
	}
	return digit
}

// bracketed returns the length of the short bracketed group that opens text, or 0.
func bracketed(text string) int {
	if text == "" {
		return 0
	}
	i := strings.IndexByte("([{", text[0])
	if i < 0 {
		return 0
	}
	return strings.IndexByte(text[:min(len(text), maxMarker)], ")]}"[i]) + 1
}
