package reqif

import (
	"errors"
	"slices"

	"github.com/reqsift/reqsift/internal/format/column"
	"github.com/reqsift/reqsift/internal/format/input"
)

// checkOptions returns an error if an option names an attribute of no type.
func (r *reader) checkOptions() error {
	slices.Sort(r.attributes)
	if _, err := column.Find(slices.Compact(r.attributes), nil, r.opts); errors.Is(err, column.ErrNotFound) {
		return err
	}
	return nil
}

// findRoles fills roles and spare. An option applies to the types that have
// the attribute that it names.
func (t *objectType) findRoles(f *file, opts input.Options, hasHeadingType bool) error {
	own := opts
	for _, name := range []*string{&own.TextColumn, &own.LabelColumn, &own.IDColumn, &own.HeadingColumn} {
		if column.Index(t.names, *name) == column.None {
			*name = ""
		}
	}
	rows, lengths := t.sample(f)
	if t.heading { // headings are no prose, so only names count
		rows = nil
	}
	roles, err := column.Find(t.names, rows, own)
	if err != nil && !errors.Is(err, column.ErrNoText) && opts.TextColumn == "" {
		return err
	}
	if err != nil || own.TextColumn == "" && !slices.Contains(t.textual, roles.Text) {
		// No attribute holds sentences, so the fullest stands for the text.
		lengths[max(roles.ID, typeColumn)], lengths[max(roles.Label, typeColumn)] = 0, 0
		own.TextColumn = t.names[slices.MaxFunc(t.textual, func(a, b int) int { return lengths[a] - lengths[b] })]
		if roles, err = column.Find(t.names, rows, own); err != nil {
			return err
		}
	}
	// Of two forms of one text, the plain one is free of field codes and formatting.
	plain := column.Index(t.names, "PlainText")
	if own.TextColumn == "" && plain != column.None && lengths[plain] > 0 && roles.Text == column.Index(t.names, "RichText") {
		roles.Text = plain
	}
	roles.Document = column.None
	if own.HeadingColumn == "" && !t.heading && allTitled(rows, roles, hasHeadingType) {
		roles.Title, roles.Heading = roles.Heading, column.None
	}
	// The name of a file's only type says nothing about any one object.
	_, typeIsLabel := opts.Labels.Parse(t.name())
	switch {
	case opts.LabelColumn != own.LabelColumn:
		roles.Label = column.None
	case roles.Label == column.None && typeIsLabel && len(f.types) > 1 && !t.heading:
		roles.Label = typeColumn
	}
	t.roles = roles
	for _, c := range t.textual {
		alone, err := column.Find(t.names[c:c+1], nil, input.Options{})
		if err == nil && opts.TextColumn == "" && alone.Title == column.None && alone.Heading == column.None {
			t.spare = append(t.spare, c)
		}
	}
	return nil
}

// sample returns rows from all over the table, and the bytes in each of their
// columns. Names of objects and types are left out of the rows, so that they
// do not compete with the attributes.
func (t *objectType) sample(f *file) (rows [][]string, lengths []int) {
	const sampleCells = 50_000
	lengths = make([]int, len(t.names))
	t.eachRow(f, 1+len(t.objects)*len(t.names)/sampleCells, func(_ *object, cells []string) {
		for c, cell := range cells {
			lengths[c] += len(cell)
		}
		row := slices.Clone(cells)
		row[typeColumn], row[longNameColumn] = "", ""
		rows = append(rows, row)
	})
	return rows, lengths
}

// allTitled reports whether the heading attribute is merely a title. DOORS
// gives ReqIF.ChapterName to headings alone. Polarion gives it to every item,
// and has a type for headings.
func allTitled(rows [][]string, roles column.Roles, hasHeadingType bool) bool {
	hasText := false
	for _, row := range rows {
		if column.Cell(row, roles.Heading) == "" {
			return false
		}
		hasText = hasText || roles.Text != roles.Heading && column.Cell(row, roles.Text) != ""
	}
	return hasText || hasHeadingType
}
