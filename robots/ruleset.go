package robots

import (
	"iter"
	"sync"
	"sync/atomic"

	"robotsview/robots/internal/match"
)

const (
	// usesBeforeSketch is the number of verdicts that are given from the text
	// of the rules. Sketching them all costs more than these.
	usesBeforeSketch = 4
	// usesBeforeIndex is the number of lookups after which an index is
	// built. A few verdicts do not repay one.
	usesBeforeIndex = 32
	// leastIndexed is the number of rules below which a scan is faster.
	leastIndexed = 6
)

// A RuleSet is the merged rules of the groups that a crawler follows.
// Crawlers that follow the same groups of one [View] share one RuleSet, so
// its address can key work that they have in common.
type RuleSet struct {
	view   *View
	groups []*Group

	uses  atomic.Int32
	once  sync.Once
	index *match.Index[*Rule] // nil for a small set
}

// All yields the rules in file order.
func (s *RuleSet) All() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) { s.scan(yield) }
}

// winner returns the strongest rule that matches, or nil.
func (s *RuleSet) winner(subject match.Subject) *Rule {
	if uses := s.countUse(); uses <= usesBeforeIndex {
		return s.earlyWinner(subject, uses)
	}
	var winner *Rule
	for rule := range s.Candidates(subject) {
		if rule.Outranks(winner) && rule.pattern.Matches(subject) {
			winner = rule
		}
	}
	return winner
}

// earlyWinner is winner for a set that is not yet worth an index.
func (s *RuleSet) earlyWinner(subject match.Subject, uses int32) *Rule {
	var winner Rule
	try := func(rule *Rule) {
		if rule.Outranks(&winner) && rule.pattern.Matches(subject) {
			winner = *rule
		}
	}
	if _, sketched := s.view.File.sketches[s.view.Reading.id].peek(); sketched || uses > usesBeforeSketch {
		s.sift(subject, try)
	} else {
		s.glance(subject, try)
	}
	if winner.Line == 0 {
		return nil
	}
	return new(winner)
}

// matching returns the rules that pass a test, in no set order. The test must
// fail any rule that does not match even if letter case is ignored.
func (s *RuleSet) matching(subject match.Subject, test func(*Rule) bool) (passed []*Rule) {
	if s.countUse() <= usesBeforeIndex {
		s.sift(subject, func(rule *Rule) {
			if test(rule) {
				passed = append(passed, new(*rule))
			}
		})
		return passed
	}
	for rule := range s.Candidates(subject) {
		if test(rule) {
			passed = append(passed, rule)
		}
	}
	return passed
}

func (s *RuleSet) scan(yield func(*Rule) bool) {
	s.view.compile()
	for _, group := range s.groups {
		rules := s.view.rules[group.index]
		for i := range rules {
			if !yield(&rules[i]) {
				return
			}
		}
	}
}

// countUse returns the number of this lookup. It stops counting once the set is
// busy, so that cores do not fight over the counter.
func (s *RuleSet) countUse() int32 {
	if uses := s.uses.Load(); uses > usesBeforeIndex {
		return uses
	}
	return s.uses.Add(1)
}

func (s *RuleSet) indexOnceBusy() *match.Index[*Rule] {
	if s.countUse() <= usesBeforeIndex {
		return nil
	}
	s.once.Do(s.buildIndex)
	return s.index
}

func (s *RuleSet) buildIndex() {
	count := 0
	for range s.All() {
		count++
	}
	if count >= leastIndexed {
		s.index = match.NewIndex(func(yield func(*Rule, match.Pattern) bool) {
			s.scan(func(rule *Rule) bool { return yield(rule, rule.pattern) })
		}, count)
	}
}
