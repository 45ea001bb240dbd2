//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/decisions"
)

// An input is what a library call works on. Reading it is not timed.
type input struct {
	path string
	docs []*reqsift.Document
	all  pool
}

func libraryCalls() map[string]func(input) {
	ctx := context.Background()
	var classifier reqsift.Classifier
	var reader reqsift.Reader
	return map[string]func(input){
		"ClassifyFile": func(in input) { must(reqsift.ClassifyFile(in.path)) },
		"Classify":     func(in input) { must(reqsift.Classify(strings.Join(in.all.texts(), "\n\n"))) },
		"ReadFiles":    func(in input) { must(reader.ReadFiles(ctx, in.path)) },
		"WriteBack":    func(in input) { must(classifier.WriteBack(io.Discard, reader, in.path)) },
		"WriteFile":    func(in input) { check(reqsift.WriteFile(in.path+".jsonl", must(reqsift.ClassifyFile(in.path)))) },
		"Audit":        func(in input) { must(classifier.Audit(ctx, in.docs, reqsift.AuditOptions{})) },
		"Evaluate":     func(in input) { must(classifier.Evaluate(ctx, in.docs)) },
		"TrainVectors": func(in input) { must(reqsift.TrainVectors(ctx, in.docs, reqsift.DefaultConfig(), reqsift.Observer{})) },
		"Document":     func(in input) { must(classifier.Document(&reqsift.Document{Elements: in.all})) },
		"Files": func(in input) {
			check(classifier.Files(ctx, reader, []string{in.path}, func([]reqsift.Result) error { return nil }))
		},
		"Sentence": func(in input) {
			for i := range in.all {
				must(classifier.Sentence(in.all[i].Text))
			}
		},
		"Diff": func(in input) {
			reqsift.Diff([]*reqsift.Document{{Elements: in.all}}, []*reqsift.Document{{Elements: in.all.revised()}})
		},
		"Train": func(in input) {
			model, _, err := reqsift.Train(ctx, reqsift.TrainingData{Labelled: in.docs}, reqsift.DefaultConfig(), reqsift.Observer{})
			check(err)
			check(model.Save(ctx, in.path+".safetensors"))
			must(reqsift.LoadModel(in.path + ".safetensors"))
		},
	}
}

func timeLibrary(args []string) sample {
	in := input{path: args[1], docs: must(reqsift.Reader{}.ReadFiles(context.Background(), args[1]))}
	for _, doc := range in.docs {
		in.all = append(in.all, doc.Elements...)
	}
	call := libraryCalls()[args[0]]
	return timeCall(func() { call(in) })
}

// A request is one that the review page makes. The zero request stands for the
// start of the server.
type request struct{ method, path, body string }

func decide(element int) request {
	return request{http.MethodPost, "decide", fmt.Sprintf(`[{"element":%d,"label":%q}]`, element, []string{"requirement", "information"}[element%2])}
}

// decided is the number of decisions that come before the request that is timed.
const decided = 6

func reviewRequests() map[string]request {
	return map[string]request{
		"start":   {},
		"page":    {method: http.MethodGet},
		"state":   {method: http.MethodGet, path: "state"},
		"reasons": {method: http.MethodGet, path: fmt.Sprint("reasons/", decided)},
		"skip":    {method: http.MethodPost, path: fmt.Sprint("skip/", decided)},
		"decide":  decide(decided),
		"export":  {method: http.MethodGet, path: "export/xlsx"},
	}
}

// timeReview serves a review on the loopback interface, and is its browser.
func timeReview(args []string) sample {
	defer os.Remove(decisions.Path(args[1]))
	var address string
	start := timeCall(func() {
		ready := make(chan string)
		go func() {
			check(new(reqsift.Classifier).Review(context.Background(), reqsift.Reader{}, args[1], 0, func(a string) { ready <- a }))
		}()
		address = <-ready
	})
	timed := reviewRequests()[args[0]]
	if timed == (request{}) {
		return start
	}
	for element := range decided {
		decide(element).send(address)
	}
	return timeCall(func() { timed.send(address) })
}

func (r request) send(address string) {
	req := must(http.NewRequest(r.method, address+r.path, strings.NewReader(r.body)))
	req.Header.Set("Origin", "http://"+req.Host)
	response, err := http.DefaultClient.Do(req)
	check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		panic(fmt.Errorf("%s /%s: %s", r.method, r.path, must(io.ReadAll(response.Body))))
	}
	must(io.Copy(io.Discard, response.Body))
}
