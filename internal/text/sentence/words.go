package sentence

import "strings"

// class is what a word says about a full stop next to it.
type class uint16

const (
	inner     class = 1 << iota // an abbreviation that never ends a sentence
	short                       // an abbreviation that may end one
	numbering                   // is followed by a number or letter that names something
	starter                     // a function word that often opens a sentence
	ordinal                     // a German word that stands before an ordinal number
	month
	modal
	note // labels the sentence after it
)

// classOf looks a word up, in any case of its ASCII letters.
func classOf(word string) class {
	var buf [12]byte
	if len(word) > len(buf) {
		return 0
	}
	for i := range len(word) {
		if buf[i] = word[i]; isLetter(word[i]) {
			buf[i] |= 0x20
		}
	}
	switch string(buf[:len(word)]) {
	case "e.g", "eg", "i.e", "ie", "cf", "vs", "viz", "mr", "mrs", "dr", "prof", "approx", "incl", "excl", "esp", "w.r.t", "a.k.a",
		"z.b", "d.h", "bzw", "ca", "ggf", "ggfs", "vgl", "bspw", "evtl", "inkl", "exkl", "gem", "sog", "bzgl", "zzgl", "lt", "mind",
		"i.d.r", "z.t", "u.u", "o.g", "u.g", "i.v.m", "insb", "einschl", "entspr", "dipl", "dipl.-ing", "hr":
		return inner
	case "etc", "usw", "inc", "ltd", "corp", "co", "al", "resp", "max", "min", "dept", "est", "misc", "avg", "typ", "nom", "temp",
		"acc", "ff", "st", "jr", "mio", "mrd", "std", "tel", "allg", "techn", "elektr", "zul", "opt", "spec", "ext", "govt", "str":
		return short
	case "fig", "figs", "tab", "tbl", "nos", "nr", "pp", "sec", "sect", "ch", "chap", "para", "par", "art", "ref", "refs", "eq",
		"vol", "rev", "ver", "ed", "app", "cl", "req", "doc", "abb", "abs", "kap", "abschn", "anh", "anl", "ziff", "bd", "pos", "pkt", "lit":
		return short | numbering
	case "no":
		return short | numbering | starter
	case "figure", "table", "step", "section", "chapter", "annex", "appendix", "article", "clause", "class", "type", "level", "part",
		"option", "phase", "mode", "category", "requirement", "rule", "item",
		"abbildung", "bild", "tabelle", "schritt", "abschnitt", "kapitel", "anhang", "anlage", "klasse", "stufe", "teil", "anforderung":
		return numbering
	case "note", "example", "rationale", "hinweis", "anmerkung", "beispiel":
		return numbering | note | starter
	case "the", "a", "an", "this", "these", "that", "those", "it", "its", "they", "there", "we", "you", "each", "every", "all", "any",
		"if", "when", "where", "while", "in", "on", "for", "after", "before", "however", "otherwise", "therefore", "thus", "see",
		"such", "both", "once", "upon", "during", "only", "also",
		"es", "er", "sie", "dies", "diese", "dieser", "dieses", "alle", "wenn", "falls", "bei", "nach", "für", "dabei", "dazu",
		"danach", "siehe", "sofern":
		return starter
	case "der", "die", "das", "ein", "eine", "im", "jede", "jeder", "jedes":
		return starter | ordinal
	case "am", "vom", "zum", "zur", "beim", "dem", "den", "des", "jeden", "jedem", "einem", "einer", "eines", "einen", "ab", "seit":
		return ordinal
	case "januar", "februar", "märz", "april", "mai", "juni", "juli", "august", "september", "oktober", "november", "dezember", "quartal":
		return month
	case "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "okt", "nov", "dec", "dez":
		return month | short
	case "shall", "must", "should", "will", "may", "can", "cannot", "is", "are", "has", "have", "needs",
		"muss", "muß", "müssen", "soll", "sollen", "sollte", "sollten", "darf", "dürfen", "kann", "können", "wird", "werden", "ist", "sind", "hat":
		return modal
	}
	return 0
}

// HasVerb reports whether text holds a modal or an auxiliary verb, which makes
// it a statement and not a title.
func HasVerb(text string) bool {
	for start, i := 0, 0; i <= len(text); i++ {
		// In UTF-8, the German letters are 0xC3 and one more byte.
		if i < len(text) && (isLetter(text[i]) || text[i] == 0xC3 || i > 0 && text[i-1] == 0xC3) {
			continue
		}
		if word := text[start:i]; len(word) > 1 && classOf(word)&modal != 0 && word != "CAN" && word != "May" {
			return true
		}
		start = i + 1
	}
	return false
}

// Opens reports whether text starts as a new statement does: with an article or
// the like, and with a verb.
func Opens(text string) bool {
	switch firstToken(text) {
	case "The", "the", "A", "An", "Each", "Every", "All", "It", "This", "If", "When", "Der", "Die", "Das", "Ein", "Eine", "Wenn":
		return HasVerb(text)
	}
	return false
}

// IsLead reports whether text is only what stands in front of a sentence: a
// marker, or a label such as "Note:".
func IsLead(text string) bool {
	if len(text) > maxMarker+1 {
		return false
	}
	n, _ := Marker(text)
	label, colon := strings.CutSuffix(text, ":")
	return n == len(text) || colon && classOf(label)&note != 0
}

// IsUnit reports whether word is the sign of a common unit of measure.
func IsUnit(word string) bool {
	switch word {
	case "V", "mV", "kV", "VDC", "VAC", "A", "mA", "W", "kW", "MW", "Hz", "kHz", "MHz", "GHz", "KB", "kB", "MB", "GB", "TB",
		"Mbit/s", "Mbps", "N", "Nm", "K", "°C", "°F", "°", "%", "dB", "dBm", "Ohm", "Ω", "bar", "mm", "m", "kg", "s", "ms":
		return true
	}
	return false
}
