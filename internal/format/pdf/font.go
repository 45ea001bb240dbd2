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
	fixed bool   // in pitch
	signs string // "Symbol" or "Wingdings", or empty for any other font
}

func fontNamed(name string) (f font) {
	name = strings.ToLower(name[strings.IndexByte(name, '+')+1:]) // a subset has a prefix
	for _, weight := range []string{"bold", "black", "heavy", "demi", "cmbx", "sfbx", "-medi"} {
		f.bold = f.bold || strings.Contains(name, weight)
	}
	f.fixed = strings.Contains(name, "courier") || strings.Contains(name, "mono") && !strings.Contains(name, "monotype")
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
		case r == '¨' && i+1 < len(chars) && strings.ContainsRune("aouAOU", chars[i+1]): // an umlaut as TeX sets it
			i++
			b.WriteString(norm.NFC.String(string(chars[i]) + "\u0308"))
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
