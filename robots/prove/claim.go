package prove

import (
	"strings"

	"robotsview/robots"
	"robotsview/robots/internal/match"
)

// A claim says which rule decides a path under one policy.
type claim struct {
	policy  *robots.Policy
	entry   *entry // nil claims that no rule matches
	mayLose bool   // it is enough that the rule matches

	within *match.Pattern // if set, the path must match this too
	// The lines to leave out of the policy.
	gone     map[int]bool
	alsoGone int
}

// refuted reports whether a stronger rule matches the subject. If the
// subject is a glob, that rule refutes the claim for every path in it.
func (p *Prover) refuted(c claim, subject match.Subject) bool {
	if !p.spend(1) {
		return true
	} else if c.mayLose {
		return false
	}
	var claimed *robots.Rule
	if c.entry != nil {
		claimed = c.entry.rule
	}
	cost := 4 + len(subject)/4
	steps, refuted := cost, false
	for rule := range c.policy.Rules.Candidates(subject) {
		steps++
		if !rule.Outranks(claimed) {
			continue
		}
		steps += cost / 4
		if rule.Pattern().Matches(subject) && !c.gone[rule.Line] && (c.alsoGone == 0 || rule.Line != c.alsoGone) {
			refuted = true
			break
		}
	}
	return !p.spend(steps) || refuted
}

func (p *Prover) anyRefuted(claims []claim, subject match.Subject) bool {
	for _, c := range claims {
		if p.refuted(c, subject) {
			return true
		}
	}
	return false
}

// where finds a path on which two claims hold. The first must name a rule.
func (p *Prover) where(first, second claim) (w Witness, found bool) {
	if second.entry == nil {
		return p.search(first.entry.glob, first, second)
	}
	return p.inBoth(first.entry.glob, second.entry.glob, first, second)
}

// inBoth finds a path in two globs on which the claims hold.
func (p *Prover) inBoth(a, b string, claims ...claim) (w Witness, found bool) {
	p.meet(a, b, claims, func(glob string) bool {
		w, found = p.search(glob, claims...)
		return found
	})
	return w, found
}

// search finds a path in a glob on which the claims hold. The glob must lie
// within those of their rules.
func (p *Prover) search(glob string, claims ...claim) (w Witness, found bool) {
	reading := claims[0].policy.View.Reading
	if p.anyRefuted(claims, match.Subject(glob)) || !canOccur(reading, glob) || p.isExcepted(reading, glob) {
		return w, false
	}
	if !hasDotSegment(glob) {
		return p.spell(glob, claims)
	}
	// No path has a dot segment, but its query can: "/*/../" blocks "/?/../".
	p.meet(glob, "*?*", claims, func(glob string) bool {
		if !hasDotSegment(glob) {
			w, found = p.search(glob, claims...)
		}
		return found
	})
	return w, found
}

func (p *Prover) isExcepted(reading *robots.Reading, glob string) bool {
	isExcept := p.Except != "" && !strings.Contains(glob, "*") && match.Subject(glob) == reading.Syntax().Subject(string(p.Except))
	return isExcept || p.isLeftOut(reading, match.Subject(glob))
}

// isLeftOut reports whether one of Outside matches a path, or all of a glob.
func (p *Prover) isLeftOut(reading *robots.Reading, subject match.Subject) bool {
	if len(p.Outside) == 0 {
		return false
	}
	if p.outside == nil {
		p.outside = map[*robots.Reading]*robots.Policy{}
	}
	if p.outside[reading] == nil {
		p.outside[reading] = robots.Parse("User-agent: *\nDisallow: " + strings.Join(p.Outside, "\nDisallow: ")).For(robots.Identity{Reading: reading})
	}
	return p.refuted(claim{policy: p.outside[reading]}, subject)
}
