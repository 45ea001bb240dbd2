package pdf

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// The limits on one file.
const (
	maxPages    = 20_000
	maxPageTime = 10 * time.Second
)

var (
	errPassword = errors.New("the PDF is encrypted: open it with its password and save or print a copy without one")
	errSecurity = errors.New("the PDF is encrypted with a certificate or rights management: ask its author for an unprotected copy")
	errDamaged  = errors.New("not a PDF, or a damaged one: download or export it again")
)

// load returns what each page holds. A long file is shared among several
// engines. limit is the time allowed for opening the file and for each page.
func load(data []byte, limit time.Duration) ([]page, error) {
	const pagesPerEngine, maxEngines = 32, 4
	first, err := open(data, limit)
	if err != nil {
		return nil, err
	}
	pages := make([]page, first.pages)
	var next atomic.Int64
	drain := func(f *file) error {
		defer f.close()
		for i := next.Add(1) - 1; i < int64(len(pages)); i = next.Add(1) - 1 {
			if err := f.within(limit, func() { pages[i] = f.page(uint64(i)) }); err != nil {
				next.Store(int64(len(pages)))
				return fmt.Errorf("page %d %w", i+1, err)
			}
		}
		return nil
	}
	var group errgroup.Group
	group.Go(func() error { return drain(first) })
	for range min(len(pages)/pagesPerEngine, runtime.GOMAXPROCS(0), maxEngines) - 1 {
		group.Go(func() error {
			f, err := open(data, limit)
			if err != nil {
				return err
			}
			return drain(f)
		})
	}
	return pages, group.Wait()
}

// A file is a PDF that is open in an engine.
type file struct {
	*engine
	handle, pages uint64
}

func open(data []byte, limit time.Duration) (*file, error) {
	const codePassword, codeSecurity = 4, 5
	e, err := newEngine()
	if err != nil {
		return nil, err
	}
	f := &file{engine: e}
	var code uint64
	err = e.within(limit, func() {
		size := uint64(len(data))
		pointer := e.alloc(size + 1)
		copy(e.bytes(pointer, size), data)
		f.handle = e.call("FPDF_LoadMemDocument", pointer, size, 0)
		code = e.call("FPDF_GetLastError")
		f.pages = e.count("FPDF_GetPageCount", f.handle)
	})
	switch {
	case err != nil:
		err = fmt.Errorf("the PDF %w", err)
	case f.handle == 0 && code == codePassword:
		err = errPassword
	case f.handle == 0 && code == codeSecurity:
		err = errSecurity
	case f.pages == 0:
		err = errDamaged
	case f.pages > maxPages:
		err = fmt.Errorf("the PDF has %d pages and the limit is %d: split it", f.pages, maxPages)
	default:
		return f, nil
	}
	e.close()
	return nil, err
}

// within runs work, and stops the engine for good if it takes longer than limit.
// The error lacks its subject.
func (e *engine) within(limit time.Duration, work func()) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	e.ctx = ctx
	work()
	switch {
	case e.err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("takes longer than the limit of %v to read: print the file to a new PDF, without any large drawing", limit)
	}
	return fmt.Errorf("is damaged or needs more than %d GB of memory: export it again, or split it", maxMemory>>30)
}
