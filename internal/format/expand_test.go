package format

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"in/b.CSV", "in/a.docx", "in/~$a.docx", "in/.hidden.csv", "in/.git/x.csv", "in/a.docx.decisions.jsonl", "in/old.doc", "in/sub/c.csv",
		"rev [2]/x[1].csv", "rev [2]/x1.csv", "pictures/a.png",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct{ args, files, notice, err string }{
		{args: "in", files: "in/a.docx|in/b.CSV|in/sub/c.csv", notice: `in: skipped what is in no known format: "old.doc"`},
		{args: "in/old.doc|-|in/.hidden.csv", files: "in/old.doc|-|in/.hidden.csv"},
		{args: "in/*.csv|in/b.CSV", files: "in/b.CSV"},
		{args: "in/*.doc*", files: "in/a.docx|in/old.doc"},
		{args: "in/**/*.csv", files: "in/b.CSV|in/sub/c.csv"},
		{args: "*/s?b", files: "in/sub/c.csv"},
		{args: "rev [2]/x[1].csv", files: "rev [2]/x[1].csv"},
		{args: "rev [2]/*.csv", files: "rev [2]/x1.csv|rev [2]/x[1].csv"},
		{args: "gone.csv|in/b.CSV|*.pdf", files: "in/b.CSV", err: "gone.csv: file does not exist: check the name and the folder\n*.pdf: no file has this name"},
		{args: "pictures", notice: `pictures: skipped what is in no known format: "a.png"`, err: "pictures: no file in a known format"},
	} {
		notice := ""
		files, err := Expand(strings.Split(filepath.FromSlash(tt.args), "|"), func(s string) { notice += s })
		if got := filepath.ToSlash(strings.Join(files, "|")); got != tt.files || notice != tt.notice ||
			(err == nil) != (tt.err == "") || !strings.HasPrefix(fmt.Sprint(err), tt.err) {
			t.Errorf("%s: got %s, notice %q, error %v", tt.args, got, notice, err)
		}
	}
}
