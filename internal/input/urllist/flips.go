package urllist

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

// Flips sorts the URLs whose verdict a change turns around by the rule that
// does it. A URL counts under each rule that turns it for some crawler.
type Flips struct {
	Comparison *diff.Comparison
	Sites      []weburl.Origin // those of the two files; empty where unknown

	ByCause          Tally[diff.Cause]
	Unit             string
	All, Flipped     Sum // of the site's URLs
	Blocked, Allowed Sum // newly so, for any crawler
	OtherSites       int
	Heaviest         []Flipped // the first few, if the list has weights

	audiences map[diff.Cause]map[*crawler.Crawler]diff.Change // one for each list of crawlers, by its start
}

// A Flipped is a URL whose verdict changes. It is allowed if no crawler loses it.
type Flipped struct {
	URL     string
	Weight  float64
	Allowed bool
}

func (f *Flips) rank(page Flipped) {
	const most = 10
	if at := sort.Search(len(f.Heaviest), func(i int) bool { return f.Heaviest[i].Weight < page.Weight }); at < most {
		page.URL = strings.Clone(page.URL)
		f.Heaviest = slices.Insert(f.Heaviest[:min(len(f.Heaviest), most-1)], at, page)
	}
}

// Site returns the site that the files are for, if that is known.
func (f *Flips) Site() weburl.Origin { return cmp.Or(f.Sites...) }

// Add counts one URL, and returns how it changes.
func (f *Flips) Add(row *Row) []diff.Change {
	if !row.GovernedBy(f.Site()) && !slices.Contains(f.Sites, row.Origin) {
		f.OtherSites++
		return nil
	}
	changes := f.Comparison.At(row.Path)
	f.Count(row, changes)
	return changes
}

// Count is Add for a URL of the site whose changes are known.
func (f *Flips) Count(row *Row, changes []diff.Change) {
	one := Sum{1, row.Weight}
	f.Unit = JoinUnits(f.Unit, row.Unit)
	f.All.Add(one)
	if len(changes) == 0 {
		return
	}
	f.Flipped.Add(one)
	var blocked, allowed Sum
	for i, change := range changes {
		if cause := change.Cause(); !slices.ContainsFunc(changes[:i], func(earlier diff.Change) bool { return earlier.Cause() == cause }) {
			f.ByCause.Add(cause, row)
		}
		f.note(change)
		if change.New.Allowed {
			allowed = one
		} else {
			blocked = one
		}
	}
	f.Blocked.Add(blocked)
	f.Allowed.Add(allowed)
	if row.Weight > 0 && row.Unit != Requests {
		f.rank(Flipped{row.Given, row.Weight, blocked.Count == 0})
	}
}

// AddProved counts the example of a proof in the place of a URL.
func (f *Flips) AddProved(change diff.Change) {
	f.ByCause.Add(change.Cause(), &Row{Target: weburl.Target{Given: string(change.Path)}})
	f.note(change)
}

func (f *Flips) note(change diff.Change) {
	if f.audiences == nil {
		f.audiences = map[diff.Cause]map[*crawler.Crawler]diff.Change{}
	}
	known := f.audiences[change.Cause()]
	if known == nil {
		known = map[*crawler.Crawler]diff.Change{}
		f.audiences[change.Cause()] = known
	}
	if _, has := known[&change.Crawlers[0]]; !has {
		change.Path = "" // it would hold on to the input
		known[&change.Crawlers[0]] = change
	}
}

// Merge adds the count of later URLs.
func (f *Flips) Merge(later *Flips) {
	f.ByCause.Merge(&later.ByCause)
	f.Unit, f.OtherSites = JoinUnits(f.Unit, later.Unit), f.OtherSites+later.OtherSites
	f.All.Add(later.All)
	f.Flipped.Add(later.Flipped)
	f.Blocked.Add(later.Blocked)
	f.Allowed.Add(later.Allowed)
	for _, page := range later.Heaviest {
		f.rank(page)
	}
	for _, changes := range later.audiences {
		for _, change := range changes {
			f.note(change)
		}
	}
}

// Ranked returns the rules that block first, and of each kind the heaviest first.
func (f *Flips) Ranked() []*Bucket[diff.Cause] {
	return f.ByCause.Buckets(func(a, b diff.Cause) int {
		if a.Allowed == b.Allowed {
			return 0
		} else if b.Allowed {
			return -1
		}
		return 1
	})
}

// Change returns a change with a cause, for all the crawlers that any such has.
func (f *Flips) Change(cause diff.Cause) diff.Change {
	changes := slices.Collect(maps.Values(f.audiences[cause]))
	merged := changes[0]
	merged.Crawlers = f.Comparison.InOrder(diff.CrawlersOf(changes, cause.Allowed))
	return merged
}

// Crawlers returns those for which any URL gets a verdict anew.
func (f *Flips) Crawlers(allowed bool) []crawler.Crawler {
	var changes []diff.Change
	for _, known := range f.audiences {
		changes = slices.AppendSeq(changes, maps.Values(known))
	}
	return f.Comparison.InOrder(diff.CrawlersOf(changes, allowed))
}
