//go:build linux

package main

import (
	"context"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/text"
)

// A pool is real text, in runs of neighbours that are shuffled so that any
// beginning is a fair sample.
type pool []reqsift.Element

func readPools(corpus string) (mixed, labelled pool) {
	train := readFolder(corpus, "train")
	return newPool(slices.Concat(train, readFolder(corpus, "unlabelled"))), newPool(train)
}

func readFolder(corpus, name string) []*reqsift.Document {
	docs, err := reqsift.Reader{}.ReadFiles(context.Background(), filepath.Join(corpus, "en", name))
	if err != nil {
		log.Fatalf("%v\nname the corpus with -corpus", err)
	}
	return docs
}

func newPool(docs []*reqsift.Document) pool {
	const neighbours = 25
	var runs [][]reqsift.Element
	for _, doc := range docs {
		for i := range doc.Elements {
			doc.Elements[i].Text = strings.Join(strings.Fields(doc.Elements[i].Text), " ")
		}
		runs = slices.AppendSeq(runs, slices.Chunk(doc.Elements, neighbours))
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return slices.Concat(runs...)
}

// take returns the first n elements. Past the pool's end, each is the first half
// of one element and the second half of another, so that none is a mere repeat.
func (p pool) take(n int) pool {
	taken := slices.Clone(p[:min(n, len(p))])
	for i := len(taken); i < n; i++ {
		e := p[i%len(p)]
		head, tail := strings.Fields(e.Text), strings.Fields(p[(i+i/len(p))%len(p)].Text)
		e.Text = strings.Join(slices.Concat(head[:(len(head)+1)/2], tail[len(tail)/2:]), " ")
		taken = append(taken, e)
	}
	return taken
}

func (p pool) texts() (texts []string) {
	for i := range p {
		texts = append(texts, p[i].Text)
	}
	return texts
}

// tokens cuts the elements as reqsift does, for the peers that cannot.
func (p pool) tokens() (sentences [][]string) {
	lexicon := text.NewLexicon(text.English, text.TagNone, nil)
	for i := range p {
		var words []string
		for _, token := range lexicon.Tokenize(nil, p[i].Text) {
			words = append(words, token.Norm)
		}
		sentences = append(sentences, words)
	}
	return sentences
}
