// Package input holds what all format readers share: their options, and the
// way bytes become text.
package input

import (
	"fmt"

	"github.com/reqsift/reqsift/dataset"
)

// Options steer a reader. The zero value finds everything by itself.
type Options struct {
	// Encoding names the encoding of a text file without a byte-order mark.
	// Empty means UTF-8.
	Encoding string
	// The columns of a table, or the attributes of a ReqIF file, by name.
	TextColumn, LabelColumn, IDColumn, HeadingColumn string
	// Labels maps a company's own label values.
	Labels dataset.LabelMap
	// Notice, if set, is told what was read and what was set aside, one line at
	// a time and without the file's name.
	Notice func(string)
}

// Noticef formats a line for Notice.
func (o Options) Noticef(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
}
