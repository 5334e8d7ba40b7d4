package amend

import (
	"cmp"
	"fmt"
	"slices"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
)

// This file blocks crawlers on the whole site, and lifts such bans.

func (s *sheet) ban(request Request, result *Result) error {
	unbanned := setOf(request.Unban)
	family := filter(WithFamily(request.Ban, s.file), func(c crawler.Crawler) bool { return !unbanned.has(c) })
	result.Banned = filter(family, func(c crawler.Crawler) bool { return !s.isFullyBlocked(c) })
	if len(result.Banned) == 0 {
		return nil
	}
	before, others, asked := s.file, s.others(family), setOf(request.Ban)
	s.keepFollowers(result.Banned, others)
	locked := s.lockedLines(others)
	var joining []crawler.Crawler
	var leaving []int
	for _, c := range result.Banned {
		lines := ownLines(c, s.file)
		shared := filter(lines, func(line int) bool { return locked[line] })
		leaving = append(leaving, filter(shared, s.canLeave)...)
		// A group of its own is changed where it stands. A family with none falls back to its head's.
		if len(shared) == len(lines) && (asked.has(c) || c.Is(c.Policy(s.file).Token)) {
			joining = append(joining, c)
		}
	}
	s.leave(leaving)
	s.joinBan(joining)
	everything := newGoal(Request{Block: []string{"/"}})
	s.reach(everything, family, others)
	return cmp.Or(s.proveReached(everything, family), s.proveSame(before, diff.Options{Crawlers: others}))
}

// joinBan names crawlers in the ban that has the most of their kind, or in a new one.
func (s *sheet) joinBan(crawlers []crawler.Crawler) {
	if len(crawlers) == 0 {
		return
	}
	var best *robots.Group
	mostAlike := 0
	groups := s.file.View(robots.Google).Groups
	for i := range groups {
		if !s.isPlainBan(&groups[i]) {
			continue
		}
		alike := len(groups[i].Agents)
		for _, agent := range groups[i].Agents {
			if c := crawler.Named(agent.Value); c.Known() && c.Serves(crawlers[0].Purpose) {
				alike += 10_000
			}
		}
		if alike >= mostAlike {
			best, mostAlike = &groups[i], alike
		}
	}
	if best != nil {
		s.change(edit.InsertAfter(s.file, best.Agents[len(best.Agents)-1].Line, s.agentLines(crawlers)...))
		return
	}
	var ban newGroups
	ban.add(s.agentLines(crawlers), []string{s.write(robots.Disallow, "/")})
	s.addGroups(ban)
}

// isPlainBan reports whether a group is only names and "Disallow: /", in every reading.
func (s *sheet) isPlainBan(group *robots.Group) bool {
	rules, strict := group.Rules(), s.file.View(robots.Bing).GroupAt(group.First)
	return len(rules) == 1 && !rules[0].Allow && rules[0].Value == "/" && s.managed.At(group.First) == nil && s.managed.At(group.Last) == nil &&
		strict != nil && strict.First == group.First && strict.Last == group.Last && len(strict.Agents) == len(group.Agents) && len(strict.Rules()) == 1 &&
		!slices.ContainsFunc(group.Agents, func(agent robots.Field) bool { return robots.Google.Names(agent.Value, robots.Star) })
}

// commonRules returns what a crawler follows once its ban is lifted.
func (s *sheet) commonRules(c crawler.Crawler, file *robots.File) *robots.Policy {
	common := crawler.Anyone().In(c.Reading).Policy(file)
	if c.ObeysStar == crawler.No || s.blocksAll(common) {
		return c.Policy(robots.Parse(""))
	}
	return common
}

// blocksByDefault reports whether a policy blocks the whole site, perhaps with some exceptions.
func (s *sheet) blocksByDefault(policy *robots.Policy) bool {
	for rule := range policy.Rules.All() {
		if !rule.Allow && rule.Pattern().Glob() == "/*" && s.prover.Reach(policy, rule.Line).Path != "" {
			return true
		}
	}
	return s.blocksAll(policy)
}

// hasBan reports whether a crawler is blocked by default, and not just by the common rules.
func (s *sheet) hasBan(c crawler.Crawler) bool {
	policy := c.Policy(s.file)
	return s.blocksByDefault(policy) && s.firstDifference(policy, s.commonRules(c, s.file)) != ""
}

// checkGain refuses to lift a ban with exceptions into common rules that are a ban with others.
func (s *sheet) checkGain(c crawler.Crawler) error {
	common := s.commonRules(c, s.file)
	for witness := range s.prover.NewlyAllowed(common, c.Policy(s.file)) {
		if s.blocksByDefault(common) {
			return fmt.Errorf("under the common rules %s would lose %s, as they too block all but some paths; to allow it everything, write --allow / -a %[1]s", c.Token, witness.Path)
		}
	}
	return nil
}

func (s *sheet) unban(request Request, result *Result) error {
	before, lifted := s.file, filter(request.Unban, s.hasBan)
	result.StillLimited = filter(request.Unban, func(c crawler.Crawler) bool { return s.blocksByDefault(s.commonRules(c, before)) })
	if len(lifted) == 0 {
		return nil
	}
	heads, banned := setOf(lifted), setOf(request.Ban)
	result.Unbanned = filter(WithFamily(lifted, before), func(c crawler.Crawler) bool {
		return heads.has(c) || !banned.has(c) && !c.Is(c.Policy(before).Token)
	})
	others := s.others(result.Unbanned)
	s.keepFollowers(lifted, others)
	var leaving []int
	for _, c := range lifted {
		if err := s.checkGain(c); err != nil {
			return err
		}
		for _, line := range ownLines(c, s.file) {
			if section := s.managed.At(line); section != nil {
				return fmt.Errorf("%s is blocked in the section that %s manages; change that in the settings of %[2]s", c.Token, section.Owner)
			}
			leaving = append(leaving, line)
		}
	}
	s.leave(leaving)
	// The heads go first, as their families then follow them.
	for _, crawlers := range [][]crawler.Crawler{lifted, result.Unbanned} {
		file := s.file
		common := func(c crawler.Crawler) *robots.Policy { return s.commonRules(c, file) }
		s.join(filter(crawlers, func(c crawler.Crawler) bool { return s.firstDifference(c.Policy(file), common(c)) != "" }), common, "")
	}
	for _, c := range result.Unbanned {
		if path := s.firstDifference(c.Policy(s.file), s.commonRules(c, before)); path != "" {
			return s.unmet(c, path)
		}
	}
	return s.proveSame(before, diff.Options{Crawlers: others})
}
