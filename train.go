package reqsift

import (
	"context"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/embed"
	"github.com/reqsift/reqsift/internal/score"
	"github.com/reqsift/reqsift/internal/text"
	"github.com/reqsift/reqsift/internal/train"
)

type (
	// TrainingData is the text to learn from. Only Labelled is needed.
	TrainingData = train.Data
	// An Observer is told how training goes. Its functions may be nil.
	Observer = train.Observer
	// A Confusion counts answers by their truth, and gives precision, recall and F1.
	Confusion = score.Confusion
)

// A SourceScore says how one file's elements fared while they were held out.
type SourceScore struct {
	Source string
	// Keyword is the rule that "shall", "must" or "should" makes a requirement.
	Model, Keyword Confusion
}

// ReadTrainingData reads the files that cfg names. Any that cannot be read is an error.
func (r Reader) ReadTrainingData(ctx context.Context, cfg *Config) (TrainingData, error) {
	if len(r.Labels.Requirement)+len(r.Labels.Information) == 0 {
		r.Labels = cfg.Labels
	}
	return train.ReadData(cfg, func(paths ...string) ([]*Document, error) { return r.ReadFiles(ctx, paths...) })
}

// Train builds a model, and scores it on the elements that it held out in turn.
// The same data, recipe and machine give the same model.
func Train(ctx context.Context, data TrainingData, cfg *Config, observer Observer) (*Model, []SourceScore, error) {
	outcome, err := train.Train(ctx, settled(data), cfg, observer)
	if err != nil {
		return nil, nil, err
	}
	var scores []SourceScore
	for _, held := range outcome.HeldOut {
		for i, answer := range held.Answers {
			if len(scores) == 0 || scores[len(scores)-1].Source != held.Document.Source {
				scores = append(scores, SourceScore{Source: held.Document.Source})
			}
			s := &scores[len(scores)-1]
			s.Model.Add(answer.Truth, answer.Said)
			s.Keyword.Add(answer.Truth, text.HasKeyword(held.Document.Elements[held.Elements[i]].Text))
		}
	}
	return &Model{outcome.Model}, scores, nil
}

// settled lets people's decisions count as labels.
func settled(data TrainingData) TrainingData {
	data.Labelled, data.Extra = dataset.Settled(data.Labelled), dataset.Settled(data.Extra)
	return data
}

// TrainVectors runs word2vec over docs with the settings in cfg.Embedding, and
// with words in the form that models know them.
func TrainVectors(ctx context.Context, docs []*Document, cfg *Config, observer Observer) (*embed.Vectors, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	return train.Vectors(ctx, docs, cfg, observer)
}
