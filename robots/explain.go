package robots

import (
	"slices"
	"strings"
)

// A Decision is a verdict with all of its reasoning.
type Decision struct {
	Verdict
	Policy  *Policy
	Subject Subject // the path as it was compared

	Matches    []*Rule // the rules in force that match, the winner first
	Tiebreak   Tiebreak
	Literals   []Span     // the bytes of Subject that the winner's literal text took
	Elsewhere  []*Rule    // the rules that match but are not in force, in file order
	NearMisses []NearMiss // the strongest first
}

// Tiebreak is what puts the winner ahead of the next matching rule.
type Tiebreak uint8

// The tiebreaks.
const (
	Unopposed    Tiebreak = iota // at most one rule matches
	Longest                      // its pattern is longer
	AllowOnTie                   // as long as a Disallow
	FirstOfEqual                 // as long as a later rule of its own kind
	FirstInFile                  // the reading takes the first match
)

// A NearMiss is a rule in force that would win, but for one small thing.
type NearMiss struct {
	Rule  *Rule
	Cause MissCause
}

// MissCause is the one thing that keeps a rule from matching.
type MissCause uint8

// The causes of a near miss.
const (
	LetterCase MissCause = iota
	TrailingSlash
	QueryAfterAnchor
)

// Explain returns the verdict on a path, and why.
func (p *Policy) Explain(path Path) Decision {
	subject := p.View.Reading.Subject(path)
	d := Decision{Verdict: p.decide(subject, (*RuleSet).Winner), Policy: p, Subject: subject}
	if d.Exempt || p.Access != ByRules {
		return d
	}
	for rule := range p.View.all.Candidates(d.Subject) {
		switch {
		case !rule.Pattern.Matches(d.Subject):
		case p.Follows(rule.Line):
			d.Matches = append(d.Matches, rule)
		default:
			d.Elsewhere = append(d.Elsewhere, rule)
		}
	}
	slices.SortFunc(d.Matches, byRank)
	slices.SortFunc(d.Elsewhere, func(a, b *Rule) int { return a.Line - b.Line })
	if d.Rule != nil {
		d.Rule.Pattern.match(string(d.Subject), &d.Literals)
	}
	d.Tiebreak = d.tiebreak()
	d.NearMisses = d.nearMisses()
	return d
}

func (d *Decision) tiebreak() Tiebreak {
	switch {
	case len(d.Matches) < 2:
		return Unopposed
	case !d.Policy.View.Reading.RanksByLength():
		return FirstInFile
	case d.Rule.Length > d.Matches[1].Length:
		return Longest
	case slices.ContainsFunc(d.Matches, func(r *Rule) bool { return r.Length == d.Rule.Length && r.Allow != d.Rule.Allow }):
		return AllowOnTie
	default:
		return FirstOfEqual
	}
}

func (d *Decision) nearMisses() []NearMiss {
	var misses []NearMiss
	seen := map[*Rule]bool{}
	try := func(cause MissCause, variant string, matches func(Pattern, Subject) bool) {
		for rule := range d.Policy.Rules.Candidates(Subject(variant)) {
			// A rule that outranks the winner cannot match the real path.
			if rule.Outranks(d.Rule) && matches(rule.Pattern, Subject(variant)) && !seen[rule] {
				seen[rule] = true
				misses = append(misses, NearMiss{rule, cause})
			}
		}
	}
	subject := string(d.Subject)
	try(LetterCase, subject, Pattern.matchesIgnoringCase)

	queryAt := indexOrEnd(subject, '?')
	path, query := subject[:queryAt], subject[queryAt:]
	if bare, had := strings.CutSuffix(path, "/"); !had {
		try(TrailingSlash, path+"/"+query, Pattern.Matches)
	} else if bare != "" {
		try(TrailingSlash, bare+query, Pattern.Matches)
	}
	if query != "" {
		try(QueryAfterAnchor, path, Pattern.Matches)
	}
	slices.SortFunc(misses, func(a, b NearMiss) int { return byRank(a.Rule, b.Rule) })
	return misses
}
