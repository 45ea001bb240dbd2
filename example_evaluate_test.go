package reqsift_test

import (
	"context"
	"fmt"
	"log"

	"github.com/reqsift/reqsift"
)

func ExampleClassifier_Evaluate() {
	doc := &reqsift.Document{Elements: []reqsift.Element{
		{Text: "The pump shall stop within 2 s.", Given: reqsift.Requirement},
		{Text: "Note: the annex gives an example.", Given: reqsift.Information},
	}}
	evaluation, err := new(reqsift.Classifier).Evaluate(context.Background(), []*reqsift.Document{doc})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", evaluation.Overall.Confusion)
	// Output: {Hits:1 Misses:0 FalseAlarms:0 Rejections:1}
}

func ExampleCrossValidate() {
	ctx, cfg := context.Background(), reqsift.DefaultConfig()
	cfg.Data, cfg.Model, cfg.Forest.Trees, cfg.Augment = []string{"examples/corpus"}, "forest", 10, false
	data, err := reqsift.Reader{}.ReadTrainingData(ctx, cfg)
	if err != nil {
		log.Fatal(err)
	}
	evaluation, err := reqsift.CrossValidate(ctx, data, cfg, reqsift.CrossValidation{Split: "source"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(evaluation.Validation)
	// Output: 5 folds of sources
}
