package cnn

import (
	"math"
	"testing"
)

// benchmarkNetwork returns the default network, and sentences of 26 tokens from
// 20,000 words by Zipf's law. The first token of each has a shape.
func benchmarkNetwork(sentences int) (*Network, []Example, Config) {
	const words, dim, length = 20_000, 128, 26
	random, cfg := newRandom(), DefaultConfig()
	cfg.Shapes, cfg.Epochs = 4, 1
	examples := make([]Example, sentences)
	for i := range examples {
		tokens := make([]Token, length)
		for j := range tokens {
			tokens[j].Word = Boundary + int32(math.Pow(words-Boundary, random.Float64()))
		}
		tokens[0].Shape = 1
		examples[i] = Example{Tokens: tokens, Requirement: i%2 == 0}
	}
	return must(New(Quantise(normal(random, words*dim, 0.3), dim), cfg)), examples, cfg
}

func reportRate(b *testing.B, perLoop int, unit string) {
	b.ReportMetric(float64(b.N*perLoop)/b.Elapsed().Seconds(), unit)
}

func BenchmarkTrain(b *testing.B) {
	for _, name := range []string{"frozen", "tuned"} {
		b.Run(name, func(b *testing.B) {
			n, examples, cfg := benchmarkNetwork(10_000)
			cfg.TuneEmbeddings = name == "tuned"
			for b.Loop() {
				if err := n.Clone().Train(b.Context(), examples, cfg, nil); err != nil {
					b.Fatal(err)
				}
			}
			reportRate(b, len(examples), "sentences/s")
		})
	}
}

// BenchmarkLogits scores 80,000 sentences. When cold, it starts each time with empty tables.
func BenchmarkLogits(b *testing.B) {
	n, examples, _ := benchmarkNetwork(80_000)
	scorer := n.Fold().NewScorer()
	for _, name := range []string{"cold", "warm"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "cold" {
					scorer = n.Fold().NewScorer()
				}
				for _, e := range examples {
					scorer.Logits(e.Tokens)
				}
			}
			reportRate(b, len(examples), "sentences/s")
		})
	}
}

func BenchmarkFirstSentence(b *testing.B) {
	n, examples, _ := benchmarkNetwork(1)
	for b.Loop() {
		if err := n.Validate(); err != nil {
			b.Fatal(err)
		}
		n.Fold().NewScorer().Logits(examples[0].Tokens)
	}
}

func BenchmarkAttribute(b *testing.B) {
	n, examples, _ := benchmarkNetwork(1)
	scorer := n.Fold().NewScorer()
	for b.Loop() {
		scorer.Attribute(examples[0].Tokens)
	}
}

func benchmarkRows(count int) Rows {
	rows := Rows{Width: 150, Features: normal(newRandom(), count*150, 1), Margins: normal(newRandom(), count, 1)}
	for i := range count {
		rows.Targets = append(rows.Targets, float32(i%2))
	}
	return rows
}

func BenchmarkTrainHybrid(b *testing.B) {
	rows, cfg := benchmarkRows(250_000), DefaultHybridConfig()
	cfg.Members = 1
	for b.Loop() {
		must(TrainHybrid(b.Context(), rows, cfg, nil))
	}
	reportRate(b, cfg.Epochs*len(rows.Targets), "rows/s")
}

func BenchmarkHybridScores(b *testing.B) {
	rows := benchmarkRows(1000)
	h, dst := must(TrainHybrid(b.Context(), rows, DefaultHybridConfig(), nil)), make([]float32, len(rows.Targets))
	for b.Loop() {
		h.Scores(rows.Features, rows.Margins, dst)
	}
	reportRate(b, len(dst), "rows/s")
}
