package reqsift

import (
	"context"
	"io"

	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/outfile"
	"github.com/reqsift/reqsift/internal/text"
)

// A Model is a trained classifier. It comes from [Train], [LoadModel] or
// [BuiltinModel], and is safe for concurrent use.
type Model struct{ inner *model.Model }

func wrap(m *model.Model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return &Model{m}, nil
}

// unwrap keeps nil, which stands for the built-in models.
func (m *Model) unwrap() *model.Model {
	if m == nil {
		return nil
	}
	return m.inner
}

// LoadModel reads a model file. It refuses one that is cut short or altered.
func LoadModel(path string) (*Model, error) { return wrap(model.Load(path)) }

// BuiltinModel returns the built-in model for "en" or "de".
func BuiltinModel(language string) (*Model, error) {
	parsed, err := text.ParseLanguage(language)
	if err != nil {
		return nil, err
	}
	return wrap(model.Builtin(parsed))
}

// Save replaces the file at path with the model, whole or not at all. If ctx
// ends first, the old file stays.
func (m *Model) Save(ctx context.Context, path string) error {
	data, err := m.inner.Marshal()
	if err != nil {
		return err
	}
	return outfile.Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

type (
	// Provenance says what a model was trained on, and how.
	Provenance = model.Provenance
	// A TrainingSource is one labelled file in a Provenance.
	TrainingSource = model.Source
)

// ModelInfo describes a model.
type ModelInfo struct {
	Kind     string `json:"kind"`     // hybrid, cnn, features or forest
	Language string `json:"language"` // en or de
	// The sizes of the CNN, which are zero in a model without one.
	Words      int   `json:"words"`
	Dimensions int   `json:"dimensions"`
	Widths     []int `json:"widths"`
	Filters    int   `json:"filters"` // for each width
	// Features are the ids of the features that it uses.
	Features []string `json:"features"`
	Provenance
}

// Info describes the model.
func (m *Model) Info() ModelInfo {
	info := ModelInfo{Kind: m.inner.Kind(), Language: string(m.inner.Language), Features: m.inner.Features.IDs(), Provenance: m.inner.Provenance}
	if n := m.inner.CNN; n != nil {
		info.Words, info.Dimensions, info.Filters = len(m.inner.Vocabulary.Words()), n.Embedding.Dim, n.Filters
		info.Widths = append(info.Widths, n.Widths...)
	}
	info.Seen = nil
	return info
}
