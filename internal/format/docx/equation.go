package docx

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/internal/format/input"
)

// equation writes an equation on one line, as in "U=(R_1+R_2)/n^2".
func equation(n *node) string {
	var b strings.Builder
	writeEquation(&b, n)
	return b.String()
}

func writeEquation(b *strings.Builder, n *node) {
	switch n.name {
	case "del", "moveFrom":
	case "m:t", "t":
		b.WriteString(n.text)
	case "m:num":
		writeOperand(b, "", n)
	case "m:den":
		writeOperand(b, "/", n)
	case "m:sup":
		writeOperand(b, "^", n)
	case "m:sub", "m:lim":
		writeOperand(b, "_", n)
	case "m:rad":
		b.WriteString(input.Superscript(equation(cmp.Or(n.find("m:deg"), &node{}))))
		writeOperand(b, "√", n.find("m:e"))
	case "m:d":
		b.WriteString(signOr(n.find("m:dPr", "m:begChr"), "("))
		writeJoined(b, n, "m:e", signOr(n.find("m:dPr", "m:sepChr"), "|"))
		b.WriteString(signOr(n.find("m:dPr", "m:endChr"), ")"))
	case "m:nary":
		b.WriteString(signOr(n.find("m:naryPr", "m:chr"), "∫"))
		writeOperand(b, "_", n.find("m:sub"))
		writeOperand(b, "^", n.find("m:sup"))
		writeOperand(b, " ", n.find("m:e"))
	case "m:m":
		writeJoined(b, n, "m:mr", "; ")
	case "m:mr", "m:eqArr":
		writeJoined(b, n, "m:e", ", ")
	case "m:oMathPara":
		writeJoined(b, n, "m:oMath", " ")
	default:
		for _, kid := range n.kids {
			writeEquation(b, kid)
		}
		if n.name == "m:fName" {
			b.WriteByte(' ')
		}
	}
}

func signOr(property *node, otherwise string) string {
	if property == nil {
		return otherwise
	}
	return property.attr("val")
}

func writeJoined(b *strings.Builder, n *node, name, separator string) {
	before := ""
	for item := range n.all(name) {
		b.WriteString(before)
		writeEquation(b, item)
		before = separator
	}
}

// writeOperand writes the operator and n's content, in brackets unless that is one word or number.
func writeOperand(b *strings.Builder, operator string, n *node) {
	s := equation(&node{kids: n.children()})
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		s = "(" + s + ")"
	}
	if s != "" {
		b.WriteString(operator + s)
	}
}
