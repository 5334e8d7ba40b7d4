package robots

import "slices"

// Star is the agent that stands for any crawler that no group names.
const Star = "*"

// A Crawler is what the rules need to know about one.
type Crawler struct {
	// Tokens are its own name, then the names whose groups it falls back to.
	// With none, it is a crawler that no file names.
	Tokens      []string
	IgnoresStar bool
	Reading     *Reading // nil means RFC9309
}

// Access is what a crawler makes of a server's answer as a whole.
type Access uint8

// The kinds of access.
const (
	ByRules Access = iota
	AllAllowed
	AllBlocked
)

// Access returns what the reading makes of the file's status and size.
func (v *View) Access() Access {
	r, status := v.Reading, v.File.status
	switch {
	case status >= 500 && r.blockedBy5xx, slices.Contains(r.blockedBy, status):
		return AllBlocked
	case status/100 != 2, status != 200 && r.needs200, v.Void():
		return AllAllowed
	default:
		return ByRules
	}
}

// A Policy is the part of a file that one crawler follows.
type Policy struct {
	Crawler Crawler
	View    *View
	Access  Access
	Token   string   // the token that picked the groups: the crawler's, Star or ""
	Agents  []Field  // the User-agent lines that name Token
	Groups  []*Group // the groups of those lines
	Rules   *RuleSet
}

// For returns the policy of a crawler. Keep it for many verdicts.
func (f *File) For(crawler Crawler) *Policy {
	if crawler.Reading == nil {
		crawler.Reading = RFC9309
	}
	view := f.View(crawler.Reading)
	p := &Policy{Crawler: crawler, View: view, Access: view.Access()}
	if p.Access == AllBlocked {
		p.Rules = &view.all
		return p
	}
	if p.Access == ByRules && !slices.ContainsFunc(crawler.Tokens, p.follow) && !crawler.IgnoresStar {
		p.follow(Star)
	}
	p.Rules = view.ruleSet(p.Groups)
	return p
}

// follow takes the groups that name a token, and reports whether any does.
func (p *Policy) follow(token string) bool {
	agents := p.View.linesNaming(token)
	if len(agents) == 0 {
		return false
	}
	if p.View.Reading.firstGroupOnly {
		agents = agents[:1]
	}
	p.Token, p.Agents = token, agents
	for _, agent := range agents {
		if len(p.Groups) == 0 || p.Groups[len(p.Groups)-1].Last < agent.Line {
			p.Groups = append(p.Groups, p.View.GroupAt(agent.Line))
		}
	}
	return true
}

// Follows reports whether a line lies in one of the groups in force.
func (p *Policy) Follows(line int) bool {
	i, _ := slices.BinarySearchFunc(p.Groups, line, func(g *Group, line int) int { return g.Last - line })
	return i < len(p.Groups) && p.Groups[i].First <= line
}

// A Verdict says whether a path may be fetched.
type Verdict struct {
	Allowed bool
	Exempt  bool  // the path is /robots.txt, which this reading always allows
	Rule    *Rule // nil when no line of the file decides
}

// Line returns the deciding line, or 0.
func (v Verdict) Line() int {
	if v.Rule == nil {
		return 0
	}
	return v.Rule.Line
}

// RuleText returns the deciding rule in its usual spelling, or "".
func (v Verdict) RuleText() string {
	if v.Rule == nil {
		return ""
	}
	return v.Rule.String()
}

// Exempts reports whether the reading allows a path whatever the rules say.
func (r *Reading) Exempts(subject Subject) bool {
	return r.exemptsRobotsTxt && subject == "/robots.txt"
}

// Decide returns the verdict on a path.
func (p *Policy) Decide(path Path) Verdict {
	if p.Rules.uses.Load() == 0 {
		p.Rules.uses.Add(1)
		return p.decide(p.View.Reading.Subject(path), (*RuleSet).firstWinner)
	}
	return p.decide(p.View.Reading.Subject(path), (*RuleSet).Winner)
}

func (p *Policy) decide(subject Subject, winnerOf func(*RuleSet, Subject) *Rule) Verdict {
	switch {
	case p.View.Reading.Exempts(subject):
		return Verdict{Allowed: true, Exempt: true}
	case p.Access == AllBlocked:
		return Verdict{}
	default:
		winner := winnerOf(p.Rules, subject)
		return Verdict{Allowed: winner == nil || winner.Allow, Rule: winner}
	}
}
