//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A job is a command that replaces a file.
type job struct{ verb, input, output string }

func writingJobs() []job {
	return []job{
		{"train", "door-module.csv", "model.safetensors"},
		{"classify", "door-module.csv", "back.csv"},
		{"classify", "customer-spec.docx", "back.docx"},
		{"classify", "pump.txt", "back.txt"},
		{"classify", "customer-spec.docx", "review.xlsx"},
		{"classify", "customer-spec.docx", "new.reqifz"},
	}
}

// A site is a folder with an old output. It is the temporary folder too.
type site struct {
	t            *testing.T
	folder, path string
	stderr       bytes.Buffer
}

const oldOutput = "what was there before"

func newSite(t *testing.T, output string) *site {
	s := &site{t: t, folder: t.TempDir()}
	s.path = filepath.Join(s.folder, output)
	s.must(os.WriteFile(s.path, []byte(oldOutput), 0o666))
	return s
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v\n%s", err, &s.stderr)
	}
}

// command runs reqsift in examples, after the shell commands in setup. Training is short.
func (s *site) command(setup string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), "sh", slices.Concat([]string{"-c", setup + "\n" + `exec reqsift "$@"`, "sh"}, args)...)
	cmd.Dir, cmd.Stderr = "../../examples", &s.stderr
	cmd.Env = append(os.Environ(), "TMPDIR="+s.folder, "REQSIFT_START=none", "REQSIFT_AUGMENT=false", "REQSIFT_CNN_EPOCHS=1", "REQSIFT_HYBRID_EPOCHS=1")
	return cmd
}

func (s *site) output() string {
	data, err := os.ReadFile(s.path)
	s.must(err)
	return string(data)
}

// wantEnd checks how cmd ends, and that the output is alone in its folder.
func (s *site) wantEnd(cmd *exec.Cmd, code int, lastLine string) {
	s.t.Helper()
	_ = cmd.Wait() // the code is checked below
	lines := strings.Split(strings.TrimSpace(s.stderr.String()), "\n")
	if cmd.ProcessState.ExitCode() != code || !strings.HasSuffix(lines[len(lines)-1], lastLine) || strings.Contains(s.stderr.String(), "goroutine ") {
		s.t.Errorf("%v, with this on stderr:\n%swant exit %d and the last line %q", cmd.ProcessState, &s.stderr, code, lastLine)
	}
	if entries, _ := os.ReadDir(s.folder); len(entries) != 1 {
		s.t.Errorf("left behind: %v", entries)
	}
}

func (s *site) wantOldOutput() {
	s.t.Helper()
	if got := s.output(); got != oldOutput {
		s.t.Errorf("the old output became %d bytes: %.20q", len(got), got)
	}
}

// awaitWriting returns when a file in the folder has new content.
func (s *site) awaitWriting() {
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); {
		entries, _ := os.ReadDir(s.folder)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && !info.IsDir() && info.Size() > 0 && info.Size() != int64(len(oldOutput)) {
				return
			}
		}
	}
	s.t.Fatal("nothing was written")
}

func TestKillLeavesTheOldFileOrTheWholeNewOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, j := range writingJobs()[:4] { // the others have the time of day in them
		t.Run(j.output, func(t *testing.T) {
			whole, start := newSite(t, j.output), time.Now()
			whole.must(whole.command("", j.verb, j.input, "-o", whole.path).Run())
			took := time.Since(start)
			for round := range 6 {
				s := newSite(t, j.output)
				cmd := s.command("", j.verb, j.input, "-o", s.path)
				s.must(cmd.Start())
				if round%3 == 0 { // a random moment seldom meets the writing
					s.awaitWriting()
				} else {
					time.Sleep(time.Duration(random.Float64() * float64(took)))
				}
				s.must(cmd.Process.Kill())
				_ = cmd.Wait() // it may have finished first
				if s.output() != whole.output() {
					s.wantOldOutput()
				}
			}
		})
	}
}

// A limit on the size of files fails a write partway, as a full disk does.
func TestFullDiskKeepsTheOldFile(t *testing.T) {
	for _, j := range append(writingJobs(), job{"embed", "corpus", "vectors.txt"}) {
		t.Run(j.output, func(t *testing.T) {
			s := newSite(t, j.output)
			cmd := s.command("ulimit -f 1", j.verb, j.input, "-o", s.path)
			s.must(cmd.Start())
			s.wantEnd(cmd, exitError, j.output+": cannot be written (file too large): free some space, or write to another disk")
			s.wantOldOutput()
		})
	}
}

func TestFullStandardOutputIsAnError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	s := newSite(t, "unused")
	cmd := s.command("exec >/dev/full", "classify", "pump.txt")
	s.must(cmd.Start())
	s.wantEnd(cmd, exitError, "standard output: cannot be written (no space left on device): free some space, or write to another disk")
}

// Each job here would go on for minutes, so it is the signal that ends it.
func TestSignalEndsTheWorkAndCleansUp(t *testing.T) {
	table, err := os.ReadFile("../../examples/door-module.csv")
	if err != nil {
		t.Fatal(err)
	}
	const endless = "export REQSIFT_CNN_EPOCHS=1000 REQSIFT_CNN_PATIENCE=0 REQSIFT_EMBEDDING_EPOCHS=1000 REQSIFT_EMBEDDING_DIMENSIONS=1024"
	signals := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
	for i, j := range []job{{"train", "-", "model.safetensors"}, {"embed", "-", "vectors.txt"}, {"classify", "-", "review.xlsx"}} {
		t.Run(j.verb, func(t *testing.T) {
			s := newSite(t, j.output)
			cmd := s.command(endless, j.verb, j.input, "-o", s.path)
			stdin, err := cmd.StdinPipe()
			s.must(errors.Join(err, cmd.Start()))
			// That is more than a pipe holds, so the command is at work once it is written.
			_, rows, _ := bytes.Cut(table, []byte("\n"))
			_, err = stdin.Write(slices.Concat(table, bytes.Repeat(rows, 50)))
			s.must(err)
			if j.verb != "classify" {
				s.must(stdin.Close())
			}
			time.Sleep(100 * time.Millisecond)
			s.must(cmd.Process.Signal(signals[i]))
			s.wantEnd(cmd, exitInterrupted, "interrupted")
			s.wantOldOutput()
		})
	}
}

func TestHangUpIsIgnoredUnderNohup(t *testing.T) {
	s := newSite(t, "out.jsonl")
	cmd := s.command("trap '' HUP", "classify", "-", "-o", s.path)
	stdin, err := cmd.StdinPipe()
	s.must(errors.Join(err, cmd.Start()))
	_, err = io.WriteString(stdin, strings.Repeat("The pump shall start.\n\n", 5000))
	s.must(errors.Join(err, cmd.Process.Signal(syscall.SIGHUP), stdin.Close()))
	s.wantEnd(cmd, exitDone, "wrote "+s.path)
}

// startUnread starts a command whose standard output is a pipe with no reader.
func (s *site) startUnread(args ...string) *exec.Cmd {
	reader, writer, err := os.Pipe()
	s.must(errors.Join(err, reader.Close()))
	defer writer.Close()
	cmd := s.command("", args...)
	cmd.Stdout = writer
	s.must(cmd.Start())
	return cmd
}

func TestClosedPipeHidesNoOtherEnd(t *testing.T) {
	s := newSite(t, "unused")
	s.wantEnd(s.startUnread("classify", "missing.txt", "pump.txt"), exitError, "missing.txt: file does not exist: check the name and the folder")
	s.wantEnd(s.startUnread("audit", "door-module.csv"), exitFindings, "")
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	recipe := filepath.Join(t.TempDir(), "search.yaml")
	check(t, os.WriteFile(recipe, []byte("search: [{key: hybrid.hidden, values: [0, 2]}]"), 0o666))
	for _, args := range [][]string{
		{"classify", "customer-spec.docx"},
		{"classify", "customer-spec.docx", "--format", "xlsx"},
		{"diff", "customer-spec.docx", "customer-spec-rev-b.docx"},
		{"embed", "corpus", "-o", "-"},
		{"explain", "The relay must not open."},
		{"train", "door-module.csv", "-o"},
		{"train", "door-module.csv", "--config", recipe, "--search", "2", "-o"},
		{"info"}, {"init", "-"}, {"--help"}, {"--version"}, {"completion", "bash"},
	} {
		t.Run(args[0], func(t *testing.T) {
			s := newSite(t, "unused")
			model := filepath.Join(t.TempDir(), "model.safetensors")
			if args[0] == "train" {
				args = append(args, model)
			}
			s.wantEnd(s.startUnread(args...), exitDone, "")
			if stderr := s.stderr.String(); strings.Contains(stderr, "reqsift:") || strings.Contains(stderr, "broken pipe") {
				t.Errorf("stderr: %s", stderr)
			}
			if _, err := os.Stat(model); args[0] == "train" && err != nil {
				t.Error("the model was lost with the table of scores")
			}
		})
	}
}
