package lint

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"robotsview/robots"
)

// This file finds the rules that can be removed.

func redundantRules(r *run) {
	if r.File.CutLine() > 0 || len(r.cutRules()) > 0 {
		return // removing a line would bring others into reach, or rest on a rule that is a mistake
	}
	gone := map[int]bool{}
	mayGo := func(l *line) bool { return !r.isClaimed(l.Number) && !r.kept[l.Number] && !statesTheDefault(l.strict) }
	for l := range r.removable(gone, ruleCounts{}, mayGo) {
		r.report(r.describeRedundant(l, r.followersOf(l)[0], gone).on(l.Number))
	}
}

// removable takes each rule that it yields as gone, so that all of them can be
// removed together. It goes upwards, to keep the first of two.
func (r *run) removable(gone map[int]bool, left ruleCounts, mayGo func(*line) bool) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		stays := map[string]bool{} // the copies that must stay, and so would cost the first its place
		for i := range slices.Backward(r.lines) {
			l := &r.lines[i]
			followers := r.followersOf(l)
			if len(followers) == 0 || gone[l.Number] || stays[l.code] || !mayGo(l) ||
				slices.ContainsFunc(followers, func(who follower) bool { return !r.prover.Redundant(who.policy, l.Number, gone) }) {
				continue
			}
			groups := r.groupsAt(l.Number)
			if slices.ContainsFunc(groups, left.atLast) {
				stays[l.code] = true
				continue
			}
			gone[l.Number] = true
			for _, group := range groups {
				left[group]--
			}
			if !yield(l) {
				return
			}
		}
	}
}

// DeadRules returns the lines, among those that may go, whose removal changes no
// verdict for any crawler in any reading in use. A rule that is a mistake stays,
// since its author still has to fix it.
func DeadRules(ctx context.Context, file *robots.File, mayGo func(line int) bool) (lines []int, _ error) {
	r := newRun(ctx, Input{File: file}, robots.ReadingsInUse()...)
	r.applyChecks(checks[:slices.IndexFunc(checks, func(c check) bool { return c.code == "dollar-inside" })])
	cut := r.cutRules()
	for _, line := range cut {
		if strings.Trim(r.google.Directive(line).Value, "/*") == "" {
			return nil, fmt.Errorf("a # cuts the rule in line %d down to the whole site, so other rules only seem to be dead; fix that line first", line)
		}
	}
	// What such a rule covers by mistake is not dead.
	underCut := func(l *line) bool {
		return slices.ContainsFunc(cut, func(line int) bool {
			return strings.HasPrefix(l.strict.Value, strings.TrimRight(r.google.Directive(line).Value, "*"))
		})
	}
	isDead := func(l *line) bool {
		isRepeat := func(who follower) bool { return len(r.prover.Reach(who.policy, l.Number).BeatenBy) > 0 }
		return mayGo(l.Number) && !r.isClaimed(l.Number) && !underCut(l) && (!statesTheDefault(l.strict) || l.strict.Value != "" && isRepeat(r.followersOf(l)[0]))
	}
	gone, left := map[int]bool{}, ruleCounts{}
	// One rule's removal can leave another with nothing to undo.
	for before := -1; len(gone) > before; {
		before = len(gone)
		for l := range r.removable(gone, left, isDead) {
			lines = append(lines, l.Number)
		}
	}
	if r.prover.Undecided() {
		return nil, errors.New("the rules are too complex to prove which are dead")
	}
	return lines, nil
}

func statesTheDefault(d robots.Directive) bool {
	return d.Value == "" || d.Kind == robots.Allow && strings.Trim(d.Value, "/*") == ""
}

// groupsAt returns the group of a line in each reading that has one.
func (r *run) groupsAt(line int) []*robots.Group {
	var groups []*robots.Group
	for _, reading := range robots.ReadingsInUse() {
		if group := r.File.View(reading).GroupAt(line); group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// ruleCounts holds how many rule lines each group has left. Its last one is
// all that holds a group apart from the next.
type ruleCounts map[*robots.Group]int

func (c ruleCounts) atLast(group *robots.Group) bool {
	if _, counted := c[group]; !counted {
		for _, rule := range group.Rules() {
			if rule.Form != robots.IndexFolder {
				c[group]++
			}
		}
	}
	return c[group] <= 1
}

func (r *run) describeRedundant(l *line, who follower, gone map[int]bool) *Finding {
	f := finding(Note, "%s changes no verdict. You can remove it.", quote(l.code))
	path := r.prover.Reach(who.policy, l.Number).Path
	if path == "" {
		return f
	}
	matches := who.policy.Matches(string(path))
	if at := slices.IndexFunc(matches, func(rule *robots.Rule) bool { return !gone[rule.Line] }); at >= 0 {
		f = finding(Note, "%s changes no verdict: without it, %s on line %d says the same. You can remove it.", quote(l.code), quote(matches[at].String()), matches[at].Line)
	} else {
		f = finding(Note, "%s changes no verdict: what it allows is allowed without it too. You can remove it.", quote(l.code))
	}
	return f.shownBy(who, path)
}
