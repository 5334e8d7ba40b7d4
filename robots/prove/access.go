package prove

import (
	"cmp"

	"robotsview/robots"
)

// Access says how many of some paths a policy blocks.
type Access uint8

// The degrees of access. A /robots.txt that is always allowed does not count.
const (
	Undecided Access = iota // the search gave up
	NoPaths                 // there is no such path, as with a space in a pattern
	AllAllowed
	SomeBlocked
	AllBlocked
)

// A Survey is the access to some paths, with one of each verdict if there is one.
type Survey struct {
	Access           Access
	Plainest         robots.Path // the shortest of them, which is one of the next two
	Allowed, Blocked robots.Path
}

// Access proves how much of a site a policy blocks.
func (p *Prover) Access(policy *robots.Policy) Access { return p.Within(policy, "").Access }

// BlocksAll reports whether a policy is proved to allow no path.
func (p *Prover) BlocksAll(policy *robots.Policy) bool {
	doubts := p.doubts
	return p.allowedIn(policy, scopeOf(policy, "")) == "" && p.doubts == doubts
}

// Within proves the access to the paths that a pattern matches, as the value of
// a rule would. The empty pattern stands for the whole site.
func (p *Prover) Within(policy *robots.Policy, pattern string) Survey {
	doubts, paths := p.doubts, scopeOf(policy, pattern)
	var s Survey
	for _, part := range paths.entries {
		if w, ok := p.search(part.glob, paths.claim); ok && s.Plainest == "" {
			s.Plainest = w.Path
		}
	}
	if policy.Decide(string(s.Plainest)).Allowed {
		s.Allowed, s.Blocked = s.Plainest, p.blockedIn(policy, paths)
	} else {
		s.Allowed, s.Blocked = p.allowedIn(policy, paths), s.Plainest
	}
	switch {
	case s.Allowed != "" && s.Blocked != "":
		s.Access = SomeBlocked
	case p.doubts > doubts:
		s.Access = Undecided
	case s.Allowed != "":
		s.Access = AllAllowed
	case s.Blocked != "":
		s.Access = AllBlocked
	default:
		s.Access = NoPaths
	}
	return s
}

// A scope is the paths that a search keeps to.
type scope struct {
	claim
	entries []entry
}

func scopeOf(policy *robots.Policy, value string) scope {
	pattern, _ := policy.View.Reading.Syntax().Compile(cmp.Or(value, "/"))
	return scope{claim{policy: policy, within: &pattern, mayLose: true}, appendEntries(nil, nil, pattern.Glob())}
}

func (p *Prover) allowedIn(policy *robots.Policy, paths scope) robots.Path {
	for _, part := range paths.entries {
		if w, ok := p.search(part.glob, claim{policy: policy}, paths.claim); ok {
			return w.Path
		}
	}
	return p.decidedIn(policy, paths, p.catalog(policy).allows)
}

func (p *Prover) blockedIn(policy *robots.Policy, paths scope) robots.Path {
	// For a whole site the first Disallow nearly always settles it, with no catalog.
	for rule := range policy.Rules.All() {
		if p.catalogs[policy.Rules] != nil {
			break
		}
		if rule.Allow {
			continue
		}
		for _, e := range appendEntries(nil, rule, rule.Pattern().Glob()) {
			if path := p.decidedIn(policy, paths, shelf{&e}); path != "" {
				return path
			}
		}
		break
	}
	return p.decidedIn(policy, paths, p.catalog(policy).disallows)
}

// decidedIn returns a path of a scope that one of some rules decides, or "".
func (p *Prover) decidedIn(policy *robots.Policy, paths scope, rules shelf) robots.Path {
	if !p.spend(1) { // a catalog that the budget left empty proves nothing
		return ""
	}
	for i := range paths.entries {
		for e := range rules.near(&paths.entries[i]) {
			if w, ok := p.inBoth(e.glob, paths.entries[i].glob, claim{policy: policy, entry: e}, paths.claim); ok {
				return w.Path
			}
			if p.Spent() {
				return ""
			}
		}
	}
	return ""
}
