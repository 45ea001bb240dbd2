// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every i below n, on up to GOMAXPROCS goroutines, and
// returns when all calls have.
func Each(n int, work func(i int)) {
	var next atomic.Int64
	run := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
}

// Chunks cuts the numbers below n into ranges of the given size, and calls work
// for each as Each does.
func Chunks(n, size int, work func(from, to int)) {
	Each((n+size-1)/size, func(i int) { work(i*size, min(n, (i+1)*size)) })
}

// Try is Each for work that can fail. It returns the error of the lowest i.
func Try(n int, work func(i int) error) error {
	errs := make([]error, n)
	Each(n, func(i int) { errs[i] = work(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
