//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/embed"
)

// firstWord is the first row of an embedding that belongs to a word.
const firstWord = cnn.Boundary + 1

// A task is a network and its input, as both our kernels and the peers read them.
type task struct {
	Config       cnn.Config
	Network      *cnn.Network
	Sentences    [][]int32
	Requirements []bool
	// Margins are our answers, which ONNX Runtime must repeat.
	Margins []float32
}

// saveTask gives p the default network with random weights, and the vocabulary
// that training would choose.
func saveTask(path string, p pool) {
	settings, sentences := reqsift.DefaultConfig().Embedding, p.tokens()
	vectors, counts := &embed.Vectors{Dim: settings.Dimensions}, map[string]int{}
	for _, word := range slices.Concat(sentences...) {
		if counts[word]++; counts[word] == settings.MinCount && len(vectors.Words) < settings.MaxWords {
			vectors.Words = append(vectors.Words, word)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range len(vectors.Words) * vectors.Dim {
		vectors.Data = append(vectors.Data, float32(0.3*random.NormFloat64()))
	}
	t := newTask(p, vectors, cnn.DefaultConfig())
	t.Config.Epochs = 1
	t.Margins = margins(t.Network, t.examples())
	create(path, func(w io.Writer) { check(json.NewEncoder(w).Encode(t)) })
}

func newTask(p pool, vectors *embed.Vectors, cfg cnn.Config) task {
	embedding := cnn.Quantise(slices.Concat(make([]float32, firstWord*vectors.Dim), vectors.Data), vectors.Dim)
	t := task{Config: cfg, Network: must(cnn.New(embedding, cfg))}
	for i, words := range p.tokens() {
		ids := make([]int32, len(words))
		for j, word := range words {
			if index, ok := vectors.Index(word); ok {
				ids[j] = int32(firstWord + index)
			}
		}
		t.Sentences, t.Requirements = append(t.Sentences, ids), append(t.Requirements, p[i].Given == reqsift.Requirement)
	}
	return t
}

func (t task) examples() []cnn.Example {
	examples := make([]cnn.Example, len(t.Sentences))
	for i, ids := range t.Sentences {
		examples[i].Requirement = t.Requirements[i]
		for _, id := range ids {
			examples[i].Tokens = append(examples[i].Tokens, cnn.Token{Word: id})
		}
	}
	return examples
}

func margins(network *cnn.Network, examples []cnn.Example) []float32 {
	scorer, out := network.Fold().NewScorer(), make([]float32, len(examples))
	const chunk = 256 // as in classify
	var tokens []cnn.Token
	for i := range examples {
		if i%chunk == 0 {
			tokens = tokens[:0]
			for _, e := range examples[i:min(i+chunk, len(examples))] {
				tokens = append(tokens, e.Tokens...)
			}
			scorer.Prepare(tokens)
		}
		information, requirement := scorer.Logits(examples[i].Tokens)
		out[i] = requirement - information
	}
	return out
}

func timeTask(path string, f func(task, []cnn.Example)) sample {
	var t task
	check(json.Unmarshal(must(os.ReadFile(path)), &t))
	examples := t.examples()
	s := timeCall(func() { f(t, examples) })
	s.Memory = 0 // mostly the task's
	return s
}

// timeInference includes the folding, and begins with empty tables.
func timeInference(args []string) sample {
	return timeTask(args[0], func(t task, examples []cnn.Example) { margins(t.Network, examples) })
}

func timeLearning(args []string) sample {
	return timeTask(args[0], func(t task, examples []cnn.Example) {
		check(t.Network.Train(context.Background(), examples, t.Config, nil))
	})
}

const embeddingEpochs = 5

// embeddingSettings returns the default recipe's, for gensim.
func embeddingSettings() string {
	settings := reqsift.DefaultConfig().Embedding
	settings.Epochs = embeddingEpochs
	return string(must(json.Marshal(settings)))
}

// vectorQuality checks that embed is not fast at the cost of its vectors.
func (b *bench) vectorQuality() {
	const seeds = 3
	fmt.Println("vectors: macro-F1 on en/dev, the mean of its files, of a CNN trained on each tool's frozen vectors; target the same")
	sources := map[string]pool{}
	for _, doc := range readFolder(b.corpus, "dev") {
		sources[doc.Source] = append(sources[doc.Source], scored(doc.Elements)...)
	}
	training := scored(b.labelled.take(b.scaled(len(b.labelled))))
	commands, files := b.embedders()
	for i, tool := range []string{"reqsift", "gensim"} {
		if _, err := os.Stat(files[i]); err != nil {
			commands[i].output()
		}
		file := must(os.Open(files[i]))
		vectors := must(embed.Read(file))
		check(file.Close())
		var scores [seeds]float64
		var mean float64
		for seed := range scores {
			cfg := cnn.DefaultConfig()
			cfg.Seed = uint64(1 + seed)
			t := newTask(training, vectors, cfg)
			check(t.Network.Train(context.Background(), t.examples(), cfg, nil))
			for _, source := range sources {
				scores[seed] += macroF1(t.Network, newTask(source, vectors, cfg).examples()) / float64(len(sources))
			}
			mean += scores[seed] / seeds
		}
		fmt.Printf("  %-8s %.3f, the mean of the seeds %.3f; %d words\n", tool, mean, scores, len(vectors.Words))
	}
}

// scored leaves out the headings.
func scored(p pool) pool {
	return slices.DeleteFunc(p, func(e reqsift.Element) bool { return e.Kind == dataset.Heading })
}

func macroF1(network *cnn.Network, examples []cnn.Example) float64 {
	var confusion reqsift.Confusion
	for i, margin := range margins(network, examples) {
		confusion.Add(examples[i].Requirement, margin > 0)
	}
	return confusion.MacroF1()
}
