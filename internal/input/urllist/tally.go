package urllist

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// mostHosts bounds the memory that a list of endless other sites can take.
const mostHosts = 1000

// A Tally counts URLs by what decided them. Its zero value is ready.
type Tally struct {
	byVerdict map[bucketKey]*Bucket
	byHost    map[weburl.Origin]*Bucket
	buckets   []*Bucket
}

type bucketKey struct {
	line            int32
	allowed, exempt bool
}

// A Bucket is the URLs that one rule decides, or that one other site has.
type Bucket struct {
	source.Result
	Origin  weburl.Origin // of another site; empty for all those past mostHosts
	Count   int
	Sample  string
	Members []int32 // for the caller to fill, if it keeps the URLs
}

// Add counts one URL, and returns its bucket.
func (t *Tally) Add(target weburl.Target, result source.Result) *Bucket {
	if t.buckets == nil {
		t.byVerdict, t.byHost = map[bucketKey]*Bucket{}, map[weburl.Origin]*Bucket{}
	}
	var bucket *Bucket
	if result.Outcome == source.OtherSite {
		origin := target.Origin
		if t.byHost[origin] == nil && len(t.byHost) >= mostHosts {
			origin = ""
		}
		bucket = t.byHost[origin]
		if bucket == nil {
			bucket = t.open(target, result)
			bucket.Origin, t.byHost[origin] = origin, bucket
		}
	} else {
		key := bucketKey{int32(result.Line()), result.Allowed, result.Exempt}
		bucket = t.byVerdict[key]
		if bucket == nil {
			bucket = t.open(target, result)
			t.byVerdict[key] = bucket
		}
	}
	bucket.Count++
	return bucket
}

func (t *Tally) open(target weburl.Target, result source.Result) *Bucket {
	t.buckets = append(t.buckets, &Bucket{Result: result, Sample: strings.Clone(target.Given)})
	return t.buckets[len(t.buckets)-1]
}

// outcomes is the order in which a tally lists them.
var outcomes = []source.Outcome{source.Blocked, source.Allowed, source.OtherSite}

// Buckets returns the blocked first, and of each outcome the largest first.
func (t *Tally) Buckets() []*Bucket {
	slices.SortStableFunc(t.buckets, func(a, b *Bucket) int {
		return cmp.Or(slices.Index(outcomes, a.Outcome)-slices.Index(outcomes, b.Outcome), b.Count-a.Count, a.Line()-b.Line())
	})
	return t.buckets
}

// Totals returns the number of URLs with each outcome.
func (t *Tally) Totals() map[source.Outcome]int {
	totals := map[source.Outcome]int{}
	for _, bucket := range t.buckets {
		totals[bucket.Outcome] += bucket.Count
	}
	return totals
}
