package cnn

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= float64(tolerance)) {
		t.Fatalf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(7, 7)) }

func normal(random *rand.Rand, n int, deviation float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64()) * deviation
	}
	return values
}

// plainConfig has no dropout, and sizes that fill no kernel's block evenly.
func plainConfig() Config {
	return Config{Widths: []int{1, 2, 4}, Filters: 35, Shapes: 2, Epochs: 1, Batch: 8, LearningRate: 0.01, Seed: 1}
}

const testWords, testDim = 40, 11

// randomNetwork has no weight at zero.
func randomNetwork(cfg Config) *Network {
	random := newRandom()
	n := must(New(Quantise(normal(random, testWords*testDim, 0.5), testDim), cfg))
	n.Learned = normal(random, len(n.Learned), 0.3)
	n.FilterBias = normal(random, len(n.FilterBias), 0.2)
	n.OutputBias = normal(random, 2, 0.3)
	return n
}

// randomExamples have random labels and 0 to 7 tokens.
func randomExamples(count int) []Example {
	random := newRandom()
	examples := make([]Example, count)
	for i := range examples {
		e := Example{Requirement: random.IntN(2) == 0, Weight: 0.5 + random.Float32()}
		for range i % 8 {
			e.Tokens = append(e.Tokens, Token{Word: random.Int32N(testWords), Shape: random.Int32N(3)})
		}
		examples[i] = e
	}
	return examples
}

func margin(s *Scorer, tokens []Token) float32 {
	information, requirement := s.Logits(tokens)
	return requirement - information
}

func TestNetworkOverfits(t *testing.T) {
	for name, change := range map[string]func(*Config){
		"adam":         func(*Config) {},
		"sgd":          func(c *Config) { c.Optimizer, c.LearningRate = "sgd", 0.5 },
		"tuned":        func(c *Config) { c.TuneEmbeddings = true },
		"batch of one": func(c *Config) { c.Batch, c.Epochs = 1, 15 },
		"dropout":      func(c *Config) { c.Dropout, c.ShapeDropout, c.WordDropout = 0.2, 0.2, 0.05 },
	} {
		t.Run(name, func(t *testing.T) {
			cfg := plainConfig()
			cfg.Epochs = 50
			change(&cfg)
			n := randomNetwork(cfg)
			examples := slices.DeleteFunc(randomExamples(28), func(e Example) bool { return len(e.Tokens) < 2 })
			if err := n.Train(t.Context(), examples, cfg, nil); err != nil {
				t.Fatal(err)
			}
			scorer := n.Fold().NewScorer()
			for i, e := range examples {
				if m := margin(scorer, e.Tokens); m > 0 != e.Requirement {
					t.Errorf("example %d: margin %v, requirement %v", i, m, e.Requirement)
				}
			}
		})
	}
}

func TestNetworkSeedRepeatsWhileTrainingsShareAnEmbedding(t *testing.T) {
	cfg := DefaultConfig()
	cfg.Shapes, cfg.Batch = 2, 8
	start, examples := randomNetwork(cfg), randomExamples(50)
	var group sync.WaitGroup
	nets := make([]*Network, 4)
	for i := range nets {
		nets[i] = start.Clone()
		own := cfg
		own.TuneEmbeddings = i == 3
		if i == 2 {
			own.Seed++
		}
		group.Go(func() {
			if err := nets[i].Train(t.Context(), examples, own, nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if !reflect.DeepEqual(nets[0], nets[1]) || reflect.DeepEqual(nets[0], nets[2]) {
		t.Error("weights must be equal for equal seeds only")
	}
	if !reflect.DeepEqual(start, randomNetwork(cfg)) {
		t.Error("training a clone changed the original")
	}
	if &nets[0].Embedding.Values[0] != &start.Embedding.Values[0] {
		t.Error("a frozen embedding was copied")
	}
	if reflect.DeepEqual(nets[3].Embedding, start.Embedding) {
		t.Error("tuning left the embedding as it was")
	}
}

func reload[T any](t *testing.T, saved *T) *T {
	t.Helper()
	var loaded T
	if err := json.Unmarshal(must(json.Marshal(saved)), &loaded); err != nil {
		t.Fatal(err)
	}
	return &loaded
}

func TestExportedFieldsHoldTheWholeNetwork(t *testing.T) {
	cfg, examples := plainConfig(), randomExamples(16)
	cfg.TuneEmbeddings = true
	n := randomNetwork(cfg)
	if err := n.Train(t.Context(), examples, cfg, nil); err != nil {
		t.Fatal(err)
	}
	before, after := n.Fold().NewScorer(), reload(t, n).Fold().NewScorer()
	for _, e := range examples {
		near(t, "margin after loading", margin(after, e.Tokens), margin(before, e.Tokens), 0)
	}
}

func TestTrainingGoesOnWithMoreWords(t *testing.T) {
	cfg := plainConfig()
	cfg.Epochs = 40
	n := randomNetwork(cfg)
	n.Embedding = Quantise(append(n.Embedding.Vectors(), normal(newRandom(), 2*testDim, 0.5)...), testDim)
	yes, no := []Token{{Word: testWords}}, []Token{{Word: testWords + 1}}
	if err := n.Train(t.Context(), []Example{{Tokens: yes, Requirement: true}, {Tokens: no}}, cfg, nil); err != nil {
		t.Fatal(err)
	}
	if s := n.Fold().NewScorer(); margin(s, yes) < 1 || margin(s, no) > -1 {
		t.Errorf("margins of the new words are %v and %v", margin(s, yes), margin(s, no))
	}
}

func TestWeightsSetTheOdds(t *testing.T) {
	cfg := plainConfig()
	cfg.Epochs = 200
	n := randomNetwork(cfg)
	if err := n.Train(t.Context(), []Example{{Requirement: true, Weight: 3}, {Weight: 1}}, cfg, nil); err != nil {
		t.Fatal(err)
	}
	near(t, "margin", margin(n.Fold().NewScorer(), nil), float32(math.Log(3)), 0.01)
}

func TestHookReportsAndStops(t *testing.T) {
	cfg := plainConfig()
	cfg.Epochs, cfg.ReportEvery = 5, 2
	var got []Progress
	err := randomNetwork(cfg).Train(t.Context(), randomExamples(20), cfg, func(p Progress) bool {
		if p.Loss <= 0 || p.Accuracy <= 0 || p.Accuracy > 1 {
			t.Errorf("progress %+v", p)
		}
		p.Loss, p.Accuracy = 0, 0
		got = append(got, p)
		return p.Step < 6
	})
	want := []Progress{
		{Epoch: 1, Step: 2, Steps: 15}, {Epoch: 1, EpochDone: true, Step: 3, Steps: 15},
		{Epoch: 2, Step: 4, Steps: 15}, {Epoch: 2, EpochDone: true, Step: 6, Steps: 15},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cfg := plainConfig()
	if err := randomNetwork(cfg).Train(ctx, randomExamples(9), cfg, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Train: %v", err)
	}
	if _, err := TrainHybrid(ctx, xorRows(9), DefaultHybridConfig(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("TrainHybrid: %v", err)
	}
}

func TestTrainRefuses(t *testing.T) {
	type job struct {
		*Network
		cfg      Config
		examples []Example
	}
	for want, spoil := range map[string]func(*job){
		"nothing to train on":     func(j *job) { j.examples = nil },
		"word 40":                 func(j *job) { j.examples[1].Tokens[0].Word = testWords },
		"shape -1":                func(j *job) { j.examples[1].Tokens[0].Shape = -1 },
		"weight -1":               func(j *job) { j.examples[1].Weight = -1 },
		"batch is 0":              func(j *job) { j.cfg.Batch = 0 },
		"dropout is 1":            func(j *job) { j.cfg.Dropout = 1 },
		"learning rate is NaN":    func(j *job) { j.cfg.LearningRate = math.NaN() },
		`optimizer is "lion"`:     func(j *job) { j.cfg.Optimizer = "lion" },
		"diverged":                func(j *job) { j.cfg.Optimizer, j.cfg.LearningRate, j.cfg.Epochs = "sgd", 1000, 50 },
		"filter width is 0":       func(j *job) { j.Widths[1] = 0 },
		"taps: found":             func(j *job) { j.Taps = j.Taps[1:] },
		"output weights: a value": func(j *job) { j.Output[3] = float32(math.NaN()) },
		"of 0 dimensions":         func(j *job) { j.Embedding = Quantise(make([]float32, 4), 0) },
	} {
		j := job{randomNetwork(plainConfig()), plainConfig(), randomExamples(16)}
		spoil(&j)
		if err := j.Train(t.Context(), j.examples, j.cfg, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestQuantise(t *testing.T) {
	got := Quantise([]float32{0, 0, 0, 254, -127.5, 2.9}, 3)
	want := Embedding{Dim: 3, Values: []int8{0, 0, 0, 127, -64, 1}, Scales: []float32{0, 2}}
	if !reflect.DeepEqual(got, want) || !slices.Equal(got.Vectors(), []float32{0, 0, 0, 254, -128, 2}) {
		t.Errorf("got %v, which expands to %v", got, got.Vectors())
	}
}
