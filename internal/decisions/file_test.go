package decisions

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func record(text string) Record {
	return Record{Label: dataset.Requirement, Wording: text}
}

func texts(f *File) (s string) {
	for _, r := range f.Records {
		s += r.Wording
	}
	return s
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "spec.txt.decisions.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

const head, lineA, lineB = `{"format":"reqsift-decisions","version":1}` + "\n", `{"label":"requirement","text":"a"}` + "\n", `{"label":"information","text":"b"}` + "\n"

var fileCases = []struct{ name, content, want, err string }{
	{"empty", "", "", ""},
	{"from Notepad", "\ufeff" + strings.ReplaceAll(head+lineA+"\n"+strings.TrimSpace(lineB), "\n", "\r\n"), "ab", ""},
	{"two files joined", head + lineA + head + lineB, "ab", ""},
	{"zeros after a power cut", head + lineA + "\x00\x00\x00", "a", ""},
	{"a member that is not known", head + `{"label":"requirement","text":"a","by":"x"}` + "\n", "a", ""},
	{"newer", `{"format":"reqsift-decisions","version":2,"label":7}` + "\n" + lineA, "", "has format version 2"},
	{"another file", "my notes", "", "is no reqsift decisions file"},
	{"no header", lineA, "", "is no reqsift decisions file"},
	{"merge conflict", head + "<<<<<<< HEAD\n" + lineA, "", "line 2 is no decision"},
	{"torn in the middle", head + lineA[:9] + "\n" + lineB, "", "line 2 is no decision"},
	{"unknown label", head + `{"label":"maybe","text":"a"}`, "", "line 2 is no decision"},
}

func TestFiles(t *testing.T) {
	for _, tc := range fileCases {
		path := fileWith(t, tc.content)
		f, openErr := Open(path)
		appendErr := f.Append(record("z"))
		if tc.err == "" {
			if got := texts(must(Open(path))); openErr != nil || appendErr != nil || got != tc.want+"z" {
				t.Errorf("%s: got %q, %v, %v", tc.name, got, openErr, appendErr)
			}
			continue
		}
		for _, err := range []error{openErr, appendErr} {
			if !strings.HasPrefix(fmt.Sprint(err), path+": "+tc.err) {
				t.Errorf("%s: got %v, want %s", tc.name, err, tc.err)
			}
		}
		if string(must(os.ReadFile(path))) != tc.content {
			t.Errorf("%s: the file was changed", tc.name)
		}
	}
}

// A write may end after any byte. The whole lines stay, and the next write mends the file.
func TestTornAtEveryByte(t *testing.T) {
	const content = head + lineA + lineB
	for n := range len(content) {
		want := "ab"[:max(strings.Count(content[:n], "}")-1, 0)] + "z"
		path := fileWith(t, content[:n])
		if err := must(Open(path)).Append(record("z")); err != nil {
			t.Fatal(n, err)
		}
		if got := texts(must(Open(path))); got != want {
			t.Errorf("cut at %d: got %q, want %q", n, got, want)
		}
	}
}

func TestWritersShareAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "decisions")
	reader := must(Open(path))
	var writers sync.WaitGroup
	for _, name := range "abcd" {
		writers.Go(func() {
			f := must(Open(path))
			for range 20 {
				if err := f.Append(record(string(name))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if !must(reader.Refresh()) || must(reader.Refresh()) {
		t.Error("Refresh must report the change, once")
	}
	for _, name := range "abcd" {
		if n := strings.Count(texts(reader), string(name)); n != 20 {
			t.Errorf("%c has %d of 20 records", name, n)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tc := range fileCases {
		f.Add([]byte(tc.content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		records, whole, err := parse(data)
		if err != nil {
			return
		}
		if again, _, err := parse(data[:whole]); err != nil || len(again) != len(records) || bytes.Contains(data[whole:], []byte("\n")) {
			t.Errorf("cutting at %d loses more than a torn line", whole)
		}
	})
}
