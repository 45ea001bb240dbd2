package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestManual runs the commands of the pages that a new user follows, in a folder
// with a copy of examples. An "sh" block holds commands. In a "console" block
// they follow "$ ", and the other lines are what they print.
func TestManual(t *testing.T) {
	scripts := t.TempDir()
	for _, page := range []string{"README.md"} {
		markdown, err := os.ReadFile(filepath.Join("../..", page))
		if err != nil {
			t.Fatal(err)
		}
		script := scriptOf(string(markdown))
		if !strings.Contains(script, "reqsift classify") {
			t.Fatalf("%s: found no command", page)
		}
		if err := os.WriteFile(filepath.Join(scripts, filepath.Base(page)+".txtar"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:  scripts,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "prints": prints},
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
		},
	})
}

func scriptOf(markdown string) string {
	var script []string
	for _, block := range regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)\n```").FindAllStringSubmatch(markdown, -1) {
		for line := range strings.SplitSeq(block[2], "\n") {
			if command, ok := strings.CutPrefix(line, "$ "); ok || block[1] == "sh" {
				script = append(script, scriptCommand(command))
			} else if line != "..." && line != "" {
				script = append(script, "prints '"+strings.ReplaceAll(line, "'", "''")+"'")
			}
		}
	}
	return strings.Join(script, "\n") + "\n"
}

func scriptCommand(command string) string {
	command = strings.NewReplacer("go run ./cmd/reqsift", "reqsift", `"`, "'").Replace(command)
	switch words := strings.Fields(command); {
	case words[0] == "go", words[0] == "goreleaser":
		return "" // they would build or test this package again
	case words[1] == "review":
		return "reqsift review --help " + strings.Join(words[2:], " ") // it would run until Ctrl-C
	case words[1] == "audit":
		return "exits 1 " + command
	}
	return command
}

// prints is "prints LINE": the last command printed it, but for spacing and for
// the scores, which each training of the built-in model moves.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	scores := regexp.MustCompile(`\s|\?|\d+%`)
	output := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	if !slices.ContainsFunc(strings.Split(output, "\n"), func(line string) bool {
		return scores.ReplaceAllString(line, "") == scores.ReplaceAllString(args[0], "")
	}) {
		ts.Fatalf("the page shows a line that the command does not print")
	}
}
