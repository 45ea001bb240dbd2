package embed

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// topics returns sentences that each draw on one of eight topics, a to h, with
// the words numbered from 0 to words-1, and on "the".
func topics(sentences, words int) *Corpus {
	random := rand.New(rand.NewPCG(uint64(sentences), 0))
	var c Corpus
	for range sentences {
		topic := 'a' + random.Int32N(8)
		sentence := []string{"the"}
		for range 9 {
			sentence = append(sentence, fmt.Sprintf("%c%d", topic, random.IntN(words)))
		}
		c.Add(sentence)
	}
	return &c
}

func options(change func(*Options)) Options {
	opts := DefaultOptions()
	opts.Dim, opts.Epochs, opts.Subsample = 20, 3, 0.01
	change(&opts)
	return opts
}

func train(t *testing.T, c *Corpus, change func(*Options)) *Vectors {
	t.Helper()
	v, err := Train(t.Context(), c, options(change))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func checkTopics(t *testing.T, v *Vectors, words int) {
	t.Helper()
	if len(v.Words) != 8*words+1 {
		t.Fatalf("got %d words, want %d", len(v.Words), 8*words+1)
	}
	for _, word := range v.Words {
		near := v.Nearest(word, words-1)
		if word != "the" && slices.ContainsFunc(near, func(w string) bool { return w[0] != word[0] }) {
			t.Fatalf("nearest to %s are %v, want its own topic", word, near)
		}
	}
}

func TestRelatedWordsAreNearest(t *testing.T) {
	for name, change := range map[string]func(*Options){
		"skip-gram":      func(*Options) {},
		"CBOW":           func(o *Options) { o.CBOW = true },
		"2 negatives":    func(o *Options) { o.Negatives = 2 },
		"13 negatives":   func(o *Options) { o.Negatives = 13 },
		"wide window":    func(o *Options) { o.Window = 50 },
		"no subsampling": func(o *Options) { o.Subsample = 0 },
	} {
		t.Run(name, func(t *testing.T) { checkTopics(t, train(t, topics(3000, 10), change), 10) })
	}
}

func TestSeedRepeatsAtAnyThreadCount(t *testing.T) {
	c := topics(8000, 10)
	for _, cbow := range []bool{false, true} {
		data := func(seed uint64, threads int) []float32 {
			return train(t, c, func(o *Options) { o.CBOW, o.Epochs, o.Seed, o.Threads = cbow, 1, seed, threads }).Data
		}
		want := data(1, 1)
		for _, threads := range []int{1, 2, 5} {
			if !slices.Equal(data(1, threads), want) {
				t.Errorf("CBOW %v: %d threads give other vectors", cbow, threads)
			}
		}
		if slices.Equal(data(2, 1), want) {
			t.Errorf("CBOW %v: the seed has no effect", cbow)
		}
	}
}

func TestNewWordsLandAmongStart(t *testing.T) {
	start := train(t, topics(3000, 10), func(*Options) {})
	for _, scale := range []float32{1, 1000} {
		scaled := &Vectors{Words: start.Words, Dim: start.Dim}
		for _, x := range start.Data {
			scaled.Data = append(scaled.Data, x*scale)
		}
		before := slices.Clone(scaled.Data)
		for _, mode := range []struct{ freeze, cbow bool }{{true, false}, {false, false}, {true, true}} {
			v := train(t, topics(300, 12), func(o *Options) { o.Start, o.FreezeStart, o.CBOW = scaled, mode.freeze, mode.cbow })
			checkTopics(t, v, 12)
			if !slices.Equal(v.Words[:len(start.Words)], scaled.Words) || !slices.Equal(scaled.Data, before) {
				t.Fatal("the start was reordered or modified")
			}
			if slices.Equal(v.Data[:len(before)], before) != mode.freeze {
				t.Errorf("%+v: the start must stay just when frozen", mode)
			}
			// The old vectors, which a network may have been trained on, still fit the new ones.
			copy(v.Data, before)
			checkTopics(t, v, 12)
			if ratio := dot(v.Lookup("a11"), v.Lookup("a11")) / dot(v.Lookup("a0"), v.Lookup("a0")); ratio < 0.25 || ratio > 4 {
				t.Errorf("%+v: a new vector's squared length is %v times an old one's", mode, ratio)
			}
		}
	}
}

func TestVocabulary(t *testing.T) {
	start := &Vectors{Words: []string{"unused", "rare"}, Dim: 2, Data: []float32{1, 2, 3, 4}}
	for _, test := range []struct {
		text   string
		change func(*Options)
		want   string
	}{
		{"b a c c c b a rare", func(o *Options) { o.MinCount = 2 }, "c a b"},
		{"b a c c c b a rare", func(o *Options) { o.MinCount, o.MaxWords = 0, 2 }, "c a"},
		{"b a c c c b a rare", func(o *Options) { o.MinCount, o.MaxWords, o.Start = 2, 1, start }, "unused rare c"},
		{"", func(o *Options) { o.Start = start }, "unused rare"},
		{"rare x", func(o *Options) { o.Start, o.FreezeStart = start, true }, "unused rare"},
		{"x x x x x", func(o *Options) { o.Start = start }, "unused rare x"},
		{strings.Repeat("one ", 2500), func(*Options) {}, "one"},
	} {
		var c Corpus
		c.Intern("never added")
		c.Add(strings.Fields(test.text))
		if got := strings.Join(train(t, &c, test.change).Words, " "); got != test.want {
			t.Errorf("%.20q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestNoiseFollowsCounts(t *testing.T) {
	v := vocabulary{parts: 1}
	var sum float64
	for row, count := range []int{5000, 900, 800, 700, 90, 20, 20, 1} {
		v.entries = append(v.entries, entry{count: count, row: int32(row)})
		sum += math.Pow(float64(count), 0.75)
	}
	const draws = 200_000
	table, random, got := v.noise(0), rand.NewPCG(1, 1), make([]float64, len(v.entries))
	for range draws {
		got[table.draw(random.Uint64())]++
	}
	for row, e := range v.entries {
		if want := draws * math.Pow(float64(e.count), 0.75) / sum; math.Abs(got[row]-want) > 4*math.Sqrt(want) {
			t.Errorf("row %d drawn %v times, want about %.0f", row, got[row], want)
		}
	}
}

func TestTrainErrors(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"dimensions is 0":      func(o *Options) { o.Dim = 0 },
		"window is -1":         func(o *Options) { o.Window = -1 },
		"learning rate is NaN": func(o *Options) { o.LearningRate = math.NaN() },
		"none occurs 99 times": func(o *Options) { o.MinCount = 99 },
		"do not make 1 vector": func(o *Options) { o.Start = &Vectors{Words: []string{"a"}, Dim: 2} },
	} {
		if _, err := Train(t.Context(), topics(10, 3), options(change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	_, err := Train(t.Context(), topics(3000, 3), options(func(o *Options) { o.LearningRate, o.Negatives, o.Subsample = 1, 30, 0 }))
	if err == nil || !strings.Contains(err.Error(), "diverged") {
		t.Errorf("got %v, want divergence", err)
	}
}

func TestProgressAndCancel(t *testing.T) {
	c, last := topics(100, 3), 0
	train(t, c, func(o *Options) {
		o.Progress = func(done, total int) {
			if done <= last || total != 3000 {
				t.Errorf("progress %d of %d after %d", done, total, last)
			}
			last = done
		}
	})
	if last != 3000 {
		t.Errorf("progress ended at %d, want 3000", last)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Train(ctx, c, options(func(o *Options) { o.Progress = func(done, _ int) { last = done; cancel() } }))
	if !errors.Is(err, context.Canceled) || last != 1000 {
		t.Errorf("got %v after %d words, want cancellation after 1000", err, last)
	}
}

// BenchmarkTrain runs on one thread, over 15,000 words with Zipf's frequencies.
func BenchmarkTrain(b *testing.B) {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.05, 2, 15_000)
	var c Corpus
	sentence := make([]string, 25)
	for range 40_000 {
		for i := range sentence {
			sentence[i] = fmt.Sprint(zipf.Uint64())
		}
		c.Add(sentence)
	}
	for _, model := range []string{"skip-gram", "CBOW"} {
		b.Run(model, func(b *testing.B) {
			opts := DefaultOptions()
			opts.CBOW, opts.Epochs, opts.Threads = model == "CBOW", 1, 1
			for b.Loop() {
				if _, err := Train(b.Context(), &c, opts); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*c.Len())/b.Elapsed().Seconds(), "words/s")
		})
	}
}
