package pdf

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/internal/format/input"
)

// A font is what a font's name tells.
type font struct {
	bold  bool
	signs string // "Symbol" or "Wingdings", or empty for any other font
}

func fontNamed(name string) (f font) {
	name = strings.ToLower(name[strings.IndexByte(name, '+')+1:]) // a subset has a prefix
	for _, weight := range []string{"bold", "black", "heavy", "demi", "cmbx", "sfbx", "-medi"} {
		f.bold = f.bold || strings.Contains(name, weight)
	}
	switch {
	case strings.HasPrefix(name, "symbol") && !strings.HasPrefix(name, "symbola"):
		f.signs = "Symbol"
	case strings.HasPrefix(name, "wingdings"):
		f.signs = "Wingdings"
	}
	return f
}

// spell returns characters as plain text, with input.UnknownSign for one that the font does not identify.
func (f font) spell(chars []rune) string {
	const accents, combining = "¨´ˆ˜", "\u0308\u0301\u0302\u0303"
	var b strings.Builder
	b.Grow(len(chars))
	for i := 0; i < len(chars); i++ {
		switch r := chars[i]; {
		case r > ' ' && r <= '~' && f.signs == "":
			b.WriteByte(byte(r))
		case r == lineEndHyphen || r == '\u00ad' || r == '\u2010' || r == '\u2011':
			b.WriteByte('-')
		case r >= 'ﬀ' && r <= 'ﬆ':
			b.WriteString(norm.NFKC.String(string(r)))
		case utf16.IsSurrogate(r) && i+1 < len(chars):
			i++
			b.WriteRune(utf16.DecodeRune(r, chars[i]))
		case strings.ContainsRune(accents, r) && i+1 < len(chars) && strings.ContainsRune("aeiounAEIOUN", chars[i+1]):
			// TeX sets an accent and then its letter.
			i++
			mark := []rune(combining)[len([]rune(accents[:strings.IndexRune(accents, r)]))]
			b.WriteString(norm.NFC.String(string([]rune{chars[i], mark})))
		default:
			b.WriteRune(f.sign(r))
		}
	}
	return b.String()
}

// sign returns what the font shows for r, which may be Unicode or a symbol font's own code.
func (f font) sign(r rune) rune {
	const moved = 0xF000
	switch {
	case f.signs != "" && !strings.ContainsRune("×÷¬µ®©", r): // for these PDFium has already looked up the code
		r = input.Symbol(f.signs, r)
	case strings.ContainsRune("\uf0a7\uf0a8\uf0d8\uf0fc\uf0fe", r): // Word's bullets, from a font that has lost its name
		r = input.Symbol("Wingdings", r)
	case r > moved+0xA0:
		r = input.Symbol("Symbol", r)
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Co, r) {
		return input.UnknownSign
	}
	return r
}
