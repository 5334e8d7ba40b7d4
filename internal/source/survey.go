package source

import (
	"slices"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A Survey holds the policy of every crawler, grouped by purpose, so that
// one path can be put to them all at once.
type Survey struct {
	Sections []Section
}

// A Section is the crawlers of one purpose, the best known first.
type Section struct {
	Title   string
	Members []Member
}

// A Member is a crawler with its policy.
type Member struct {
	crawler.Crawler
	Policy *robots.Policy
}

var sectionTitles = []struct {
	purpose crawler.Purpose
	title   string
}{
	{crawler.Search, "Search"}, {crawler.AISearch, "AI search"}, {crawler.Training, "AI training"},
	{crawler.UserTriggered, "User-triggered"}, {crawler.Archive, "Archives"}, {crawler.Ads, "Ads"},
	{crawler.Preview, "Previews"}, {crawler.SEO, "SEO tools"}, {crawler.Other, "Other known"},
}

// Survey sorts crawlers into sections: without any, all that are known or
// named in the file, and anyone else. A reading overrides their own.
func (d *Document) Survey(crawlers []crawler.Crawler, reading *robots.Reading) Survey {
	unknown := "Others"
	if len(crawlers) == 0 {
		crawlers, unknown = crawler.Everyone(d.File), "Others named in the file"
	}
	sections := make([]Section, len(sectionTitles), len(sectionTitles)+2)
	for i, section := range sectionTitles {
		sections[i].Title = section.title
	}
	sections = append(sections, Section{Title: unknown}, Section{Title: "Anyone else"})
	for _, c := range crawlers {
		at := 0
		switch {
		case c.IsAnyone():
			at = len(sections) - 1
		case !c.Known():
			at = len(sections) - 2
		default:
			for !c.Serves(sectionTitles[at].purpose) {
				at++
			}
		}
		c = c.In(reading)
		sections[at].Members = append(sections[at].Members, Member{c, c.Policy(d.File)})
	}
	return Survey{slices.DeleteFunc(sections, func(s Section) bool { return len(s.Members) == 0 })}
}

// A Poll puts one target to many crawlers. They often share a group of thousands
// of rules, so it asks each set of rules only once.
type Poll struct {
	Document *Document
	Target   weburl.Target
	results  map[*robots.RuleSet]Result
}

// Poll returns a poll that has asked nobody yet.
func (d *Document) Poll(target weburl.Target) *Poll {
	return &Poll{d, target, map[*robots.RuleSet]Result{}}
}

// Judge returns the result of each member of a section.
func (p *Poll) Judge(s Section) []Result {
	results := make([]Result, len(s.Members))
	for i := range s.Members {
		policy := s.Members[i].Policy
		result, asked := p.results[policy.Rules]
		if !asked {
			result = p.Document.Judge(policy, p.Target)
			p.results[policy.Rules] = result
		} else if result.Policy != nil {
			result.Policy = policy
		}
		results[i] = result
	}
	return results
}

// Counts are the results of a section's members, summed up.
type Counts struct {
	Blocked, Allowed, OtherSite int
	Ignoring                    int // blocked by the file, which they do not obey
}

// Count sums up the results that [Poll.Judge] gave.
func (s Section) Count(results []Result) Counts {
	var counts Counts
	for i, result := range results {
		switch {
		case result.Outcome == OtherSite:
			counts.OtherSite++
		case result.Allowed:
			counts.Allowed++
		case s.Members[i].ObeysRobots == crawler.No:
			counts.Ignoring++
		default:
			counts.Blocked++
		}
	}
	return counts
}

// Crawlers returns those of the section.
func (s Section) Crawlers() (crawlers []crawler.Crawler) {
	for _, member := range s.Members {
		crawlers = append(crawlers, member.Crawler)
	}
	return crawlers
}
