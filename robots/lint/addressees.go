package lint

import (
	"fmt"
	"slices"
	"sync"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file has the checks of the groups that name one crawler.

// addressees returns a follower for each set of groups that the file names a
// crawler in, * included.
func (r *run) addressees() []follower {
	var addressees []follower
	seen := map[*robots.RuleSet]bool{}
	main := r.mainSearchCrawlers()
	for _, c := range slices.Concat([]crawler.Crawler{main[0].Crawler, main[1].Crawler, crawler.Anyone()}, crawler.NamedIn(r.File)) {
		if who := r.follower(c); c.Is(who.policy.Token) && !seen[who.policy.Rules] {
			seen[who.policy.Rules] = true
			addressees = append(addressees, who)
		}
	}
	return addressees
}

func repeatedGroups(r *run) {
	managed := sync.OnceValue(func() edit.Sections { return edit.ManagedSections(r.File) })
	for _, who := range r.addressees() {
		groups := who.policy.Groups
		if len(groups) < 2 {
			continue
		}
		again := who.policy.Agents[slices.IndexFunc(who.policy.Agents, func(a robots.Field) bool { return a.Line >= groups[1].First })]
		advise := func(advice string) string {
			for _, agent := range who.policy.Agents {
				if section := managed().At(agent.Line); section != nil {
					return fmt.Sprintf("The group on line %d is in the section that %s manages, so change it in the settings of %[2]s, and not in the file.", agent.Line, section.Owner)
				}
			}
			return advice
		}
		home := who.policy.Decide("/")
		switch lost, empty := undoneBan(who.policy, home), emptyRuleAfterBan(who.policy, home); {
		case lost != nil:
			r.claimed[lost.Line], r.kept[home.Line()] = r.code, true
			r.report(finding(Warning, "The groups for %s merge, so %s on line %d undoes %s on line %d. %s",
				quote(again.Value), quote(home.Rule.String()), home.Line(), quote(lost.String()), lost.Line, advise("Remove the one that you do not mean.")).shownBy(who, "/").on(again.Line))
		case empty > 0:
			r.report(finding(Warning, "%s stays blocked. Its groups merge, and the empty `Disallow:` on line %d does not undo %s on line %d. %s",
				quote(again.Value), empty, quote(home.Rule.String()), home.Line(), advise("Remove the one that you do not mean.")).shownBy(who, "/").on(again.Line))
		case !r.isClaimed(again.Line):
			r.report(finding(Note, "%s already has a group, on line %d. Today's crawlers merge the two, and old ones read only the first. %s",
				quote(again.Value), who.policy.Agents[0].Line, advise("Join them into one.")).on(again.Line))
		}
	}
}

func coversSite(rule *robots.Rule) bool { return rule != nil && rule.Pattern().Glob() == "/*" }

// undoneBan returns a Disallow of the whole site that an Allow of another group beats.
func undoneBan(policy *robots.Policy, home robots.Verdict) *robots.Rule {
	view := policy.View
	for _, rule := range policy.Matches("/") {
		if home.Allowed && !rule.Allow && coversSite(rule) && coversSite(home.Rule) && view.GroupAt(rule.Line) != view.GroupAt(home.Line()) {
			return rule
		}
	}
	return nil
}

// emptyRuleAfterBan returns the line of a later group that was meant to allow everything, or 0.
func emptyRuleAfterBan(policy *robots.Policy, home robots.Verdict) int {
	for _, group := range policy.Groups {
		if rules := group.Rules(); !home.Allowed && coversSite(home.Rule) && group.First > home.Line() && len(rules) == 1 && !rules[0].Allow && rules[0].Value == "" {
			return rules[0].Line
		}
	}
	return 0
}

func starRulesDropped(r *run) {
	told := map[*robots.Group]bool{}
	for _, who := range r.addressees() {
		line := who.policy.Agents[0].Line
		if who.IsAnyone() || who.ObeysStar == crawler.No || who.ObeysRobots == crawler.No || told[r.google.GroupAt(line)] || r.prover.BlocksAll(who.policy) {
			continue
		}
		star := crawler.Anyone().In(who.Reading).Policy(r.File)
		path := r.firstNewlyAllowed(star, who.policy)
		if path == "" {
			continue
		}
		told[r.google.GroupAt(line)] = true
		f := finding(Note, "%s follows its own group and ignores the * group, so it may fetch paths that * blocks. Copy any rules that should hold for it too.", mention(who.Token))
		if (who.Is("Googlebot") || who.Is("bingbot")) && !r.blocksAnything(who) && star.Decide("/").Allowed {
			f = finding(Warning, "%s follows its own group and ignores the * group. Its own blocks nothing, so it may fetch all that * blocks. Copy the rules into its group, or remove the group.", who.Token)
		} else if r.isClaimed(line) {
			continue
		}
		f.Title = who.Token + " skips your general rules"
		r.report(f.shownBy(who, path).on(line))
	}
}

func (r *run) blocksAnything(who follower) bool {
	return r.firstNewlyAllowed(who.policy, who.Policy(robots.Parse(""))) != ""
}
