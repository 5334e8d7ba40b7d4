package robots

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"robotsview/internal/ascii"
	"robotsview/robots/internal/match"
)

// An Explanation is a verdict with all of its reasoning.
type Explanation struct {
	Verdict
	Policy *Policy
	Path   Path // as it was compared

	Matches    []*Rule // the rules in force that match, the winner first
	Tiebreak   Tiebreak
	Literals   []Span     // the bytes of Path that the winner's literal text took
	Elsewhere  []*Rule    // the rules that match but are not in force, in file order
	NearMisses []NearMiss // the strongest first

	subject match.Subject
}

// A Span is a range of bytes.
type Span struct{ Start, End int }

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
	LocalePrefix // the path starts with a language or a country, as /en-GB/ does
)

// Matches returns the rules in force that match a URL or a path, the strongest first.
func (p *Policy) Matches(urlOrPath string) []*Rule {
	if subject := p.subject(urlOrPath); p.goesByRules(subject) {
		return p.matches(subject)
	}
	return nil
}

func (p *Policy) goesByRules(subject match.Subject) bool {
	return p.Override == NoOverride && !p.View.Reading.syntax.Exempts(subject)
}

func (p *Policy) matches(subject match.Subject) []*Rule {
	matches := p.Rules.matching(subject, func(r *Rule) bool { return r.pattern.Matches(subject) })
	slices.SortFunc(matches, byRank)
	return matches
}

// elsewhere returns the rules that match but are not in force, in a group or in none.
func (p *Policy) elsewhere(subject match.Subject) (found []*Rule) {
	sieve, from := subject.Sieve(), 0
	keep := func(rule *Rule) {
		if rule.pattern.Matches(subject) {
			found = append(found, new(*rule))
		}
	}
	for _, group := range p.Groups {
		p.View.sift(from, group.from, &sieve, keep)
		from = group.to
	}
	p.View.sift(from, len(p.View.statements), &sieve, keep)
	return found
}

// Explain returns the verdict on a URL or a path, and why.
func (p *Policy) Explain(urlOrPath string) Explanation {
	subject := p.subject(urlOrPath)
	e := Explanation{Policy: p, Path: Path(subject.Path()), subject: subject}
	if !p.goesByRules(subject) {
		e.Verdict = p.decide(subject)
		return e
	}
	e.Verdict, e.Matches, e.Elsewhere = verdictBy(nil), p.matches(subject), p.elsewhere(subject)
	if len(e.Matches) > 0 {
		e.Verdict = verdictBy(e.Matches[0])
		for _, span := range e.Rule.pattern.Literals(subject) {
			e.Literals = append(e.Literals, Span{span[0], span[1]})
		}
	}
	e.Tiebreak = e.tiebreak()
	e.NearMisses = e.nearMisses()
	return e
}

func (e *Explanation) tiebreak() Tiebreak {
	switch {
	case len(e.Matches) < 2:
		return Unopposed
	case !e.Policy.View.Reading.RanksByLength():
		return FirstInFile
	case e.Rule.Length > e.Matches[1].Length:
		return Longest
	case slices.ContainsFunc(e.Matches, func(r *Rule) bool { return r.Length == e.Rule.Length && r.Allow != e.Rule.Allow }):
		return AllowOnTie
	default:
		return FirstOfEqual
	}
}

func (e *Explanation) nearMisses() []NearMiss {
	var misses []NearMiss
	seen := map[Rule]bool{}
	try := func(cause MissCause, variant string, matches func(match.Pattern, match.Subject) bool) {
		// A rule that outranks the winner cannot match the real path.
		wouldWin := func(r *Rule) bool { return r.Outranks(e.Rule) && matches(r.pattern, match.Subject(variant)) }
		for _, rule := range e.Policy.Rules.matching(match.Subject(variant), wouldWin) {
			if !seen[*rule] {
				seen[*rule] = true
				misses = append(misses, NearMiss{rule, cause})
			}
		}
	}
	subject := string(e.subject)
	try(LetterCase, subject, match.Pattern.MatchesIgnoringCase)

	queryAt := ascii.IndexOrEnd(subject, '?')
	path, query := subject[:queryAt], subject[queryAt:]
	if bare, had := strings.CutSuffix(path, "/"); !had {
		try(TrailingSlash, path+"/"+query, match.Pattern.Matches)
	} else if bare != "" {
		try(TrailingSlash, bare+query, match.Pattern.Matches)
	}
	if query != "" {
		try(QueryAfterAnchor, path, match.Pattern.Matches)
	}
	if first, rest, found := strings.Cut(subject[1:], "/"); found && isLocale(first) {
		try(LocalePrefix, "/"+rest, match.Pattern.Matches)
	}
	slices.SortFunc(misses, func(a, b NearMiss) int { return byRank(a.Rule, b.Rule) })
	return misses
}

func isLocale(segment string) bool {
	code, variant, _ := strings.Cut(strings.ReplaceAll(segment, "_", "-"), "-")
	if len(code) != 2 || len(variant) > 4 {
		return false
	}
	_, noLanguage := language.ParseBase(code)
	_, noCountry := language.ParseRegion(code)
	return noLanguage == nil || noCountry == nil && variant == ""
}
