package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/embed"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/text"
)

// Vectors runs word2vec over docs, with words in the form that models know them.
// It begins from the recipe's vector file, if it names one.
func Vectors(ctx context.Context, docs []*dataset.Document, cfg *config.Config, observer Observer) (*embed.Vectors, error) {
	return wordVectors(ctx, corpusOf(docs), cfg, nil, &watcher{Observer: observer})
}

func corpusOf(docs []*dataset.Document) *embed.Corpus {
	corpus := new(embed.Corpus)
	lexicon := text.NewLexicon(text.English, text.TagNone, corpus.Intern)
	var tokens []text.Token
	var ids []int32
	for _, doc := range docs {
		for i := range doc.Elements {
			tokens, ids = lexicon.Tokenize(tokens, doc.Elements[i].Text), ids[:0]
			for _, token := range tokens {
				ids = append(ids, token.ID)
			}
			corpus.AddIDs(ids)
		}
	}
	return corpus
}

// wordVectors keeps the vectors of fixed, if it is set, and adds to them.
func wordVectors(ctx context.Context, corpus *embed.Corpus, cfg *config.Config, fixed *embed.Vectors, watch *watcher) (*embed.Vectors, error) {
	const steps = 100
	e, advance, reported := cfg.Embedding, watch.stage("word vectors", steps), 0
	opts := embed.Options{
		CBOW: e.Method == "cbow", Dim: e.Dimensions, Window: e.Window, Negatives: e.Negatives, Subsample: e.Subsample,
		MinCount: e.MinCount, MaxWords: e.MaxWords, Epochs: cmp.Or(e.Epochs, epochsFor(corpus.Len())), LearningRate: e.LearningRate, Seed: cfg.Seed,
		Start: fixed, FreezeStart: fixed != nil,
		Progress: func(done, total int) {
			now := steps * done / max(total, 1)
			advance(now - reported)
			reported = now
		},
	}
	if e.Vectors != "" {
		file, err := format.Open(e.Vectors)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if opts.Start, err = embed.Read(file); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Vectors, err)
		}
		opts.Start = normalised(opts.Start)
	}
	vectors, err := embed.Train(ctx, corpus, opts)
	if errors.Is(err, embed.ErrNoWords) {
		return nil, fmt.Errorf("no word occurs %d times, so there are no vectors to learn: give more text, or lower embedding.min_count", e.MinCount)
	}
	return vectors, err
}

// epochsFor returns word2vec's usual five epochs, or more for a corpus so small
// that five would leave the vectors near their random start.
func epochsFor(words int) int {
	const enough = 2_000_000 // words seen
	return min(max(enough/max(words, 1), 5), 200)
}

// normalised renames another tool's words to our forms. Where several become
// one, the first, which is the most frequent, stays.
func normalised(v *embed.Vectors) *embed.Vectors {
	out, seen := &embed.Vectors{Dim: v.Dim}, map[string]bool{"": true}
	for i, word := range v.Words {
		if word = text.Normalise(word); !seen[word] {
			seen[word], out.Words, out.Data = true, append(out.Words, word), append(out.Data, v.Row(i)...)
		}
	}
	return out
}

// learnVectors sets the model's vocabulary and returns its embedding.
func (t *trainer) learnVectors(ctx context.Context, unlabelled []*dataset.Document) (cnn.Embedding, error) {
	var docs []*dataset.Document
	for _, p := range t.parts {
		docs = append(docs, p.Document)
	}
	for _, doc := range unlabelled {
		t.model.Provenance.UnlabelledElements += len(doc.Elements)
	}
	var fixed *embed.Vectors
	if t.start != nil {
		old := t.start.CNN.Embedding
		fixed = &embed.Vectors{Words: t.start.Vocabulary.Words(), Dim: old.Dim, Data: old.Vectors()[model.Reserved*old.Dim:]}
	}
	vectors, err := wordVectors(ctx, corpusOf(append(docs, unlabelled...)), t.cfg, fixed, t.watch)
	if err != nil {
		return cnn.Embedding{}, err
	}
	t.model.Vocabulary = model.NewVocabulary(vectors.Words)
	return cnn.Quantise(slices.Concat(make([]float32, model.Reserved*vectors.Dim), vectors.Data), vectors.Dim), nil
}
