package source

import (
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// GroupAccess proves how much of the site the crawlers of a group may fetch.
// Each goes by its own reading and by all the groups that name it, so the
// result agrees with their verdicts. The * group is taken in the reading of the
// crawler that is asked about. A forced reading overrides both.
func (d *Document) GroupAccess(prover *prove.Prover, group *robots.Group, asked, forced *robots.Reading) prove.Access {
	common := prove.Undecided
	seen := map[*robots.RuleSet]bool{}
	for _, agent := range group.Agents {
		c, _ := crawler.OfAgent(agent.Value)
		if c.IsAnyone() {
			c = c.In(asked)
		}
		policy := c.In(forced).Policy(d.File)
		if !policy.Follows(agent.Line) || seen[policy.Rules] {
			continue
		}
		access := prover.Access(policy)
		if len(seen) > 0 && access != common {
			return prove.SomeBlocked
		}
		seen[policy.Rules], common = true, access
	}
	return common
}
