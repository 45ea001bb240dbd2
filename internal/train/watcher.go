package train

import (
	"fmt"
	"sync"
)

// A watcher passes news from any goroutine to an Observer, one at a time.
type watcher struct {
	Observer
	sync.Mutex
}

func (w *watcher) noticef(format string, args ...any) {
	w.Lock()
	defer w.Unlock()
	if w.Notice != nil {
		w.Notice(fmt.Sprintf(format, args...))
	}
}

// stage starts a stage of total steps, and returns a function to call as steps
// are done.
func (w *watcher) stage(name string, total int) (advance func(steps int)) {
	done := 0
	advance = func(steps int) {
		w.Lock()
		defer w.Unlock()
		if done += steps; w.Progress != nil {
			w.Progress(name, done, total)
		}
	}
	advance(0)
	return advance
}
