package diff

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/text/sentence"
)

// A Print is what identifies an element in another revision of its document.
// Decisions files store it, so a change to how it is made reopens decisions.
type Print struct {
	// Number is the clause number, id or list number that opens the element.
	Number string `json:"number,omitempty"`
	// Wording is the rest of its text, free of typography.
	Wording string `json:"text"`
	// LeadIn is a hash of the wording of its lead-ins, if it has any.
	LeadIn string `json:"lead_in,omitempty"`
	// Place is a hash of all elements from the nearest one before it that is not
	// Repeated up to the nearest one after it.
	Place string `json:"place,omitempty"`
	// Repeated is true if another element has the same Wording and LeadIn.
	Repeated bool `json:"repeated,omitempty"`
}

// A Statement is what an element says: its wording under its lead-ins.
type Statement struct{ wording, leadIn string }

// Statement returns the part of p that must stay the same.
func (p *Print) Statement() Statement { return Statement{p.Wording, p.LeadIn} }

// An Outline holds the Print of each element of some documents, which it takes
// as one run of elements.
type Outline struct {
	Prints []Print
	// LeadIns holds the index of each element's nearest lead-in, or -1.
	LeadIns []int

	elements    []*dataset.Element
	documents   []*dataset.Document // of each element
	language    text.Language
	byStatement map[Statement]int
	byPlace     map[string]int
}

// NewOutline returns the Outline of docs.
func NewOutline(docs ...*dataset.Document) *Outline {
	o := &Outline{language: text.English, byStatement: map[Statement]int{}, byPlace: map[string]int{}}
	for _, doc := range docs {
		o.add(doc)
	}
	for i := range o.Prints {
		p := &o.Prints[i]
		if lead := o.LeadIns[i]; lead >= 0 {
			p.LeadIn = hash(o.Prints[lead].LeadIn, o.Prints[lead].Wording)
		}
		if other, ok := o.byStatement[p.Statement()]; ok {
			p.Repeated, o.Prints[other].Repeated = true, true
		}
		o.byStatement[p.Statement()] = i
	}
	o.findPlaces()
	return o
}

func (o *Outline) add(doc *dataset.Document) {
	start, inSeries := len(o.Prints), map[string]int{}
	o.language, _ = text.Detect(doc.Elements, o.language)
	for i, lead := range features.LeadIns(doc.Elements, o.language) {
		e := &doc.Elements[i]
		n := numberLength(doc.Elements[i:])
		p := Print{Number: e.Text[:n], Wording: plain(e.Text[n:])}
		if lead >= 0 {
			if lead += start; isNextClause(&o.Prints[lead], &p) {
				lead = o.LeadIns[lead]
			}
		}
		inSeries[series(p.Number)]++
		o.Prints, o.LeadIns = append(o.Prints, p), append(o.LeadIns, lead)
		o.elements, o.documents = append(o.elements, e), append(o.documents, doc)
	}
	for i := start; i < len(o.Prints); i++ {
		// An id that is the only one of its series may be a name, such as RS-232.
		p := &o.Prints[i]
		if s := series(p.Number); s != "" && inSeries[s] == 1 || p.Wording == "" {
			*p = Print{Wording: plain(o.elements[i].Text)}
		}
	}
}

// isNextClause is true for 3.2.2 after a 3.2.1 that only sounds as if a list followed.
func isNextClause(lead, p *Print) bool {
	parent := func(number string) string {
		number = strings.TrimSuffix(number, ".")
		return number[:strings.LastIndexByte(number, '.')+1]
	}
	return parent(p.Number) != "" && parent(p.Number) == parent(lead.Number) && !strings.HasSuffix(lead.Wording, ":")
}

func (o *Outline) findPlaces() {
	own, before := make([]string, len(o.Prints)), make([]string, len(o.Prints))
	var run string
	extend := func(i int) {
		if o.Prints[i].Repeated {
			run = hash(run, own[i])
		} else {
			run = own[i]
		}
	}
	for i := range o.Prints {
		own[i], before[i] = hash(o.Prints[i].LeadIn, o.Prints[i].Wording), run
		extend(i)
	}
	run = ""
	for i := len(o.Prints) - 1; i >= 0; i-- {
		o.Prints[i].Place = hash(before[i], own[i], run)
		o.byPlace[o.Prints[i].Place] = i
		extend(i)
	}
}

// Find returns the index of the element that surely is the one that had the
// Print p in another revision. It has the same wording and lead-ins and, if
// either revision repeats those, the same place.
func (o *Outline) Find(p *Print) (i int, ok bool) {
	i, ok = o.byStatement[p.Statement()]
	if ok && (p.Repeated || o.Prints[i].Repeated) {
		i, ok = o.byPlace[p.Place]
	}
	return i, ok && o.Prints[i].Statement() == p.Statement() && sameSeries(p.Number, o.Prints[i].Number)
}

// numberLength returns the length of the number that opens the first of elements.
// A bare number may be a quantity. It counts only where the reader took it for that
// of a heading or row, or where the clauses that follow are numbered under it.
func numberLength(elements []dataset.Element) int {
	const reach = 10 // elements, for the text before a chapter's first clause
	e := &elements[0]
	if n, _ := sentence.Marker(e.Text); n > 0 {
		return n
	}
	first, rest, _ := strings.Cut(e.Text, " ")
	second, _, _ := strings.Cut(rest, " ")
	if sentence.IsUnit(second) {
		return 0
	}
	if first == e.Location.Clause && (e.Kind == dataset.Heading || e.Kind == dataset.TableRow) {
		return len(first)
	}
	initial, _ := utf8.DecodeRuneInString(second)
	if first == "" || strings.Trim(first, "0123456789") != "" || !unicode.IsUpper(initial) || strings.HasSuffix(rest, ".") {
		return 0
	}
	for _, next := range elements[1:min(len(elements), 1+reach)] {
		if n, kind := sentence.Marker(next.Text); kind == sentence.Clause && strings.HasPrefix(next.Text[:n], first+".1") {
			return len(first)
		}
	}
	return 0
}

// series returns the letters of an id such as "REQ-12", and "" for a number such
// as "3.2a", "A.1" or "(iv)".
func series(number string) string {
	number = strings.TrimLeft(number, "[({")
	if len(number) < 2 || number[0] <= '9' || number[1] == '.' || !strings.ContainsAny(number, "0123456789") {
		return ""
	}
	return strings.Join(strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsLetter(r) }), "-")
}

// sameSeries is false for "REQ-12" and "INFO-12": that is more than renumbering.
func sameSeries(a, b string) bool {
	a, b = series(a), series(b)
	return a == b || a == "" || b == ""
}

// plain removes what differs between two formats of one text: the form of
// spaces, quotes and hyphens, invisible characters, and composed accents.
func plain(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
			return r
		case strings.ContainsRune("‘’‚", r):
			return '\''
		case strings.ContainsRune("“”„", r):
			return '"'
		case strings.ContainsRune("‐‑", r):
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return hex.EncodeToString(sum[:8])
}
