package features

import "slices"

// needs reports whether s has a feature of one of the paper's groups, or any
// feature beyond them: those may rest on all that Facts and a Context hold.
func (s Set) needs(groups ...Group) bool {
	return slices.ContainsFunc(s, func(f Feature) bool {
		return slices.Contains(groups, f.Group) || f.Group != Token && f.Group != Syntactic && f.Group != Semantic && f.Group != Frequency
	})
}

// NewReader returns a Reader that leaves out the work that s has no use for.
func (s Set) NewReader() Reader {
	return Reader{noSyntax: !s.needs(Syntactic, Semantic), noPhrases: !s.needs(Frequency)}
}
