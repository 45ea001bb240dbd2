package reqsift_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/reqsift/reqsift"
)

func ExampleClassify() {
	results, err := reqsift.Classify("This document describes the background of the project. The pump shall stop within 2 s.")
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Println(r.Label, "-", r.Text)
	}
	// Output:
	// information - This document describes the background of the project.
	// requirement - The pump shall stop within 2 s.
}

func ExampleClassifyFile() {
	results, err := reqsift.ClassifyFile("examples/pump.txt")
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		if r.Label == reqsift.Requirement {
			fmt.Printf("%s: %s\n", r.Location, r.Text)
			break
		}
	}
	// Output: line 11, clause 2.1: 2.1 The pump shall deliver 40 m³/h at a head of 25 m.
}

func ExampleClassifier_Sentence() {
	classifier := reqsift.Classifier{Explain: true}
	r, err := classifier.Sentence("The xqzvt relay shall not open.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Label)
	for _, span := range r.Explanation.Unknown {
		fmt.Println("unknown:", r.Text[span.Start:span.End])
	}
	// Output:
	// requirement
	// unknown: xqzvt
}

func ExampleClassifier_Files() {
	classifier := reqsift.Classifier{Recall: 0.95}
	err := classifier.Files(context.Background(), reqsift.Reader{}, []string{"examples/corpus/s*.csv", "examples/pump.txt"},
		func(results []reqsift.Result) error {
			fmt.Println(filepath.Base(results[0].Source))
			return nil
		})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// sensor-protocol.csv
	// pump.txt
}

func ExampleNewWriter() {
	results := []reqsift.Result{{ID: "R-1", Text: "The pump shall stop.", Label: reqsift.Requirement, ByPerson: true}}
	writer, err := reqsift.NewWriter(os.Stdout, reqsift.CSV, reqsift.WriteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := writer.Write(results); err != nil {
		log.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// source,document,id,location,block,kind,text,label,probability,output_difference,known_words,low_confidence,given_label,decided_by
	// ,,R-1,,0,,The pump shall stop.,requirement,0.0,0.0,0.0,false,,person
}

func ExampleTrain() {
	ctx, cfg := context.Background(), reqsift.DefaultConfig()
	cfg.Data, cfg.Model, cfg.Forest.Trees = []string{"examples/corpus"}, "forest", 10
	data, err := reqsift.Reader{}.ReadTrainingData(ctx, cfg)
	if err != nil {
		log.Fatal(err)
	}
	model, scores, err := reqsift.Train(ctx, data, cfg, reqsift.Observer{})
	if err != nil {
		log.Fatal(err)
	}
	classifier := reqsift.Classifier{Model: model}
	r, err := classifier.Sentence("The pump shall stop within 2 s.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Info().Kind, "scored on", len(scores), "files:", r.Label)
	// Output: forest scored on 5 files: requirement
}
