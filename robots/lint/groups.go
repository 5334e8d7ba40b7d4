package lint

import (
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file has the checks of which groups a crawler follows.

// A merger is a group that its author wrote as several.
type merger struct {
	group   *robots.Group
	gaps    []int          // the last line of each part but the final one
	earlier []robots.Field // the agents of those parts
	owners  []robots.Field // the agents for which the rules were written
}

func (r *run) mergers() []merger {
	var mergers []merger
	for i := range r.google.Groups {
		m := merger{group: &r.google.Groups[i]}
		agents := m.group.Agents
		for next := 1; next < len(agents) && len(m.group.Rules()) > 0; next++ {
			if gap := r.gapBetween(agents[next-1].Line, agents[next].Line); gap > 0 {
				m.gaps, m.earlier, m.owners = append(m.gaps, gap), agents[:next], agents[next:]
			}
		}
		if len(m.gaps) > 0 && (len(m.earlier) > 1 || !strings.EqualFold(m.earlier[0].Value, m.owners[0].Value)) {
			mergers = append(mergers, m)
		}
	}
	return mergers
}

// gapBetween returns the last "key: value" line between two, or 0. A broken
// rule there has its own finding, and makes no gap.
func (r *run) gapBetween(above, below int) (gap int) {
	for number := above + 1; number < below; number++ {
		kind := r.google.Directive(number).Kind
		if code := r.claimed[number]; code == "misspelt-key" || code == "invisible-character" {
			return 0
		} else if kind.Known() || kind == robots.Unknown && strings.Contains(r.File.Line(number).Text, ":") {
			gap = number
		}
	}
	return gap
}

func (m merger) repair(file *robots.File) []edit.Change {
	changes := make([]edit.Change, len(m.gaps))
	for i, gap := range m.gaps {
		changes[i] = edit.InsertAfter(file, gap, "Disallow:")
	}
	return changes
}

func mergedGroups(r *run) {
	mergers := r.mergers()
	if len(mergers) == 0 {
		return
	}
	var changes []edit.Change
	for _, m := range mergers {
		changes = append(changes, m.repair(r.File)...)
	}
	parted := robots.Parse(edit.Apply(r.File, changes...))
	for _, m := range mergers {
		r.report(r.judgeMerger(m, parted))
	}
}

func (r *run) judgeMerger(m merger, parted *robots.File) Finding {
	owner := m.owners[0]
	forAll := slices.ContainsFunc(m.owners, func(agent robots.Field) bool { return agent.Value == robots.Star })
	describe := func(severity Severity, early robots.Field, effect, advice string) *Finding {
		at, _ := slices.BinarySearch(m.gaps, early.Line)
		return finding(severity, "%s does not end a group, so %s %s written for %s on line %d. %s",
			quote(r.google.Directive(m.gaps[at]).Key), quote(early.Value), effect, quote(owner.Value), owner.Line, advice)
	}
	const part = "Add an empty `Disallow:` before the next User-agent line."

	googlebot := r.follower(crawler.Default())
	if early, ok := m.earlyLineFor(googlebot); ok && m.decides(googlebot, "/") && r.prover.BlocksAll(googlebot.policy) && !r.prover.BlocksAll(googlebot.Policy(parted)) {
		r.claimed[googlebot.policy.Decide("/").Line()] = r.code
		return r.withRepairOf(m, describe(Error, early, "takes the rules", "Googlebot loses the whole site. "+part).shownBy(googlebot, "/")).on(early.Line)
	}
	for _, agent := range m.earlier {
		c, _ := crawler.OfAgent(agent.Value)
		if _, ok := m.earlyLineFor(googlebot); ok && c.IsAnyone() {
			c = googlebot.Crawler
		}
		who := r.follower(c)
		for witness := range r.prover.NewlyAllowed(who.policy, c.Policy(parted)) {
			if !m.decides(who, witness.Path) {
				continue
			}
			if forAll {
				return describe(Note, agent, "also takes the rules", "That is likely what you want, but Bing treats them as separate groups: copy the rules to be sure.").
					shownBy(who, witness.Path).on(agent.Line)
			}
			return r.withRepairOf(m, describe(Warning, agent, "takes the rules", part).shownBy(who, witness.Path)).on(agent.Line)
		}
	}
	return describe(Note, m.earlier[0], "seems to share the rules", "Only Bing treats them as separate groups. Give each group rules of its own, to leave no doubt.").
		on(m.earlier[0].Line)
}

// withRepairOf parts a group only where its author plainly meant several: a
// blank line follows each part, or the part is for *, which needs no company.
func (r *run) withRepairOf(m merger, f *Finding) *Finding {
	for _, gap := range m.gaps {
		next, _ := slices.BinarySearchFunc(m.group.Agents, gap, func(agent robots.Field, line int) int { return agent.Line - line })
		apart := m.group.Agents[next-1].Value == robots.Star
		for number := gap + 1; number < m.group.Agents[next].Line; number++ {
			apart = apart || strings.TrimSpace(r.File.Line(number).Text) == ""
		}
		if !apart {
			return f
		}
	}
	return f.repairedBy(m.repair(r.File)...)
}

// earlyLineFor returns the line by which a crawler follows an early part.
func (m merger) earlyLineFor(who follower) (robots.Field, bool) {
	for _, agent := range who.policy.Agents {
		if m.group.First <= agent.Line && agent.Line < m.owners[0].Line {
			return agent, true
		}
	}
	return robots.Field{}, false
}

// decides reports whether one of the merger's rules decides a path.
func (m merger) decides(who follower, path robots.Path) bool {
	line := who.policy.Decide(string(path)).Line()
	return m.group.First <= line && line <= m.group.Last
}

// mainSearchCrawlers are the crawlers whose loss takes a site out of search.
func (r *run) mainSearchCrawlers() []follower {
	return []follower{r.follower(crawler.Default()), r.follower(crawler.Named("bingbot"))}
}

func siteBlocked(r *run) {
	closed := slices.DeleteFunc(r.mainSearchCrawlers(), func(who follower) bool {
		return r.claimed[who.policy.Decide("/").Line()] == "merged-groups" || !r.prover.BlocksAll(who.policy)
	})
	if len(closed) == 0 {
		return
	}
	rule := closed[0].policy.Decide("/").Rule
	r.report(finding(Error, "%s may fetch nothing, so the site will drop out of search. Unless that is meant, remove %s or name narrower paths.", namesOf(closed), quote(rule.String())).
		shownBy(closed[0], "/").on(rule.Line))
}

func homeBlocked(r *run) {
	blocked := slices.DeleteFunc(r.mainSearchCrawlers(), func(who follower) bool {
		home := who.policy.Decide("/")
		return home.Allowed || r.isClaimed(home.Line()) || r.prover.BlocksAll(who.policy)
	})
	if len(blocked) == 0 {
		return
	}
	rule := blocked[0].policy.Decide("/").Rule
	advice := "add `Allow: /$`"
	if strings.HasSuffix(rule.Value, "$") || rule.Length > len("/$") {
		advice = "remove the rule"
	}
	r.report(finding(Warning, "%s blocks the home page for %s, though other paths are allowed. Unless that is meant, %s.", quote(rule.String()), namesOf(blocked), advice).
		shownBy(blocked[0], "/").on(rule.Line))
}

func namesOf(followers []follower) string {
	names := make([]string, len(followers))
	for i, who := range followers {
		names[i] = who.Token
	}
	return strings.Join(names, " and ")
}

// firstNewlyAllowed returns a path that one policy blocks and another allows, or "".
func (r *run) firstNewlyAllowed(closed, open *robots.Policy) robots.Path {
	for witness := range r.prover.NewlyAllowed(closed, open) {
		return witness.Path
	}
	return ""
}
