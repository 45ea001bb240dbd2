package train

import (
	"context"
	"math"
	"slices"

	"github.com/reqsift/reqsift/cnn"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/features"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/text"
)

// A network is a CNN that was trained without one fold.
type network struct {
	*cnn.Network
	epochs int // that its weights were trained for
	curve  []Step
}

// An example is what the CNN learns from, with its fold.
type example struct {
	cnn.Example
	fold int
	// validates is false for extra and rewritten text.
	validates bool
}

// noFold holds nothing out.
const noFold = -1

// trainNetworks sets the model's CNN, and returns one for each held-out fold.
func (t *trainer) trainNetworks(ctx context.Context, embedding cnn.Embedding) ([]*network, error) {
	examples, epochs := t.examples(), t.cfg.CNN.Epochs
	jobs := t.rounds
	if t.cfg.Validation.Refit {
		jobs++
	}
	networks, advance := make([]*network, jobs), t.watch.stage("CNN", jobs*epochs)
	train := func(job, epochs int) (err error) {
		fold := job
		if job == t.rounds {
			fold = noFold
		}
		networks[job], err = t.trainNetwork(ctx, embedding, examples, fold, epochs, advance)
		return err
	}
	// The last network trains on everything, for as long as the others found
	// best. Without early stopping it need not wait for them.
	together := jobs
	if t.cfg.CNN.Patience > 0 {
		together = t.rounds
	}
	err := parallel.Try(together, func(job int) error { return train(together-1-job, epochs) })
	if err == nil && together < jobs {
		best := 0
		for _, n := range networks[:t.rounds] {
			best += n.epochs
		}
		err = train(t.rounds, (best+t.rounds-1)/t.rounds)
	}
	if err != nil {
		return nil, err
	}
	t.model.CNN = networks[jobs-1].Network
	return networks[:t.rounds], nil
}

// examples returns each labelled element and, to augment them, each English
// requirement as a command.
func (t *trainer) examples() []example {
	const commandShare = 0.3
	var tokens []text.Token
	var examples []example
	var facts features.Facts
	reader := t.model.NewReader()
	lexicon := text.NewLexicon(text.English, text.TagWords, nil)
	for _, p := range t.parts {
		add := func(e *dataset.Element, fold int, weight float32, validates bool) {
			tokens := slices.Clone(reader.Read(&facts, e, p.language))
			examples = append(examples, example{cnn.Example{Tokens: tokens, Requirement: e.Given == dataset.Requirement, Weight: weight}, fold, validates})
		}
		for i := range p.Elements {
			e := &p.Elements[i]
			if !e.Scored() {
				continue
			}
			add(e, p.folds[i], p.weight, !p.extra)
			if t.cfg.Augment && e.Given == dataset.Requirement && p.language == text.English {
				tokens = lexicon.Tokenize(tokens, e.Text)
				if command := asCommand(e.Text, tokens); command != "" {
					add(&dataset.Element{Text: command, Given: e.Given}, p.folds[i], commandShare*p.weight, false)
				}
			}
		}
	}
	return examples
}

func (t *trainer) networkConfig(epochs int) cnn.Config {
	c := t.cfg.CNN
	return cnn.Config{
		Widths: c.Widths, Filters: c.Filters, Shapes: model.Shapes, Epochs: epochs, Batch: c.Batch,
		Dropout: c.Dropout, WordDropout: c.WordDropout, ShapeDropout: 0.5,
		LearningRate: c.LearningRate, Optimizer: c.Optimizer, TuneEmbeddings: c.TuneEmbeddings, Seed: t.cfg.Seed,
	}
}

// trainNetwork trains on all but one fold. With early stopping it keeps the
// weights that did best on that fold.
func (t *trainer) trainNetwork(ctx context.Context, embedding cnn.Embedding, examples []example, fold, epochs int, advance func(int)) (*network, error) {
	var training, validation []cnn.Example
	for _, e := range examples {
		if e.fold != fold {
			training = append(training, e.Example)
		} else if e.validates {
			validation = append(validation, e.Example)
		}
	}
	cfg, patience := t.networkConfig(epochs), t.cfg.CNN.Patience
	net, err := cnn.New(embedding, cfg)
	if t.start != nil {
		net = t.start.CNN.Clone()
		net.Embedding = embedding
	}
	if err != nil {
		return nil, err
	}
	best, leastLoss, done := &network{Network: net, epochs: epochs}, math.Inf(1), 0
	err = net.Train(ctx, training, cfg, func(p cnn.Progress) bool {
		done++
		advance(1)
		if len(validation) == 0 || patience == 0 && fold > 0 {
			return true
		}
		loss, accuracy := validate(net, validation)
		if fold == 0 {
			_, onTraining := validate(net, spread(training, len(validation)))
			best.curve = append(best.curve, Step{p.Step, onTraining, accuracy})
		}
		if patience > 0 && loss < leastLoss {
			best.Network, best.epochs, leastLoss = net.Clone(), p.Epoch, loss
		}
		return patience == 0 || p.Epoch < best.epochs+patience
	})
	advance(t.cfg.CNN.Epochs - done)
	return best, err
}

// spread returns about n of examples, from all through them.
func spread(examples []cnn.Example, n int) (some []cnn.Example) {
	for i := 0; i < len(examples); i += max(len(examples)/n, 1) {
		some = append(some, examples[i])
	}
	return some
}

// validate returns the weighted log loss and the plain accuracy.
func validate(net *cnn.Network, examples []cnn.Example) (loss, accuracy float64) {
	scorer := net.Fold().NewScorer()
	for _, e := range examples {
		wrong, right := scorer.Logits(e.Tokens)
		if !e.Requirement {
			wrong, right = right, wrong
		}
		loss += float64(e.Weight) * math.Log1p(math.Exp(float64(wrong-right)))
		if right > wrong {
			accuracy++
		}
	}
	return loss, accuracy / float64(len(examples))
}
