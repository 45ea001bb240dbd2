package train

import (
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/score"
)

// describe completes the model's provenance.
func (t *trainer) describe(outcome *Outcome) error {
	p := &t.model.Provenance
	if t.start != nil {
		p.Seen = slices.Clone(t.start.Provenance.Seen)
	}
	for i, part := range t.parts {
		if i == 0 || part.Source != t.parts[i-1].Source {
			p.Sources = append(p.Sources, model.Source{Name: filepath.Base(part.Source), Extra: part.extra})
		}
		source := &p.Sources[len(p.Sources)-1]
		requirements, information := countLabels(part.Document)
		source.Documents++
		source.Requirements += requirements
		source.Information += information
		for j := range part.Elements {
			if hash, ok := model.Fingerprint(part.Elements[j].Text); ok && part.Elements[j].Scored() {
				p.Seen = append(p.Seen, hash)
			}
		}
	}
	slices.Sort(p.Seen)
	p.Seen = slices.Compact(p.Seen)

	var answers []score.Answer
	for _, h := range outcome.HeldOut {
		answers = append(answers, h.Answers...)
	}
	p.MacroF1 = score.Count(answers).MacroF1()

	recipe := *t.cfg
	recipe.Data, recipe.Extra, recipe.Unlabelled, recipe.Output, recipe.Start = nil, nil, nil, "", p.Start
	for _, path := range []*string{&recipe.Embedding.Vectors, &recipe.Prepare.Template} {
		if *path != "" {
			*path = filepath.Base(*path)
		}
	}
	encoded, err := yaml.Marshal(recipe)
	p.Recipe = string(encoded)
	return err
}
