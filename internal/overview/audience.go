package overview

import (
	"encoding/binary"
	"slices"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// An Audience is crawlers that a file treats alike: those that follow the same
// groups, or all that it blocks on every path.
type Audience struct {
	Standings []Standing
	Access    prove.Access // that all of them have, or else SomeBlocked
	// Lead is the crawler that the tree is proved for.
	Lead Standing
	// Tree is nil for those that are blocked on every path, and for no rules.
	Tree  []*Node
	Rules int
}

// Line returns the first User-agent line that names the lead, or 0.
func (a *Audience) Line() int { return a.Lead.Line() }

// Line returns the first User-agent line that the crawler follows, or 0.
func (s Standing) Line() int {
	if len(s.Policy.Agents) == 0 {
		return 0
	}
	return s.Policy.Agents[0].Line
}

// IsForAnyone reports whether the audience is that of the * group.
func (a *Audience) IsForAnyone() bool {
	return slices.ContainsFunc(a.Standings, func(one Standing) bool { return one.IsAnyone() })
}

// Audiences returns any other crawler's first, and then those of the crawlers
// that the file names. The one that a given crawler is in has it for its lead,
// and is returned again, unless that crawler follows no group at all.
func (s *Site) Audiences(asked crawler.Crawler) (all []*Audience, inForce *Audience) {
	byKey, lead := map[string]*Audience{}, s.Standing(asked)
	for _, c := range append([]crawler.Crawler{crawler.Anyone()}, crawler.NamedIn(s.document.File)...) {
		standing := s.Standing(c)
		if !c.IsAnyone() && !c.Is(standing.Policy.Token) {
			continue // its own reading does not see the line that names it
		}
		key := audienceKey(standing)
		if byKey[key] == nil {
			byKey[key] = &Audience{Lead: standing}
			all = append(all, byKey[key])
		}
		byKey[key].Standings = append(byKey[key].Standings, standing)
		if c.Is(lead.Policy.Token) || c.IsAnyone() && lead.Policy.Token == "" && !lead.Policy.Identity.IgnoresStar {
			inForce = byKey[key]
		}
	}
	if inForce != nil {
		inForce.Lead = lead
	}
	for _, a := range all {
		a.Access = commonAccess(append(slices.Clip(a.Standings), a.Lead))
		if a.Access != prove.AllBlocked {
			a.Tree, a.Rules = s.tree(a.Lead.Policy)
		}
	}
	return all, inForce
}

func audienceKey(s Standing) string {
	if s.Access == prove.AllBlocked && s.Policy.Token != robots.Star && s.Policy.Token != "" {
		return "banned"
	}
	var key []byte
	for _, group := range s.Policy.Groups {
		key = binary.AppendUvarint(key, uint64(group.First))
	}
	return string(key)
}
