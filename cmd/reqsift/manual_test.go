package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reqsift/reqsift"
)

// TestManual runs the commands of the pages that a new user follows, in a folder
// with a copy of examples. An "sh" block holds commands. In a "console" block
// they follow "$ ", and the other lines are what they print. A table row that opens
// with the key R or I is a decision in the review before it.
func TestManual(t *testing.T) {
	scripts := t.TempDir()
	for _, page := range []string{"README.md", "docs/tutorial.md"} {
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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "prints": prints, "review": review, "press": press},
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
		},
	})
}

func scriptOf(markdown string) string {
	var script []string
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
	for _, block := range regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)\n```|^\\| `([RI])` \\| (.*?) \\|").FindAllStringSubmatch(markdown, -1) {
		if block[3] != "" {
			script = append(script, "press "+block[3]+" "+quote(block[4]))
			continue
		}
		for line := range strings.SplitSeq(block[2], "\n") {
			if command, ok := strings.CutPrefix(line, "$ "); ok || block[1] == "sh" {
				script = append(script, scriptCommand(command))
			} else if line != "..." && line != "" {
				script = append(script, "prints "+quote(line))
			}
		}
	}
	return strings.Join(script, "\n") + "\n"
}

func scriptCommand(command string) string {
	command = strings.NewReplacer("go run ./cmd/reqsift", "reqsift", `"`, "'").Replace(command)
	switch words := strings.Fields(command); {
	case words[0] == "go":
		return "" // it would test this package again
	case words[1] == "review":
		return strings.Join(words[1:], " ")
	case words[1] == "audit":
		return "exits 1 " + command
	}
	return command
}

// review is "review FILE ARG...": the command starts to serve, and is then ended.
func review(ts *testscript.TestScript, _ bool, args []string) {
	server := exec.Command("reqsift", append([]string{"review"}, args...)...)
	server.Dir = ts.MkAbs(".")
	stdout, err := server.StdoutPipe()
	ts.Check(errors.Join(err, server.Start()))
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	_ = server.Process.Kill()
	if _ = server.Wait(); !strings.HasPrefix(address, "http://") {
		ts.Fatalf("no page was served")
	}
	ts.Setenv("REVIEWED", ts.MkAbs(args[0]))
}

// press is "press R|I TEXT": it saves that decision for the file last reviewed.
func press(ts *testscript.TestScript, _ bool, args []string) {
	docs, err := reqsift.Reader{}.ReadFiles(context.Background(), ts.Getenv("REVIEWED"))
	ts.Check(err)
	elements := docs[0].Elements
	i := slices.IndexFunc(elements, func(e reqsift.Element) bool { return e.Text == args[1] })
	if i < 0 {
		ts.Fatalf("the file has no such element")
	}
	if elements[i].Decided = reqsift.Information; args[0] == "R" {
		elements[i].Decided = reqsift.Requirement
	}
	_, err = reqsift.SaveDecisions(docs)
	ts.Check(err)
}

// prints is "prints LINE": the last command printed it, but for spacing and for
// the scores, which each training of the built-in model moves.
func prints(ts *testscript.TestScript, _ bool, args []string) {
	scores := regexp.MustCompile(`\s|\?|\d+%|[+-]\d\.\d\d`)
	output := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	if !slices.ContainsFunc(strings.Split(output, "\n"), func(line string) bool {
		return scores.ReplaceAllString(line, "") == scores.ReplaceAllString(args[0], "")
	}) {
		ts.Fatalf("the page shows a line that the command does not print")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, pattern := range []string{"*.md", "*/*.md", "docs/*/*.md"} {
		pages, _ := filepath.Glob("../../" + pattern)
		for _, page := range pages {
			markdown, err := os.ReadFile(page)
			check(t, err)
			for _, link := range regexp.MustCompile(`\]\(([^():#\s]+)[#)]`).FindAllSubmatch(markdown, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
					t.Errorf("%s: %v", page, err)
				}
			}
		}
	}
}
