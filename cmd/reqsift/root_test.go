package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range (&app{console: &console{}}).root().Commands() {
		if !strings.Contains(cmd.Example, "reqsift "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}

// interrupting is standard input at which Ctrl-C is pressed, and which stays open.
type interrupting struct {
	cancel func()
	closed <-chan struct{}
}

func (in interrupting) Read([]byte) (int, error) {
	in.cancel()
	<-in.closed
	return 0, io.EOF
}

func TestInterruptKeepsTheOldFile(t *testing.T) {
	for _, command := range []string{"classify", "train", "embed"} {
		folder := t.TempDir()
		path := filepath.Join(folder, "out.xlsx")
		if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		var stderr strings.Builder
		code := run(ctx, []string{command, "../../examples/pump.txt", "-", "-o", path}, interrupting{cancel, t.Context().Done()}, io.Discard, &stderr)
		data, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if code != exitInterrupted || stderr.String() != "interrupted\n" || string(data) != "old" || len(entries) != 1 {
			t.Errorf("%s: exit %d, stderr %q, file %.10q, folder %v", command, code, stderr.String(), data, entries)
		}
	}
}
