package reqsift

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/audit"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/parallel"
	"github.com/reqsift/reqsift/internal/report"
)

type (
	// An Audit is the outcome of checking the labels of some documents.
	Audit = dataset.Audit
	// A Finding is something that an audit asks a person to look at.
	Finding = dataset.Finding
	// A Rule is a kind of Finding.
	Rule = dataset.Rule
	// A Baseline holds the fingerprints of findings that are known already.
	Baseline = audit.Baseline
)

// The rules.
const (
	SuspectLabel          = dataset.SuspectLabel
	ConflictingDuplicates = dataset.ConflictingDuplicates
	OneSidedDocument      = dataset.OneSidedDocument
	MissingLabel          = dataset.MissingLabel
	LowConfidence         = dataset.LowConfidence
	UnusualWording        = dataset.UnusualWording
)

// The formats that only [WriteAudit] takes.
const (
	Lines = report.Lines // "file:line: message", for editors
	SARIF = report.SARIF // for code review
)

// AuditOptions steer an audit. The zero value lists what passes the thresholds.
type AuditOptions struct {
	// Top, above 0, asks for just that many of the most suspect labels, whether or
	// not they pass the thresholds.
	Top int
	// Baseline hides the findings that it holds.
	Baseline Baseline
}

// LoadBaseline reads an earlier audit report in any format but the listing.
func LoadBaseline(path string) (Baseline, error) { return audit.LoadBaseline(path) }

// Audit checks the given labels of docs, all together, and changes none. With no
// Model it learns their conventions on top of the built-in models; a Model is
// used as it is. Recall has no effect.
func (c *Classifier) Audit(ctx context.Context, docs []*Document, opts AuditOptions) (*Audit, error) {
	chooser, err := c.chooser()
	if err == nil && opts.Top < 0 {
		err = fmt.Errorf("top is %d: ask for one label or more", opts.Top)
	}
	if err == nil {
		err = dataset.CheckLabels(dataset.Settled(docs))
	}
	if err != nil {
		return nil, err
	}
	analyses, notices := make([]*model.Analysis, len(docs)), make([][]string, len(docs))
	err = parallel.Try(len(docs), func(d int) (err error) {
		quiet := chooser
		quiet.Notice = func(line string) { notices[d] = append(notices[d], line) }
		if err = ctx.Err(); err == nil {
			analyses[d], err = quiet.Analyse(docs[d])
		}
		if err == nil {
			audit.WarnIfTrainedOn(analyses[d], quiet.Notice)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for d := 0; c.Notice != nil && d < len(docs); d++ {
		for _, line := range notices[d] {
			c.Notice(line)
		}
	}
	return audit.Run(analyses, audit.Options{
		KeepModel: c.Model != nil, Explain: c.Explain, Top: opts.Top, Baseline: opts.Baseline,
	}), nil
}

// AuditFiles is [Classifier.Audit] for files, folders and patterns. Earlier reports
// among them are skipped. A file that cannot be read, or has label values that map
// to no label, does not stop it: the audit of the others, if there are any, comes
// with a [*ReadError].
func (c *Classifier) AuditFiles(ctx context.Context, r Reader, paths []string, opts AuditOptions) (*Audit, error) {
	files, missing := r.modules(paths)
	docs, err := r.ReadFiles(ctx, files...)
	failures, ok := errors.AsType[*ReadError](err)
	if err == nil {
		failures = &ReadError{Read: len(bySource(docs))}
	} else if !ok {
		return nil, err
	}
	if missing != nil {
		failures.Errors = slices.Insert(failures.Errors, 0, missing)
	}
	var sound []*Document
	for _, file := range bySource(docs) {
		if err := dataset.CheckLabels(dataset.Settled(file)); err != nil {
			failures.Errors, failures.Read = append(failures.Errors, err), failures.Read-1
		} else {
			sound = append(sound, file...)
		}
	}
	if len(failures.Errors) > 0 && len(sound) == 0 {
		return nil, failures
	}
	outcome, err := c.Audit(ctx, sound, opts)
	if err == nil && len(failures.Errors) > 0 {
		return outcome, failures
	}
	return outcome, err
}

// modules is Expand without earlier reports, which are often kept beside the modules.
func (r Reader) modules(paths []string) ([]string, error) {
	files, err := r.Expand(paths...)
	found := len(files)
	files = slices.DeleteFunc(files, func(path string) bool {
		isReport := audit.IsReport(path)
		if isReport {
			r.options(path).Noticef("skipped, since it is an audit's report")
		}
		return isReport
	})
	if found > 0 && len(files) == 0 && err == nil {
		err = errors.New("nothing to audit: name the modules, and give an earlier report with --baseline")
	}
	return files, err
}

// bySource cuts docs, which are in reading order, into those of each file.
func bySource(docs []*Document) (files [][]*Document) {
	for d, doc := range docs {
		if d == 0 || doc.Source != docs[d-1].Source {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], doc)
	}
	return files
}

// WriteAudit writes an audit as Listing, JSONL, CSV, XLSX, Lines or SARIF.
func WriteAudit(w io.Writer, format Format, opts WriteOptions, audit *Audit) error {
	return report.WriteAudit(w, format, opts.report(), audit)
}
