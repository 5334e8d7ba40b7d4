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
