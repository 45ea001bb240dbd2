package docx

import (
	"strconv"
	"strings"
)

// A field is an open Word field: its code, then the result that Word stored.
type field struct {
	begin    *node
	code     []byte
	inResult bool
	shown    bool // its result has text
	// inCode and inContents tell what this field and those around it make of text.
	inCode, inContents bool
}

// dropOpenFields disarms the fields that never end, which would swallow the rest of the text.
func dropOpenFields(root *node) {
	var open []*node
	root.walk(func(n *node) bool {
		if n.name == "fldChar" {
			if kind := n.attr("fldCharType"); kind == "begin" {
				open = append(open, n)
			} else if kind == "end" && len(open) > 0 {
				open = open[:len(open)-1]
			}
		}
		return !isDeleted(n)
	})
	for _, n := range open {
		n.tag = ""
	}
}

// field returns the open field that has skip others inside it, or the zero field.
func (r *reader) field(skip int) *field {
	if i := len(r.fields) - 1 - skip; i >= 0 {
		return &r.fields[i]
	}
	return &field{}
}

// fieldChar follows a field's begin, separator and end. It returns the text of
// a field for which Word stores no result.
func (r *reader) fieldChar(n *node, p *paragraph) string {
	f := r.field(0)
	switch n.attr("fldCharType") {
	case "begin":
		r.fields = append(r.fields, field{begin: n, inCode: true, inContents: f.inContents})
	case "separate":
		if !f.inResult {
			f.inResult, f.inCode = true, r.field(1).inCode
			f.inContents = f.inContents || isContentsField(string(f.code))
		}
	case "end":
		if len(r.fields) == 0 {
			break
		}
		r.fields = r.fields[:len(r.fields)-1]
		if !f.shown {
			return r.computed(string(f.code), f.begin.find("ffData"), p)
		}
	}
	return ""
}

// computed returns what Word shows for a field without a stored result.
func (r *reader) computed(code string, form *node, p *paragraph) string {
	words := strings.Fields(strings.ReplaceAll(code, `"`, " "))
	if len(words) == 0 {
		return ""
	}
	switch name := strings.ToUpper(words[0]); name {
	case "AUTONUM", "AUTONUMLGL", "AUTONUMOUT":
		return r.autoNumber(p.style.outline, name == "AUTONUMLGL", strings.Contains(code, `\e`))
	case "LISTNUM":
		r.counts[listNumbers]++
	case "FORMCHECKBOX":
		if box := form.find("checkBox"); box.on("checked") || box.find("checked") == nil && box.on("default") {
			return "☒"
		}
		return "☐"
	case "FORMDROPDOWN":
		chosen := integer(form.val("ddList", "result"), 0)
		for entry := range form.all("listEntry") {
			if chosen--; chosen < 0 {
				return entry.attr("val")
			}
		}
	case "SYMBOL":
		if _, font, _ := strings.Cut(code, `\f`); len(words) > 1 {
			font, _, _ = strings.Cut(font, `\`)
			return r.symbol(strings.Trim(font, `" `), words[1], 0)
		}
	}
	return ""
}

// autoNumber counts an AUTONUM field. In a heading it counts at the heading's
// level, and in body text one below the last heading that had such a field.
func (r *reader) autoNumber(outline int, legal, noStop bool) string {
	if outline > 0 {
		r.autoLevel = outline
	} else {
		outline = r.autoLevel + 1
	}
	r.autoNumbers[outline-1]++
	clear(r.autoNumbers[outline:])
	number := strconv.Itoa(r.autoNumbers[outline-1])
	for i := outline - 2; legal && i >= 0; i-- {
		number = strconv.Itoa(r.autoNumbers[i]) + "." + number
	}
	if noStop {
		return number
	}
	return number + "."
}
