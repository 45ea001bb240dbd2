package column

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/internal/format/input"
)

// OwnPrefix opens the name of each column that write-back adds. Such a column
// gets no role unless an option names it.
const OwnPrefix = "reqsift_"

// longestName bounds the work on cells that are no names.
const longestName = 64

// role is what a column's name says that it holds.
type role uint8

const (
	noRole   role = iota
	sureText      // the text, whatever its values
	likelyText
	heading
	title
	id
	label
	objectType
	kind
	isHeading
	document
	depth
	clause
)

// roleOf returns the role of a name. Of two names with one role, the one with
// the lower rank wins.
func roleOf(name string) (r role, rank int) {
	k := key(name)
	switch k {
	case "text", "reqiftext", "objecttext", "objekttext", "primarytext", "primärtext", "primärertext":
		return sureText, 0
	case "requirementtext", "reqtext", "anforderungstext", "originalrequirement":
		return sureText, 1
	case "description", "beschreibung", "reqifdescription", "reqdescription", "requirementdescription",
		"anforderungsbeschreibung", "requirement", "requirements", "anforderung", "anforderungen", "statement",
		"requirementstatement", "sentence", "satz", "content", "contents", "inhalt", "plaintext", "richtext":
		return likelyText, 0
	case "objectheading", "objektüberschrift", "reqifchaptername", "heading", "überschrift":
		return heading, 0
	case "title", "titel", "summary", "zusammenfassung", "reqifname":
		return title, 0
	case "name", "objectshorttext", "objektkurztext", "bezeichnung":
		return title, 1
	case "id":
		return id, 0
	case "objectidentifier", "objectid", "objektid", "objektkennung", "reqifforeignid", "issuekey", "vorgangsschlüssel",
		"ecssreqidentifier", "identifier", "kennung", "artifactid", "workitemid":
		return id, 1
	case "globalid", "absolutenumber", "absolutenummer", "iepuid", "puid", "uid", "issueid", "vorgangsid", "key", "documentkey":
		return id, 2
	case "nr", "no", "number", "nummer", "lfdnr", "#":
		return id, 3
	case "label":
		return label, 0
	case "givenlabel", "isrequirement":
		return label, 1
	case "type", "typ", "objecttype", "objekttyp", "ieobjecttype", "artifacttype", "artefakttyp", "itemtype", "elementtyp",
		"issuetype", "vorgangstyp", "workitemtype", "requirementtype", "anforderungstyp", "art", "class", "klasse",
		"classification", "klassifikation", "klassifizierung", "category", "kategorie", "reqifcategory", "reqnotreq":
		return objectType, 0
	case "kind":
		return kind, 0
	case "isheading":
		return isHeading, 0
	case "document", "dokument", "documentname", "dokumentname":
		return document, 0
	case "objectlevel", "objektebene", "outlinelevel", "gliederungsebene", "depth":
		return depth, 0
	case "objectnumber", "objektnummer", "outlinenumber", "gliederungsnummer", "reqifchapternumber", "clause":
		return clause, 0
	}
	for _, prefix := range [...]string{"requirement", "req", "anforderungs", "anforderung", "anf"} {
		if rest, ok := strings.CutPrefix(k, prefix); ok && slices.Contains([]string{"id", "idnumber", "number", "nummer", "no", "nr", "#"}, rest) {
			return id, 1
		}
	}
	return noRole, 0
}

// key folds the spellings of a name: letter case, spaces and punctuation, and
// the wrapper that Jira puts around its own fields.
func key(name string) string {
	name = strings.TrimPrefix(strings.ToLower(name), "custom field (")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return r
		}
		return -1
	}, name)
}

// NamesID reports whether name is one that a column of ids has.
func NamesID(name string) bool {
	r, _ := roleOf(name[:min(len(name), longestName)])
	return r == id
}

// isOwn reports whether reqsift added the column or attribute.
func isOwn(name string) bool { return strings.HasPrefix(key(name), "reqsift") }

// Index returns the place of name among names, or None. An exact match wins
// over one that differs in letter case, spaces or punctuation.
func Index(names []string, name string) int {
	k := key(name)
	if i := slices.Index(names, name); i >= 0 || k == "" {
		return i
	}
	return slices.IndexFunc(names, func(n string) bool { return key(n) == k })
}

// Known counts the roles that the cells of a row would name if it were a
// header. sure is true if one of them can only be the name of the text column.
func Known(cells []string, opts input.Options) (n int, sure bool) {
	var roles uint
	for _, cell := range cells {
		if len(cell) <= longestName {
			r, _ := roleOf(cell)
			roles |= 1 << r
		}
	}
	for r, name := range [...]string{sureText: opts.TextColumn, label: opts.LabelColumn, id: opts.IDColumn, heading: opts.HeadingColumn} {
		if name != "" && Index(cells, name) != None {
			roles |= 1 << r
		}
	}
	return bits.OnesCount(roles &^ (1 << noRole)), roles&(1<<sureText) != 0
}
