package edit

import (
	"fmt"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A PathRequest is a verdict that one crawler should get on one path.
type PathRequest struct {
	Crawler crawler.Crawler
	Path    robots.Path
	Allow   bool
	// Alone moves the crawler out of a shared group first, into a new one
	// with a copy of the rules.
	Alone bool
}

func (w PathRequest) exactPattern() string {
	return w.Crawler.Reading.Syntax().ExactPattern(string(w.Path))
}

// GroupMates returns the other agents of the groups that a crawler follows, as
// any reading draws those groups.
func GroupMates(file *robots.File, c crawler.Crawler) []string {
	var others []string
	seen := map[string]bool{}
	for _, own := range c.Policy(file).Agents {
		for _, reading := range robots.ReadingsInUse() {
			for _, other := range othersAt(file.View(reading), own.Line, c) {
				if !seen[other] {
					seen[other] = true
					others = append(others, other)
				}
			}
		}
	}
	return others
}

// isDispensable reports whether a User-agent line has company in every
// reading. Without a line that has none, the agent above would take its rules.
func isDispensable(file *robots.File, line int, c crawler.Crawler) bool {
	return !slices.ContainsFunc(robots.ReadingsInUse(), func(reading *robots.Reading) bool {
		view := file.View(reading)
		return view.GroupAt(line) != nil && len(othersAt(view, line, c)) == 0
	})
}

func othersAt(view *robots.View, line int, c crawler.Crawler) []string {
	var others []string
	if group := view.GroupAt(line); group != nil {
		for _, agent := range group.Agents {
			if !c.Reading.Names(agent.Value, c.Token) {
				others = append(others, agent.Value)
			}
		}
	}
	return others
}

// SetVerdict returns the text of a file with a rule added for just the requested
// path, long enough to win. The result is checked with the matcher.
func SetVerdict(file *robots.File, request PathRequest) (string, error) {
	c := request.Crawler
	file = robots.Parse(file.Text()) // a draft is served with 200, whatever its original was
	decision := c.Policy(file).Explain(string(request.Path))
	if decision.Exempt {
		return "", fmt.Errorf("under %s, %s is always allowed", c.Reading.Title(), request.Path)
	}
	var text string
	if len(decision.Policy.Groups) == 0 || request.Alone && len(GroupMates(file, c)) > 0 {
		text = inOwnGroup(decision, request)
	} else {
		text = inPlace(decision, request)
	}
	switch verdict := c.Policy(robots.Parse(text)).Decide(string(request.Path)); {
	case verdict.Allowed == request.Allow:
		return text, nil
	case verdict.Rule == nil:
		return "", fmt.Errorf("under %s, %s would not see a new rule in this file", c.Reading.Title(), c.Token)
	default:
		return "", fmt.Errorf("no rule can beat %q under %s; change that line", verdict.Rule, c.Reading.Title())
	}
}

// exactRival returns the winning rule if it is the opposite one for this
// very path. It gives way, rather than be outgrown.
func exactRival(d robots.Explanation, request PathRequest) *robots.Rule {
	if d.Rule != nil && d.Rule.Allow != request.Allow && d.Rule.Value == request.exactPattern() {
		return d.Rule
	}
	return nil
}

// winningLine returns a rule for the path that beats all its rivals but one
// that is removed.
func winningLine(d robots.Explanation, request PathRequest, removed *robots.Rule) string {
	kind, margin := robots.Disallow, 1
	if request.Allow {
		kind, margin = robots.Allow, 0
	}
	pattern := request.exactPattern()
	missing := 0
	for _, rival := range d.Matches {
		if rival.Allow != request.Allow && rival != removed {
			missing = max(missing, rival.Length+margin-len(pattern))
		}
	}
	if reading := request.Crawler.Reading; reading.RanksByLength() && !reading.Syntax().LiteralLength {
		// Only stars can lengthen it. Before the last segment they add few paths.
		at := max(1, strings.LastIndexByte(strings.TrimRight(pattern, "/$"), '/')+1)
		pattern = pattern[:at] + strings.Repeat("*", missing) + pattern[at:]
	}
	return kind.Key() + ": " + pattern
}

// inPlace adds the rule above the one that wins now, or else at the end of
// the crawler's first group.
func inPlace(d robots.Explanation, request PathRequest) string {
	file, rival := d.Policy.View.File, exactRival(d, request)
	line := winningLine(d, request, rival)
	switch {
	case rival != nil:
		return Apply(file, Replace(file, rival.Line, line))
	case d.Rule != nil:
		return Apply(file, InsertAfter(file, d.Line()-1, line))
	default:
		return Apply(file, InsertAfter(file, d.Policy.Groups[0].Last, line))
	}
}

// inOwnGroup gives the crawler a group with the rule and a copy of all that
// it follows now, and takes its name out of shared groups.
func inOwnGroup(d robots.Explanation, request PathRequest) string {
	policy, file, c := d.Policy, d.Policy.View.File, request.Crawler
	rival := exactRival(d, request)
	var removals []Change
	for _, agent := range policy.Agents {
		switch {
		case !c.Is(policy.Token):
		case isDispensable(file, agent.Line, c):
			removals = append(removals, Delete(file, agent.Line))
		default:
			rival = nil // the line stays, and its group merges with the new one
		}
	}
	lines := []string{robots.UserAgent.Key() + ": " + c.Token}
	for _, kind := range []robots.Kind{robots.CrawlDelay, robots.ContentSignal, robots.ContentUsage} {
		for field := range policy.Extras(kind) {
			lines = append(lines, file.Line(field.Line).Text)
		}
	}
	lines = append(lines, winningLine(d, request, rival))
	for rule := range policy.Rules.All() {
		if rule.Form != robots.IndexFolder && rule != rival {
			lines = append(lines, file.Line(rule.Line).Text)
		}
	}
	file = robots.Parse(Apply(file, removals...))
	return Apply(file, insertGroup(file, lines))
}

// insertGroup puts a group at the end, unless it would join a last group
// that has no rules, or lie past the size limit. Then it goes first.
func insertGroup(file *robots.File, lines []string) Change {
	if file.LineCount() == 0 {
		return InsertAfter(file, 0, lines...)
	}
	atEnd := InsertAfter(file, file.LineCount(), append([]string{""}, lines...)...)
	fits := len(file.Text())+len(atEnd.Text) <= robots.ReadLimit
	for _, reading := range robots.ReadingsInUse() {
		groups := file.View(reading).Groups
		fits = fits && (len(groups) == 0 || len(groups[len(groups)-1].Rules()) > 0)
	}
	groups := file.View(robots.Google).Groups
	if fits || len(groups) == 0 {
		return atEnd
	}
	return InsertAfter(file, groups[0].First-1, append(lines, "")...)
}
