package amend

import (
	"errors"
	"fmt"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

var errUndecided = errors.New("the rules are too complex to prove what the change does")

func verdictWord(allowed bool) string {
	if allowed {
		return "allowed"
	}
	return "blocked"
}

// proveSame fails if any verdict differs from that in an earlier version of the file.
func (s *sheet) proveSame(before *robots.File, options diff.Options) error {
	if before == s.file || options.Reading == nil && len(options.Crawlers) == 0 {
		return nil
	}
	switch report := diff.New(before, s.file, options).Prove(s.ctx); {
	case len(report.Changes) > 0:
		change := report.Changes[0]
		return ProofError{fmt.Errorf("%s would also become %s for %s, under %s", change.Path, verdictWord(change.New.Allowed), nameOf(change.Crawlers[0]), change.Crawlers[0].Reading.Title())}
	case report.Undecided:
		return errUndecided
	default:
		return nil
	}
}

// proveReached fails if one of some crawlers does not get a goal's verdicts.
func (s *sheet) proveReached(g goal, crawlers []crawler.Crawler) error {
	for _, a := range s.audiences(crawlers) {
		if misses := s.misses(g, a.policy); len(misses) > 0 {
			return s.unmet(a.members[0], misses[0].Path)
		}
	}
	return nil
}

func (s *sheet) unmet(c crawler.Crawler, path robots.Path) error {
	verdict, cause := c.Policy(s.file).Decide(string(path)), ""
	if verdict.Rule != nil {
		cause = fmt.Sprintf(", because `%s` wins under %s", verdict.Rule, c.Reading.Title())
	}
	if section := s.managed.At(verdict.Line()); section != nil {
		cause += " and is in the section that " + section.Owner + " manages"
	}
	return ProofError{fmt.Errorf("%s would stay %s for %s%s", path, verdictWord(verdict.Allowed), nameOf(c), cause)}
}

func nameOf(c crawler.Crawler) string {
	if c.IsAnyone() {
		return "any other crawler"
	}
	return c.Token
}

// firstDifference returns a path on which two policies of one reading disagree, or "".
func (s *sheet) firstDifference(a, b *robots.Policy) robots.Path {
	for _, pair := range [][2]*robots.Policy{{a, b}, {b, a}} {
		for witness := range s.prover.NewlyAllowed(pair[0], pair[1]) {
			return witness.Path
		}
	}
	return ""
}
