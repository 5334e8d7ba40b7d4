package source

import (
	"slices"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// An Outcome is a verdict as commands report it.
type Outcome string

// The outcomes.
const (
	Allowed   Outcome = "allowed"
	Blocked   Outcome = "blocked"
	OtherSite Outcome = "other-site"
	Unknown   Outcome = "unknown" // that other site gave no reliable answer
)

// Outcomes returns them all, in the order in which they are listed.
func Outcomes() []Outcome { return []Outcome{Blocked, Unknown, Allowed, OtherSite} }

// OutcomeOf returns the outcome of a path that is allowed or not.
func OutcomeOf(allowed bool) Outcome {
	if allowed {
		return Allowed
	}
	return Blocked
}

// A Result is the bare answer to one question.
type Result struct {
	Outcome Outcome
	robots.Verdict
	// Policy decided it. It is nil for another site that was not asked.
	Policy *robots.Policy
	// Site is set for a URL of another site than the document's.
	Site weburl.Origin
}

// Judge returns the result for a target under one of the document's policies.
func (d *Document) Judge(policy *robots.Policy, target weburl.Target) Result {
	if !target.GovernedBy(d.Site) {
		return Result{Outcome: OtherSite, Site: target.Origin}
	}
	verdict := policy.Decide(string(target.Path))
	return Result{Outcome: OutcomeOf(verdict.Allowed), Verdict: verdict, Policy: policy}
}

// Resolve reads a URL or path that was typed for the document's site.
func (d *Document) Resolve(typed string) (weburl.Target, error) {
	return (&weburl.Resolver{Site: d.Site}).Resolve(typed)
}

// An ExplainedResult is a result with all that there is to say on one crawler and one target.
type ExplainedResult struct {
	Document *Document
	Crawler  crawler.Crawler
	Target   weburl.Target
	Outcome  Outcome
	robots.Explanation
	// Disagreeing has the readings in use by real crawlers that give the other verdict.
	Disagreeing []*robots.Reading
	// PassedOver has the groups of * and of the crawler's fallback tokens, each
	// with that token, if any rule outside the crawler's own groups matches.
	PassedOver map[*robots.Group]string
}

// Result returns the answer without its reasoning.
func (a *ExplainedResult) Result() Result {
	return Result{Outcome: a.Outcome, Verdict: a.Verdict, Policy: a.Policy}
}

// Ask answers one question in full.
func (d *Document) Ask(c crawler.Crawler, target weburl.Target) *ExplainedResult {
	policy := c.Policy(d.File)
	a := &ExplainedResult{Document: d, Crawler: c, Target: target}
	if !target.GovernedBy(d.Site) {
		a.Outcome, a.Policy = OtherSite, policy
		return a
	}
	a.Explanation = policy.Explain(string(target.Path))
	a.Outcome = OutcomeOf(a.Allowed)
	if len(a.Elsewhere) > 0 {
		a.PassedOver = d.fallbackGroups(c)
	}
	for _, reading := range robots.ReadingsInUse() {
		// No crawler of a reading has a name that the reading cannot spell.
		if reading != c.Reading && reading.Names(c.Token, c.Token) && c.In(reading).Policy(d.File).Decide(string(target.Path)).Allowed != a.Allowed {
			a.Disagreeing = append(a.Disagreeing, reading)
		}
	}
	return a
}

func (d *Document) fallbackGroups(c crawler.Crawler) map[*robots.Group]string {
	groups := map[*robots.Group]string{}
	for _, token := range append(slices.Clone(c.Fallback), robots.Star) {
		only := robots.Identity{Tokens: []string{token}, IgnoresStar: true, Reading: c.Reading}
		for _, group := range d.File.For(only).Groups {
			groups[group] = token
		}
	}
	return groups
}
