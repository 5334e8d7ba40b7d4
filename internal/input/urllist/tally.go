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

// A Sum is a number of URLs with their weight.
type Sum struct {
	Count  int
	Weight float64
}

// Add adds another sum.
func (s *Sum) Add(other Sum) { s.Count, s.Weight = s.Count+other.Count, s.Weight+other.Weight }

// Size is the weight if there is a unit for it, and else the count.
func (s Sum) Size(unit string) float64 {
	if unit == "" {
		return float64(s.Count)
	}
	return s.Weight
}

// A Bucket is the URLs that have one key in common.
type Bucket[K comparable] struct {
	Key K
	Sum
	Sample  string  // the heaviest, and of those the first
	Members []int32 // for the caller to fill, if it keeps the URLs

	sampleWeight float64
}

// A Tally sorts URLs into buckets. Its zero value is ready.
type Tally[K comparable] struct {
	Unit string // of the weights, or "weight" if the lists differ in that
	Sum
	byKey   map[K]*Bucket[K]
	buckets []*Bucket[K]
}

// Add counts one URL, and returns its bucket.
func (t *Tally[K]) Add(key K, row *Row) *Bucket[K] {
	return t.add(&Bucket[K]{Key: key, Sum: Sum{1, row.Weight}, Sample: row.Given, sampleWeight: row.Weight}, row.Unit)
}

// Merge adds a tally of later URLs.
func (t *Tally[K]) Merge(later *Tally[K]) {
	for _, bucket := range later.buckets {
		t.add(bucket, later.Unit)
	}
}

func (t *Tally[K]) add(more *Bucket[K], unit string) *Bucket[K] {
	t.Unit = JoinUnits(t.Unit, unit)
	t.Sum.Add(more.Sum)
	bucket := t.byKey[more.Key]
	if bucket == nil {
		if t.byKey == nil {
			t.byKey = map[K]*Bucket[K]{}
		}
		bucket = &Bucket[K]{Key: more.Key, sampleWeight: -1}
		t.byKey[more.Key], t.buckets = bucket, append(t.buckets, bucket)
	}
	bucket.Add(more.Sum)
	if more.sampleWeight > bucket.sampleWeight {
		bucket.Sample, bucket.sampleWeight = strings.Clone(more.Sample), more.sampleWeight // lets go of the rest of the input
	}
	return bucket
}

// JoinUnits returns the unit of a sum of two weights.
func JoinUnits(a, b string) string {
	if a == b || a == "" || b == "" {
		return cmp.Or(a, b)
	}
	return "weight"
}

// Buckets returns them in an order of their keys, and within that the heaviest first.
func (t *Tally[K]) Buckets(order func(a, b K) int) []*Bucket[K] {
	return slices.SortedStableFunc(slices.Values(t.buckets), func(a, b *Bucket[K]) int {
		return cmp.Or(order(a.Key, b.Key), cmp.Compare(b.Weight, a.Weight), b.Count-a.Count)
	})
}

// A Decision is what the URLs of one result have in common: a line of one site's
// file, or that they are on one other site.
type Decision struct {
	Outcome source.Outcome
	Site    weburl.Origin
	Line    int
	Exempt  bool
}

// Results sorts URLs by what decided them. Its zero value is ready.
type Results struct {
	Tally[Decision]
	results map[Decision]source.Result
}

// Add counts one URL, and returns its bucket.
func (r *Results) Add(row *Row, result source.Result) *Bucket[Decision] {
	key := r.keyOf(result)
	bucket := r.Tally.Add(key, row)
	if bucket.Count == 1 {
		r.remember(key, result)
	}
	return bucket
}

func (r *Results) keyOf(result source.Result) Decision {
	key := Decision{result.Outcome, result.Site, result.Line(), result.Exempt}
	if result.Policy == nil && len(r.buckets) >= mostHosts && r.byKey[key] == nil {
		key.Site = "" // it stands for all further sites
	}
	return key
}

func (r *Results) remember(key Decision, result source.Result) {
	if r.results == nil {
		r.results = map[Decision]source.Result{}
	}
	result.Site = key.Site
	r.results[key] = result
}

// Merge adds the results of later URLs.
func (r *Results) Merge(later *Results) {
	for _, bucket := range later.buckets {
		result := later.results[bucket.Key]
		bucket.Key = r.keyOf(result)
		r.add(bucket, later.Unit)
		r.remember(bucket.Key, result)
	}
}

// Result returns that of a bucket's URLs.
func (r *Results) Result(bucket *Bucket[Decision]) source.Result { return r.results[bucket.Key] }

// Ranked returns the blocked first, and of each outcome the heaviest first.
func (r *Results) Ranked() []*Bucket[Decision] {
	return r.Buckets(func(a, b Decision) int {
		return slices.Index(source.Outcomes(), a.Outcome) - slices.Index(source.Outcomes(), b.Outcome)
	})
}

// Totals returns the URLs of each outcome.
func (r *Results) Totals() map[source.Outcome]Sum {
	totals := map[source.Outcome]Sum{}
	for _, bucket := range r.buckets {
		total := totals[bucket.Key.Outcome]
		total.Add(bucket.Sum)
		totals[bucket.Key.Outcome] = total
	}
	return totals
}
