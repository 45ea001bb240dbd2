package review

import (
	"errors"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
	"github.com/reqsift/reqsift/internal/model"
	"github.com/reqsift/reqsift/internal/review/page"
)

// A Source is the file under review.
type Source struct {
	// Analyses are those of its documents, which hold no decisions. There is at
	// least one.
	Analyses []*model.Analysis
	Recall   float64
	// Notices say how the file was read, and what was set aside.
	Notices []string
	// Findings holds what the audit says of an element, by its index in the file.
	Findings map[int]string
	// Annotate writes the file with labels added.
	Annotate func(io.Writer, []dataset.Result) error
}

// A Session is the review of one file. It holds no decision that is not in the
// decisions file, and is safe for concurrent use.
type Session struct {
	source  Source
	path    string
	parts   []part
	results []dataset.Result // the model's
	page    page.Page

	mu      sync.Mutex
	file    *decisions.File
	queue   *Queue
	skipped map[int]int // the version at which each was skipped
	state   state
}

// A part is one document among the elements of the file.
type part struct {
	*model.Analysis
	index      *decisions.Index
	start, end int
}

// state is all that changes during a review. elements.js has the same type.
type state struct {
	Version int `json:"version"`
	// Decided has a character for each element: r, i or -.
	Decided string `json:"decided"`
	// Learned has a digit for each element: the tenths of Queue.Probability.
	Learned string   `json:"learned"`
	Queue   []Turn   `json:"queue"`
	Missed  Estimate `json:"missed"`
}

// A choice is a label for an element. Unlabelled withdraws a decision.
type choice struct {
	Element int           `json:"element"`
	Label   dataset.Label `json:"label"`
}

var errNoElement = errors.New("there is no such element: reload the page")

// NewSession reads the decisions file of source, if it has one.
func NewSession(source Source) (*Session, error) {
	s := &Session{source: source, path: source.Analyses[0].Document.Source, skipped: map[int]int{}}
	var indexer decisions.Indexer
	for _, a := range source.Analyses {
		results := a.Results(model.Options{Recall: source.Recall})
		p := part{a, indexer.Next(a.Document), len(s.results), len(s.results) + len(results)}
		s.parts, s.results = append(s.parts, p), append(s.results, results...)
		s.page.Add(results)
		for i, lead := range p.index.Outline().LeadIns {
			if lead >= 0 {
				s.page.Elements[p.start+i].LeadIn = i - lead
			}
		}
	}
	for i, finding := range source.Findings {
		s.page.Elements[i].Finding = finding
	}
	s.page.Exports, s.page.Notices = exports(s.path), source.Notices
	s.queue = NewQueue(source.Analyses, s.results)
	var err error
	if s.file, err = decisions.Open(decisions.Path(s.path)); err != nil {
		return nil, err
	}
	s.findReopened()
	s.learn()
	return s, nil
}

func (s *Session) findReopened() {
	for _, p := range s.parts {
		edits := p.index.Outline().Editor()
		for i, was := range p.index.Reopened(s.file.Records) {
			s.page.Elements[p.start+i].Was = &page.Earlier{Label: was.Label, Edits: edits(was.Wording, i)}
			s.queue.reopened = append(s.queue.reopened, p.start+i)
		}
	}
	slices.Sort(s.queue.reopened)
}

func (s *Session) partOf(element int) (*part, error) {
	n, _ := slices.BinarySearchFunc(s.parts, element, func(p part, i int) int { return p.end - 1 - i })
	if element < 0 || n == len(s.parts) {
		return nil, errNoElement
	}
	return &s.parts[n], nil
}

// learn brings the queue and the state up to date with the file's records.
func (s *Session) learn() {
	var decided []*decisions.Record
	for _, p := range s.parts {
		holds, _ := p.index.Resolve(s.file.Records)
		decided = append(decided, holds...)
	}
	s.queue.Learn(decided)
	s.state = state{Version: s.state.Version, Missed: s.queue.Missed()}
	labels, learned := make([]byte, len(decided)), make([]byte, len(decided))
	for i, r := range decided {
		labels[i], learned[i] = '-', '0'+byte(min(10*s.queue.Probability(i), 9))
		if r != nil {
			labels[i] = r.Label.String()[0]
		}
	}
	s.state.Decided, s.state.Learned = string(labels), string(learned)
	s.rank()
}

func (s *Session) rank() {
	const shown = 8
	s.state.Queue = s.queue.Next(shown, s.skipped)
	s.state.Version++
}

// current returns the state, with what other processes have decided.
func (s *Session) current() (state, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed, err := s.file.Refresh()
	if changed && err == nil {
		s.learn()
	}
	return s.state, err
}

// decide returns the new state once the choices are on disk.
func (s *Session) decide(choices []choice) (state, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var records []decisions.Record
	for _, c := range choices {
		p, err := s.partOf(c.Element)
		if err != nil {
			return state{}, err
		}
		r := p.index.Record(c.Element-p.start, c.Label)
		if turns := s.state.Queue; len(turns) > 0 && turns[0].Element == c.Element {
			r.Via, r.Shown = turns[0].Via, math.Round(1e4*s.queue.Probability(c.Element))/1e4
		}
		records = append(records, r)
	}
	err := s.file.Append(records...)
	s.learn() // even a failure may have read the records of another process
	return s.state, err
}

// skip sends an element to the end of the queue, for as long as the session lasts.
func (s *Session) skip(element int) (state, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.partOf(element)
	if err == nil {
		s.skipped[element] = s.state.Version
		s.rank()
	}
	return s.state, err
}

func (s *Session) reasons(element int) ([]page.Reason, error) {
	p, err := s.partOf(element)
	if err != nil {
		return nil, err
	}
	return page.Reasons(s.results[element].Text, p.Explain(element-p.start)), nil
}
