// Command notices writes the third-party notices of a release to a file. It
// fails if a linked module has no licence. Run it in the repository's root:
//
//	go run ./notices THIRD-PARTY-NOTICES.txt
package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./notices FILE")
	}
	var out bytes.Buffer
	if err := gather(&out); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], out.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func gather(out *bytes.Buffer) error {
	pdfium, err := fs.Glob(os.DirFS("."), "notices/pdfium/*")
	if err != nil {
		return err
	}
	own := append([]string{"notices/README.md", "checkpoints/README.md", "internal/text/wordnet/LICENSE"}, pdfium...)
	if err := quote(out, "reqsift", ".", own); err != nil {
		return err
	}
	modules, err := linkedModules()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		files := licenceFiles(modules[name])
		if len(files) == 0 {
			return fmt.Errorf("%s has no licence file in %s", name, modules[name])
		}
		if err := quote(out, name, modules[name], files); err != nil {
			return err
		}
	}
	return nil
}

// linkedModules returns the folders of Go itself and of the modules in the
// command on any system, by name and version.
func linkedModules() (map[string]string, error) {
	const format = `{{if .Standard}}Go={{.Root}}{{else if not .Module.Main}}{{.Module}}={{.Module.Dir}}{{end}}`
	modules := map[string]string{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		cmd := exec.Command("go", "list", "-deps", "-f", format, "./cmd/reqsift")
		cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
		list, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		for line := range strings.Lines(string(list)) {
			name, folder, _ := strings.Cut(strings.TrimSpace(line), "=")
			modules[name] = folder
		}
	}
	return modules, nil
}

// licenceFiles looks at the top of a module, and in a folder of licences there.
func licenceFiles(folder string) (files []string) {
	licence := regexp.MustCompile(`(?i)^(third_party_)?(licen[cs]e|copying|notice|patents)`)
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error { // the caller reports an empty list
		switch {
		case err != nil, path == ".":
		case entry.IsDir() && !licence.MatchString(path):
			return fs.SkipDir
		case !entry.IsDir() && licence.MatchString(path) && path != "licenses/gpl.txt": // Freetype-Go's other choice
			files = append(files, path)
		}
		return err
	})
	return files
}

func quote(out *bytes.Buffer, owner, folder string, files []string) error {
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n%s: %s\n%[1]s\n\n%[4]s\n\n", strings.Repeat("=", 80), owner, file, bytes.ToValidUTF8(bytes.TrimSpace(text), []byte("?")))
	}
	return nil
}
