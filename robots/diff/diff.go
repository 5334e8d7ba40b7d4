// Package diff decides which verdicts differ between two files, for every
// crawler and every possible path.
package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// A Change is a path whose verdict flips, for the crawlers that get it from
// the same two lines.
type Change struct {
	Crawlers []crawler.Crawler
	Path     robots.Path
	Old, New robots.Verdict
	// Glob holds the paths that flip in this way, save where a stronger rule
	// steps in. It is empty for a path that came from a list.
	Glob string
}

// A Report is all that differs between two files.
type Report struct {
	// Changes has an example for each pair of deciding lines, the widest first.
	Changes []Change
	// Undecided means that the search gave up, so Changes may be incomplete.
	Undecided bool
	// Unreliable means that one of the files is no reliable answer, so crawlers
	// may see other changes.
	Unreliable bool

	AddedSitemaps, RemovedSitemaps []string
	Delays                         []DelayChange
}

// Same reports whether the files are proved to give the same verdicts.
func (r Report) Same() bool { return len(r.Changes) == 0 && !r.Undecided && !r.Unreliable }

// A Cause is the rule behind a change: the new one if it decides, or else the
// old one that no longer does.
type Cause struct {
	Allowed bool // the new verdict
	InOld   bool
	Line    int // 0 if the server's answer decides
}

// Cause returns the rule behind the change.
func (c Change) Cause() Cause {
	if c.New.Rule == nil && c.Old.Rule != nil && c.New.Allowed {
		return Cause{true, true, c.Old.Line()}
	}
	return Cause{c.New.Allowed, false, c.New.Line()}
}

// A Comparison holds two files against each other for some crawlers. Only its
// Prove is not safe for concurrent use.
type Comparison struct {
	before, after *robots.File
	options       Options
	crawlers      []crawler.Crawler
	intended      int // the crawlers from here on are named only by the way
	policies      []policyPair
	audiences     []audience
	touched       func() *touched
	lists         *sync.Map // of crawlers, by their audiences
}

type policyPair struct{ before, after *robots.Policy }

// An audience is the crawlers that follow the same rules in both files, and
// so share one analysis.
type audience struct {
	policyPair
	members []int
}

// Options narrow a comparison.
type Options struct {
	// Crawlers are those to compare for. Without any, they are all known
	// crawlers, all that either file names, and anyone else.
	Crawlers []crawler.Crawler
	// Reading overrides each crawler's own.
	Reading *robots.Reading
	// Except is a path whose changes are not looked for, if it is set.
	Except robots.Path
	// Outside are the values of rules whose paths are not looked at either.
	Outside []string
}

// New prepares a comparison.
func New(before, after *robots.File, options Options) *Comparison {
	c := &Comparison{before: before, after: after, options: options, lists: &sync.Map{}}
	c.touched = sync.OnceValue(c.findTouched)
	c.crawlers, c.intended = slices.Clone(options.Crawlers), len(options.Crawlers)
	if c.intended == 0 {
		c.crawlers = crawler.Everyone(before, after)
		c.intended = len(c.crawlers)
		c.crawlers = append(c.crawlers, crawler.NamedInPassing(options.Reading, before, after)...)
	}
	byRules := map[[2]*robots.RuleSet]int{}
	for i := range c.crawlers {
		c.crawlers[i] = c.crawlers[i].In(options.Reading)
		pair := policyPair{c.crawlers[i].Policy(before), c.crawlers[i].Policy(after)}
		c.policies = append(c.policies, pair)
		key := [2]*robots.RuleSet{pair.before.Rules, pair.after.Rules}
		if _, ok := byRules[key]; !ok {
			byRules[key] = len(c.audiences)
			c.audiences = append(c.audiences, audience{policyPair: pair})
		}
		audience := &c.audiences[byRules[key]]
		audience.members = append(audience.members, i)
	}
	return c
}

// Prove searches all paths for changes. It also narrows [Comparison.At] to
// the crawlers for which something may change.
func (c *Comparison) Prove(ctx context.Context) Report {
	prover := prove.New(ctx)
	prover.Except, prover.Outside = c.options.Except, c.options.Outside
	var found folder
	var affected []audience
	for _, a := range c.audiences {
		changed := false
		if c.before.Text() != c.after.Text() || c.before.Status() != c.after.Status() {
			for _, sides := range []policyPair{{a.after, a.before}, {a.before, a.after}} {
				for witness := range prover.NewlyAllowed(sides.before, sides.after) {
					found.add(a.changeAt(witness.Path, witness.Glob), len(affected))
					changed = true
				}
			}
		}
		if changed || prover.Undecided() {
			affected = append(affected, a)
		}
	}
	c.audiences = affected
	c.lists, c.touched = &sync.Map{}, sync.OnceValue(c.findTouched)

	result := Report{Changes: c.unfold(found), Undecided: prover.Undecided(), Delays: c.delayChanges()}
	result.Unreliable = !c.before.Reliable() || !c.after.Reliable()
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		return cmp.Or(narrowness(a.Glob)-narrowness(b.Glob), len(b.Crawlers)-len(a.Crawlers))
	})
	result.AddedSitemaps, result.RemovedSitemaps = sitemapsOnlyIn(c.after, c.before), sitemapsOnlyIn(c.before, c.after)
	return result
}

func (p policyPair) changeAt(path robots.Path, glob string) Change {
	return Change{Path: path, Glob: glob, Old: p.before.Decide(string(path)), New: p.after.Decide(string(path))}
}

// narrowness grows with a glob's literal text. A single path is narrowest.
func narrowness(glob string) int {
	stars := strings.Count(glob, "*")
	if stars == 0 {
		return robots.ReadLimit + len(glob)
	}
	return len(glob) - stars
}

// CrawlersOf returns the crawlers for which changes end in one verdict, with
// anyone else last.
func CrawlersOf(changes []Change, allowed bool) []crawler.Crawler {
	var named, anyone []crawler.Crawler
	seen := map[*crawler.Crawler]bool{} // changes share their lists
	for _, change := range changes {
		if change.New.Allowed != allowed || seen[&change.Crawlers[0]] {
			continue
		}
		seen[&change.Crawlers[0]] = true
		for _, c := range change.Crawlers {
			if c.IsAnyone() {
				anyone = []crawler.Crawler{c}
			} else {
				named = append(named, c)
			}
		}
	}
	return append(crawler.Distinct(named), anyone...)
}

// InOrder sorts crawlers as the comparison has them, the most prominent first.
// Those that it does not have stand before anyone else.
func (c *Comparison) InOrder(crawlers []crawler.Crawler) []crawler.Crawler {
	places := map[string]int{robots.Star: 1}
	for i, one := range c.crawlers {
		if !one.IsAnyone() {
			places[one.Token] = i - len(c.crawlers)
		}
	}
	return slices.SortedStableFunc(slices.Values(crawlers), func(a, b crawler.Crawler) int {
		return cmp.Or(places[a.Token]-places[b.Token], strings.Compare(a.Token, b.Token))
	})
}
