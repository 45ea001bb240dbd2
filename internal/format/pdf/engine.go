package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// maxMemory is what one instance of PDFium may use, the file included.
const maxMemory = 1 << 30

// sharedPool compiles PDFium when the first PDF is read. That takes seconds, so
// the result is kept in the user's cache folder, if there is one that works.
var sharedPool = sync.OnceValues(func() (pdfium.Pool, error) {
	if dir, err := os.UserCacheDir(); err == nil {
		if pool, err := cachedPool(filepath.Join(dir, "reqsift", "pdfium")); err == nil {
			return pool, nil
		}
	}
	return newPool(wazero.NewCompilationCache())
})

// cachedPool keeps compiled code in dir. It removes a damaged cache, so that the next run writes a sound one.
func cachedPool(dir string) (pdfium.Pool, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	pool, err := newPool(cache)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return pool, nil
}

func newPool(cache wazero.CompilationCache) (pdfium.Pool, error) {
	const wasmPage = 64 << 10
	cores := runtime.GOMAXPROCS(0)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), cores),
		MaxTotal: cores,
		FSConfig: wazero.NewFSConfig(), // mounts nothing; nil would mount the root
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCompilationCache(cache).
			WithMemoryLimitPages(maxMemory / wasmPage).
			WithCloseOnContextDone(true),
	})
}

// An engine is one instance of PDFium, for one goroutine and one file.
//
// It calls PDFium's C functions directly. go-pdfium's wrappers allocate guest
// memory for each result and give an object a new handle each time, so they
// cost several calls a character and cannot say that two characters share a font.
type engine struct {
	instance  pdfium.Pdfium
	lookup    reflect.Value // func(name string) api.Function
	functions map[string]api.Function
	memory    api.Memory
	stack     [8]uint64
	scratch   uint64 // scratchSize bytes of guest memory for results

	// ctx stops a call that runs too long.
	ctx context.Context
	// err is the first failure. After it, calls do nothing and return zero.
	err error
}

const scratchSize = 256

func newEngine() (*engine, error) {
	pool, err := sharedPool()
	if err != nil {
		return nil, fmt.Errorf("starting the PDF engine: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, fmt.Errorf("starting the PDF engine: %w", err)
	}
	// The implementation is exported, but its type is not.
	implementation := reflect.ValueOf(instance.GetImplementation())
	e := &engine{
		instance:  instance,
		lookup:    implementation.MethodByName("Fn"),
		functions: map[string]api.Function{},
		memory:    implementation.Elem().FieldByName("Module").MethodByName("Memory").Call(nil)[0].Interface().(api.Memory),
		ctx:       context.Background(),
	}
	e.scratch = e.alloc(scratchSize)
	return e, nil
}

// close frees the instance with all that was opened in it.
func (e *engine) close() { _ = e.instance.Close() }

// call64 returns the bits of a function's result.
func (e *engine) call64(name string, args ...uint64) uint64 {
	if e.err != nil {
		return 0
	}
	function, ok := e.functions[name]
	if !ok {
		function = e.lookup.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(api.Function)
		e.functions[name] = function
	}
	copy(e.stack[:], args)
	if e.err = function.CallWithStack(e.ctx, e.stack[:]); e.err != nil {
		return 0
	}
	return e.stack[0]
}

// call returns a function's handle, pointer or unsigned result.
func (e *engine) call(name string, args ...uint64) uint64 {
	return uint64(uint32(e.call64(name, args...)))
}

// count returns a function's signed result, or zero for the -1 of a failure.
func (e *engine) count(name string, args ...uint64) uint64 {
	return uint64(max(int32(e.call64(name, args...)), 0))
}

func (e *engine) alloc(size uint64) uint64 {
	pointer := e.call("malloc", size)
	if pointer == 0 && e.err == nil {
		e.err = errors.New("out of memory")
	}
	return pointer
}

// bytes returns a view of guest memory that is valid until the next call.
func (e *engine) bytes(pointer, size uint64) []byte {
	view, _ := e.memory.Read(uint32(pointer), uint32(size))
	return view
}

// float returns the i-th C float in the scratch memory.
func (e *engine) float(i uint32) float64 {
	v, _ := e.memory.ReadFloat32Le(uint32(e.scratch) + 4*i)
	return finite(float64(v))
}

// double returns the i-th C double in the scratch memory.
func (e *engine) double(i uint32) float64 {
	v, _ := e.memory.ReadFloat64Le(uint32(e.scratch) + 8*i)
	return finite(v)
}

// finite keeps what a damaged file says within the range that layout can sort.
func finite(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return min(max(v, -1e6), 1e6)
}
