package robots

import (
	"iter"

	"robotsview/robots/internal/match"
)

// This file is all that the prover needs beyond the public interface. Its
// types are internal, so other programs have no use for it.

// Syntax is for package prove.
func (r *Reading) Syntax() match.Syntax { return r.syntax }

// Pattern is for package prove.
func (r *Rule) Pattern() match.Pattern { return r.pattern }

// Candidates is for package prove. It yields each rule that may match, once and
// in no set order. That includes all that would match if letter case were ignored.
func (s *RuleSet) Candidates(subject match.Subject) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		if index := s.indexOnceBusy(); index != nil {
			index.Candidates(subject, yield)
		} else {
			s.scan(yield)
		}
	}
}
