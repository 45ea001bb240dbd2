package flow

import (
	"strconv"
	"strings"
)

// Numeral writes a list item's number in the style that writes 1 as "a", "A",
// "i" or "I". Any other style, and a number outside 1 to 3999, gives digits.
func Numeral(n int, style string) string {
	switch {
	case n < 1 || n > 3999:
	case style == "a" || style == "A":
		return strings.Repeat(string(rune(style[0])+rune((n-1)%26)), (n-1)/26+1)
	case style == "i":
		return strings.ToLower(Numeral(n, "I"))
	case style == "I":
		var roman strings.Builder
		for place, signs := range [...]string{"M??", "CDM", "XLC", "IVX"} {
			digit := n / [...]int{1000, 100, 10, 1}[place] % 10
			for _, i := range [...]string{"", "0", "00", "000", "01", "1", "10", "100", "1000", "02"}[digit] {
				roman.WriteByte(signs[i-'0'])
			}
		}
		return roman.String()
	}
	return strconv.Itoa(n)
}
