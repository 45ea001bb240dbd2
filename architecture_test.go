package reqsift_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	for row, cell := range regexp.MustCompile(`(?m)^\| [^|]*`).FindAllString(string(page), -1) {
		for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(cell, -1) {
			rows[name[1]] = row
		}
	}
	ours := regexp.MustCompile(`github\.com/reqsift/reqsift(?:/internal)?/?(\w*)`)
	list, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{.Imports}}", "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	rows[""] = rows["."]
	for line := range strings.Lines(string(list)) {
		packages := ours.FindAllStringSubmatch(line, -1)
		row, ok := rows[packages[0][1]]
		if !ok {
			t.Errorf("docs/architecture.md lacks %s", packages[0][0])
		}
		for _, imported := range packages[1:] {
			if rows[imported[1]] < row {
				t.Errorf("%s imports %s, which is above it", packages[0][0], imported[0])
			}
		}
	}
}
