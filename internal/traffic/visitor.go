package traffic

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"robotsview/robots"
)

// A Visitor is all the requests that claim to be from one crawler.
type Visitor struct {
	Claim
	IsImpostor bool // the addresses are proved not to be its operator's

	Requests            int
	Verified            int
	Forbidden           int
	RobotsTxt           map[int]int // how often it got each status for the file
	Folders, Parameters Top

	byLine   map[int]*RuleCount // that is 0 if the server's answer decides
	versions []version
}

// A RuleCount is the requests that one rule forbids. Unlike a bucket of a list, it
// is small enough for every rule of each of hundreds of crawlers.
type RuleCount struct {
	Rule     *robots.Rule
	Requests int
	Sample   string
}

// Rules returns those that forbid any request, the busiest first.
func (v *Visitor) Rules() []*RuleCount {
	return slices.SortedFunc(maps.Values(v.byLine), func(a, b *RuleCount) int {
		return cmp.Or(b.Requests-a.Requests, a.Verdict().Line()-b.Verdict().Line())
	})
}

// Verdict returns that of the requests.
func (c *RuleCount) Verdict() robots.Verdict { return robots.Verdict{Rule: c.Rule} }

func (v *Visitor) addForbidden(r *request) {
	const longestSample = 300
	line := r.verdict.Line()
	count := v.byLine[line]
	if count == nil {
		count = &RuleCount{Rule: r.verdict.Rule, Sample: strings.Clone(string(r.path[:min(len(r.path), longestSample)]))}
		v.byLine[line] = count
	}
	count.Requests++
	v.Forbidden++
}

// A version is an answer for /robots.txt of one size, and when it was given.
type version struct {
	size        string
	first, last int64
}

func (v *Visitor) add(r *request) {
	v.Requests++
	if r.standing == Verified {
		v.Verified++
	}
	if !r.verdict.Allowed {
		v.addForbidden(r)
	}
	if AsksForRobotsTxt(r.path) {
		v.addAnswer(r)
		return
	}
	room := 32
	if v.Known() {
		room = 512
	}
	path, query, _ := strings.Cut(string(r.path), "?")
	v.Folders.add(path[:strings.IndexByte(path[1:], '/')+2], room)
	seen := make([]string, 0, 16)
	for parameter := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(parameter, "="); name != "" && len(seen) < cap(seen) && !slices.Contains(seen, name) {
			seen = append(seen, name)
			v.Parameters.add(name, room)
		}
	}
}

func (v *Visitor) addAnswer(r *request) {
	const mostVersions = 16
	v.RobotsTxt[r.Status]++
	size := r.Size
	if r.Status == http.StatusNotFound || r.Status == http.StatusGone {
		size = "no file"
	} else if r.Status != http.StatusOK || size == "0" || size == "-" || len(size) > 10 {
		return
	}
	if at := slices.IndexFunc(v.versions, func(known version) bool { return known.size == size }); at >= 0 {
		v.versions[at].first, v.versions[at].last = min(v.versions[at].first, r.Time), max(v.versions[at].last, r.Time)
	} else if len(v.versions) < mostVersions {
		v.versions = append(v.versions, version{strings.Clone(size), r.Time, r.Time})
	}
}

// lastChange returns when an answer of a new size took the place of an old one.
// Sizes that take turns only show that some answers were compressed.
func (v *Visitor) lastChange() (when int64, changed bool) {
	for i, later := range v.versions {
		for j, earlier := range v.versions {
			if i != j && earlier.last <= later.first {
				when, changed = max(when, later.first), true
			}
		}
	}
	return when, changed
}

// Refusals returns the statuses for /robots.txt that kept the file from the
// crawler, the most frequent first.
func (v *Visitor) Refusals() []int {
	statuses := slices.DeleteFunc(slices.Sorted(maps.Keys(v.RobotsTxt)), func(status int) bool {
		const clientLeft = 499 // nginx's own; no answer was given
		return status != http.StatusAccepted && (status < 400 || status == clientLeft || status == http.StatusNotFound || status == http.StatusGone)
	})
	slices.SortStableFunc(statuses, func(a, b int) int { return v.RobotsTxt[b] - v.RobotsTxt[a] })
	return statuses
}
