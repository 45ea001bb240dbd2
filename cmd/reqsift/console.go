package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"

	"github.com/reqsift/reqsift"
	"github.com/reqsift/reqsift/internal/format/flow"
	"github.com/reqsift/reqsift/internal/report"
)

// A console is standard error: notices, progress and errors. All that it prints
// is cleaned for a terminal. It is safe for concurrent use.
type console struct {
	w       io.Writer
	verbose bool

	mu     sync.Mutex
	alike  map[string]int // notices so far, by their shape
	hidden int
	bar    *progressbar.ProgressBar
	stage  string
}

// say prints one line.
func (c *console) say(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.print(fmt.Sprintf(format, args...))
}

func (c *console) print(line string) {
	c.clearBar()
	fmt.Fprintln(c.w, report.Clean(line))
}

// fail prints each line of err.
func (c *console) fail(err error) {
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(line); line != "" {
			c.say("reqsift: %s", line)
		}
	}
}

// notice prints line unless many like it came before, so that a thousand files
// cannot bury the one notice that differs.
func (c *console) notice(line string) {
	const mostAlike = 10
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.alike == nil {
		c.alike = map[string]int{}
	}
	key := shape(line)
	if c.alike[key]++; c.alike[key] > mostAlike && !c.verbose {
		c.hidden++
		return
	}
	c.print(line)
}

// shape returns the words of a notice without its file, numbers and quoted names.
func shape(notice string) string {
	if _, rest, ok := strings.Cut(notice, ": "); ok {
		notice = rest
	}
	quoted := false
	return strings.Map(func(r rune) rune {
		if quoted = quoted != (r == '"'); quoted || !unicode.IsLetter(r) {
			return -1
		}
		return r
	}, notice)
}

// flush takes the progress bar away, and counts the notices that were not shown.
func (c *console) flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.clearBar(); c.hidden > 0 {
		c.print(flow.Count(c.hidden, "more notice") + " like those above: --verbose shows all")
		c.hidden = 0
	}
}

// observer shows a training's notices and, on a terminal, its progress.
func (c *console) observer() reqsift.Observer {
	if report.TerminalOf(c.w).Width == 0 {
		return reqsift.Observer{Notice: c.notice}
	}
	return reqsift.Observer{Notice: c.notice, Progress: c.progress}
}

func (c *console) progress(stage string, done, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar == nil || stage != c.stage {
		c.clearBar()
		c.stage = stage
		c.bar = progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(c.w), progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = c.bar.Set(done) // a bar that cannot be drawn must not stop the work
}

func (c *console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
