package archive

import (
	"fmt"
	"path"
	"strings"
)

// A Relation is a reference from one member of an Office file to another, which
// may be missing.
type Relation struct {
	ID     string
	Kind   string // the last word of its type, which strict and transitional files share
	Member string
}

// RelationsName names the member that lists the relations of another.
func RelationsName(member string) string {
	folder, name := path.Split(member)
	return folder + "_rels/" + name + ".rels"
}

// Relations returns those of a member or, for "", of the file itself.
func (a *Archive) Relations(member string) (relations []Relation, err error) {
	if !a.Has(RelationsName(member)) {
		return nil, nil
	}
	err = a.Scan(RelationsName(member), func(s *Scanner) error {
		if tag := s.Tag(); s.Name == "Relationship" {
			target := tag.Attr("Target")
			if !path.IsAbs(target) {
				target = path.Join(path.Dir(member), target)
			}
			relations = append(relations, Relation{tag.Attr("Id"), path.Base(tag.Attr("Type")), strings.TrimPrefix(target, "/")})
		}
		return nil
	})
	return relations, err
}

// Scan calls visit at each start tag of a member. visit may read on.
func (a *Archive) Scan(member string, visit func(*Scanner) error) error {
	data, err := a.Read(member)
	if err != nil {
		return err
	}
	s, err := NewScanner(data)
	for err == nil && s.Next() {
		if s.Kind == StartTag {
			err = visit(s)
		}
	}
	if s != nil && s.Err() != nil {
		return fmt.Errorf("%s: %w", member, s.Err())
	}
	return err
}
