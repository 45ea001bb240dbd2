package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/format/input"
	"github.com/reqsift/reqsift/internal/format/plain"
)

// The models in testdata/v1 were written by format version 1, and must open in
// every later release. Never write them or their answers again.
var keptKinds = []string{"hybrid", "cnn", "forest"}

func keptFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "v1", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func keptModel(t testing.TB, kind string) *Model {
	t.Helper()
	m, err := Unmarshal(keptFile(t, kind+".safetensors"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func keptDocument(t testing.TB) *dataset.Document {
	t.Helper()
	docs, err := plain.Read(keptFile(t, "spec.txt"), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return docs[0]
}

func TestVersion1GivesTheSameAnswers(t *testing.T) {
	var answers map[string][]struct {
		Text, Label   string
		Probability   float64
		LowConfidence bool `json:"low_confidence"`
	}
	if err := json.Unmarshal(keptFile(t, "answers.json"), &answers); err != nil {
		t.Fatal(err)
	}
	for _, kind := range keptKinds {
		m := keptModel(t, kind)
		results := m.Analyse(keptDocument(t), m.Language).Results(Options{})
		if m.Kind() != kind || len(m.Provenance.Sources) != 5 || len(m.Provenance.Seen) == 0 || len(results) != len(answers[kind]) {
			t.Fatalf("%s: %d results from a %s model of %+v", kind, len(results), m.Kind(), m.Provenance.Sources)
		}
		for i, want := range answers[kind] {
			got := results[i]
			if got.Text != want.Text || got.Label.String() != want.Label || got.LowConfidence != want.LowConfidence || math.Abs(got.Probability-want.Probability) > 1e-3 {
				t.Errorf("%s: got %+v, want %+v", kind, got, want)
			}
		}
	}
}

func TestSavedModelsAnswerTheSame(t *testing.T) {
	for _, kind := range keptKinds {
		m := keptModel(t, kind)
		data, err := m.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		again, err := Unmarshal(data)
		if err != nil {
			t.Fatal(err)
		}
		clear(data) // the model must keep nothing of it
		doc, opts := keptDocument(t), Options{Explain: true, Recall: 0.9}
		if !reflect.DeepEqual(m.Analyse(doc, m.Language).Results(opts), again.Analyse(doc, m.Language).Results(opts)) ||
			!reflect.DeepEqual(m.Provenance, again.Provenance) {
			t.Errorf("%s: the model changed", kind)
		}
	}
}

func TestEveryTruncationAndFlipIsRefused(t *testing.T) {
	data := keptFile(t, "cnn.safetensors")
	for i := range data {
		if _, err := Unmarshal(data[:i]); !errors.Is(err, ErrDamaged) {
			t.Fatalf("cut to %d bytes: %v", i, err)
		}
		for _, mask := range []byte{0x01, 0xff} {
			data[i] ^= mask
			if _, err := Unmarshal(data); !errors.Is(err, ErrDamaged) {
				t.Fatalf("byte %d flipped by %#x: %v", i, mask, err)
			}
			data[i] ^= mask
		}
	}
	if _, err := Unmarshal(append(data, 0)); !errors.Is(err, ErrDamaged) {
		t.Errorf("with a byte more: %v", err)
	}
}

func TestANewerVersionIsRefusedByName(t *testing.T) {
	data := bytes.Replace(keptFile(t, "cnn.safetensors"), []byte(`"reqsift_format":"1"`), []byte(`"reqsift_format":"9"`), 1)
	if _, err := Unmarshal(data); err == nil || !strings.Contains(err.Error(), "version 9 is newer") {
		t.Error(err)
	}
}

// A checksum does not stop a file that was made to be wrong. What loads must run.
func FuzzUnmarshalWithARightChecksum(f *testing.F) {
	var files [][]byte
	for n, kind := range keptKinds {
		files = append(files, keptFile(f, kind+".safetensors"))
		for at := 0; at < len(files[n]); at += 97 {
			f.Add(uint8(n), uint16(at), []byte{"7\xff\x00"[at%3]})
		}
	}
	doc := keptDocument(f)
	f.Fuzz(func(t *testing.T, n uint8, at uint16, patch []byte) {
		data := slices.Clone(files[int(n)%len(files)])
		copy(data[int(at)%len(data):], patch)
		copy(checksum(data))
		if m, err := Unmarshal(data); err == nil && len(m.Analyse(doc, m.Language).Results(Options{Explain: true, Recall: 0.99})) != len(doc.Elements) {
			t.Error("results are missing")
		}
	})
}
