package robots

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"robotsview/robots/internal/match"
)

const (
	// usesBeforeCompile is the number of verdicts that are given from the text
	// of the rules. Compiling them all costs about as much as these.
	usesBeforeCompile = 4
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
	var winner *Rule
	for rule := range s.Candidates(subject) {
		if rule.Outranks(winner) && rule.pattern.Matches(subject) {
			winner = rule
		}
	}
	return winner
}

// earlyWinner is winner for a set that may never be asked again. It makes
// rules only of the lines that a glance cannot rule out, and keeps none.
func (s *RuleSet) earlyWinner(subject match.Subject) *Rule {
	var winner Rule
	var room [2]Rule
	var held [utf8.RuneSelf]bool
	for i := range len(subject) {
		held[subject[i]%utf8.RuneSelf] = true
	}
	for _, group := range s.groups {
		for _, line := range group.statements {
			if value := s.view.valueOf(line); startsApart(value, subject) || hasByteNotIn(value, &held) {
				continue
			}
			rules := s.view.appendRules(room[:0], line)
			for i := range rules {
				if rules[i].Outranks(&winner) && rules[i].pattern.Matches(subject) {
					winner = rules[i]
				}
			}
		}
	}
	if winner.Line == 0 {
		return nil
	}
	return new(winner)
}

// startsApart reports whether a rule's value differs from a subject before
// anything that a reading could take for other than itself.
func startsApart(value string, subject match.Subject) bool {
	for i := range len(value) {
		switch c := value[i]; {
		case c == '*' || c == '$' || c == '%' || c >= utf8.RuneSelf:
			return false
		case i == len(subject):
			return !strings.HasPrefix(value[i:], indexPage)
		case c != subject[i]:
			return true
		}
	}
	return false
}

// hasByteNotIn reports whether a rule's value needs a byte that a subject does not
// hold, before any escape and any name that a reading may drop.
func hasByteNotIn(value string, held *[utf8.RuneSelf]bool) bool {
	for i := range len(value) {
		switch c := value[i]; {
		case c == '%' || c >= utf8.RuneSelf || c == 'i' && strings.HasPrefix(value[i:], indexPage):
			return false
		case !held[c] && c != '*' && c != '$':
			return true
		}
	}
	return false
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

func (s *RuleSet) indexOnceBusy() *match.Index[*Rule] {
	if s.uses.Load() < usesBeforeIndex {
		s.uses.Add(1)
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
