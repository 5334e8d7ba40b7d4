package words

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
)

// This file has the words for a page, its redirects and its resources.

// PageTag writes one tag of a page.
func PageTag(tag page.Tag) string {
	rules := Excerpt(strings.Join(tag.Rules, ", "), 300)
	switch {
	case !tag.InHeader:
		return fmt.Sprintf("meta %s: %s", tag.Name, rules)
	case tag.Name == "robots":
		return "X-Robots-Tag: " + rules
	default:
		return fmt.Sprintf("X-Robots-Tag: %s: %s", tag.Name, rules)
	}
}

// keepsIndex reports whether advice about indexing can be of use for a crawler.
func keepsIndex(c crawler.Crawler) bool {
	return c.Serves(crawler.Search) || c.Serves(crawler.AISearch) || !c.Known()
}

// PageConclusion says what the verdicts and a page's own answer come to. It is
// empty if there is nothing to add.
func PageConclusion(c *page.Check) styled.Line {
	blocked, unknown := c.Needed(source.Blocked), c.Needed(source.Unknown)
	name, warn := Name(c.Crawler), func(format string, args ...any) styled.Line { return styled.Textf(styled.Warn, format, args...) }
	switch {
	case c.Own.Outcome == source.Blocked:
		return ownBlocked(c)
	case len(blocked) > 0 && blocked[0].Kind == page.Redirect:
		unseen := ""
		if c.NoIndex(c.Crawler) && keepsIndex(c.Crawler) {
			unseen = " Its noindex is never seen."
		}
		return warn("This URL redirects to %s, which is blocked, so %s never reaches the page.%s", Excerpt(blocked[0].Given, 200), name, unseen)
	case len(unknown) > 0 && unknown[0].Kind == page.Redirect:
		return warn("This URL redirects to %s, whose robots.txt gave no reliable answer.", unknown[0].Site)
	case !c.IsReadable():
		return warn("The page answers %s, so its tags and resources are not known for sure.", c.Describe())
	case len(blocked) > 0 && !slices.ContainsFunc(blocked, func(j page.Judged) bool { return j.Kind != page.PreviewImage }):
		return warn("The preview image is blocked, so %s shows links to this page without it.", name)
	case len(blocked) > 0:
		return warn("%s may not fetch %s of this page, so it cannot see the page as visitors do. Allow those files.%s", name, countKinds(blocked), hasNoIndex(c))
	case len(unknown) > 0:
		return warn("It is not known whether %s may fetch %s of this page.%s", name, countKinds(unknown), hasNoIndex(c))
	case keepsIndex(c.Crawler):
		return styled.Text(styled.Plain, indexing(c))
	default:
		return nil
	}
}

func hasNoIndex(c *page.Check) string {
	if keepsIndex(c.Crawler) && c.NoIndex(c.Crawler) {
		return " The page also says noindex."
	}
	return ""
}

func ownBlocked(c *page.Check) styled.Line {
	switch {
	case !keepsIndex(c.Crawler):
		return nil
	case len(c.Redirects) > 0:
		return styled.Text(styled.Warn, "This URL redirects, but it is blocked, so the crawler never sees the redirect. Allow the path.")
	case c.NoIndex(c.Crawler):
		return styled.Text(styled.Warn, "The page says noindex, but a blocked page is never fetched, so that is never seen and its URL can stay in the index. Allow the path.")
	case c.Status >= 400 && c.IsReadable():
		return styled.Textf(styled.Plain, "The page answers %s, but the crawler never sees that, so its URL can stay in the index.", c.Describe())
	default:
		return styled.Text(styled.Plain, "Blocked is not hidden: the URL can still be indexed from links. To keep it out, allow it and add noindex.")
	}
}

func indexing(c *page.Check) string {
	subject := "The page"
	if len(c.Redirects) > 0 {
		subject = "This URL redirects, so it is not indexed itself. The page at " + Excerpt(c.URL, 200)
	}
	switch {
	case c.Status/100 != 2 || c.Status == http.StatusNoContent:
		return subject + " answers " + c.Describe() + ", so there is nothing to index."
	case c.NoIndex(c.Crawler):
		return subject + " says noindex, or its unavailable_after date is past. The crawler can see that, so it stays out of the index."
	default:
		return subject + " has no noindex for this crawler, so it can be indexed."
	}
}

// KindName writes a kind of link for people.
func KindName(kind page.Kind) string { return strings.ReplaceAll(string(kind), "-", " ") }

// countKinds writes "1 stylesheet and 3 scripts".
func countKinds(links []page.Judged) string {
	var kinds []page.Kind
	counts := map[page.Kind]int{}
	for _, link := range links {
		if counts[link.Kind] == 0 {
			kinds = append(kinds, link.Kind)
		}
		counts[link.Kind]++
	}
	return Series(Abridge(kinds, len(kinds), func(kind page.Kind) string { return Count(counts[kind], KindName(kind)) })...)
}

// PageFacts writes a page's answer and its tags.
func PageFacts(c *page.Check) string {
	facts := []string{"Page: " + c.Describe()}
	if len(c.Redirects) > 0 {
		facts[0] += " at " + Excerpt(c.URL, 300)
	}
	tags := c.TagsFor(c.Crawler)
	facts = append(facts, Abridge(tags, mostRules, PageTag)...)
	if len(tags) == 0 && c.Status/100 == 2 {
		facts = append(facts, "no robots tags")
	}
	return strings.Join(facts, " · ")
}

// PageLimits says what the check of a page's resources has left out.
func PageLimits(c *page.Check) (notes []string) {
	if c.PastLimit > 0 {
		notes = append(notes, fmt.Sprintf("Not tested: %s, because the limit of %d other sites is reached.", Count(c.PastLimit, "resource"), page.MostHosts))
	}
	if slices.ContainsFunc(c.Resources, func(j page.Judged) bool { return j.Kind == page.Script }) {
		notes = append(notes, "No script was run. To test the requests that scripts make, save a HAR file in your browser and give it to --urls.")
	}
	return notes
}

// PageSummary returns the answer of a page and its conclusion, to go below a verdict.
func PageSummary(c *page.Check) []styled.Line {
	lines := []styled.Line{Note(styled.Code, PageFacts(c))}
	if conclusion := PageConclusion(c); conclusion != nil {
		mark := styled.Blank(2)
		if len(c.Needed(source.Blocked)) > 0 {
			mark = mark.Add(styled.BadStrong, "✗ ")
		}
		lines = append(lines, styled.Join(mark, conclusion))
	}
	return lines
}

// PageDetails returns a page's redirects, and its resources by rule.
func PageDetails(c *page.Check) (lines []styled.Line) {
	const mostListed = 5
	indent := func(by int, parts ...styled.Line) {
		lines = append(lines, styled.Join(styled.Blank(by), styled.Join(parts...)))
	}
	for _, to := range c.Redirects {
		indent(2, Sign(to.Outcome).Add(styled.Plain, " Redirect to "+Excerpt(to.Given, 300)+": "), Word(to.Outcome).Add(styled.Plain, ", "), ResultBasis(to.Result))
	}
	for _, group := range c.ByRule() {
		indent(2, Sign(group.Outcome).Add(styled.Plain, " "+countKinds(group.Members)+": "), styled.Text(OutcomeTone(group.Outcome), string(group.Outcome)).Add(styled.Plain, ", "), ResultBasis(group.Result))
		if group.Outcome != source.Allowed {
			for _, address := range Abridge(group.Members, mostListed, func(j page.Judged) string { return Excerpt(j.Given, 300) }) {
				indent(6, styled.Text(styled.Dim, address))
			}
		}
	}
	for _, note := range PageLimits(c) {
		lines = append(lines, Note(styled.Dim, note))
	}
	return lines
}
