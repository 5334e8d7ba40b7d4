// Package prove establishes facts about every possible path.
//
// A pattern is a glob over the whole path. No literal text holds a *, so a
// glob can be matched as if it were a path: another pattern that matches it
// must cover its stars with its own, and so matches every path that the glob
// does. One example therefore stands for a whole glob. Where two rules must
// both match, their globs meet in a finite set of globs, and those are the
// examples to try.
package prove

import (
	"context"
	"iter"

	"robotsview/robots"
	"robotsview/robots/internal/match"
)

// budget is the number of steps that one Prover may take: a few seconds'
// worth, and several times what the largest real files need.
const budget = 200_000_000

// A Prover answers questions within one budget, and keeps what it learns
// about each set of rules. It is not safe for concurrent use.
type Prover struct {
	ctx       context.Context
	left      int
	nextCheck int
	doubts    int
	catalogs  map[*robots.RuleSet]*catalog

	// Except is a path that no search looks at, if it is set.
	Except robots.Path
	// Outside are the values of rules whose paths no search looks at.
	Outside []string
	outside map[*robots.Reading]*robots.Policy
}

// New returns a Prover that gives up when its budget is spent or ctx ends.
func New(ctx context.Context) *Prover {
	return &Prover{ctx: ctx, left: budget, nextCheck: budget, catalogs: map[*robots.RuleSet]*catalog{}}
}

// Undecided reports whether any search so far gave up. The paths that were
// found still hold, but others may have been missed.
func (p *Prover) Undecided() bool { return p.doubts > 0 }

// Spent reports whether the budget is gone, so that asking more is of no use.
func (p *Prover) Spent() bool { return p.left < 0 }

// spend takes steps from the budget, and reports whether any is left.
func (p *Prover) spend(steps int) bool {
	p.left -= steps
	if p.left < p.nextCheck {
		p.nextCheck = p.left - 20_000
		if p.ctx.Err() != nil {
			p.left = -1
		}
	}
	if p.left < 0 {
		p.doubts++
	}
	return p.left >= 0
}

// A Witness is a path that shows a fact.
type Witness struct {
	Path robots.Path
	Glob string // the fact holds for paths like this, save where a stronger rule steps in
}

// NewlyAllowed yields paths that one policy blocks and another allows: one for
// each pair of deciding lines. Both policies must have the same reading.
func (p *Prover) NewlyAllowed(blocking, allowing *robots.Policy) iter.Seq[Witness] {
	return func(yield func(Witness) bool) {
		shown := map[[2]int]bool{}
		for disallow, allow := range p.rivals(p.catalog(blocking), p.catalog(allowing), blocking.View.Reading) {
			lines := [2]int{disallow.rule.Line, allow.line()}
			if shown[lines] {
				continue
			}
			if w, ok := p.where(claim{policy: blocking, entry: disallow}, claim{policy: allowing, entry: allow}); ok {
				// Results cost memory, so they too come out of the budget.
				shown[lines] = true
				if !yield(w) || !p.spend(400) {
					return
				}
			}
		}
	}
}

// rivals yields each Disallow of one side with each Allow of the other, or
// with nil for no rule, that could decide one path. Two rules that stand on
// both sides rank alike on both, and cannot, unless their order counts.
func (p *Prover) rivals(blocking, allowing *catalog, reading *robots.Reading) iter.Seq2[*entry, *entry] {
	byLength := reading.RanksByLength()
	return func(yield func(disallow, allow *entry) bool) {
		if !p.spend(len(blocking.disallows) + len(allowing.allows)) {
			return
		}
		for _, disallow := range blocking.disallows {
			if byLength && allowing.has(disallow) {
				continue
			}
			if !yield(disallow, nil) {
				return
			}
			for allow := range allowing.allows.near(disallow) {
				if !p.spend(1) || !yield(disallow, allow) {
					return
				}
			}
		}
		for _, allow := range allowing.allows {
			if !byLength || blocking.has(allow) {
				continue
			}
			for disallow := range blocking.disallows.near(allow) {
				if !p.spend(1) || allow.rule.Length >= disallow.rule.Length && allowing.has(disallow) && !yield(disallow, allow) {
					return
				}
			}
		}
	}
}

// A Reach is what one line can do for a crawler.
type Reach struct {
	Path      robots.Path    // a path that the line decides; empty if there is none
	BeatenBy  []*robots.Rule // if not, the rules that win wherever it matches
	Lost      robots.Path    // and a path that it matches and loses
	Undecided bool
}

// Reach finds a path that a rule's line decides. If it has neither a path
// nor rules that beat it, the line matches no path at all.
func (p *Prover) Reach(policy *robots.Policy, line int) Reach {
	doubts := p.doubts
	p.spend(1) // a catalog that the budget left empty must not pass for one without the line
	entries := p.catalog(policy).at(line)
	for _, e := range entries {
		if w, ok := p.search(e.glob, claim{policy: policy, entry: e}); ok {
			return Reach{Path: w.Path}
		}
	}
	var reach Reach
	for _, e := range entries {
		w, matchable := p.search(e.glob, claim{policy: policy, entry: e, mayLose: true})
		if !matchable {
			continue
		}
		if rival := p.strongest(policy, e.glob); rival != nil && rival.Line != line {
			if len(reach.BeatenBy) == 0 {
				reach.Lost = w.Path
			}
			if len(reach.BeatenBy) == 0 || reach.BeatenBy[0] != rival {
				reach.BeatenBy = append(reach.BeatenBy, rival)
			}
		}
	}
	if p.doubts > doubts {
		return Reach{Undecided: true}
	}
	return reach
}

// strongest returns the strongest rule that matches all of a glob. It
// remembers, since a rule may be repeated thousands of times.
func (p *Prover) strongest(policy *robots.Policy, glob string) *robots.Rule {
	c := p.catalog(policy)
	if c.strongest == nil {
		c.strongest = map[string]*robots.Rule{}
	}
	if c.strongest[glob] == nil {
		for rule := range policy.Rules.Candidates(match.Subject(glob)) {
			if p.spend(1+len(glob)/16) && rule.Outranks(c.strongest[glob]) && rule.Pattern().Matches(match.Subject(glob)) {
				c.strongest[glob] = rule
			}
		}
	}
	return c.strongest[glob]
}

// Redundant reports whether removing a line is proved to change no verdict,
// once the lines that are gone have been removed.
func (p *Prover) Redundant(policy *robots.Policy, line int, gone map[int]bool) bool {
	doubts := p.doubts
	rules := p.catalog(policy)
	if !p.spend(1) {
		return false
	}
	for _, e := range rules.at(line) {
		with := claim{policy: policy, entry: e, gone: gone}
		without := claim{policy: policy, gone: gone, alsoGone: line}
		opposites := rules.disallows
		if !e.rule.Allow {
			opposites = rules.allows
			if _, flips := p.where(with, without); flips {
				return false
			}
		}
		for opposite := range opposites.near(e) {
			if !p.spend(1) {
				return false
			}
			if gone[opposite.rule.Line] || opposite.rule.Outranks(e.rule) {
				continue
			}
			without.entry = opposite
			if _, flips := p.where(with, without); flips {
				return false
			}
		}
	}
	return p.doubts == doubts
}

// Losses yields each Disallow that wins a path which an Allow line matches.
// Only the rules that are wanted are tried.
func (p *Prover) Losses(policy *robots.Policy, line int, wanted func(*robots.Rule) bool) iter.Seq2[*robots.Rule, robots.Path] {
	return func(yield func(*robots.Rule, robots.Path) bool) {
		rules := p.catalog(policy)
		for _, allow := range rules.at(line) {
			for disallow := range rules.disallows.near(allow) {
				if !p.spend(1) {
					return
				}
				if !disallow.rule.Outranks(allow.rule) || !wanted(disallow.rule) {
					continue
				}
				w, ok := p.where(claim{policy: policy, entry: disallow}, claim{policy: policy, entry: allow, mayLose: true})
				if ok && !yield(disallow.rule, w.Path) {
					return
				}
			}
		}
	}
}
