package diff

import (
	"encoding/binary"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/internal/match"
)

// This file compares the verdicts on one path, as fast as a list needs it.

// At returns the changes of verdict on one path.
func (c *Comparison) At(path robots.Path) (changes []Change) {
	t := c.touched()
	classes := t.single
	// Where no reading decodes or exempts anything, all take the path as it is.
	if text := string(path); strings.IndexByte(text, '%') < 0 && strings.IndexByte(text, '*') < 0 && text != "/robots.txt" {
		if !t.matches(match.Subject(path)) {
			return nil
		}
		classes = t.alike
	}
	var audiences []string // of each change
	for _, class := range classes {
		change := class.changeAt(path, "")
		if change.Old.Allowed == change.New.Allowed {
			continue
		}
		at := slices.IndexFunc(changes, func(other Change) bool {
			return other.Old.Line() == change.Old.Line() && other.New.Line() == change.New.Line() && other.New.Allowed == change.New.Allowed
		})
		if at < 0 {
			changes, audiences = append(changes, change), append(audiences, class.audiences)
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
	patterns      *match.Index[match.Pattern] // of the rules that only one file has
	single, alike []class                     // each audience; those with equal rules together
}

// A class is audiences that one pair of policies answers for.
type class struct {
	policyPair
	audiences string // their numbers, one varint each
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
	t, patterns := &touched{}, map[match.Pattern]bool{}
	for i, a := range c.audiences {
		own := class{a.policyPair, string(binary.AppendUvarint(nil, uint64(i)))}
		t.single = append(t.single, own)
		if at := slices.IndexFunc(t.alike[:min(len(t.alike), 16)], own.isLike); at >= 0 {
			t.alike[at].audiences += own.audiences
			continue
		}
		t.alike = append(t.alike, own)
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
	t.patterns = match.NewIndex(func(yield func(match.Pattern, match.Pattern) bool) {
		for pattern := range patterns {
			yield(pattern, pattern) // the index takes them all
		}
	}, len(patterns))
	return t
}

// isLike reports whether two classes have the same rules on the same lines.
func (c class) isLike(other class) bool {
	same := func(a, b *robots.Policy) bool {
		return a.Override == b.Override && a.View.Reading.RanksByLength() == b.View.Reading.RanksByLength() &&
			slices.EqualFunc(slices.Collect(a.Rules.All()), slices.Collect(b.Rules.All()), func(x, y *robots.Rule) bool {
				return x.Line == y.Line && x.Length == y.Length && x.Allow == y.Allow && x.Pattern() == y.Pattern()
			})
	}
	return same(c.before, other.before) && same(c.after, other.after)
}
