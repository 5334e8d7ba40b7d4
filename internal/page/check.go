package page

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"golang.org/x/net/publicsuffix"

	"robotsview/internal/input/urllist"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
)

// MostHosts is how many other sites' files are fetched for the resources of one page.
const MostHosts = 20

// A Check is a page as one crawler meets it, with each URL judged by its own
// site's robots.txt.
type Check struct {
	*Page
	Crawler   crawler.Crawler
	Own       source.Result // of the URL that was asked for
	Redirects []Judged
	Resources []Judged
	// PastLimit counts the resources that are unknown for being on too many sites.
	PastLimit int
}

// A Judged is a link with its result.
type Judged struct {
	Link
	source.Result
	// Needed means that without it the crawler does not get the page as it is meant.
	Needed bool
}

// Check may wait for other sites' files. A document of no known site is taken
// for that of the page.
func (p *Page) Check(ctx context.Context, d *source.Document, sites *source.Sites, who crawler.Crawler) *Check {
	own := *d
	own.Site = cmp.Or(d.Site, p.Asked.Origin)
	judge := source.NewJudge(&own, sites, who)
	c := &Check{Page: p, Crawler: who, Own: judge.Decide(ctx, p.Asked, p.public)}
	for _, link := range p.redirects {
		c.Redirects = append(c.Redirects, Judged{link, judge.Decide(ctx, link.Target, p.public), true})
	}
	for _, link := range p.resources {
		c.Resources = append(c.Resources, Judged{Link: link, Needed: c.needs(link)})
	}
	asked := c.sitesToAsk(own.Site)
	for _, resource := range c.Resources {
		if asked[resource.Origin] {
			judge.Prefetch(ctx, resource.Target, p.public)
		}
	}
	for i, resource := range c.Resources {
		if asked[resource.Origin] {
			c.Resources[i].Result = judge.Decide(ctx, resource.Target, p.public)
		} else {
			c.Resources[i].Result = source.Result{Outcome: source.Unknown, Site: resource.Origin}
			c.PastLimit++
		}
	}
	return c
}

// sitesToAsk takes those of the needed resources first.
func (c *Check) sitesToAsk(own weburl.Origin) map[weburl.Origin]bool {
	asked := map[weburl.Origin]bool{own: true}
	for _, needed := range []bool{true, false} {
		for _, resource := range c.Resources {
			if resource.Needed == needed && len(asked) <= MostHosts {
				asked[resource.Origin] = true
			}
		}
	}
	return asked
}

func (c *Check) needs(link Link) bool {
	switch link.Kind {
	case Stylesheet:
		return true
	case Script:
		return registrableDomain(link.Origin) == registrableDomain(c.finalOrigin())
	default:
		return link.Kind == PreviewImage && c.Crawler.Serves(crawler.Preview)
	}
}

func (p *Page) finalOrigin() weburl.Origin {
	if len(p.redirects) == 0 {
		return p.Asked.Origin
	}
	return p.redirects[len(p.redirects)-1].Origin
}

func registrableDomain(origin weburl.Origin) string {
	host := (&url.URL{Host: origin.Host()}).Hostname()
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host // an address, or a name such as localhost
}

// Needed returns the needed links that have an outcome, redirects first.
func (c *Check) Needed(outcome source.Outcome) []Judged {
	return slices.DeleteFunc(slices.Concat(c.Redirects, c.Resources), func(j Judged) bool { return !j.Needed || j.Outcome != outcome })
}

// A Group is the resources that one rule decides.
type Group struct {
	source.Result
	Members []Judged
}

// ByRule returns the blocked resources first.
func (c *Check) ByRule() (groups []Group) {
	var results urllist.Results
	for i, resource := range c.Resources {
		row := urllist.Row{Target: resource.Target}
		if resource.Needed {
			row.Weight = 1
		}
		bucket := results.Add(&row, resource.Result)
		bucket.Members = append(bucket.Members, int32(i))
	}
	for _, bucket := range results.Ranked() {
		group := Group{Result: results.Result(bucket)}
		for _, i := range bucket.Members {
			group.Members = append(group.Members, c.Resources[i])
		}
		groups = append(groups, group)
	}
	return groups
}
