package amend

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/prove"
)

// This file blocks and allows paths.

// A goal is the verdicts that some rules ask for, and no others.
type goal struct {
	blocked *robots.File // blocks just what must be blocked
	allowed *robots.File // allows just what must be allowed
}

func newGoal(request Request) goal { return goal{request.asRules(""), request.asRules("Disallow: /")} }

// A miss is paths that lack the verdict that a goal's rule asks for.
type miss struct {
	prove.Witness
	wanted *robots.Rule
}

func (s *sheet) misses(g goal, policy *robots.Policy) (all []miss) {
	anyone := robots.Identity{Reading: policy.View.Reading}
	blocked, allowed := g.blocked.For(anyone), g.allowed.For(anyone)
	for witness := range s.prover.NewlyAllowed(blocked, policy) {
		all = append(all, miss{witness, blocked.Decide(string(witness.Path)).Rule})
	}
	if !strings.Contains(g.blocked.Text(), "\nAllow") {
		return all
	}
	for witness := range s.prover.NewlyAllowed(policy, allowed) {
		wanted := allowed.Decide(string(witness.Path)).Rule
		if wanted.Form == robots.IndexFolder { // no one asked for the folder, and it hides the witness of its line
			witness.Path = s.prover.Within(policy, wanted.Value).Blocked
			wanted = allowed.Decide(string(witness.Path)).Rule
			witness.Glob = wanted.Pattern().Glob()
		}
		if witness.Path != "" && wanted.Allow && wanted.Form == robots.AsWritten {
			all = append(all, miss{witness, wanted})
		}
	}
	return all
}

// missing returns the crawlers that do not yet get a goal's verdicts.
func (s *sheet) missing(g goal, crawlers []crawler.Crawler) []crawler.Crawler {
	var all []crawler.Crawler
	for _, a := range s.audiences(crawlers) {
		if len(s.misses(g, a.policy)) > 0 {
			all = append(all, a.members...)
		}
	}
	return filter(crawlers, setOf(all).has)
}

func (s *sheet) setPaths(request Request, result *Result) error {
	if len(request.Block)+len(request.Allow) == 0 {
		return nil
	}
	before, g, asked := s.file, newGoal(request), setOf(request.For)
	followsStar := func(c crawler.Crawler) bool {
		policy := c.Policy(s.file)
		return policy.Token == robots.Star || policy.Token == "" && !policy.Identity.IgnoresStar
	}
	var targets []crawler.Crawler
	for _, c := range s.everyone {
		switch {
		case asked.has(c), asked.hasToken(robots.Star) && followsStar(c):
			targets = append(targets, c)
		case len(asked) > 0:
		case s.isFullyBlocked(c) && len(request.Allow) > 0:
			result.StillBanned = append(result.StillBanned, c)
		case c.Policy(s.file).Token == "" && !followsStar(c) && len(request.Block) > 0:
			result.Unreached = append(result.Unreached, c)
		case c.Policy(s.file).Token == "" && !followsStar(c):
		default:
			targets = append(targets, c)
		}
	}
	others := s.others(targets)
	result.Reached = s.missing(g, targets)
	if len(asked) > 0 {
		s.separate(filter(result.Reached, func(c crawler.Crawler) bool { return !asked.hasToken(robots.Star) || !followsStar(c) }), others)
	}
	s.reach(g, targets, others)
	return cmp.Or(s.proveReached(g, targets), s.proveSame(before, diff.Options{Crawlers: others}),
		s.proveSame(before, diff.Options{Crawlers: targets, Outside: slices.Concat(request.Block, request.Allow)}))
}

// reach first removes the rules that only stand in a goal's way. Then it adds the
// goal's own, and then longer ones for the paths where another rule still wins.
func (s *sheet) reach(g goal, targets, others []crawler.Crawler) {
	const mostRounds = 30
	for range mostRounds {
		r := round{sheet: s, goal: g, locked: s.lockedLines(others), starIsOurs: setOf(targets).hasToken(robots.Star), removals: map[int]string{}, additions: map[place][]string{}}
		var missed []*audience
		var all [][]miss
		for _, a := range s.audiences(targets) {
			if misses := s.misses(g, a.policy); len(misses) > 0 {
				missed, all = append(missed, a), append(all, misses)
				r.removeRivals(a, misses)
			}
		}
		for i := 0; i < len(missed) && len(r.removals) == 0; i++ {
			r.addRules(missed[i], all[i])
		}
		if before := s.file; !r.finish() || s.file.Text() == before.Text() || s.file.CutLine() > 0 {
			return
		}
	}
}
