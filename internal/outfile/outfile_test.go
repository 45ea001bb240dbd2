package outfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, then func() error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		if then != nil {
			return then()
		}
		return err
	}
}

// oldFile returns a file that is alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "out.csv")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantAlone(t *testing.T, path, content string) {
	t.Helper()
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(data) != content || len(entries) != 1 {
		t.Errorf("the file holds %.20q, want %q; the folder holds %v", data, content, entries)
	}
}

func TestWholeOrNotAtAll(t *testing.T) {
	path, long, failure := oldFile(t), strings.Repeat("x", 1<<17), errors.New("no")
	if err := Write(t.Context(), path, writing(long, func() error { return failure })); !errors.Is(err, failure) {
		t.Errorf("a failed write gives %v", err)
	}
	wantAlone(t, path, "old")
	ctx, cancel := context.WithCancel(t.Context())
	if err := Write(ctx, path, writing(long, func() error { cancel(); return nil })); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted write gives %v", err)
	}
	wantAlone(t, path, "old")
	if err := errors.Join(Check(path), Write(t.Context(), path, writing("new", nil))); err != nil {
		t.Error(err)
	}
	wantAlone(t, path, "new")
}

func TestPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits, and links need a privilege")
	}
	mode := func(path string) os.FileMode {
		info, err := os.Lstat(path)
		if err != nil {
			t.Fatal(err)
		}
		return info.Mode()
	}
	path, folder := oldFile(t), t.TempDir()
	fresh, link, hard := filepath.Join(folder, "fresh"), filepath.Join(folder, "link"), filepath.Join(folder, "hard")
	if err := Write(t.Context(), fresh, writing("new", nil)); err != nil || mode(fresh) != mode(path) {
		t.Errorf("a new file has mode %v, want %v; %v", mode(fresh), mode(path), err)
	}
	if err := errors.Join(os.Chmod(path, 0o600), os.Symlink(path, link), os.Link(path, hard)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{link, hard} {
		if err := Check(name, fresh, path); err == nil || !strings.Contains(err.Error(), "overwrite the input "+path) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := Write(t.Context(), link, writing("new", nil)); err != nil || mode(path) != 0o600 || mode(link)&os.ModeSymlink == 0 {
		t.Errorf("through a link: file %v, link %v, %v", mode(path), mode(link), err)
	}
	wantAlone(t, path, "new")
}

// A file that Excel has open fails in the same place as a protected one.
func TestProtectedFileIsRefusedEarly(t *testing.T) {
	path := oldFile(t)
	if err := os.Chmod(path, 0o444); err != nil || os.Geteuid() == 0 {
		t.Skip("this user may write any file")
	}
	if err := Check(path); err == nil || !strings.Contains(err.Error(), "close the file if Excel") {
		t.Errorf("Check gives %v", err)
	}
	wantAlone(t, path, "old")
}
