// Command audit measures the audit and the explanations, and prints the tables of
// docs/audit.md.
//
//	go run ./bench/audit [-seeds N] [-model FILE] FILE...   # plant errors and find them
//	go run ./bench/audit -words FILE...                     # remove the top-weighted words
//	go run ./bench/audit -modules FILE...                   # audit 80 modules of 1,000 elements
//
// Each FILE is labelled, and is audited by itself.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/model"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run() (err error) {
	var chooser model.Chooser
	flag.Func("model", "model `file` in the place of the built-in ones, such as one that has not seen FILE", func(path string) error {
		chooser.Model, err = model.Load(path)
		return err
	})
	seeds := flag.Int("seeds", 3, "`number` of plantings of each kind")
	words := flag.Bool("words", false, "measure the explanations")
	modules := flag.Bool("modules", false, "measure the time")
	if flag.Parse(); flag.NArg() == 0 {
		return errors.New("name labelled files")
	}
	var files []file
	for _, path := range flag.Args() {
		f, err := analyse(chooser, path)
		if err != nil {
			return err
		}
		files = append(files, f)
	}
	switch {
	case *modules:
		return timeModules(files)
	case *words:
		measureWords(files)
	default:
		measurePlanted(files, *seeds)
	}
	return nil
}

// A file is analysed once, since the model never looks at a label.
type file struct {
	name     string
	analyses []*model.Analysis
}

func analyse(chooser model.Chooser, path string) (file, error) {
	docs, err := reqsift.Reader{IgnoreDecisions: true}.ReadFiles(context.Background(), path)
	f := file{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), analyses: make([]*model.Analysis, len(docs))}
	for d := 0; err == nil && d < len(docs); d++ {
		f.analyses[d], err = chooser.Analyse(docs[d])
	}
	return f, err
}

// A place is an element of a file that has a label and is no heading.
type place struct{ doc, index int }

func (f file) places() (places []place) {
	for d, a := range f.analyses {
		for i := range a.Document.Elements {
			if a.Document.Elements[i].Scored() {
				places = append(places, place{d, i})
			}
		}
	}
	return places
}

// printHeader and printRow print a Markdown table with a column for each file.
func printHeader(files []file) {
	fmt.Print("| |")
	for _, f := range files {
		fmt.Printf(" %s |", f.name)
	}
	fmt.Print(" mean |\n|---|", strings.Repeat("---|", len(files)+1), "\n")
}

func printRow(title, format string, values []float64) {
	fmt.Printf("| %s |", title)
	mean := 0.0
	for _, v := range values {
		fmt.Printf(" "+format+" |", v)
		mean += v / float64(len(values))
	}
	fmt.Printf(" "+format+" |\n", mean)
}
