package amend

import (
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file changes who is in which group.

// A newGroups gathers groups to add. Crawlers that get the same lines share one.
type newGroups struct {
	bodies []string
	agents map[string][]string
}

func (g *newGroups) add(agents, body []string) {
	key := strings.Join(body, "\n")
	if g.agents == nil {
		g.agents = map[string][]string{}
	}
	if g.agents[key] == nil {
		g.bodies = append(g.bodies, key)
	}
	for _, agent := range agents {
		if !slices.Contains(g.agents[key], agent) {
			g.agents[key] = append(g.agents[key], agent)
		}
	}
}

// addGroups puts them at the end, unless they would join a last group that has
// no rules. Then they go above that.
func (s *sheet) addGroups(groups newGroups) {
	var lines []string
	for _, body := range groups.bodies {
		lines = slices.Concat(lines, groups.agents[body], strings.Split(body, "\n"), []string{""})
	}
	if len(lines) == 0 {
		return
	}
	// The standard sees no rule in a misspelt line, and Google sees every User-agent line.
	for _, reading := range []*robots.Reading{robots.RFC9309, robots.Google} {
		if all := s.file.View(reading).Groups; len(all) > 0 && len(all[len(all)-1].Rules()) == 0 {
			s.change(edit.InsertAfter(s.file, s.above(all[len(all)-1].First), lines...))
			return
		}
	}
	s.change(s.atEnd(lines[:len(lines)-1]))
}

// copyOf returns the lines that give a group of its own all that a policy has.
func (s *sheet) copyOf(policy *robots.Policy) (lines []string) {
	file := policy.View.File
	for _, kind := range []robots.Kind{robots.CrawlDelay, robots.ContentSignal, robots.ContentUsage} {
		for field := range policy.Extras(kind) {
			lines = append(lines, file.Line(field.Line).Text)
		}
	}
	extras := len(lines)
	for rule := range policy.Rules.All() {
		switch text := file.Line(rule.Line).Text; {
		case rule.Form == robots.IndexFolder:
		case robots.RFC9309.ParseLine(text).Kind.IsRule():
			lines = append(lines, text)
		default: // misspelt, it would not end the group for everyone
			lines = append(lines, rule.String())
		}
	}
	if len(lines) == extras {
		lines = append(lines, s.write(robots.Disallow, ""))
	}
	return lines
}

// join names each crawler in the groups of a policy, or where that cannot be,
// in a copy of them. A comment may say why.
func (s *sheet) join(crawlers []crawler.Crawler, policyOf func(crawler.Crawler) *robots.Policy, comment string) {
	below := map[int][]string{}
	var copies newGroups
	for _, c := range crawlers {
		policy, line := policyOf(c), s.write(robots.UserAgent, c.Token)
		if len(policy.Agents) == 0 || slices.ContainsFunc(policy.Agents, func(agent robots.Field) bool { return s.managed.At(agent.Line) != nil }) {
			copies.add([]string{line}, s.copyOf(policy))
			continue
		}
		for _, agent := range policy.Agents {
			if below[agent.Line] == nil && comment != "" {
				below[agent.Line] = []string{comment}
			}
			below[agent.Line] = append(below[agent.Line], line)
		}
	}
	var changes []edit.Change
	for line, lines := range below {
		changes = append(changes, edit.InsertAfter(s.file, line, lines...))
	}
	s.change(changes...)
	s.addGroups(copies)
}

// keepFollowers names the crawlers that would fall back to the group of one that
// is about to change, in the groups that they follow now.
func (s *sheet) keepFollowers(changing, others []crawler.Crawler) {
	heads, file := setOf(changing), s.file
	followers := filter(others, func(c crawler.Crawler) bool {
		return slices.ContainsFunc(c.Fallback, heads.hasToken) && !c.Is(c.Policy(file).Token)
	})
	s.join(followers, func(c crawler.Crawler) *robots.Policy { return c.Policy(file) }, "# Unless named here, these would follow another crawler's group.")
}

// ownLines returns the User-agent lines that are meant for just one crawler.
func ownLines(c crawler.Crawler, file *robots.File) (lines []int) {
	policy := c.Policy(file)
	for _, agent := range policy.Agents {
		if meant, _ := crawler.OfAgent(agent.Value); c.Is(policy.Token) && (meant.Is(c.Token) || c.Is(agent.Value)) {
			lines = append(lines, agent.Line)
		}
	}
	return lines
}

// canLeave reports whether a User-agent line can go, without the one above it
// taking its rules. Bing keeps the two apart if a Crawl-delay stands between.
func (s *sheet) canLeave(line int) bool {
	whole, part := s.file.View(robots.Google).GroupAt(line), s.file.View(robots.Bing).GroupAt(line)
	if s.managed.At(line) != nil {
		return false
	}
	if part == nil || len(part.Agents) > 1 || len(part.Rules()) == 0 {
		return true
	}
	return !slices.ContainsFunc(whole.Agents, func(agent robots.Field) bool {
		return agent.Line < line && (agent.Value == robots.Star || isBings(agent))
	})
}

func isBings(agent robots.Field) bool {
	c, _ := crawler.OfAgent(agent.Value)
	return c.Reading == robots.Bing
}

// leave removes User-agent lines, and the rest of each group that has no other.
func (s *sheet) leave(lines []int) {
	gone, done := map[int]bool{}, map[*robots.Group]bool{}
	for _, line := range lines {
		gone[line] = true
	}
	isEmptied := func(group *robots.Group) bool {
		wasDone := done[group]
		done[group] = true
		return !wasDone && group != nil && !slices.ContainsFunc(group.Agents, func(agent robots.Field) bool { return !gone[agent.Line] })
	}
	view := s.file.View(robots.Google)
	for _, line := range lines {
		whole, part := view.GroupAt(line), s.file.View(robots.Bing).GroupAt(line)
		for _, group := range []*robots.Group{whole, part} {
			if !isEmptied(group) || group == part && len(part.Rules()) > 0 {
				continue
			}
			for number := group.First; number <= group.Last; number++ {
				kind := view.Directive(number).Kind
				gone[number] = gone[number] || kind.IsRule() || kind == robots.CrawlDelay || kind == robots.ContentSignal || kind == robots.ContentUsage
			}
			switch hasGapAbove := group.First == 1 || s.isBlank(group.First-1); {
			case hasGapAbove && group.Last < s.file.LineCount() && s.isBlank(group.Last+1):
				gone[group.Last+1] = true
			case hasGapAbove && group.Last == s.file.LineCount() && group.First > 1:
				gone[group.First-1] = true
			}
		}
	}
	var removals []edit.Change
	for line, isGone := range gone {
		if isGone {
			removals = append(removals, edit.Delete(s.file, line))
		}
	}
	s.change(removals...)
}

// separate gives some crawlers groups that no one else follows, with the same rules as now.
func (s *sheet) separate(crawlers, others []crawler.Crawler) {
	s.keepFollowers(crawlers, others)
	locked, own := s.lockedLines(others), setOf(crawlers)
	var copies newGroups
	var leaving []int
	for _, c := range crawlers {
		policy, lines := c.Policy(s.file), ownLines(c, s.file)
		isShared := slices.ContainsFunc(policy.Agents, func(agent robots.Field) bool { return locked[agent.Line] })
		switch isOwn := c.Is(policy.Token); {
		case !isOwn && slices.ContainsFunc(c.Fallback, own.hasToken):
		case !isOwn:
			copies.add(s.agentLines([]crawler.Crawler{c}), s.copyOf(policy))
		case isShared && len(filter(lines, s.canLeave)) == len(policy.Agents):
			copies.add(s.agentLines([]crawler.Crawler{c}), s.copyOf(policy))
			leaving = append(leaving, lines...)
		}
	}
	s.leave(leaving)
	s.addGroups(copies)
}
