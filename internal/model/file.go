package model

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/forest"
	"github.com/reqsift/reqsift/internal/text"
)

// FormatVersion is the version of the model file that Marshal writes.
// docs/model-file.md defines it.
const FormatVersion = 1

// The keys of the safetensors metadata.
const (
	versionKey  = "reqsift_format"
	checksumKey = "sha256"
	headerKey   = "model"
)

// ErrDamaged is wrapped by the error for a file that is no whole model.
var ErrDamaged = errors.New("not a whole reqsift model: copy it again, or train a new one")

// header is all of a model that is not a tensor.
type header struct {
	Kind          string        `json:"kind"`
	Language      text.Language `json:"language"`
	Tagging       text.Tagging  `json:"tags"`
	HideCase      bool          `json:"hide_case"`
	HideStopWords bool          `json:"hide_stop_words"`
	Dimensions    int           `json:"dimensions,omitempty"`
	Widths        []int         `json:"widths,omitempty"`
	Filters       int           `json:"filters,omitempty"`
	Features      []string      `json:"features"`
	Passes        int           `json:"passes,omitempty"`
	DraftBias     float32       `json:"draft_bias,omitempty"`
	HybridBias    float32       `json:"hybrid_bias,omitempty"`
	Calibration   Calibration   `json:"calibration"`
	Provenance    Provenance    `json:"provenance"`
}

// tensors names the model's arrays. words holds the vocabulary, a word a line.
func (m *Model) tensors(words *[]byte) map[string]tensor {
	t := map[string]tensor{"vocabulary": of(words), "seen": of(&m.Provenance.Seen), "features.usual": of(&m.Usual)}
	if n := m.CNN; n != nil {
		t["embedding.values"], t["embedding.scales"] = of(&n.Embedding.Values), of(&n.Embedding.Scales)
		t["cnn.learned"], t["cnn.taps"], t["cnn.filter_bias"] = of(&n.Learned), of(&n.Taps), of(&n.FilterBias)
		t["cnn.output"], t["cnn.output_bias"] = of(&n.Output), of(&n.OutputBias)
	}
	for name, h := range map[string]*cnn.Hybrid{"hybrid": m.Hybrid, "draft": m.Draft} {
		if h != nil {
			t[name+".mean"], t[name+".scale"], t[name+".linear"] = of(&h.Mean), of(&h.Scale), of(&h.Linear)
			t[name+".hidden"], t[name+".hidden_bias"], t[name+".output"] = of(&h.Hidden), of(&h.HiddenBias), of(&h.Output)
		}
	}
	if f := m.Forest; f != nil {
		t["forest.roots"], t["forest.feature"], t["forest.right"] = of(&f.Roots), of(&f.Feature), of(&f.Right)
		t["forest.threshold"], t["forest.value"] = of(&f.Threshold), of(&f.Value)
	}
	return t
}

// Marshal returns the model file.
func (m *Model) Marshal() ([]byte, error) {
	if err := m.validate(); err != nil {
		return nil, err
	}
	h := header{
		Kind: m.Kind(), Language: m.Language, Tagging: m.Tagging, HideCase: m.HideCase, HideStopWords: m.HideStopWords,
		Features: m.Features.IDs(), Calibration: m.Calibration, Provenance: m.Provenance,
	}
	if m.CNN != nil {
		h.Dimensions, h.Widths, h.Filters = m.CNN.Embedding.Dim, m.CNN.Widths, m.CNN.Filters
	}
	if m.Hybrid != nil {
		h.Passes, h.HybridBias = 1, m.Hybrid.Bias
	}
	if m.Draft != nil {
		h.Passes, h.DraftBias = 2, m.Draft.Bias
	}
	encoded, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	words, blank := []byte(strings.Join(m.Vocabulary.words, "\n")), strings.Repeat("0", 2*sha256.Size)
	data, err := safetensors.Serialize(m.tensors(&words), map[string]string{
		versionKey: strconv.Itoa(FormatVersion), checksumKey: blank, headerKey: string(encoded),
	})
	if err != nil {
		return nil, err
	}
	field, sum := checksum(data)
	copy(field, sum)
	return data, nil
}

// checksum returns the digits of the checksum in data, and what they should be:
// the SHA-256 of all the other bytes.
func checksum(data []byte) (field, sum []byte) {
	const key, digits = `"` + checksumKey + `":"`, 2 * sha256.Size
	at := bytes.Index(data, []byte(key)) + len(key)
	if at < len(key) || at+digits > len(data) {
		return nil, []byte("none")
	}
	hash := sha256.New()
	hash.Write(data[:at])
	hash.Write(data[at+digits:])
	return data[at : at+digits], hex.AppendEncode(nil, hash.Sum(nil))
}

// Unmarshal reads a model file. The model keeps nothing of data.
func Unmarshal(data []byte) (*Model, error) {
	if version := declaredVersion(data); version > FormatVersion {
		return nil, fmt.Errorf("model format version %d is newer than this reqsift reads (%d): upgrade reqsift", version, FormatVersion)
	}
	if field, sum := checksum(data); !bytes.Equal(field, sum) {
		return nil, fmt.Errorf("its checksum is missing or wrong, so it is %w", ErrDamaged)
	}
	m, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w, so it is %w", err, ErrDamaged)
	}
	return m, nil
}

// declaredVersion returns the format version in the header, or 0.
func declaredVersion(data []byte) int {
	var file struct {
		Metadata map[string]string `json:"__metadata__"`
	}
	if len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64(len(data)-8) ||
		json.Unmarshal(data[8:8+binary.LittleEndian.Uint64(data)], &file) != nil {
		return 0
	}
	version, _ := strconv.Atoi(file.Metadata[versionKey])
	return version
}

func decode(data []byte) (*Model, error) {
	_, metadata, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, err
	}
	var h header
	if err := json.Unmarshal([]byte(metadata.Metadata()[headerKey]), &h); err != nil {
		return nil, err
	}
	m := &Model{
		Language: h.Language, Tagging: h.Tagging, HideCase: h.HideCase, HideStopWords: h.HideStopWords,
		Calibration: h.Calibration, Provenance: h.Provenance,
	}
	if m.Features, err = features.Named(h.Features...); err != nil {
		return nil, err
	}
	if h.Kind == "hybrid" || h.Kind == "cnn" {
		m.CNN = &cnn.Network{Embedding: cnn.Embedding{Dim: h.Dimensions}, Widths: h.Widths, Filters: h.Filters, Shapes: Shapes}
	}
	if h.Kind == "hybrid" || h.Kind == "features" {
		m.Hybrid = &cnn.Hybrid{Bias: h.HybridBias}
	}
	if h.Passes == 2 {
		m.Draft = &cnn.Hybrid{Bias: h.DraftBias}
	}
	if h.Kind == "forest" {
		m.Forest = new(forest.Forest)
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, err
	}
	var words []byte
	for name, t := range m.tensors(&words) {
		view, ok := file.Tensor(name)
		if !ok || view.DType() != t.DType() {
			return nil, fmt.Errorf("it lacks the tensor %s", name)
		}
		t.fill(view.Data())
	}
	if len(words) > 0 {
		m.Vocabulary = NewVocabulary(strings.Split(string(words), "\n"))
	}
	return m, m.validate()
}

// validate checks all that inference relies on.
func (m *Model) validate() error {
	var errs []error
	check := func(ok bool, what string) {
		if !ok {
			errs = append(errs, errors.New(what))
		}
	}
	check(m.Language == text.English || m.Language == text.German, "its language is unknown")
	check(m.Tagging == text.TagNone || m.Tagging == text.TagWords || m.Tagging == text.TagContext, "its tagging is unknown")
	check(len(m.Calibration.Recall) > 1, "it has no calibration")
	check(m.CNN != nil || len(m.Features) > 0, "it has no learner")
	check(len(m.Usual) == len(m.Features) && (len(m.Features) > 0) == (m.Hybrid != nil || m.Forest != nil), "its features do not fit")
	if m.CNN != nil {
		errs = append(errs, m.CNN.Validate())
		check(m.CNN.Embedding.Words() == Reserved+len(m.Vocabulary.words), "its words do not fit its vectors")
	}
	for _, layer := range []*cnn.Hybrid{m.Hybrid, m.Draft} {
		if layer != nil {
			errs = append(errs, layer.Validate())
			check(layer.Width() == len(m.Features), "its features do not fit its hybrid layer")
		}
	}
	if m.Forest != nil {
		errs = append(errs, m.Forest.Validate(len(m.Features)))
	}
	return cmp.Or(errs...)
}
