// Package diff decides which verdicts differ between two files, for every
// crawler and every possible path.
package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"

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

// A Comparison holds two files against each other for some crawlers. It is
// not safe for concurrent use.
type Comparison struct {
	before, after *robots.File
	except        robots.Path
	crawlers      []crawler.Crawler
	intended      int // the crawlers from here on are named only by the way
	policies      []policyPair
	audiences     []audience
	lists         map[string][]crawler.Crawler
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
}

// New prepares a comparison.
func New(before, after *robots.File, options Options) *Comparison {
	c := &Comparison{before: before, after: after, except: options.Except, lists: map[string][]crawler.Crawler{}}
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
	prover.Except = c.except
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
	clear(c.lists)

	result := Report{Changes: c.unfold(found), Undecided: prover.Undecided(), Delays: c.delayChanges()}
	result.Unreliable = !c.before.Reliable() || !c.after.Reliable()
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		return cmp.Or(narrowness(a.Glob)-narrowness(b.Glob), len(b.Crawlers)-len(a.Crawlers))
	})
	result.AddedSitemaps, result.RemovedSitemaps = sitemapsOnlyIn(c.after, c.before), sitemapsOnlyIn(c.before, c.after)
	return result
}

// Flips reports whether the verdict on a path changes for any crawler.
func (c *Comparison) Flips(path robots.Path) bool {
	return slices.ContainsFunc(c.audiences, func(a audience) bool {
		return a.before.Decide(string(path)).Allowed != a.after.Decide(string(path)).Allowed
	})
}

// At returns the changes of verdict on one path.
func (c *Comparison) At(path robots.Path) []Change {
	var found folder
	for i, a := range c.audiences {
		if change := a.changeAt(path, ""); change.Old.Allowed != change.New.Allowed {
			found.add(change, i)
		}
	}
	return c.unfold(found)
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
	for _, change := range changes {
		for _, c := range change.Crawlers {
			switch {
			case change.New.Allowed != allowed:
			case c.IsAnyone():
				anyone = []crawler.Crawler{c}
			default:
				named = append(named, c)
			}
		}
	}
	return append(crawler.Distinct(named), anyone...)
}
