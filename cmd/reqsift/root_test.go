package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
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

// A flag stands under its command's heading, or among the common ones.
func TestManualHasEveryFlag(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	check(t, err)
	sections := map[string]string{}
	for section := range strings.SplitSeq(string(page), "\n## ") {
		heading, body, _ := strings.Cut(section, "\n")
		sections[strings.TrimSpace(heading)] = body
	}
	for _, cmd := range (&app{console: &console{}}).root().Commands() {
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !strings.Contains(sections[cmd.Name()]+sections["Common flags"], flag[1]) {
				t.Errorf("docs/commands.md lacks %s %s", cmd.Name(), flag[1])
			}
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
	for command, output := range map[string]string{"classify": "out.xlsx", "train": "out.safetensors", "embed": "out.txt"} {
		folder := t.TempDir()
		path := filepath.Join(folder, output)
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
