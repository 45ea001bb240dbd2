package cnn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/reqsift/reqsift/cnn"
)

func ExampleNetwork() {
	const pump, valve, shall, might = 2, 3, 4, 5
	embedding := cnn.Quantise([]float32{
		0, 0, 0, // unknown
		0, 0, 0, // boundary
		1, 0.1, 0, // pump
		0.9, 0, 0.1, // valve
		0, 1, 0, // shall
		0, 0, 1, // might
	}, 3)
	cfg := cnn.DefaultConfig()
	cfg.Epochs = 200
	network, err := cnn.New(embedding, cfg)
	if err != nil {
		log.Fatal(err)
	}
	examples := []cnn.Example{
		{Tokens: []cnn.Token{{Word: pump}, {Word: shall}}, Requirement: true},
		{Tokens: []cnn.Token{{Word: pump}, {Word: might}}},
	}
	if err := network.Train(context.Background(), examples, cfg, nil); err != nil {
		log.Fatal(err)
	}

	scorer := network.Fold().NewScorer()
	for _, verb := range []int32{shall, might} {
		information, requirement := scorer.Logits([]cnn.Token{{Word: valve}, {Word: verb}})
		fmt.Println(requirement > information)
	}
	// Output:
	// true
	// false
}

func ExampleTrainHybrid() {
	// The network was undecided about all four rows, but a feature tells them apart.
	rows := cnn.Rows{
		Width:    1,
		Features: []float32{1, 0, 1, 0},
		Margins:  []float32{-0.1, 0.1, 0, 0},
		Targets:  []float32{1, 0, 1, 0},
	}
	cfg := cnn.DefaultHybridConfig()
	cfg.Epochs = 200
	layer, err := cnn.TrainHybrid(context.Background(), rows, cfg, nil)
	if err != nil {
		log.Fatal(err)
	}
	scores := make([]float32, 2)
	layer.Scores(rows.Features, rows.Margins, scores)
	fmt.Println(scores[0] > 0, scores[1] > 0)
	// Output: true false
}
