package embed_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/reqsift/reqsift/embed"
)

func ExampleTrain() {
	var corpus embed.Corpus
	for range 200 {
		corpus.Add(strings.Fields("the pump shall stop at once"))
		corpus.Add(strings.Fields("the pump must stop at once"))
		corpus.Add(strings.Fields("this figure shows an overview"))
		corpus.Add(strings.Fields("this table shows an overview"))
	}
	opts := embed.DefaultOptions()
	opts.Subsample = 0 // in so small a corpus every word is frequent
	vectors, err := embed.Train(context.Background(), &corpus, opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(vectors.Nearest("shall", 1), vectors.Nearest("figure", 1))
	// Output: [must] [table]
}
