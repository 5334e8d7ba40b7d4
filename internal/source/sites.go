package source

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"robotsview/fetch"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// sitesAtOnce is how many other sites are fetched side by side.
const sitesAtOnce = 6

// Sites holds the robots.txt of other sites, and fetches each once. It is safe
// for concurrent use.
type Sites struct {
	client *fetch.Client
	most   int
	turns  chan struct{}

	mu     sync.Mutex
	byName map[weburl.Origin]*otherSite
}

type otherSite struct {
	ready    chan struct{}
	document *Document
	err      error
}

// NewSites returns a set that fetches the files of at most some sites.
func NewSites(client *fetch.Client, most int) *Sites {
	return &Sites{client: client, most: most, turns: make(chan struct{}, sitesAtOnce), byName: map[weburl.Origin]*otherSite{}}
}

// ErrTooManySites reports a site past the limit of a set.
var ErrTooManySites = errors.New("not fetched, as the limit on other sites is reached")

// start begins to fetch a site's file, unless that is done. A fetch that ends
// with ctx is forgotten.
func (s *Sites) start(ctx context.Context, origin weburl.Origin, fromPublic bool) *otherSite {
	s.mu.Lock()
	defer s.mu.Unlock()
	if site := s.byName[origin]; site != nil || len(s.byName) >= s.most {
		return site
	}
	site := &otherSite{ready: make(chan struct{})}
	s.byName[origin] = site
	go func() {
		s.turns <- struct{}{}
		site.document, site.err = Opener{Client: s.client, fromPublic: fromPublic}.Open(ctx, string(origin))
		<-s.turns
		if ctx.Err() != nil && site.err != nil {
			s.mu.Lock()
			delete(s.byName, origin)
			s.mu.Unlock()
		}
		close(site.ready)
	}()
	return site
}

// Get returns a site's file, or why there is none.
func (s *Sites) Get(ctx context.Context, origin weburl.Origin, fromPublic bool) (*Document, error) {
	for {
		site := s.start(ctx, origin, fromPublic)
		if site == nil {
			return nil, fmt.Errorf("%s: %w", origin, ErrTooManySites)
		}
		<-site.ready
		if !errors.Is(site.err, context.Canceled) || ctx.Err() != nil { // or else another caller gave it up
			return site.document, site.err
		}
	}
}

// A Judge answers for one crawler: by a document for that document's site, and
// by a set of sites for all others. It is not safe for concurrent use.
type Judge struct {
	crawler.Crawler
	Policy *robots.Policy // in the document

	document *Document
	sites    *Sites
	others   map[weburl.Origin]*robots.Policy // nil for a site with no reliable answer
}

// NewJudge takes nil for the sites, if a URL of another one is just that.
func NewJudge(d *Document, sites *Sites, c crawler.Crawler) *Judge {
	return &Judge{Crawler: c, Policy: c.Policy(d.File), document: d, sites: sites, others: map[weburl.Origin]*robots.Policy{}}
}

func (j *Judge) needsOtherSite(target weburl.Target) bool {
	return j.sites != nil && !target.GovernedBy(j.document.Site) && strings.HasPrefix(string(target.Origin), "http")
}

// Prefetch begins to fetch the file that Decide will need, so that those of
// many sites arrive side by side.
func (j *Judge) Prefetch(ctx context.Context, target weburl.Target, fromPublic bool) {
	if j.needsOtherSite(target) {
		j.sites.start(ctx, target.Origin, fromPublic)
	}
}

// Decide may wait for another site's file. If a public host named the target,
// that file may not be on a private one.
func (j *Judge) Decide(ctx context.Context, target weburl.Target, fromPublic bool) Result {
	if !j.needsOtherSite(target) {
		return j.document.Judge(j.Policy, target)
	}
	policy, known := j.others[target.Origin]
	if !known {
		d, err := j.sites.Get(ctx, target.Origin, fromPublic)
		if err == nil && d.File.Reliable() {
			policy = j.Crawler.Policy(d.File)
		}
		if !errors.Is(err, ErrTooManySites) {
			j.others[target.Origin] = policy
		}
	}
	if policy == nil {
		return Result{Outcome: Unknown, Site: target.Origin}
	}
	verdict := policy.Decide(string(target.Path))
	return Result{OutcomeOf(verdict.Allowed), verdict, policy, target.Origin}
}

// DocumentOf returns the file that gave one of the judge's results.
func (j *Judge) DocumentOf(result Result) *Document {
	if result.Site == "" || result.Policy == nil {
		return j.document
	}
	j.sites.mu.Lock()
	defer j.sites.mu.Unlock()
	return j.sites.byName[result.Site].document
}
