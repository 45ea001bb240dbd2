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
// the table the raw score from one that was trained without its fold. Hybrid
// layers are returned too, one for each fold.
func (t *trainer) trainHead(ctx context.Context, all *table) ([]float32, []*cnn.Hybrid, error) {
	scores := slices.Clone(all.Margins)
	if t.cfg.Model == config.ModelCNN {
		return scores, nil, nil
	}
	t.model.Usual = columnMeans(all)
	layers := make([]*cnn.Hybrid, t.rounds+1)
	name, train := "hybrid layer", func(fold int) (_ scorer, err error) {
		layers[fold+1], err = t.trainHybrid(ctx, all.without(fold))
		return layerScorer(layers[fold+1]), err
	}
	if t.cfg.Model == config.ModelForest {
		name, train = "forest", func(fold int) (scorer, error) { return t.growForest(ctx, all.without(fold), fold == noFold) }
	}
	advance := t.watch.stage(name, t.rounds+1)
	err := parallel.Try(t.rounds+1, func(job int) error {
		defer advance(1)
		fold := job - 1 // noFold first, since it takes longest
		score, err := train(fold)
		if err == nil {
			all.score(fold, score, scores)
		}
		return err
	})
	t.model.Hybrid = layers[0]
	return scores, layers[1:], err
}

// A scorer turns the margins of rows into scores, in place.
type scorer func(rows, scores []float32)

func layerScorer(layer *cnn.Hybrid) scorer {
	return func(rows, scores []float32) { layer.Scores(rows, scores, scores) }
}

// score runs a scorer over one fold's part of scores, a run of rows at a time.
func (t *table) score(fold int, score scorer, scores []float32) {
	for from, to := 0, 0; from < len(scores); from = to {
		for to < len(scores) && t.about[to].fold() == t.about[from].fold() {
			to++
		}
		if t.about[from].fold() == fold {
			score(t.Features[from*t.Width:to*t.Width], scores[from:to])
		}
	}
}

func (t *trainer) trainHybrid(ctx context.Context, rows *table) (*cnn.Hybrid, error) {
	var start *cnn.Hybrid
	if t.start != nil {
		start = t.start.Hybrid
	}
	return cnn.TrainHybrid(ctx, rows.Rows, t.hybridConfig(), start)
}

func (t *trainer) hybridConfig() cnn.HybridConfig {
	h := t.cfg.Hybrid
	return cnn.HybridConfig{
		Hidden: h.Hidden, Members: h.Members, Epochs: h.Epochs, Batch: h.Batch, InputDropout: h.Dropout,
		LearningRate: h.LearningRate, WeightDecay: h.WeightDecay, Loss: h.Loss, Seed: t.cfg.Seed,
	}
}

// hasDraft reports whether the hybrid layer makes two passes.
func (t *trainer) hasDraft() bool {
	if t.start != nil {
		return t.start.Draft != nil && t.cfg.Model == config.ModelHybrid
	}
	return t.cfg.Hybrid.Passes == 2 && t.cfg.Model != config.ModelForest && t.model.Features.NeedEvidence()
}

// trainDrafts sets the layer of the model's first pass, and returns for each fold
// one that was trained without it.
func (t *trainer) trainDrafts(ctx context.Context, all *table) ([]*cnn.Hybrid, error) {
	var start *cnn.Hybrid
	if t.start != nil {
		start = t.start.Draft
	}
	cfg := t.hybridConfig()
	cfg.Members = 1 // its noise is averaged out over the context
	layers, advance := make([]*cnn.Hybrid, t.rounds+1), t.watch.stage("first pass", t.rounds+1)
	err := parallel.Try(len(layers), func(job int) (err error) {
		defer advance(1)
		layers[job], err = cnn.TrainHybrid(ctx, all.without(job-1).Rows, cfg, start)
		return err
	})
	t.model.Draft = layers[0]
	return layers[1:], err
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
