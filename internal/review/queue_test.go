package review

import (
	"reflect"
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
	"github.com/reqsift/reqsift/internal/decisions"
)

// work decides the next n turns as truth says.
func work(s *Session, n int, truth func(i int) dataset.Label) (turns []Turn) {
	for ; n > 0 && len(s.state.Queue) > 0; n-- {
		turn := s.state.Queue[0]
		must(s.decide([]choice{{turn.Element, truth(turn.Element)}}))
		turns = append(turns, turn)
	}
	return turns
}

func TestQueueOffersEachElementOnce(t *testing.T) {
	s := open(write(t, rows(60)))
	skipped := s.state.Queue[0].Element
	must(s.skip(skipped))
	turns := work(s, 100, func(i int) dataset.Label { return s.results[i].Label })
	if len(turns) != 50 || turns[49].Element != skipped || strings.Count(s.state.Decided, "-") != 10 {
		t.Errorf("got %v, want all but the headings, and %d last", turns, skipped)
	}
	if sample := s.results[turns[sampleEvery-1].Element]; turns[sampleEvery-1].Via != decisions.Sample || sample.Label != dataset.Information || sample.LowConfidence {
		t.Errorf("turn %d is no sample of confident information", sampleEvery)
	}
	if s.state.Missed.High != 0 || !s.state.Missed.Stop {
		t.Errorf("with everything decided, got %+v", s.state.Missed)
	}
}

// In this document, what reads like a note is binding.
func TestLearnsAConvention(t *testing.T) {
	path := write(t, rows(600))
	s := open(path)
	truth := func(i int) dataset.Label {
		if i%6 == 2 {
			return dataset.Requirement
		}
		return s.results[i].Label
	}
	before := s.state.Missed
	for i := 2; i < 30; i += 6 {
		must(s.decide([]choice{{i, dataset.Requirement}}))
	}
	found := 0
	for _, turn := range work(s, 20, truth) {
		if turn.Element%6 == 2 {
			found++
		}
	}
	if missed := 95 - found; found < 15 || s.state.Missed.High < missed || s.state.Missed.Median <= before.Median {
		t.Errorf("the queue found %d in 20 turns, and the estimate went from %+v to %+v", found, before, s.state.Missed)
	}
	restarted := open(path).state
	if restarted.Version = s.state.Version; !reflect.DeepEqual(restarted, s.state) {
		t.Error("a restart changed the state")
	}
}
