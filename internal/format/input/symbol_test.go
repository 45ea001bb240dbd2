package input

import "testing"

func TestSymbol(t *testing.T) {
	for _, c := range []struct {
		font       string
		code, want rune
	}{
		{"Symbol", 0xF0A3, '≤'}, {"Symbol", 0xB3, '≥'}, {"Symbol", 0xF0B9, '≠'}, {"Symbol", 'W', 'Ω'}, {"Symbol", '~', '~'},
		{"Symbol", 0xD6, '√'}, {"Symbol", 0xF2, '∫'}, {"Symbol", 0xFE, '⎭'}, {"Symbol", 0xF07F, UnknownSign}, {"Symbol", '≥', '≥'},
		{"Wingdings", 0xF0A7, '▪'}, {"Wingdings", 0xF0E0, '→'}, {"Wingdings", 0xFE, '☑'}, {"Wingdings", 0xF021, UnknownSign},
		{"Arial", 'W', 'W'}, {"Arial", 0xF0B3, UnknownSign},
	} {
		if got := Symbol(c.font, c.code); got != c.want {
			t.Errorf("%s %X: got %c, want %c", c.font, c.code, got, c.want)
		}
	}
}

func TestSuperscript(t *testing.T) {
	for s, want := range map[string]string{"-3": "⁻³", "−10": "⁻¹⁰", "nd": "nd", "2nd": "2nd"} {
		if got := Superscript(s); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}
