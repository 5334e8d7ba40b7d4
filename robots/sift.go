package robots

import (
	"strings"
	"unicode/utf8"

	"robotsview/robots/internal/match"
)

// This file finds the rules that may match a path, for a set that has no index.
// It compiles only those, and keeps none of them.

// sketch returns a sketch for each of some statements.
func (f *File) sketch(r *Reading, statements []statement) []match.Sketch {
	sketches := make([]match.Sketch, len(statements))
	var room [2]Rule
	for i, s := range statements {
		// The pattern of an IndexFolder is the start of the line's own, so it stands for both.
		if rules := f.appendRules(room[:0], r, s); len(rules) > 0 {
			sketches[i] = rules[len(rules)-1].pattern.Sketch()
		} else {
			sketches[i] = match.NoPattern
		}
	}
	return sketches
}

func (v *View) sketches() []match.Sketch {
	return v.File.sketches[v.Reading.id].get(func() []match.Sketch { return v.File.sketch(v.Reading, v.File.statementsFor(v.Reading)) })
}

// sift yields each rule that may match if letter case is ignored. A rule is
// valid only until the next.
func (s *RuleSet) sift(subject match.Subject, yield func(*Rule)) {
	sieve := subject.Sieve()
	for _, group := range s.groups {
		s.view.sift(group.from, group.to, &sieve, yield)
	}
}

// sift takes a range of the view's statements.
func (v *View) sift(from, to int, sieve *match.Sieve, yield func(*Rule)) {
	var room [2]Rule
	for i, sketch := range v.sketches()[from:to] {
		if sieve.Passes(sketch) {
			v.yieldRules(v.statements[from+i], &room, yield)
		}
	}
}

// glance is sift for a file that may never be asked again. It needs no sketches,
// and letter case counts.
func (s *RuleSet) glance(subject match.Subject, yield func(*Rule)) {
	var room [2]Rule
	var held [utf8.RuneSelf]bool
	for i := range len(subject) {
		held[subject[i]%utf8.RuneSelf] = true
	}
	for _, group := range s.groups {
		for _, line := range s.view.statements[group.from:group.to] {
			if value := s.view.File.valueOf(line); !startsApart(value, subject) && !hasByteNotIn(value, &held) {
				s.view.yieldRules(line, &room, yield)
			}
		}
	}
}

func (v *View) yieldRules(s statement, room *[2]Rule, yield func(*Rule)) {
	rules := v.File.appendRules(room[:0], v.Reading, s)
	for i := range rules {
		yield(&rules[i])
	}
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
