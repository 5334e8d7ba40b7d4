package traffic

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"robotsview/internal/input/accesslog"
	"robotsview/internal/input/urllist"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// mostUnknown is how many crawlers are told apart that neither the table nor the
// file names. Further ones count as any other crawler.
const mostUnknown = 200

// Options say which requests count.
type Options struct {
	Crawlers []crawler.Crawler // all, if there are none
	Reading  *robots.Reading   // overrides each crawler's own
	Since    time.Time
	Verifier *Verifier // nil takes each claim as it is
}

// Counts are what became of the requests, apart from those of crawlers.
type Counts struct {
	Requests    int // of the site, in the period
	Browsers    int
	Nameless    int // with no User-Agent, or an empty one
	OtherHosts  int
	TooOld      int
	Untimed     int
	First, Last int64 // in seconds since 1970; 0 if no request has a time
}

func (c *Counts) add(more Counts) {
	c.Requests, c.Browsers, c.Nameless = c.Requests+more.Requests, c.Browsers+more.Browsers, c.Nameless+more.Nameless
	c.OtherHosts, c.TooOld, c.Untimed = c.OtherHosts+more.OtherHosts, c.TooOld+more.TooOld, c.Untimed+more.Untimed
	c.see(more.First)
	c.see(more.Last)
}

func (c *Counts) see(when int64) {
	if when != 0 {
		c.First, c.Last = min(cmp.Or(c.First, when), when), max(c.Last, when)
	}
}

// A Tally sums up logs, in memory that does not grow with them.
type Tally struct {
	Counts
	Hosts      Top  // the other ones, or all if the site is not known
	HasTooMany bool // some unknown crawlers count as any other crawler

	document *source.Document
	options  Options
	idle     sync.Pool
	visitors map[visitorKey]*Visitor
	unknown  int
}

type visitorKey struct {
	token      string
	isImpostor bool
}

// NewTally returns one whose Read and Add are the two halves of a [urllist.Scanner].
func NewTally(d *source.Document, options Options) *Tally {
	t := &Tally{document: d, options: options, visitors: map[visitorKey]*Visitor{}}
	t.idle.New = func() any { return &Batch{identifier: NewIdentifier(options.Reading, d.File)} }
	return t
}

// A Batch is some rows of a log, judged but not yet counted.
type Batch struct {
	Counts
	identifier *Identifier
	requests   []request
	hosts      []weburl.Origin
}

type request struct {
	accesslog.Request
	path     robots.Path
	claim    *Claim
	verdict  robots.Verdict
	standing Standing
}

// Read is safe for concurrent use.
func (t *Tally) Read(ctx context.Context, rows iter.Seq[*urllist.Row]) *Batch {
	b := t.idle.Get().(*Batch)
	for row := range rows {
		if !t.counts(b, row) {
			continue
		}
		if claim := b.identifier.Of(row.Request.Agent); claim == nil {
			b.Browsers++
		} else if t.isWanted(claim) {
			b.requests = append(b.requests, request{Request: row.Request, path: row.Path, claim: claim, verdict: Decide(claim.Policy, row.Path)})
		}
	}
	if verifier := t.options.Verifier; verifier != nil {
		for _, r := range b.requests {
			verifier.start(ctx, r.claim.Crawler, r.Client) // so that the lookups run side by side
		}
		for i, r := range b.requests {
			b.requests[i].standing = verifier.Verify(ctx, r.claim.Crawler, r.Client)
		}
	}
	return b
}

// counts reports whether a row is one of the site and the period, with a User-Agent.
func (t *Tally) counts(b *Batch, row *urllist.Row) bool {
	r, site := &row.Request, t.document.Site
	if row.Origin != site && row.Origin != "" {
		b.hosts = append(b.hosts, row.Origin)
	}
	switch isLimited := !t.options.Since.IsZero(); {
	case !row.GovernedBy(site):
		b.OtherHosts++
		return false
	case isLimited && r.Time == 0:
		b.Untimed++
		return false
	case isLimited && r.Time < t.options.Since.Unix():
		b.TooOld++
		return false
	}
	b.Requests++
	b.see(r.Time)
	if r.Agent == "" {
		b.Nameless++
	}
	return r.Agent != ""
}

func (t *Tally) isWanted(claim *Claim) bool {
	for i := range t.options.Crawlers {
		if c := &t.options.Crawlers[i]; c.Is(claim.Token) || c.IsAnyone() && !claim.Is(claim.Policy.Token) {
			return true
		}
	}
	return len(t.options.Crawlers) == 0
}

// Add counts a batch, which must not be used afterwards.
func (t *Tally) Add(b *Batch) {
	t.add(b.Counts)
	for _, origin := range b.hosts {
		t.Hosts.add(origin.Host(), 512)
	}
	for i := range b.requests {
		t.visitorOf(&b.requests[i]).add(&b.requests[i])
	}
	b.Counts, b.requests, b.hosts = Counts{}, b.requests[:0], b.hosts[:0]
	t.idle.Put(b)
}

func (t *Tally) visitorOf(r *request) *Visitor {
	claim, key := r.claim, visitorKey{r.claim.key, r.standing == Impostor}
	if v := t.visitors[key]; v != nil {
		return v
	}
	if !claim.Known() && !claim.Is(claim.Policy.Token) {
		t.unknown++
		if t.unknown > mostUnknown {
			t.HasTooMany, key.token = true, robots.Star
			if v := t.visitors[key]; v != nil {
				return v
			}
			claim = &Claim{crawler.Anyone(), claim.Policy, robots.Star}
		}
	}
	t.visitors[key] = &Visitor{Claim: *claim, IsImpostor: key.isImpostor, RobotsTxt: map[int]int{}, byLine: map[int]*RuleCount{}}
	return t.visitors[key]
}

// Visitors returns them all, the busiest first.
func (t *Tally) Visitors() []*Visitor {
	all := slices.Collect(maps.Values(t.visitors))
	slices.SortFunc(all, func(a, b *Visitor) int {
		return cmp.Or(b.Requests-a.Requests, int(b.Prominence)-int(a.Prominence), strings.Compare(a.key, b.key), b.Verified-a.Verified)
	})
	return all
}

// LastChange reports whether the answers for /robots.txt suggest that the file
// changed during the logs, and when a crawler first got the latest version.
func (t *Tally) LastChange() (when int64, changed bool) {
	for _, v := range t.Visitors() {
		if at, seen := v.lastChange(); seen && !v.IsAnyone() && !changed {
			when, changed = at, true
		}
	}
	return when, changed
}
