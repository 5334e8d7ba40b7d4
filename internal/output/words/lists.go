package words

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

// MixedHosts is for a list of several sites, beside a file of no known site.
const MixedHosts = "The URLs mix hosts, and all were tested against this one file. For figures that are right, name its site with --site."

// Weight writes one such as "95,731" or "12.5".
func Weight(weight float64) string { return humanize.Commaf(math.Round(weight*100) / 100) }

// CountOf writes "3 URLs", or for a log "3 requests".
func CountOf(count int, unit string) string {
	if unit == urllist.Requests {
		return Count(count, "request")
	}
	return Count(count, "URL")
}

// HasWeights is false for a log too, whose weights only repeat its counts.
func HasWeights(unit string) bool { return unit != "" && unit != urllist.Requests }

// WeightOf writes "95,731 clicks".
func WeightOf(weight float64, unit string) string {
	if weight == 1 && unit == urllist.Clicks {
		return "1 click"
	}
	return Weight(weight) + " " + Excerpt(unit, 30)
}

// Totals writes "3 blocked, 2 allowed, 1 on other sites", and the weight that is blocked.
func Totals(results *urllist.Results) styled.Line {
	totals := results.Totals()
	parts := []styled.Line{styled.Text(styled.Bad, Number(totals[source.Blocked].Count)+" blocked"), styled.Text(styled.Good, Number(totals[source.Allowed].Count)+" allowed")}
	if count := totals[source.Unknown].Count; count > 0 {
		parts = append(parts, styled.Text(styled.Warn, Number(count)+" with no reliable answer"))
	}
	if count := totals[source.OtherSite].Count; count > 0 {
		parts = append(parts, styled.Text(styled.Warn, Number(count)+" on other sites"))
	}
	l := styled.Separate(styled.Text(styled.Dim, ", "), parts...)
	if blocked := totals[source.Blocked]; HasWeights(results.Unit) && blocked.Count > 0 {
		l = l.Add(styled.Plain, ". The blocked pages have ").Add(styled.Strong, Weight(blocked.Weight)+" of "+WeightOf(results.Weight, results.Unit)).Add(styled.Plain, ".")
	}
	return l
}

// ResultBasis says in a few words what decided a result, and on which other site.
func ResultBasis(result source.Result) styled.Line {
	site := styled.Text(styled.Plain, cmp.Or(string(result.Site), "further sites"))
	switch {
	case result.Outcome == source.Unknown:
		return site.Add(styled.Dim, " gave no reliable answer")
	case result.Policy == nil:
		return site
	case result.Site == "":
		return Basis(result.Policy.View.File, result.Verdict)
	default:
		return styled.Join(site.Add(styled.Dim, ", "), Basis(result.Policy.View.File, result.Verdict))
	}
}

// BriefBasis is ResultBasis for a narrow row, where the pattern matters most.
func BriefBasis(result source.Result) styled.Line {
	if result.Rule == nil || result.Rule.Value == "" {
		return ResultBasis(result)
	}
	pattern := addPattern(nil, Excerpt(result.Rule.Value, 500))
	if result.Site != "" {
		return pattern.Add(styled.Dim, "  "+result.Site.Host())
	}
	return pattern.Addf(styled.Dim, "  line %d", result.Line())
}

// ListReport says how a list was read.
func ListReport(report urllist.Report) string {
	found := CountOf(report.URLs, report.Unit)
	if len(report.Sitemaps) > 0 {
		found = Count(len(report.Sitemaps), "sitemap")
	}
	text := "read " + report.Form + ": " + found + ", " + Count(report.Skipped, "row") + " skipped"
	if report.Skipped > 0 {
		text += " for holding no URL, last in line " + strconv.Itoa(report.LastSkipped)
	}
	if report.Broken > 0 {
		text += ", " + Count(report.Broken, "broken line")
	}
	if report.OtherSites > 0 {
		text += "; " + Number(report.OtherSites) + " images, videos or alternates on other sites were not tested (--all-sites tests them)"
	}
	return text
}

// Contradiction names the fault of sitemaps that list blocked URLs, or is empty.
func Contradiction(sitemaps *urllist.Results) string {
	blocked := sitemaps.Totals()[source.Blocked].Count
	if blocked == 0 {
		return ""
	}
	return "The sitemaps ask for " + Count(blocked, "URL") + " that robots.txt blocks. Allow them, or take them out."
}

// Flips says how many URLs of a list a change affects, with the weight at stake first.
func Flips(flips *urllist.Flips, names func([]crawler.Crawler) styled.Line) (lines []styled.Line) {
	noun := map[bool]string{true: "request", false: "page"}[flips.Unit == urllist.Requests]
	for _, allowed := range []bool{false, true} {
		sum, verb, tone := flips.Blocked, "blocks", styled.BadStrong
		if allowed {
			sum, verb, tone = flips.Allowed, "allows", styled.GoodStrong
		}
		if sum.Count == 0 {
			continue
		}
		l := styled.Text(styled.Strong, "This change ").Add(tone, verb+" "+Count(sum.Count, noun))
		if HasWeights(flips.Unit) {
			l = l.Add(styled.Strong, " with "+Weight(sum.Weight)+" of "+WeightOf(flips.All.Weight, flips.Unit))
		}
		// Unless it says otherwise, a reader will think of Google.
		if crawlers := flips.Crawlers(allowed); !crawlers[0].Is(crawler.Default().Token) {
			l = styled.Join(l.Add(styled.Plain, ", for "), names(crawlers))
		}
		lines = append(lines, l.Add(styled.Plain, "."))
	}
	return append(lines, styled.Text(styled.Plain, Number(flips.Flipped.Count)+" of "+Count(flips.All.Count, "listed URL")+" change."))
}

// Cause names the rule behind a change.
func Cause(change diff.Change, after *robots.File) styled.Line {
	if change.Cause().InOld {
		return styled.Join(styled.Textf(styled.Dim, "was blocked by old line %d: ", change.Old.Line()), Rule(change.Old.Rule))
	}
	return Basis(after, change.New)
}

// FewNames names the first two of some crawlers.
func FewNames(crawlers []crawler.Crawler) styled.Line {
	return styled.Text(styled.Plain, Audience(crawlers, 2))
}

// BlockedBySite says on which sites the blocked URLs are, or is empty if all are on the file's own.
func BlockedBySite(results *urllist.Results, own weburl.Origin) string {
	var sites []weburl.Origin
	sums := map[weburl.Origin]urllist.Sum{}
	for _, bucket := range results.Ranked() {
		if bucket.Key.Outcome != source.Blocked {
			continue
		}
		sum, seen := sums[bucket.Key.Site]
		if !seen {
			sites = append(sites, bucket.Key.Site)
		}
		sum.Add(bucket.Sum)
		sums[bucket.Key.Site] = sum
	}
	if !slices.ContainsFunc(sites, func(site weburl.Origin) bool { return site != "" }) {
		return ""
	}
	return "Blocked: " + Series(Abridge(sites, 10, func(site weburl.Origin) string {
		text := Number(sums[site].Count) + " on " + cmp.Or(site, own).Host()
		if HasWeights(results.Unit) {
			text += " (" + WeightOf(sums[site].Weight, results.Unit) + ")"
		}
		return text
	})...) + "."
}
