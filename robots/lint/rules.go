package lint

import (
	"slices"
	"strings"

	"robotsview/robots"
)

// This file has the checks of how rules play together.

// shadowedRule does not let Yandex, which alone leaves stars uncounted,
// excuse a rule that never wins for anyone else.
func shadowedRule(r *run, l *line) *Finding {
	followers := r.followersOf(l)
	if l.strict.Value == "" || len(followers) == 0 {
		return nil
	}
	var f *Finding
	var winners []*robots.Rule
	for _, who := range followers {
		reach := r.prover.Reach(who.policy, l.Number)
		if len(reach.BeatenBy) == 0 {
			if f == nil || f.Severity == Note || who.Reading != robots.Yandex {
				return nil
			}
			f.Message = strings.Replace(f.Message, "never wins", "never wins, except for Yandex", 1)
			break
		}
		winners = append(winners, reach.BeatenBy...)
		if f == nil {
			f = describeShadow(l, reach.BeatenBy).shownBy(who, reach.Lost)
		}
	}
	for _, winner := range winners {
		r.kept[winner.Line] = true
	}
	if f.Severity == Note && r.google.GroupAt(winners[0].Line) != r.google.GroupAt(l.Number) {
		// The repeated group is the one cause, and this rule may be what ends it.
		r.claimed[l.Number] = "repeated-group"
		return nil
	}
	return f
}

func describeShadow(l *line, winners []*robots.Rule) *Finding {
	allow := l.lenient.Kind == robots.Allow
	if at := slices.IndexFunc(winners, func(w *robots.Rule) bool { return w.Allow != allow }); at >= 0 {
		return finding(Warning, "%s never wins: %s on line %d beats it wherever it matches. Make it longer than that rule, or remove the one that you do not mean.",
			quote(l.code), quote(winners[at].String()), winners[at].Line)
	}
	if winners[0].Value == l.lenient.Value {
		return finding(Note, "%s never wins: it repeats line %d. Remove it.", quote(l.code), winners[0].Line)
	}
	return finding(Note, "%s never wins: %s on line %d already covers all that it matches. Remove it.", quote(l.code), quote(winners[0].String()), winners[0].Line)
}

// allowLoses is about an Allow for a type of file against a Disallow of a
// folder. Other overlaps are how exceptions are meant to be written.
func allowLoses(r *run, l *line) *Finding {
	followers := r.followersOf(l)
	if l.strict.Kind != robots.Allow || !isFileType(l.strict.Value) || len(followers) == 0 {
		return nil
	}
	isFolder := func(rule *robots.Rule) bool {
		glob := rule.Pattern().Glob()
		return strings.HasSuffix(glob, "/*") && strings.Count(glob, "*") == 1
	}
	for winner, path := range r.prover.Losses(followers[0].policy, l.Number, isFolder) {
		return finding(Note, "%s loses to the longer %s on line %d. If it should hold there too, add an Allow that starts with that folder.",
			quote(l.code), quote(winner.String()), winner.Line).shownBy(followers[0], path)
	}
	return nil
}

// isFileType reports whether a pattern is like /*.css.
func isFileType(pattern string) bool {
	folder, extension, found := strings.Cut(strings.TrimRight(pattern, "*$?"), "*.")
	return found && !strings.Contains(folder, "*") && extension == robots.LeadingToken(extension)
}

// redundantRules takes each rule that it reports as gone, so that all of
// them can be removed together. It goes upwards, to keep the first of two.
func redundantRules(r *run) {
	if r.File.CutLine() > 0 || len(r.cutRules()) > 0 {
		return // removing a line would bring others into reach, or rest on a rule that is a mistake
	}
	gone := map[int]bool{}
	left := ruleCounts{}
	for i := range slices.Backward(r.lines) {
		l := &r.lines[i]
		followers, groups := r.followersOf(l), r.groupsAt(l.Number)
		if len(followers) == 0 || r.isClaimed(l.Number) || r.kept[l.Number] || statesTheDefault(l.strict) || slices.ContainsFunc(groups, left.atLast) ||
			slices.ContainsFunc(followers, func(who follower) bool { return !r.prover.Redundant(who.policy, l.Number, gone) }) {
			continue
		}
		gone[l.Number] = true
		for _, group := range groups {
			left[group]--
		}
		r.report(r.describeRedundant(l, followers[0], gone).on(l.Number))
	}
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
	matches := who.policy.Explain(string(path)).Matches
	if at := slices.IndexFunc(matches, func(rule *robots.Rule) bool { return !gone[rule.Line] }); at >= 0 {
		f = finding(Note, "%s changes no verdict: without it, %s on line %d says the same. You can remove it.", quote(l.code), quote(matches[at].String()), matches[at].Line)
	} else {
		f = finding(Note, "%s changes no verdict: what it allows is allowed without it too. You can remove it.", quote(l.code))
	}
	return f.shownBy(who, path)
}
