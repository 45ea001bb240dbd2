package reqsift

import (
	"context"
	"runtime"
)

// A step is the next thing that a file has for the caller's goroutine to do.
type step func() error

// stream reads files side by side, runs work on their documents side by side,
// and hands the outcomes and the notices on in reading order. Its short queues
// bound the memory. Once it returns, its goroutines end at their next document.
func stream[T any](ctx context.Context, r Reader, paths []string, work func(*Document) (T, error), emit func(T) error) error {
	const mostAhead = 8 // files or documents, however many processors there are
	if _, err := r.options("").String(nil); err != nil {
		return err // an unknown encoding, which would fail every file
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var failures ReadError
	files, err := r.Expand(paths...)
	if err != nil {
		failures.Errors = append(failures.Errors, err)
	}
	processors := runtime.GOMAXPROCS(0)
	working := make(chan struct{}, processors)

	read := func(path string, steps chan<- step) {
		defer close(steps)
		ordered := r
		if r.Notice != nil {
			ordered.Notice = func(line string) { send(ctx, steps, func() error { r.Notice(line); return nil }) }
		}
		err := ordered.readFile(path, func(doc *Document) error {
			if send(ctx, working, struct{}{}) {
				outcome := begin(func() (T, error) {
					defer func() { <-working }()
					return work(doc)
				})
				send(ctx, steps, func() error { return outcome(ctx, emit) })
			}
			return ctx.Err()
		})
		send(ctx, steps, func() error {
			if err != nil {
				failures.Errors = append(failures.Errors, err)
			} else {
				failures.Read++
			}
			return nil
		})
	}

	ahead := min(processors, mostAhead)
	var queue []chan step
	for len(files)+len(queue) > 0 {
		for len(files) > 0 && len(queue) <= ahead {
			steps := make(chan step, ahead+1)
			go read(files[0], steps)
			files, queue = files[1:], append(queue, steps)
		}
		select {
		case next, open := <-queue[0]:
			if !open {
				queue = queue[1:]
			} else if err := next(); err != nil {
				return err
			}
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if len(failures.Errors) > 0 {
		return &failures
	}
	return nil
}

// begin starts work, and returns a function that waits to pass on its outcome.
func begin[T any](work func() (T, error)) func(context.Context, func(T) error) error {
	var outcome T
	done := make(chan error, 1)
	go func() {
		var err error
		outcome, err = work()
		done <- err
	}()
	return func(ctx context.Context, emit func(T) error) error {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-done:
			if err != nil {
				return err
			}
			return emit(outcome)
		}
	}
}

// send reports whether value was sent before ctx ended.
func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
