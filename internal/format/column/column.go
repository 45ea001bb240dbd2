// Package column finds which column of a table, or which attribute of a ReqIF
// object, holds what. It goes by the names that requirements tools use, in
// English and German, and by the values where names say too little.
package column

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
)

// None stands for a role that no column has.
const None = -1

var (
	// ErrNoText is wrapped by Find's error when no column holds text.
	ErrNoText = errors.New("no text column")
	// ErrAmbiguous is wrapped by Find's error when no name helps and two columns
	// hold about as much prose.
	ErrAmbiguous = errors.New("could be the text column")
	// ErrNotFound is wrapped by Find's error when an option names a column
	// that is not there.
	ErrNotFound = errors.New("no column")
)

// Roles holds the index of the column that has each role, or None.
type Roles struct {
	Text     int
	Heading  int // a row with a heading and no text is a heading
	Title    int // stands in for a missing text
	ID       int
	Label    int
	Document int
	Depth    int
	Clause   int

	kinds     []int // the columns whose value may be a kind, such as "Heading"
	isHeading int
}

// Find gives roles to the columns that names lists. rows is a sample of their
// values; a row may be shorter than names. Text is never None without an error.
func Find(names []string, rows [][]string, opts input.Options) (Roles, error) {
	s := newSample(names, rows)
	r := Roles{
		Text: s.best(sureText), Heading: s.best(heading), Title: s.best(title), ID: s.best(id), Label: s.best(label),
		Document: s.best(document), Depth: s.best(depth), Clause: s.best(clause),
		kinds: s.all(kind, objectType), isHeading: s.best(isHeading),
	}
	if r.Heading != None && s.holdsNumbers(r.Heading) { // as Jama's "Heading" does
		r.Clause, r.Heading = r.Heading, None
	}
	for _, option := range []struct {
		flag, name string
		role       *int
	}{
		{"--text-column", opts.TextColumn, &r.Text}, {"--label-column", opts.LabelColumn, &r.Label},
		{"--id-column", opts.IDColumn, &r.ID}, {"--heading-column", opts.HeadingColumn, &r.Heading},
	} {
		if option.name == "" {
			continue
		}
		if *option.role = Index(names, option.name); *option.role == None {
			return r, fmt.Errorf("%w %q among %s: correct %s", ErrNotFound, option.name, list(names), option.flag)
		}
	}
	if r.Text == None {
		var err error
		if r.Text, err = s.text(r); err != nil {
			return r, err
		}
	}
	if r.Label == None {
		r.Label = s.labels(r.Text, opts.Labels)
	}
	return r, nil
}

// Element makes the element of a row, all but its place in the file.
func (r *Roles) Element(cells []string, labels dataset.LabelMap) dataset.Element {
	e := dataset.Element{Text: Cell(cells, r.Text), ID: Cell(cells, r.ID)}
	e.Location.Clause = Cell(cells, r.Clause)
	for _, i := range r.kinds {
		if e.Kind = dataset.ParseKind(Cell(cells, i)); e.Kind != dataset.NoKind {
			break
		}
	}
	if flag := Cell(cells, r.isHeading); strings.EqualFold(flag, "true") || strings.EqualFold(flag, "wahr") {
		e.Kind = dataset.Heading
	}
	if e.Text == "" || r.Text == r.Heading {
		if e.Text = Cell(cells, r.Heading); e.Text != "" {
			e.Kind = dataset.Heading
		} else {
			e.Text = Cell(cells, r.Title)
		}
	}
	if r.Depth != None {
		if level, err := strconv.ParseUint(Cell(cells, r.Depth), 10, 8); err == nil {
			e.Depth = int(level)
		}
	}
	e.SetGiven(Cell(cells, r.Label), labels)
	return e
}

// Cell returns cell i without the white space around it, or "" if there is none.
func Cell(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[i])
}

// Describe words the choice for a notice: `text from "Object Text", id from "ID"`.
func (r *Roles) Describe(names []string) string {
	var parts []string
	for _, c := range []struct {
		role string
		i    int
	}{{"text", r.Text}, {"headings", r.Heading}, {"id", r.ID}, {"label", r.Label}, {"document", r.Document}} {
		if c.i != None {
			parts = append(parts, fmt.Sprintf("%s from %.60q", c.role, names[c.i]))
		}
	}
	return strings.Join(parts, ", ")
}

// list quotes the first names for a message.
func list(names []string) string {
	const listed = 20
	var quoted []string
	for _, name := range names[:min(len(names), listed)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > listed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-listed))
	}
	return strings.Join(quoted, ", ")
}

// Words counts the words of a cell: its space-separated parts that begin with a letter.
func Words(cell string) (n int) {
	start := true
	for _, c := range cell {
		if start && unicode.IsLetter(c) {
			n++
		}
		start = unicode.IsSpace(c)
	}
	return n
}

// A sample is the top of a table.
type sample struct {
	names []string
	rows  [][]string
	roles []role
	ranks []int
}

func newSample(names []string, rows [][]string) sample {
	s := sample{names, rows, make([]role, len(names)), make([]int, len(names))}
	for i, name := range names {
		s.roles[i], s.ranks[i] = roleOf(name)
	}
	return s
}

// all returns the columns that have one of the roles.
func (s sample) all(roles ...role) (columns []int) {
	for i, r := range s.roles {
		if slices.Contains(roles, r) {
			columns = append(columns, i)
		}
	}
	return columns
}

// best returns the column with the best name for a role. One that has values
// wins over one that has none.
func (s sample) best(r role) int {
	const emptyRank = 10
	best, bestRank := None, 0
	for _, i := range s.all(r) {
		rank := s.ranks[i]
		if !slices.ContainsFunc(s.rows, func(row []string) bool { return Cell(row, i) != "" }) {
			rank += emptyRank
		}
		if best == None || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// holdsNumbers reports whether a column has values, and no letter in any.
func (s sample) holdsNumbers(i int) (numbers bool) {
	for _, row := range s.rows {
		if strings.ContainsFunc(Cell(row, i), unicode.IsLetter) {
			return false
		}
		numbers = numbers || Cell(row, i) != ""
	}
	return numbers
}

// prose counts, for each column, the words of its distinct cells of three words
// or more. A chapter title that is repeated on each row counts once.
func (s sample) prose() []int {
	type cell struct {
		column int
		text   string
	}
	words, seen := make([]int, len(s.names)), map[cell]bool{}
	for _, row := range s.rows {
		for i, text := range row[:min(len(row), len(words))] {
			if n := Words(text); n >= 3 && !seen[cell{i, text}] {
				seen[cell{i, text}] = true
				words[i] += n
			}
		}
	}
	for i, name := range s.names {
		if isOwn(name) {
			words[i] = 0
		}
	}
	return words
}

// text finds the text column of a table in which no name is sure.
func (s sample) text(r Roles) (int, error) {
	prose := s.prose()
	order := make([]int, len(s.names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return prose[b] - prose[a] })
	if i := slices.IndexFunc(order, func(i int) bool { return s.roles[i] == likelyText }); i >= 0 {
		// "Requirement" may head the ids, and an empty "Description" leaves the text to the title.
		if named, most := order[i], order[0]; prose[named]*10 >= prose[most] || most == r.Title || most == r.Heading {
			return named, nil
		}
	}
	switch {
	case len(order) == 0 || prose[order[0]] == 0:
		if i := max(r.Title, r.Heading); i != None {
			return i, nil
		}
		return None, fmt.Errorf("%w among %s: name it with --text-column", ErrNoText, list(s.names))
	case len(order) > 1 && prose[order[0]]*2 < prose[order[1]]*3 && order[1] != r.Title && order[1] != r.Heading:
		return None, fmt.Errorf("both %.40q and %.40q %w: name it with --text-column",
			s.names[order[0]], s.names[order[1]], ErrAmbiguous)
	}
	return order[0], nil
}

// labels finds a type column whose values are labels. A few that are not, such
// as "Figure", do not rule it out: CheckLabels lists them later.
func (s sample) labels(text int, labels dataset.LabelMap) int {
	// A column headed "Requirement" that is not the text may hold yes and no.
	for _, i := range append(s.all(objectType, kind), s.all(likelyText)...) {
		mapped, other := 0, 0
		for _, row := range s.rows {
			switch l, ok := labels.Parse(Cell(row, i)); {
			case !ok:
				other++
			case l != dataset.Unlabelled && dataset.ParseKind(Cell(row, i)) != dataset.Heading:
				mapped++
			}
		}
		if i != text && mapped > 0 && mapped >= 4*other {
			return i
		}
	}
	return None
}
