package train

import (
	"context"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/internal/config"
	"github.com/reqsift/reqsift/internal/forest"
	"github.com/reqsift/reqsift/internal/parallel"
)

// trainHead sets the model's hybrid layer or forest, and returns for each row of
// the table the raw score from one that was trained without its fold.
func (t *trainer) trainHead(ctx context.Context, all *table) ([]float32, error) {
	scores := slices.Clone(all.Margins)
	if t.cfg.Model == config.ModelCNN {
		return scores, nil
	}
	t.model.Usual = columnMeans(all)
	name, train := "hybrid layer", t.trainHybrid
	if t.cfg.Model == config.ModelForest {
		name, train = "forest", t.growForest
	}
	advance := t.watch.stage(name, t.rounds+1)
	return scores, parallel.Try(t.rounds+1, func(job int) error {
		defer advance(1)
		fold := job - 1 // noFold first, since it takes longest
		score, err := train(ctx, all.without(fold), fold == noFold)
		// Runs of rows share a fold, and are scored together.
		for from, to := 0, 0; err == nil && from < len(scores); from = to {
			for to = from; to < len(scores) && all.about[to].fold() == all.about[from].fold(); to++ {
			}
			if all.about[from].fold() == fold {
				score(all.Features[from*all.Width:to*all.Width], scores[from:to])
			}
		}
		return err
	})
}

// A scorer turns the margins of rows into scores, in place.
type scorer func(rows, scores []float32)

func (t *trainer) trainHybrid(ctx context.Context, rows *table, final bool) (scorer, error) {
	h := t.cfg.Hybrid
	var start *cnn.Hybrid
	if t.start != nil {
		start = t.start.Hybrid
	}
	layer, err := cnn.TrainHybrid(ctx, rows.Rows, cnn.HybridConfig{
		Hidden: h.Hidden, Members: h.Members, Epochs: h.Epochs, Batch: h.Batch, InputDropout: h.Dropout,
		LearningRate: h.LearningRate, WeightDecay: h.WeightDecay, Loss: h.Loss, Seed: t.cfg.Seed,
	}, start)
	if final {
		t.model.Hybrid = layer
	}
	return func(rows, scores []float32) { layer.Scores(rows, scores, scores) }, err
}

// growForest learns with the cost of a miss, as Abualhaija et al. do: a
// requirement weighs that much more.
func (t *trainer) growForest(ctx context.Context, rows *table, final bool) (scorer, error) {
	f, weights := t.cfg.Forest, slices.Clone(rows.Weights)
	for i, target := range rows.Targets {
		weights[i] *= 1 + target*float32(t.cfg.MissCost-1)
	}
	trees, err := forest.Grow(ctx, rows.Features, rows.Targets, weights, forest.Config{
		Trees: f.Trees, MaxDepth: f.MaxDepth, MinLeaf: f.MinLeaf, Features: f.Features, Bootstrap: f.Bootstrap, Seed: t.cfg.Seed,
	})
	if final {
		t.model.Forest = trees
	}
	return trees.Scores, err
}

func columnMeans(t *table) []float32 {
	means := make([]float32, t.Width)
	for i, value := range t.Features {
		means[i%t.Width] += value / float32(len(t.about))
	}
	return means
}
