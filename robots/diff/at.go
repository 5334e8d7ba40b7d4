package diff

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/robots"
	"robotsview/robots/internal/match"
)

// This file compares the verdicts on one path, as fast as a list needs it.

// At returns the changes of verdict on one path.
func (c *Comparison) At(path robots.Path) (changes []Change) {
	t := c.touched()
	plan := &t.exact
	// Where no reading decodes or exempts anything, all take the path as it is.
	if text := string(path); strings.IndexByte(text, '%') < 0 && strings.IndexByte(text, '*') < 0 && text != "/robots.txt" {
		if t.patterns != nil && !t.matches(match.Subject(path)) {
			return nil
		}
		plan = &t.plain
	}
	verdicts := make([]robots.Verdict, 0, 16)
	for _, policy := range plan.policies {
		verdicts = append(verdicts, policy.Decide(string(path)))
	}
	audiences := make([]string, 0, 4) // of each change
	for _, class := range plan.classes {
		old, now := verdicts[class.before], verdicts[class.after]
		if old.Allowed == now.Allowed {
			continue
		}
		at := slices.IndexFunc(changes, func(other Change) bool {
			return other.Old.Line() == old.Line() && other.New.Line() == now.Line() && other.New.Allowed == now.Allowed
		})
		if at < 0 {
			changes, audiences = append(changes, Change{Path: path, Old: old, New: now}), append(audiences, class.audiences)
		} else {
			audiences[at] += class.audiences
		}
	}
	for i := range changes {
		changes[i].Crawlers = c.crawlersOf(audiences[i])
	}
	return changes
}

// touched is what tells that a path cannot change, and who shares its verdicts.
type touched struct {
	// patterns are those of the rules that only one file has. It is nil if one
	// matches every path.
	patterns *match.Index[match.Pattern]
	// In the plain plan, policies with equal rules count as one, whatever their reading.
	exact, plain plan
}

// A plan has each policy that must be asked once, and the audiences of each pair of them.
type plan struct {
	policies []*robots.Policy
	classes  []class
	places   map[any]int // of policies and of classes
}

// add reports whether the audience is the first of its class.
func (p *plan) add(number int, a audience, keyOf func(*robots.Policy) any) (isNew bool) {
	placeOf := func(policy *robots.Policy) int {
		key := keyOf(policy)
		if _, known := p.places[key]; !known {
			p.places[key], p.policies = len(p.policies), append(p.policies, policy)
		}
		return p.places[key]
	}
	pair := [2]int{placeOf(a.before), placeOf(a.after)}
	at, known := p.places[pair]
	if !known {
		at = len(p.classes)
		p.places[pair], p.classes = at, append(p.classes, class{before: pair[0], after: pair[1]})
	}
	p.classes[at].audiences += string(binary.AppendUvarint(nil, uint64(number)))
	return !known
}

// A class is audiences that one pair of policies answers for.
type class struct {
	before, after int
	audiences     string // their numbers, one varint each
}

func (t *touched) matches(subject match.Subject) (found bool) {
	t.patterns.Candidates(subject, func(pattern match.Pattern) bool {
		found = pattern.Matches(subject)
		return !found
	})
	return found
}

// A ruleKey is all that tells two rules apart, but for their lines.
type ruleKey struct {
	pattern match.Pattern
	length  int
	allow   bool
}

func (c *Comparison) findTouched() *touched {
	t, patterns := &touched{exact: plan{places: map[any]int{}}, plain: plan{places: map[any]int{}}}, map[match.Pattern]bool{}
	likenesses := map[*robots.RuleSet]string{}
	byLikeness := func(policy *robots.Policy) any {
		if likenesses[policy.Rules] == "" {
			likenesses[policy.Rules] = likeness(policy)
		}
		return likenesses[policy.Rules]
	}
	for i, a := range c.audiences {
		t.exact.add(i, a, func(policy *robots.Policy) any { return policy.Rules })
		if !t.plain.add(i, a, byLikeness) {
			continue
		}
		sides := map[ruleKey]int{}
		for side, policy := range []*robots.Policy{a.before, a.after} {
			for rule := range policy.Rules.All() {
				sides[ruleKey{rule.Pattern(), rule.Length, rule.Allow}] |= 1 << side
			}
		}
		for key, in := range sides {
			if in != 3 || !a.before.View.Reading.RanksByLength() {
				patterns[key.pattern] = true
			}
		}
	}
	for pattern := range patterns {
		if pattern.Glob() == "/*" {
			return t
		}
	}
	t.patterns = match.NewIndex(func(yield func(match.Pattern, match.Pattern) bool) {
		for pattern := range patterns {
			yield(pattern, pattern) // the index takes them all
		}
	}, len(patterns))
	return t
}

// likeness is equal for policies that have the same rules on the same lines.
func likeness(policy *robots.Policy) string {
	text := fmt.Append(nil, policy.Override, policy.View.Reading.RanksByLength())
	for rule := range policy.Rules.All() {
		text = binary.AppendUvarint(binary.AppendUvarint(text, uint64(rule.Line)), uint64(rule.Length))
		text = append(append(strconv.AppendBool(text, rule.Allow), rule.Pattern().Glob()...), '\n')
	}
	return string(text)
}
