package features

import "slices"

// needs reports whether s has a feature of one of the paper's groups, or any
// feature beyond them: those may rest on all that Facts and a Context hold.
func (s Set) needs(groups ...Group) bool {
	return slices.ContainsFunc(s, func(f Feature) bool {
		return slices.Contains(groups, f.Group) || f.Group != Token && f.Group != Syntactic && f.Group != Semantic && f.Group != Frequency
	})
}

// NeedEvidence reports whether any feature rests on the evidence of other elements.
func (s Set) NeedEvidence() bool {
	return slices.ContainsFunc(s, func(f Feature) bool { return f.Group == Style || f.Group == Neighbours })
}

// NewReader returns a Reader that leaves out the work that s has no use for.
func (s Set) NewReader() Reader {
	return Reader{noSyntax: !s.needs(Syntactic, Semantic), noPhrases: !s.needs(Frequency)}
}
