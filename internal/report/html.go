package report

import (
	"io"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/review/page"
)

// htmlWriter writes the review page as one read-only file.
type htmlWriter struct {
	w    io.Writer
	page page.Page
}

func (h *htmlWriter) Write(results []dataset.Result) error {
	h.page.Add(results)
	return nil
}

func (h *htmlWriter) Close() error { return h.page.Write(h.w) }
