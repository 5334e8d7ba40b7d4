package robots

import (
	"slices"

	"robotsview/robots/internal/match"
)

// Star is the agent that stands for any crawler that no group names.
const Star = "*"

// An Identity is what the rules need to know about a crawler.
type Identity struct {
	// Tokens are its own name, then the names whose groups it falls back to.
	// With none, it is a crawler that no file names.
	Tokens      []string
	IgnoresStar bool
	Reading     *Reading // nil means RFC9309
}

// An Override is a verdict on every path that comes of the server's answer as
// a whole, whatever the rules say.
type Override uint8

// The overrides.
const (
	NoOverride Override = iota
	AllowAll
	BlockAll
)

// Override returns what the reading makes of the file's status and size.
func (v *View) Override() Override {
	r, status := v.Reading, v.File.status
	switch {
	case status >= 500 && r.blockedBy5xx, slices.Contains(r.blockedBy, status):
		return BlockAll
	case status/100 != 2, status != 200 && r.needs200, v.IgnoredForSize():
		return AllowAll
	default:
		return NoOverride
	}
}

// A Policy is the part of a file that one crawler follows.
type Policy struct {
	Identity Identity
	View     *View
	Override Override
	Token    string   // the token that picked the groups: the crawler's, Star or ""
	Agents   []Field  // the User-agent lines that name Token
	Groups   []*Group // the groups of those lines
	Rules    *RuleSet
}

// For returns the policy of a crawler. Keep it for many verdicts.
func (f *File) For(who Identity) *Policy {
	if who.Reading == nil {
		who.Reading = RFC9309
	}
	view := f.View(who.Reading)
	p := &Policy{Identity: who, View: view, Override: view.Override()}
	if p.Override == BlockAll {
		p.Rules = view.closed
		return p
	}
	if p.Override == NoOverride && !slices.ContainsFunc(who.Tokens, p.follow) && !who.IgnoresStar {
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

// BuildIndexes does now what would otherwise delay one later verdict or explanation,
// by some milliseconds on a large file, or on one that [File.Replace] makes of it.
// Calling it is never required.
func (p *Policy) BuildIndexes() {
	p.Rules.once.Do(p.Rules.buildIndex)
	p.Rules.uses.Store(usesBeforeIndex)
	for _, reading := range Readings() {
		if view := p.View.File.View(reading); view.Override() == NoOverride {
			view.sketches()
		}
	}
}

// A Verdict says whether a path may be fetched.
type Verdict struct {
	Allowed bool
	Exempt  bool  // the path is /robots.txt, which this reading always allows
	Rule    *Rule // nil when no line decides; it can be a copy, so compare lines, not addresses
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

// Decide returns the verdict on a URL or a path, as [NormalizePath] reads it.
// It is for the caller to ask only about URLs of the file's own site.
func (p *Policy) Decide(urlOrPath string) Verdict { return p.decide(p.subject(urlOrPath)) }

func (p *Policy) subject(urlOrPath string) match.Subject {
	return p.View.Reading.syntax.Subject(string(NormalizePath(urlOrPath)))
}

func (p *Policy) decide(subject match.Subject) Verdict {
	switch {
	case p.View.Reading.syntax.Exempts(subject):
		return Verdict{Allowed: true, Exempt: true}
	case p.Override == BlockAll:
		return Verdict{}
	default:
		return verdictBy(p.Rules.winner(subject))
	}
}

func verdictBy(winner *Rule) Verdict {
	return Verdict{Allowed: winner == nil || winner.Allow, Rule: winner}
}
