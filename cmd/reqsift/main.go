// Command reqsift tells the binding requirements in a specification from the
// information around them. docs/commands.md is its manual.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/reqsift/reqsift/internal/outfile"
)

// The exit codes.
const (
	exitDone        = 0
	exitFindings    = 1
	exitError       = 2
	exitInterrupted = 130
)

// errFindings is what a command returns to exit with exitFindings, in silence.
var errFindings = errors.New("there are findings")

func main() {
	// The collector counts this memory, which is never touched, and so runs far
	// less often while the heap is small.
	ballast := make([]byte, 32<<20)
	// A closed pipe must come as an error, so that temporary files are removed.
	signal.Ignore(syscall.SIGPIPE)
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	code := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

// run runs one command line and returns its exit code.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// grace is how long an interrupted command has to clean up. It may be waiting
	// for input, or be inside a parser that cannot be stopped.
	const grace = time.Second
	a := &app{stdin: stdin, stdout: stdout, console: &console{w: stderr}}
	root := a.root()
	root.SetArgs(args)
	done := make(chan error, 1)
	go func() { done <- root.ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(grace):
			err = ctx.Err()
		}
	}
	a.flush()
	switch err = withoutClosedPipe(err); {
	case err == nil:
		return exitDone
	case errors.Is(err, errFindings):
		return exitFindings
	case ctx.Err() != nil:
		a.say("interrupted")
		return exitInterrupted
	}
	a.fail(err)
	return exitError
}

// withoutClosedPipe keeps what else went wrong. That the reader of a pipe has
// seen enough is no failure.
func withoutClosedPipe(err error) error {
	if !outfile.IsClosedPipe(err) {
		return err
	}
	var others []error
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			others = append(others, withoutClosedPipe(part))
		}
	}
	return errors.Join(others...)
}
