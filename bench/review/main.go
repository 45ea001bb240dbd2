// Command review measures the review queue. It replays the given labels of each
// document as the reviewer, and prints the table of docs/review.md.
//
//	go run ./bench/review [-model FILE] [-plot docs/review-curve.svg] FILE...
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/review"
)

// The replay is looked at after every step of so many percent of the elements.
const percentPerStep, steps = 5, 8

// A point is the state of one document's review after a step.
type point struct {
	errors, errorsFixedQueue int // still there
	missed                   int
	estimate                 review.Estimate
}

// A stop is the state of one document's review when the page first advises it.
type stop struct{ checked, elements, found, requirements int }

func main() {
	modelPath := flag.String("model", "", "model `file` (default: built in)")
	plotPath := flag.String("plot", "", "SVG `file` to draw the curve in")
	flag.Parse()
	if err := run(*modelPath, *plotPath, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(modelPath, plotPath string, files []string) error {
	docs, err := reqsift.Reader{IgnoreDecisions: true}.ReadFiles(context.Background(), files...)
	if err != nil || len(docs) == 0 {
		return errors.Join(err, errors.New("name labelled files"))
	}
	var chooser model.Chooser
	if modelPath != "" {
		if chooser.Model, err = model.Load(modelPath); err != nil {
			return err
		}
	}
	replays, stops := make([][steps + 1]point, len(docs)), make([]stop, len(docs))
	err = parallel.Try(len(docs), func(d int) error {
		analysis, err := chooser.Analyse(docs[d])
		if err == nil {
			replays[d], stops[d] = replay(analysis)
		}
		return err
	})
	if err != nil {
		return err
	}
	learning, fixed := summarise(replays)
	summariseDocuments(replays)
	summariseStops(stops)
	if plotPath == "" {
		return nil
	}
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text, p.Y.Max = "elements checked, %", "initial errors gone, %", 100
	p.Add(plotter.NewGrid())
	last := float64(steps * percentPerStep)
	if err := plotutil.AddLinePoints(p, "learning", learning, "fixed queue", fixed, "random order", plotter.XYs{{}, {X: last, Y: last}}); err != nil {
		return err
	}
	return p.Save(14*vg.Centimeter, 9*vg.Centimeter, plotPath)
}

func replay(analysis *model.Analysis) (points [steps + 1]point, advised stop) {
	const turnsPerLook = 10 // at the advice, which is slow to work out at every turn
	results := analysis.Results(model.Options{})
	queue := review.NewQueue([]*model.Analysis{analysis}, results)
	fixed, decided := queue.Next(len(results), nil), make([]*decisions.Record, len(results))
	look := func(checked int) point {
		p := point{estimate: queue.Missed()}
		for n, turn := range fixed {
			r := &results[turn.Element]
			wrong := r.Scored() && r.Given != r.Label
			left := wrong && decided[turn.Element] == nil
			p.errorsFixedQueue += count(wrong && n >= checked)
			p.errors += count(left)
			p.missed += count(left && r.Label == dataset.Information)
		}
		return p
	}
	for i := range results {
		advised.requirements += count(results[i].Scored() && results[i].Given == dataset.Requirement)
	}
	for checked, step := 0, 0; ; checked++ {
		last := checked == len(fixed)
		for ; step <= steps && (last || checked == len(results)*step*percentPerStep/100); step++ {
			points[step] = look(checked)
		}
		if advised.elements == 0 && (last || checked%turnsPerLook == 0) {
			if p := look(checked); p.estimate.Stop {
				advised.checked, advised.elements, advised.found = checked, len(results), advised.requirements-p.missed
			}
		}
		if last || step > steps && advised.elements > 0 {
			return points, advised
		}
		turn := queue.Next(1, nil)[0]
		r := &results[turn.Element]
		decided[turn.Element] = &decisions.Record{Label: cmp.Or(r.Given, r.Label), Via: turn.Via, Shown: queue.Probability(turn.Element)}
		queue.Learn(decided)
	}
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// summarise prints a row for each step, and returns the two curves.
func summarise(replays [][steps + 1]point) (learning, fixed plotter.XYs) {
	fmt.Printf("| Checked | Errors gone | With a fixed queue | Mean of documents | Still missed | Estimated | %.0f%% intervals that hold | Truth above |\n", 100*review.Coverage)
	fmt.Println("|---|---|---|---|---|---|---|---|")
	initial, allHeld := 0, 0
	for step := range steps + 1 {
		var sum point
		var held, above, withErrors int
		var shares float64
		for _, points := range replays {
			p := points[step]
			sum.errors, sum.errorsFixedQueue = sum.errors+p.errors, sum.errorsFixedQueue+p.errorsFixedQueue
			sum.missed, sum.estimate.Median = sum.missed+p.missed, sum.estimate.Median+p.estimate.Median
			held += count(p.estimate.Low <= p.missed && p.missed <= p.estimate.High)
			above += count(p.missed > p.estimate.High)
			if points[0].errors > 0 {
				shares, withErrors = shares+1-float64(p.errors)/float64(points[0].errors), withErrors+1
			}
		}
		initial, allHeld = max(initial, sum.errors), allHeld+held
		gone := func(left int) plotter.XY {
			return plotter.XY{X: float64(step * percentPerStep), Y: 100 - 100*float64(left)/float64(max(initial, 1))}
		}
		learning, fixed = append(learning, gone(sum.errors)), append(fixed, gone(sum.errorsFixedQueue))
		fmt.Printf("| %d%% | %.1f%% | %.1f%% | %.1f%% | %d | %d | %d of %d | %d |\n", step*percentPerStep, learning[step].Y, fixed[step].Y,
			100*shares/float64(max(withErrors, 1)), sum.missed, sum.estimate.Median, held, len(replays), above)
	}
	fmt.Printf("\n%d documents with %d initial errors; %.0f%% of all intervals hold\n", len(replays), initial, 100*float64(allHeld)/float64(len(replays)*(steps+1)))
	return learning, fixed
}

// summariseDocuments says how evenly the documents meet the queue's aim.
func summariseDocuments(replays [][steps + 1]point) {
	const checked, aim = 20, 70 // percent of the elements, and of the errors
	met, worse, lowest := 0, 0, 100.0
	for _, points := range replays {
		p := points[checked/percentPerStep]
		gone := 100 - 100*float64(p.errors)/float64(max(points[0].errors, 1))
		met, worse, lowest = met+count(gone >= aim), worse+count(p.errors > p.errorsFixedQueue), min(lowest, gone)
	}
	fmt.Printf("After %d%%: %d%% or more of the errors are gone in %d of %d documents, and %.1f%% in the worst; the fixed queue does better in %d\n",
		checked, aim, met, len(replays), lowest, worse)
}

func summariseStops(stops []stop) {
	var sum stop
	enough, lowest := 0, 1.0
	for _, s := range stops {
		sum = stop{sum.checked + s.checked, sum.elements + s.elements, sum.found + s.found, sum.requirements + s.requirements}
		recall := 1 - float64(s.requirements-s.found)/float64(max(s.requirements, 1))
		enough, lowest = enough+count(recall >= review.Enough), min(lowest, recall)
	}
	fmt.Printf("Stopping when the page says so: %.1f%% checked, %.1f%% of the requirements found; %.0f%% or more in %d of %d documents, and %.1f%% in the worst\n",
		100*float64(sum.checked)/float64(sum.elements), 100*float64(sum.found)/float64(max(sum.requirements, 1)), 100*review.Enough, enough, len(stops), 100*lowest)
}
