package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// pagesAtOnce is how many pages of a list are fetched side by side.
const pagesAtOnce = 4

// mostPageFailures is how many pages with no sure answer are named one by one.
const mostPageFailures = 20

// A pageRun is the state of --page.
type pageRun struct {
	sites          *source.Sites
	done, failures int
	lastDoubted    *page.Page
}

// A pageVisit has no page and no error if the row's page is not to be fetched.
type pageVisit struct {
	row  urllist.Row
	page *page.Page
	err  error
}

// visit is safe for concurrent use.
func (c *checker) visit(ctx context.Context, row urllist.Row) pageVisit {
	visit := pageVisit{row: row}
	if c.withPage && (c.sites != nil || row.GovernedBy(c.document.Site)) {
		visit.page, visit.err = page.Fetch(ctx, &c.flags.client, c.document.Site, row.Target, row.FromPublic)
	}
	return visit
}

// pageOf reports a visit that failed.
func (c *checker) pageOf(visit pageVisit) *page.Page {
	if visit.err != nil {
		c.failPage(visit.err)
	}
	return visit.page
}

func (c *checker) failPage(err error) {
	c.pages.failures++
	if c.pages.failures <= mostPageFailures {
		c.fail(fmt.Errorf("--page: %w", err))
	}
}

func (c *checker) showPagesDone() {
	c.pages.done++
	if c.err.terminal && c.summary {
		c.err.showProgress(words.Count(c.pages.done, "page") + " so far…")
	}
}

func (c *checker) concludePages() {
	if more := c.pages.failures - mostPageFailures; more > 0 {
		c.warn("--page: there is no sure answer for %s more", words.Count(more, "page"))
	}
}

// checkPage sets the status by what a page leads to, unless it is meant to be blocked.
func (c *checker) checkPage(ctx context.Context, who *asker, row *urllist.Row, fetched *page.Page, expected source.Outcome) *page.Check {
	checked := fetched.Check(ctx, c.document, c.pages.sites, who.Crawler)
	who.pages.add(row, checked)
	if expected == source.Allowed && len(checked.Needed(source.Blocked)) > 0 {
		c.raise(no)
	}
	switch unknown := checked.Needed(source.Unknown); {
	case fetched == c.pages.lastDoubted: // it was said for another crawler
	case !fetched.IsReadable():
		c.pages.lastDoubted = fetched
		c.failPage(fmt.Errorf("%s: the page answers %s", fetched.Asked.Given, fetched.Describe()))
	case len(unknown) > 0 && expected == source.Allowed:
		c.pages.lastDoubted = fetched
		c.failPage(fmt.Errorf("%s: no reliable robots.txt is known for its %s %s", fetched.Asked.Given, words.KindName(unknown[0].Kind), unknown[0].Given))
	}
	return checked
}

func pageLines(checked *page.Check) []styled.Line {
	return append(words.PageSummary(checked), words.PageDetails(checked)...)
}

// A pageTally counts the allowed pages that a crawler still does not get, by the cause.
type pageTally struct {
	all     urllist.Sum
	failing int // those that need something that is blocked
	causes  urllist.Tally[pageCause]
	rules   map[pageCause]source.Result
}

type pageCause struct {
	kind string // that of a link, or else what the page itself says
	site weburl.Origin
	line int
}

func (t *pageTally) add(row *urllist.Row, checked *page.Check) {
	t.all.Add(urllist.Sum{Count: 1, Weight: row.Weight})
	t.failing += min(len(checked.Needed(source.Blocked)), 1)
	causes := map[pageCause]bool{}
	count := func(cause pageCause) {
		if !causes[cause] {
			causes[cause] = true
			t.causes.Add(cause, row)
		}
	}
	for _, link := range checked.Needed(source.Blocked) {
		cause := pageCause{string(link.Kind), link.Site, link.Line()}
		if t.rules == nil {
			t.rules = map[pageCause]source.Result{}
		}
		t.rules[cause] = link.Result
		count(cause)
	}
	switch {
	case checked.NoIndex(checked.Crawler) && checked.Own.Outcome == source.Blocked:
		count(pageCause{kind: "unseen-noindex"})
	case checked.NoIndex(checked.Crawler):
		count(pageCause{kind: "noindex"})
	case checked.Status/100 != 2:
		count(pageCause{kind: "status-" + strconv.Itoa(checked.Status)})
	}
}

// ranked returns the causes that are rules first.
func (t *pageTally) ranked() []*urllist.Bucket[pageCause] {
	return t.causes.Buckets(func(a, b pageCause) int { return min(b.line, 1) - min(a.line, 1) })
}

func (t *pageTally) shares() (shares []share) {
	for _, b := range t.ranked() {
		s := share{Sum: b.Sum, outcome: source.Unknown, note: "such as " + b.Sample}
		switch rule, isRule := t.rules[b.Key]; {
		case isRule:
			s.outcome, s.label, s.rule = source.Blocked, styled.Text(styled.Bad, "blocked "+words.KindName(page.Kind(b.Key.kind))), words.ResultBasis(rule)
		case b.Key.kind == "unseen-noindex":
			s.label = styled.Text(styled.Warn, "noindex that is never seen, as the page is blocked")
		default:
			s.label = styled.Text(styled.Warn, strings.Replace(b.Key.kind, "status-", "the page answers ", 1))
		}
		shares = append(shares, s)
	}
	return shares
}

func (c *checker) printPages(who *asker) {
	if who.pages.all.Count == 0 {
		return
	}
	shares := who.pages.shares()
	title := styled.Text(styled.Accent, words.Count(who.pages.all.Count, "page")+" fetched")
	if len(shares) == 0 {
		title = title.Add(styled.Plain, ": no noindex, and no blocked redirect, stylesheet or script of their own.")
	}
	c.out.println(nil, title)
	c.printShares(shares, who.pages.all, who.pages.causes.Unit)
}

func (c *checker) printPagesJSON(who *asker) {
	for _, b := range who.pages.ranked() {
		c.out.printJSON(struct {
			Agent  string        `json:"agent"`
			Cause  string        `json:"cause"`
			Site   weburl.Origin `json:"site,omitempty"`
			Line   int           `json:"line"`
			Rule   string        `json:"rule"`
			Pages  int           `json:"pages"`
			Weight *float64      `json:"weight,omitempty"`
			Sample string        `json:"sample"`
		}{who.Token, b.Key.kind, b.Key.site, b.Key.line, who.pages.rules[b.Key].RuleText(), b.Count, weightJSON(b.Weight, who.pages.causes.Unit), b.Sample})
	}
}

type pageJSON struct {
	URL       string     `json:"url"`
	Status    int        `json:"status"`
	Tags      []string   `json:"tags"`
	NoIndex   bool       `json:"noindex"`
	Note      string     `json:"note"`
	Redirects []linkJSON `json:"redirects"`
	Resources []linkJSON `json:"resources"`
}

type linkJSON struct {
	URL     string         `json:"url"`
	Kind    page.Kind      `json:"kind,omitempty"`
	Verdict source.Outcome `json:"verdict"`
	Line    int            `json:"line"`
}

func newPageJSON(checked *page.Check) pageJSON {
	p := pageJSON{checked.URL, checked.Status, []string{}, checked.NoIndex(checked.Crawler), words.PageConclusion(checked).String(), []linkJSON{}, []linkJSON{}}
	for _, tag := range checked.TagsFor(checked.Crawler) {
		p.Tags = append(p.Tags, words.PageTag(tag))
	}
	for _, to := range checked.Redirects {
		p.Redirects = append(p.Redirects, linkJSON{to.Given, "", to.Outcome, to.Line()})
	}
	for _, resource := range checked.Resources {
		p.Resources = append(p.Resources, linkJSON{resource.Given, resource.Kind, resource.Outcome, resource.Line()})
	}
	return p
}
