// Package outfile writes files whole or not at all, and never over an input.
package outfile

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
	"golang.org/x/sync/errgroup"
)

// Check returns the error that Write would meet at its start, so that long work
// need not come first. It also refuses a path that is one of inputs, under any
// spelling or link.
func Check(path string, inputs ...string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		if input, ok := Among(info, inputs); ok {
			return fmt.Errorf("%s: that would overwrite the input %s: name another output", path, input)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
	}
	temporary, err := createBeside(followLinks(path))
	if err != nil {
		return explain(path, err)
	}
	discard(temporary)
	return nil
}

// Among returns the first of paths that leads to the regular file info.
func Among(info fs.FileInfo, paths []string) (path string, ok bool) {
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && info.Mode().IsRegular() && os.SameFile(info, other) {
			return path, true
		}
	}
	return "", false
}

// Write replaces the file at path with what fill writes. If fill fails, the disk
// is full or ctx ends, the old file stays and nothing is left beside it. A new
// file gets the usual permissions, and an old one keeps its own. A link is
// followed, and a device or a named pipe is written in place.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	if stream := standardStream(path); stream != nil {
		return Stream(path, stream, fill)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return explain(path, err)
		}
		defer device.Close()
		return Stream(path, device, fill)
	}
	target := followLinks(path)
	temporary, err := createBeside(target)
	if err != nil {
		return explain(path, err)
	}
	defer discard(temporary)
	// The process may exit before a busy fill returns.
	defer context.AfterFunc(ctx, func() { discard(temporary) })()
	file := &syncingFile{file: temporary}
	file.syncs.SetLimit(1)
	if err = Stream(path, file, fill); err == nil {
		err = explain(path, file.commit(ctx, target))
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// standardStream returns the stream that a path such as /dev/stdout leads to, or
// nil. The file behind it may be a log, which must not be replaced.
func standardStream(path string) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			if _, ok := Among(info, []string{path}); ok {
				return stream
			}
		}
	}
	return nil
}

// Stream gives fill a buffered w, and words a failure of w as Write does, under
// the given name. That failure outranks whatever fill made of it.
func Stream(name string, w io.Writer, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	err := fill(buffered)
	if failed := buffered.Flush(); failed != nil {
		return explain(name, failed)
	}
	return err
}

// A syncingFile sends a large file to the disk while it is being written, so that
// little is left to wait for at the end.
type syncingFile struct {
	file     *os.File
	unsynced int
	syncs    errgroup.Group
}

func (f *syncingFile) Write(p []byte) (int, error) {
	const batch = 4 << 20
	if f.unsynced += len(p); f.unsynced > batch && f.syncs.TryGo(f.file.Sync) {
		f.unsynced = 0
	}
	return f.file.Write(p)
}

func (f *syncingFile) commit(ctx context.Context, target string) error {
	if err := cmp.Or(f.syncs.Wait(), f.file.Sync(), f.file.Close(), ctx.Err()); err != nil {
		return err
	}
	return atomic.ReplaceFile(f.file.Name(), target)
}

var errFolder = errors.New("it is a folder")

// createBeside makes a hidden file that can take target's place.
func createBeside(target string) (*os.File, error) {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errFolder
	default: // a rename would pass over a write protection, and meet Excel's lock only at the end
		file, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		file.Close()
	}
	folder, _ := filepath.Split(target)
	file, err := os.OpenFile(folder+".reqsift-"+rand.Text()[:10]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return file, err
}

func discard(temporary *os.File) {
	temporary.Close()
	os.Remove(temporary.Name())
}

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// explain gives a failure its remedy, and hides the temporary file's name.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	remedy := "check that you may write there, and close the file if Excel or Word has it open"
	switch {
	case errors.Is(err, errFolder):
		remedy = "name a file in it"
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		remedy = "make its folder first"
	case isFull(err):
		remedy = "free some space, or write to another disk"
	}
	return fmt.Errorf("%s: cannot be written (%w): %s", path, err, remedy)
}
