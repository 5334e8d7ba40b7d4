// Package crawler knows real crawlers: who runs them, what for, and how they
// read robots.txt. The facts are in crawlers.tsv, one row for each.
package crawler

import (
	"slices"
	"strings"

	"robotsview/robots"
)

// A Crawler is a known crawler, or any other by its name.
type Crawler struct {
	Token      string
	Operator   string // empty for a crawler that the table does not have
	Purpose    Purpose
	Also       Purpose // a second one, as an archive may feed AI training
	Reading    *robots.Reading
	Prominence Prominence

	Fallback      []string // the tokens whose groups it takes when none names it
	FallbackKnown bool     // the operator confirms Fallback, even if it is empty
	ObeysStar     Fact
	ObeysRobots   Fact
	CrawlDelay    Fact

	Evidence Evidence
	Source   string // the address of that evidence
}

// A Fact is a yes or no that may not be confirmed.
type Fact string

// The values of a fact.
const (
	Yes     Fact = "yes"
	No      Fact = "no"
	Partly  Fact = "partly"
	Unknown Fact = "unknown"
)

// Purpose is what a crawler fetches pages for.
type Purpose string

// The purposes.
const (
	Search          Purpose = "search"
	AISearch        Purpose = "ai-search"
	Training        Purpose = "training"
	TrainingControl Purpose = "training-control" // a token that never fetches
	UserTriggered   Purpose = "user-triggered"
	Ads             Purpose = "ads"
	Preview         Purpose = "preview"
	SEO             Purpose = "seo"
	Archive         Purpose = "archive"
	Other           Purpose = "other"
)

// Purposes returns the purposes that a user can ask for by name.
func Purposes() []Purpose {
	return []Purpose{Search, AISearch, Training, UserTriggered, Ads, Preview, SEO, Archive}
}

// PurposeNamed returns the purpose that a word stands for, in any case.
func PurposeNamed(word string) (Purpose, bool) {
	purpose := Purpose(strings.Replace(strings.ToLower(word), "ai-training", string(Training), 1))
	return purpose, slices.Contains(Purposes(), purpose) || purpose == TrainingControl
}

// Serves reports whether the crawler has a purpose. Training includes the
// tokens that only state a preference about it.
func (c Crawler) Serves(purpose Purpose) bool {
	return c.Purpose == purpose || c.Also == purpose || purpose == Training && c.Purpose == TrainingControl
}

// Prominence says how early a crawler belongs in a list.
type Prominence uint8

// The degrees of prominence.
const (
	Minor Prominence = iota
	WellKnown
	Major
)

// Evidence is whose word a row rests on.
type Evidence string

// The kinds of evidence.
const (
	OperatorsWord Evidence = "operator"
	SecondHand    Evidence = "second-hand"
	Unconfirmed   Evidence = "unconfirmed"
)

// Known reports whether the table has the crawler.
func (c Crawler) Known() bool { return c.Operator != "" }

// IsAnyone reports whether c stands for any crawler that no group names.
func (c Crawler) IsAnyone() bool { return c.Token == robots.Star }

// Is reports whether the crawler has a token, in capital or small letters.
func (c Crawler) Is(token string) bool { return strings.EqualFold(c.Token, token) }

// In returns the crawler with another reading. Nil keeps its own.
func (c Crawler) In(reading *robots.Reading) Crawler {
	if reading != nil {
		c.Reading = reading
	}
	return c
}

// Policy returns the part of a file that the crawler follows. What is not
// confirmed is assumed: that it obeys *, and has no fallback.
func (c Crawler) Policy(file *robots.File) *robots.Policy {
	rules := robots.Identity{IgnoresStar: c.ObeysStar == No, Reading: c.Reading}
	if !c.IsAnyone() {
		rules.Tokens = append([]string{c.Token}, c.Fallback...)
	}
	return file.For(rules)
}

// LongestDelay returns the most seconds of Crawl-delay that the crawler's
// operator documents, or 0 if it names no limit.
func (c Crawler) LongestDelay() int {
	return map[string]int{"Microsoft": 20, "Semrush": 10}[c.Operator]
}
