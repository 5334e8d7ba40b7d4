// Package overview proves what a file does as a whole: who may crawl, and which
// folders are blocked.
package overview

import (
	"context"
	"slices"

	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// A Standing is what one crawler may fetch of a whole site.
type Standing struct {
	source.Member
	Access      prove.Access
	HomeBlocked bool
}

// A Section is the standings of the crawlers of one purpose.
type Section struct {
	Title     string
	Standings []Standing
}

// Crawlers returns those of the section.
func (s Section) Crawlers() []crawler.Crawler { return s.crawlers(func(Standing) bool { return true }) }

// Blocked returns the crawlers that may fetch nothing.
func (s Section) Blocked() []crawler.Crawler {
	return s.crawlers(func(one Standing) bool { return one.Access == prove.AllBlocked })
}

// HomeBlocked returns the other crawlers that may not fetch the home page.
func (s Section) HomeBlocked() []crawler.Crawler {
	return s.crawlers(func(one Standing) bool { return one.HomeBlocked && one.Access != prove.AllBlocked })
}

// Any reports whether any crawler has a degree of access.
func (s Section) Any(access prove.Access) bool {
	return slices.ContainsFunc(s.Standings, func(one Standing) bool { return one.Access == access })
}

func (s Section) crawlers(wanted func(Standing) bool) []crawler.Crawler {
	var crawlers []crawler.Crawler
	for _, one := range s.Standings {
		if wanted(one) {
			crawlers = append(crawlers, one.Crawler)
		}
	}
	return crawlers
}

// A Site proves facts about one document, and shares that work between the
// crawlers that follow the same rules. It is not safe for concurrent use.
type Site struct {
	document *source.Document
	forced   *robots.Reading
	prover   *prove.Prover
	access   map[*robots.RuleSet]prove.Access
}

// NewSite takes a reading that overrides each crawler's own, or nil.
func NewSite(ctx context.Context, d *source.Document, forced *robots.Reading) *Site {
	return &Site{d, forced, prove.New(ctx), map[*robots.RuleSet]prove.Access{}}
}

// Undecided reports whether any proof so far gave up.
func (s *Site) Undecided() bool { return s.prover.Undecided() }

// Standing proves what one crawler may fetch.
func (s *Site) Standing(c crawler.Crawler) Standing {
	c = c.In(s.forced)
	policy := c.Policy(s.document.File)
	if _, known := s.access[policy.Rules]; !known {
		s.access[policy.Rules] = s.prover.Access(policy)
	}
	return Standing{source.Member{Crawler: c, Policy: policy}, s.access[policy.Rules], !policy.Decide("/").Allowed}
}

// Sections sorts crawlers as [source.Document.Survey] does.
func (s *Site) Sections(crawlers []crawler.Crawler) []Section {
	var sections []Section
	for _, surveyed := range s.document.Survey(crawlers, s.forced).Sections {
		section := Section{Title: surveyed.Title}
		for _, member := range surveyed.Members {
			section.Standings = append(section.Standings, s.Standing(member.Crawler))
		}
		sections = append(sections, section)
	}
	return sections
}

// Headline returns the sections that most people ask about: search, AI search
// and AI training. They lead the sections of all crawlers.
func Headline(all []Section) []Section { return all[:3] }

// GroupAccess proves how much of the site the crawlers of a group may fetch,
// each by all the groups that name it. The * group is taken in a given reading.
func (s *Site) GroupAccess(group *robots.Group, reading *robots.Reading) prove.Access {
	var standings []Standing
	for _, agent := range group.Agents {
		c, _ := crawler.OfAgent(agent.Value)
		if c.IsAnyone() {
			c = c.In(reading)
		}
		if standing := s.Standing(c); standing.Policy.Follows(agent.Line) {
			standings = append(standings, standing)
		}
	}
	return commonAccess(standings)
}

func commonAccess(standings []Standing) prove.Access {
	switch {
	case len(standings) == 0:
		return prove.Undecided
	case slices.ContainsFunc(standings, func(one Standing) bool { return one.Access != standings[0].Access }):
		return prove.SomeBlocked
	default:
		return standings[0].Access
	}
}
