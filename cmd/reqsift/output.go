package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/format"
	"github.com/reqsift/reqsift/internal/outfile"
	"github.com/reqsift/reqsift/internal/report"
)

// An output is where a command's data go: a file, or else standard output.
type output struct {
	app     *app
	path    string
	name    string // of the format, as the flag gave it
	formats []report.Format
}

// formatFlag adds --format, for a command that only prints. The first format is
// the default.
func (a *app) formatFlag(cmd *cobra.Command, formats ...report.Format) *output {
	o := &output{app: a, formats: formats}
	cmd.Flags().StringVarP(&o.name, "format", "f", "", "`name` of the output format: "+report.List(formats))
	complete(cmd, "format", formats...)
	return o
}

// outputFlags adds --format and --output.
func (a *app) outputFlags(cmd *cobra.Command, formats ...report.Format) *output {
	o := a.formatFlag(cmd, formats...)
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "`file` to write, by default in the format of its extension")
	return o
}

func (o *output) isFile() bool { return o.path != "" && o.path != "-" }

// terminal returns the zero Terminal unless the output goes to one.
func (o *output) terminal() report.Terminal {
	if o.isFile() {
		return report.Terminal{}
	}
	return report.TerminalOf(o.app.stdout)
}

// format returns the format that the flags ask for.
func (o *output) format() (report.Format, error) {
	f, err := report.Choose(o.name, o.path, o.formats)
	if err == nil && f.Binary() && o.terminal().Width > 0 {
		return "", fmt.Errorf("%s is not for a terminal: name a file with --output", f)
	}
	return f, err
}

// check returns an error if the output cannot be written, or is one of inputs:
// the expanded files, the model and the recipe. Call it before the work.
func (o *output) check(inputs ...string) error {
	inputs = append(slices.Clip(inputs), o.app.decisionsPath)
	if decisions.IsPath(o.path) {
		return fmt.Errorf("%s: that is the name of a decisions file: name another output", o.path)
	}
	if !o.isFile() {
		if input, ok := redirected(o.app.stdout, inputs...); ok {
			return fmt.Errorf("standard output goes to the input %s: redirect it to another file", input)
		}
		return nil
	}
	if _, ok := redirected(o.app.stdin, o.path); ok && slices.Contains(inputs, format.Stdin) {
		return fmt.Errorf("%s: that would overwrite the file on standard input: name another output", o.path)
	}
	return outfile.Check(o.path, inputs...)
}

// redirected returns the one of paths that a standard stream is.
func redirected(stream any, paths ...string) (path string, ok bool) {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return outfile.Among(info, paths)
		}
	}
	return "", false
}

// write gives fill a buffered writer. A file is replaced only if fill succeeds.
func (o *output) write(ctx context.Context, fill func(io.Writer) error) error {
	if o.isFile() {
		return outfile.Write(ctx, o.path, fill)
	}
	return outfile.Stream("standard output", o.app.stdout, fill)
}

// print writes s.
func (o *output) print(ctx context.Context, s string) error {
	return o.write(ctx, func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	})
}

// options returns the options for a report.Writer of format f, and the writer to
// give it. On a terminal, data formats lose their control characters too.
func (o *output) options(w io.Writer, f report.Format) (io.Writer, report.Options) {
	opts := report.Options{Terminal: o.terminal(), ByteOrderMark: o.isFile(), Notice: o.app.notice}
	if opts.Terminal.Width > 0 && f != report.Text {
		w = cleanLines{w}
	}
	return w, opts
}

type cleanLines struct{ w io.Writer }

func (c cleanLines) Write(p []byte) (int, error) {
	lines := strings.Split(string(p), "\n")
	for i := range lines {
		lines[i] = report.Clean(lines[i])
	}
	_, err := io.WriteString(c.w, strings.Join(lines, "\n"))
	return len(p), err
}
