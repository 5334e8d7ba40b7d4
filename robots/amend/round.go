package amend

import (
	"maps"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
	"robotsview/robots/internal/match"
)

// A round is one set of changes toward a goal.
type round struct {
	*sheet
	goal
	locked     []bool // by line
	starIsOurs bool

	removals  map[int]string     // by line: the rule that takes its place, if one must
	additions map[place][]string // rules
	groups    newGroups
}

// A place is where rules are added: below a line, or in the place of an empty rule.
type place struct {
	line     int
	replaces bool
}

func kindOf(rule *robots.Rule) robots.Kind {
	if rule.Allow {
		return robots.Allow
	}
	return robots.Disallow
}

// removeRivals takes out the rules that win against the goal, and that match
// nothing else. The last rule of a group gives way to the goal's own.
func (r *round) removeRivals(a *audience, misses []miss) {
	for _, m := range misses {
		rival := a.policy.Decide(string(m.Path)).Rule
		if rival == nil || r.locked[rival.Line] || !r.onlyOpposes(rival, m.wanted) {
			continue
		}
		group := a.policy.View.GroupAt(rival.Line)
		r.removals[rival.Line] = ""
		isLast := !slices.ContainsFunc(group.Rules(), func(rule robots.Rule) bool {
			_, isGone := r.removals[rule.Line]
			return !isGone && r.isStrictRule(rule.Line)
		})
		if isLast || !m.wanted.Allow && rival.Value == m.wanted.Value {
			r.removals[rival.Line] = r.write(kindOf(m.wanted), m.wanted.Value)
		}
	}
}

// onlyOpposes reports whether a goal's rule matches all that another line does, in
// every reading, and that line is not needed for the goal itself.
func (r *round) onlyOpposes(rival, wanted *robots.Rule) bool {
	if rival.Value == "" { // to Yandex it is "Allow: /"
		return wanted.Pattern().Glob() == "/*"
	}
	line := robots.Parse("User-agent: *\n" + rival.String())
	if strings.Contains(r.blocked.Text(), "\n"+rival.String()+"\n") {
		return false
	}
	return !slices.ContainsFunc(robots.ReadingsInUse(), func(reading *robots.Reading) bool {
		scope, _ := reading.Syntax().Compile(wanted.Value)
		return slices.ContainsFunc(line.View(reading).Groups[0].Rules(), func(rule robots.Rule) bool {
			return scope.Glob() != "/*" && !scope.Matches(match.Subject(rule.Pattern().Glob()))
		})
	})
}

func (r *round) isStrictRule(line int) bool {
	return robots.RFC9309.ParseLine(r.file.Line(line).Text).Kind.IsRule()
}

// addRules adds the goal's rules that an audience lacks, or else longer ones.
func (r *round) addRules(a *audience, misses []miss) {
	has := map[string]bool{}
	for rule := range a.policy.Rules.All() {
		has[rule.String()] = true
	}
	lacking := filter(misses, func(m miss) bool { return !has[m.wanted.String()] })
	isFirst := len(lacking) > 0
	if isFirst {
		misses = lacking
	}
	slices.SortStableFunc(misses, func(a, b miss) int { return a.wanted.Line - b.wanted.Line })
	var homeless []string
	for _, m := range misses {
		rival, pattern := a.policy.Decide(string(m.Path)).Rule, m.wanted.Value
		if !isFirst {
			pattern = beating(rival, m, a.policy.View.Reading)
		}
		line := r.write(kindOf(m.wanted), pattern)
		switch at, found := r.placeFor(a.policy, m.wanted, rival); {
		case pattern == "" || has[kindOf(m.wanted).Key()+": "+pattern]:
		case found && !slices.Contains(r.additions[at], line):
			r.additions[at] = append(r.additions[at], line)
		case !found && !slices.Contains(homeless, line):
			homeless = append(homeless, line)
		}
	}
	for i := 0; i < len(a.members) && len(homeless) > 0; i++ {
		r.groups.add([]string{r.write(robots.UserAgent, r.nameFor(a.members[i]))}, homeless)
	}
}

// nameFor returns the agent of a new group that merges with those of a crawler.
func (r *round) nameFor(c crawler.Crawler) string {
	switch policy := c.Policy(r.file); {
	case len(policy.Agents) > 0:
		return policy.Token
	case r.starIsOurs && !policy.Identity.IgnoresStar:
		return robots.Star
	default:
		return c.Token
	}
}

// beating returns a pattern for just the paths of a miss that is long enough to
// win, or "" if the reading has none.
func beating(rival *robots.Rule, m miss, reading *robots.Reading) string {
	pattern, isOpen := strings.CutSuffix(match.Subject(m.Glob).Path(), "*")
	if !isOpen {
		pattern += "$"
	}
	_, length := reading.Syntax().Compile(pattern)
	missing := 0
	if rival != nil {
		missing = rival.Length - length
	}
	if rival != nil && !m.wanted.Allow {
		missing++ // Allow wins a tie
	}
	at := len(pattern)
	switch {
	case missing <= 0:
		return pattern
	case reading.Syntax().LiteralLength:
		return ""
	case !isOpen && !strings.HasSuffix(m.wanted.Value, "$"):
		return m.wanted.Value + strings.Repeat("*", max(0, length+missing-m.wanted.Length))
	case !isOpen && strings.Contains(pattern, "*"):
		at = strings.Index(pattern, "*")
	case !isOpen: // only stars can lengthen it, and before the last segment they add few paths
		at = max(1, strings.LastIndexByte(strings.TrimRight(pattern, "/$"), '/')+1)
	}
	return pattern[:at] + strings.Repeat("*", missing) + pattern[at:]
}

// placeFor puts a Disallow after the others, and an Allow above the rule that it is
// an exception to. So old crawlers, which take the first match, agree.
func (r *round) placeFor(policy *robots.Policy, wanted, rival *robots.Rule) (_ place, found bool) {
	if wanted.Allow && rival != nil && !r.locked[rival.Line] && r.isStrictRule(rival.Line) {
		return place{line: max(r.above(rival.Line), lastAgent(policy.View.GroupAt(rival.Line)))}, true
	}
	for _, group := range policy.Groups {
		rules := group.Rules()
		if len(rules) == 0 && !r.locked[group.Last] && r.canEnd(group) {
			return place{line: group.Last}, true
		}
		for i, rule := range slices.Backward(rules) {
			switch isCatchAll := rule.Value == "" || rule.Allow && rule.Value == "/"; {
			case r.locked[rule.Line] || !r.isStrictRule(rule.Line):
			case !isCatchAll:
				return place{line: rule.Line}, true
			case rule.Value == "" && len(rules) == 1 && len(policy.Groups) == 1 && !strings.Contains(r.file.Line(rule.Line).Text, "#"):
				return place{rule.Line, true}, true
			case i == 0:
				return place{line: max(r.above(rule.Line), lastAgent(group))}, true
			}
		}
	}
	return place{}, false
}

func lastAgent(group *robots.Group) int { return group.Agents[len(group.Agents)-1].Line }

// canEnd reports whether a rule can be added to a group that has none, without
// parting anyone from the rules further down.
func (r *round) canEnd(group *robots.Group) bool {
	whole := r.file.View(robots.Google).GroupAt(group.First)
	return whole.Last == group.Last && len(whole.Rules()) == 0 ||
		!slices.ContainsFunc(whole.Agents, func(agent robots.Field) bool { return agent.Line <= group.Last && !isBings(agent) })
}

// finish makes the changes, and reports whether there were any.
func (r *round) finish() bool {
	var changes []edit.Change
	for line, rule := range r.removals {
		if rule == "" {
			changes = append(changes, edit.Delete(r.file, line))
		} else {
			changes = append(changes, edit.Replace(r.file, line, rule))
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(r.additions), func(a, b place) int { return a.line - b.line }) {
		if at.replaces {
			changes = append(changes, edit.Replace(r.file, at.line, r.additions[at]...))
		} else {
			changes = append(changes, edit.InsertAfter(r.file, at.line, r.additions[at]...))
		}
	}
	r.change(changes...)
	if len(changes) == 0 { // those may have served the others too
		r.addGroups(r.groups)
	}
	return len(changes)+len(r.groups.bodies) > 0
}
