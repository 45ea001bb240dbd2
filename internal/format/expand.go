package format

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Expand turns arguments into the names of files, each once. An argument is
// Stdin, a file, a folder or a pattern. A folder gives the files of known
// formats in and below it, sorted; notice, if set, is told what was left out.
//
// The error joins one line for each argument that gives no file. The files of
// the others are returned with it, so that the caller can go on.
func Expand(args []string, notice func(string)) ([]string, error) {
	e := expansion{seen: map[string]bool{}}
	for _, arg := range args {
		e.found, e.skipped = 0, nil
		if err := e.expand(arg); err != nil {
			e.errs = append(e.errs, err)
		}
		if len(e.skipped) > 0 && notice != nil {
			notice(arg + ": " + describeSkipped(e.skipped))
		}
	}
	return e.files, errors.Join(e.errs...)
}

type expansion struct {
	files []string
	seen  map[string]bool
	errs  []error
	// Of the current argument:
	found   int
	skipped []string
}

func (e *expansion) expand(arg string) error {
	info, err := os.Stat(arg)
	switch {
	case arg == Stdin, err == nil && !info.IsDir():
		e.add(arg)
	case err == nil:
		e.walk(arg)
	case !strings.ContainsAny(arg, "*?["):
		return named(arg, err)
	default:
		matches := glob(arg)
		if len(matches) == 0 {
			return fmt.Errorf("%s: no file has this name or matches it: check the name and the folder", arg)
		}
		for _, match := range matches {
			e.visit(match, true)
		}
	}
	if e.found == 0 {
		return fmt.Errorf("%s: no file in a known format is there: name CSV, TSV, JSON Lines, XLSX, DOCX, PDF, ReqIF, Markdown, HTML or text files", arg)
	}
	return nil
}

func (e *expansion) add(name string) {
	e.found++
	if key := filepath.Clean(name); !e.seen[key] {
		e.seen[key] = true
		e.files = append(e.files, name)
	}
}

func (e *expansion) walk(folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		e.errs = append(e.errs, named(folder, err))
	}
	for _, entry := range entries {
		e.visit(filepath.Join(folder, entry.Name()), false)
	}
}

// visit takes what a pattern matched or a folder holds. In a folder it follows
// links to files only, since one to a folder may lead in a circle.
func (e *expansion) visit(path string, matched bool) {
	base := filepath.Base(path)
	if strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.HasSuffix(strings.ToLower(base), ".decisions.jsonl") {
		return
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir() && (matched || !isLink(path)):
		e.walk(path)
	case err == nil && !info.Mode().IsRegular(), !matched && byExtension(path) == unknownFormat:
		e.skipped = append(e.skipped, base)
	default:
		e.add(path)
	}
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 // a Windows junction is irregular
}

// glob is filepath.Glob as Windows users expect it: in any letter case, and with
// brackets in the names of folders that exist taken as they are. "**" stands for
// any number of folders.
func glob(pattern string) (matches []string) {
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}
	}
	parent, last := filepath.Dir(pattern), filepath.Base(pattern)
	if parent == pattern {
		return nil
	}
	for _, folder := range glob(parent) {
		if last == "**" {
			matches = append(matches, subfolders(folder)...)
			continue
		}
		entries, _ := os.ReadDir(folder) // what is no folder has no matches
		for _, entry := range entries {
			if ok, _ := filepath.Match(strings.ToLower(last), strings.ToLower(entry.Name())); ok || entry.Name() == last {
				matches = append(matches, filepath.Join(folder, entry.Name()))
			}
		}
	}
	slices.Sort(matches)
	return matches
}

// subfolders returns folder and all below it that are not hidden.
func subfolders(folder string) []string {
	all := []string{folder}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			all = append(all, subfolders(filepath.Join(folder, entry.Name()))...)
		}
	}
	return all
}

func describeSkipped(names []string) string {
	const listed = 5
	var quoted []string
	for _, name := range names[:min(len(names), listed)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	text := "skipped what is in no known format: " + strings.Join(quoted, ", ")
	if len(names) > listed {
		text += fmt.Sprintf(" and %d more", len(names)-listed)
	}
	return text
}
