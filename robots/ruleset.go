package robots

import (
	"iter"
	"sync"
	"sync/atomic"
)

const (
	// usesBeforeIndex is the number of plain scans after which an index is
	// built. A few verdicts do not repay one.
	usesBeforeIndex = 32
	// leastIndexed is the number of rules below which a scan is faster.
	leastIndexed = 6
)

// A RuleSet is the merged rules of the groups that a crawler follows.
// Crawlers that follow the same groups of one [View] share one RuleSet, so
// its address can key work that they have in common.
type RuleSet struct {
	runs [][]Rule

	uses  atomic.Int32
	once  sync.Once
	index *index // nil for a small set
}

// All yields the rules in file order.
func (s *RuleSet) All() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) { s.scan(yield) }
}

// Candidates yields each rule that may match, once and in no set order. That
// includes all that would match if letter case were ignored.
func (s *RuleSet) Candidates(subject Subject) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		if index := s.indexIfRepaid(); index != nil {
			index.candidates(string(subject), yield)
		} else {
			s.scan(yield)
		}
	}
}

// Winner returns the strongest rule that matches, or nil.
func (s *RuleSet) Winner(subject Subject) *Rule {
	var winner *Rule
	for rule := range s.Candidates(subject) {
		if rule.Outranks(winner) && rule.Pattern.Matches(subject) {
			winner = rule
		}
	}
	return winner
}

func (s *RuleSet) scan(yield func(*Rule) bool) {
	for _, run := range s.runs {
		for i := range run {
			if !yield(&run[i]) {
				return
			}
		}
	}
}

func (s *RuleSet) indexIfRepaid() *index {
	if s.uses.Load() < usesBeforeIndex {
		s.uses.Add(1)
		return nil
	}
	s.once.Do(func() {
		count := 0
		for _, run := range s.runs {
			count += len(run)
		}
		if count >= leastIndexed {
			s.index = newIndex(s.All(), count)
		}
	})
	return s.index
}
