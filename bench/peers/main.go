//go:build linux

// Command peers times reqsift beside other tools, and through each of its
// interfaces at three sizes. bench/README.md describes the method. Run it in the
// repository's root:
//
//	go run ./bench/peers [-corpus FOLDER] [-runs N] [-scale X] [peers | wide | ROW]...
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
)

// A row is one measurement, which prints its own lines.
type row struct {
	name string
	run  func(*bench)
}

// A bench holds what the rows share.
type bench struct {
	corpus  string // with en/train, en/dev and en/unlabelled
	work    string // for inputs and outputs
	reqsift string // the command
	runs    int    // 0 leaves it to each part
	scale   float64
	// labelled is the text of en/train, and mixed also has the unlabelled text.
	labelled, mixed pool
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 2 && os.Args[1] == workerFlag {
		work(os.Args[2], os.Args[3:])
		return
	}
	var b bench
	flag.StringVar(&b.corpus, "corpus", "../shared/corpus", "`folder` with en/train, en/dev and en/unlabelled")
	flag.IntVar(&b.runs, "runs", 0, "`number` of runs behind each median (default: 3 for peers, 1 for wide)")
	flag.Float64Var(&b.scale, "scale", 1, "`factor` on all sizes; below 1 it only tries the benchmark out")
	list := flag.Bool("list", false, "print the names of the rows")
	flag.Parse()
	rows := choose(flag.Args())
	if *list {
		for _, r := range rows {
			fmt.Println(r.name)
		}
	} else if failed := b.run(rows); len(failed) > 0 {
		log.Fatalf("failed: %v", failed)
	}
}

// choose takes the names of parts and rows, and patterns such as "in-*".
func choose(patterns []string) (chosen []row) {
	parts := map[string][]row{"peers": peerRows(), "wide": wideRows()}
	if len(patterns) == 0 {
		return parts["peers"]
	}
	for _, pattern := range patterns {
		rows := parts[pattern]
		for _, r := range slices.Concat(parts["peers"], parts["wide"]) {
			if must(path.Match(pattern, r.name)) {
				rows = append(rows, r)
			}
		}
		if len(rows) == 0 {
			log.Fatalf("no row is called %q: `-list peers wide` names them", pattern)
		}
		chosen = append(chosen, rows...)
	}
	return chosen
}

// run returns the names of the rows that failed. They do not stop the others.
func (b *bench) run(rows []row) (failed []string) {
	b.mixed, b.labelled = readPools(b.corpus)
	b.work = must(os.MkdirTemp("", "reqsift-bench-"))
	defer os.RemoveAll(b.work)
	b.reqsift = b.path("reqsift")
	command{args: []string{"go", "build", "-o", b.reqsift, "./cmd/reqsift"}, env: []string{"CGO_ENABLED=0"}}.output()
	fmt.Printf("%s on %d cores, at scale %g. Times are wall-clock medians, with CPU time and peak memory in brackets.\n\n", runtime.Version(), runtime.NumCPU(), b.scale)
	for _, r := range rows {
		func() {
			defer func() {
				if err := recover(); err != nil {
					log.Printf("%s: %v", r.name, err)
					failed = append(failed, r.name)
				}
			}()
			r.run(b)
		}()
	}
	return failed
}

func (b *bench) path(name string) string { return filepath.Join(b.work, name) }

func (b *bench) scaled(n int) int { return max(int(float64(n)*b.scale), 1) }

// once calls create unless it has already made the file or folder, and returns its path.
func (b *bench) once(name string, create func(path string)) string {
	if _, err := os.Stat(b.path(name)); err != nil {
		create(b.path(name))
	}
	return b.path(name)
}

// peer returns the path of a peer's program. The first call installs them all.
func (b *bench) peer(program string) string {
	folder := cmp.Or(os.Getenv("PEERS_DIR"), filepath.Join(must(os.UserCacheDir()), "reqsift-peers"))
	if _, err := os.Stat(folder); err != nil {
		log.Printf("installing the peers in %s", folder)
		command{args: []string{
			"micromamba", "create", "-y", "-p", folder, "-c", "conda-forge",
			"python=3.12", "pytorch-cpu=2.10.0", "onnx=1.21.0", "onnxruntime=1.24.2", "fasttext=0.9.2",
			"gensim=4.4.0", "spacy=3.8.16", "spacy-model-en_core_web_sm=3.8.0",
		}}.output()
	}
	return filepath.Join(folder, "bin", program)
}

// check ends the present row if there is an error.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
