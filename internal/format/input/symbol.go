package input

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// UnknownSign stands for a sign of a symbol font that has no known equivalent.
const UnknownSign = utf8.RuneError

// The Symbol font's signs for the codes from 0x20 and from 0xA0.
const (
	symbolLow  = " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~"
	symbolHigh = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪�⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)

// The Wingdings signs that specifications use (bullets, boxes, ticks, arrows), and their codes.
const (
	wingdingsCodes = "\x20\x4A\x4B\x4C\x6C\x6E\x6F\x70\x71\x72\x75\x76\x77\x78\x9F\xA1\xA7\xA8\xD8\xDF\xE0\xE1\xE2\xE7\xE8\xE9\xEA\xEF\xF0\xF3\xFB\xFC\xFD\xFE"
	wingdingsSigns = " ☺😐☹●■□□❑❒◆❖◆☒•○▪☐➢←→↑↓←→↑↓⇦⇨⇔✗✓☒☑"
)

// IsSymbolFont reports whether a font shows signs in place of letters.
func IsSymbolFont(font string) bool {
	return font == "Symbol" || font == "Webdings" || strings.HasPrefix(font, "Wingdings")
}

// Symbol returns what a font shows for a code. Word stores the codes of symbol
// fonts either as they are or moved to U+F000.
func Symbol(font string, code rune) rune {
	const moved = 0xF000
	if code&^0xFF == moved {
		code -= moved
	} else if code > 0xFF || !IsSymbolFont(font) {
		return code
	}
	switch {
	case unicode.IsSpace(code):
		return ' '
	case font == "Wingdings":
		return nthRune(wingdingsSigns, strings.IndexByte(wingdingsCodes, byte(code)))
	case font != "Symbol":
		return UnknownSign
	case code >= 0xA0:
		return nthRune(symbolHigh, int(code)-0xA0)
	}
	return nthRune(symbolLow, int(code)-0x20)
}

func nthRune(s string, n int) rune {
	for _, r := range s {
		if n == 0 {
			return r
		}
		n--
	}
	return UnknownSign
}

// Superscript writes a raised number in its own signs, so that 10⁻³ does not
// read as 10-3. Other text, such as the end of "2nd", stays as it is.
func Superscript(s string) string {
	const plain, raised = "0123456789+- ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ "
	number := strings.ReplaceAll(strings.ReplaceAll(s, "−", "-"), "–", "-")
	if strings.Trim(number, plain) != "" {
		return s
	}
	return strings.Map(func(r rune) rune { return nthRune(raised, strings.IndexRune(plain, r)) }, number)
}

// Exponent is Superscript for the raised text that follows base. It also keeps
// letters from merging with a number: 2^n.
func Exponent(base, text string) string {
	raised := Superscript(text)
	last, _ := utf8.DecodeLastRuneInString(base)
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "st", "nd", "rd", "th":
		return text
	}
	if unicode.IsDigit(last) && raised == text && strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return "^" + text
	}
	return raised
}
