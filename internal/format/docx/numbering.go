package docx

import (
	"fmt"
	"strings"

	"github.com/reqsift/reqsift/internal/format/flow"
)

const (
	levels    = 9   // of a list or an outline
	maxNumber = 255 // bytes of an automatic number, which each of its paragraphs repeats
)

// A level says how one level of a list is numbered.
type level struct {
	start   int
	restart int    // it starts again after an item of this level, from 1, or a higher one
	format  string // w:numFmt
	digits  int    // the width to which zeros fill
	pattern string // such as "REQ-%1.%2"
	legal   bool   // all its numbers show as decimals
	style   string // the paragraph style that is tied to it
}

func levelOf(lvl *node, i int) level {
	const maxDigits = 9
	l := level{
		start: integer(lvl.val("start"), 0), restart: integer(lvl.val("lvlRestart"), i),
		pattern: lvl.val("lvlText"), legal: lvl.on("isLgl"), style: lvl.val("pStyle"),
	}
	l.pattern = l.pattern[:min(len(l.pattern), maxNumber)]
	for format := range lvl.all("numFmt") {
		l.format = format.attr("val")
		if example, _, _ := strings.Cut(format.attr("format"), ","); strings.HasPrefix(example, "0") { // "001, 002, 003, ..."
			l.digits = min(len(example), maxDigits)
		}
	}
	return l
}

// A counter holds the current number of each level. Lists with the same
// abstract definition share one, and so continue each other.
type counter struct {
	value   [levels]int
	started [levels]bool
}

type list struct {
	*counter
	levels [levels]level
	fresh  [levels]bool // the level starts again when this list first uses it
}

// newLists reads the lists of numbering.xml, by w:numId.
func newLists(root *node) map[string]*list {
	abstracts, linked := map[string]*list{}, map[string]*list{}
	for n := range root.all("abstractNum") {
		l := &list{counter: &counter{}}
		l.define(n)
		abstracts[n.attr("abstractNumId")] = l
		if name := n.val("styleLink"); name != "" {
			linked[name] = l
		}
	}
	for n := range root.all("abstractNum") {
		if l := linked[n.val("numStyleLink")]; l != nil {
			abstracts[n.attr("abstractNumId")] = l
		}
	}
	lists := map[string]*list{}
	for n := range root.all("num") {
		abstract := abstracts[n.val("abstractNumId")]
		if abstract == nil || n.attr("numId") == "0" {
			continue
		}
		l := *abstract
		l.define(n)
		for override := range n.all("lvlOverride") {
			if i, start := levelIndex(override.attr("ilvl")), override.val("startOverride"); start != "" {
				l.levels[i].start, l.fresh[i] = integer(start, 1), true
			}
		}
		lists[n.attr("numId")] = &l
	}
	return lists
}

func levelIndex(ilvl string) int { return min(max(integer(ilvl, 0), 0), levels-1) }

func (l *list) define(n *node) {
	for lvl := range n.all("lvl") {
		i := levelIndex(lvl.attr("ilvl"))
		l.levels[i] = levelOf(lvl, i)
	}
}

// levelFor returns the level, from 0, of a paragraph in this list.
func (l *list) levelFor(s style) int {
	if s.level == "" && s.numberedBy != "" {
		for i := range l.levels {
			if l.levels[i].style == s.numberedBy {
				return i
			}
		}
	}
	return levelIndex(s.level)
}

// depth returns how deep an item of level i lies in its list, from 1. A level
// with clause numbers such as "3.2" is where the list hangs, and not part of it.
func (l *list) depth(i int) int {
	depth := 1
	for ; i > 0 && strings.Count(l.levels[i-1].pattern, "%") < 2; i-- {
		depth++
	}
	return depth
}

// next counts an item of level i and returns its number, which is empty for a bullet.
func (l *list) next(i int) string {
	l.value[i]++
	for j := range l.levels {
		switch {
		case j <= i && (!l.started[j] || l.fresh[j]):
			l.value[j], l.started[j], l.fresh[j] = l.levels[j].start, true, false
		case j > i && i < l.levels[j].restart:
			l.started[j] = false
		}
	}
	own := l.levels[i]
	if own.format == "bullet" {
		return ""
	}
	var number []byte
	for s := own.pattern; s != "" && len(number) < maxNumber; s = s[1:] {
		if len(s) < 2 || s[0] != '%' || s[1] < '1' || s[1] > '9' {
			number = append(number, s[0])
			continue
		}
		s = s[1:]
		j := s[0] - '1'
		shown := l.levels[j]
		if own.legal && shown.format != "decimalZero" {
			shown.format = "decimal"
		}
		number = append(number, shown.show(l.value[j])...)
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(number), ""))
}

// show writes n in the level's format. Formats of other scripts show as decimals.
func (l level) show(n int) string {
	switch l.format {
	case "none", "bullet":
		return ""
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	case "lowerLetter":
		return flow.Numeral(n, "a")
	case "upperLetter":
		return flow.Numeral(n, "A")
	case "lowerRoman":
		return flow.Numeral(n, "i")
	case "upperRoman":
		return flow.Numeral(n, "I")
	case "ordinal":
		return fmt.Sprintf("%d.", n)
	}
	return fmt.Sprintf("%0*d", l.digits, n)
}
