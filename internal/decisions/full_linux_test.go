package decisions

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files fails a write part-way, as a full disk does.
func TestFullDisk(t *testing.T) {
	path := fileWith(t, head+lineA)
	f := must(Open(path))
	var usual syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(head+lineA) + 50), Max: usual.Max}))
	err := f.Append(record("b"), record("c"))
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if content := string(must(os.ReadFile(path))); !strings.Contains(fmt.Sprint(err), "not saved") || content != head+lineA || texts(f) != "a" {
		t.Fatalf("got %v and %q", err, content)
	}
	if err := f.Append(record("d")); err != nil || texts(must(Open(path))) != "ad" {
		t.Errorf("with room again: %v", err)
	}
}
