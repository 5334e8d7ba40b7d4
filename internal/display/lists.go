package display

import (
	"strconv"

	"robotsview/internal/source"
	"robotsview/internal/urllist"
	"robotsview/robots"
)

// Totals writes "3 blocked, 2 allowed, 1 on other sites".
func Totals(tally *urllist.Tally) Line {
	totals := tally.Totals()
	l := Text(Bad, Number(totals[source.Blocked])+" blocked").Add(Dim, ", ").Add(Good, Number(totals[source.Allowed])+" allowed")
	if other := totals[source.OtherSite]; other > 0 {
		l = l.Add(Dim, ", ").Add(Warn, Number(other)+" on other sites")
	}
	return l
}

// BucketBasis says what the URLs of a bucket have in common.
func BucketBasis(file *robots.File, bucket *urllist.Bucket) Line {
	switch {
	case bucket.Outcome != source.OtherSite:
		return Basis(file, bucket.Verdict)
	case bucket.Origin == "":
		return Text(Dim, "further sites")
	default:
		return Text(Plain, string(bucket.Origin))
	}
}

// ListReport says how a list was read.
func ListReport(report urllist.Report) string {
	found := Count(report.URLs, "URL")
	if len(report.Sitemaps) > 0 {
		found = Count(len(report.Sitemaps), "sitemap")
	}
	text := "read " + report.Form + ": " + found + ", " + Count(report.Skipped, "row") + " skipped"
	if report.Skipped > 0 {
		text += " for holding no URL, last in line " + strconv.Itoa(report.LastSkipped)
	}
	return text
}

// Contradiction names the fault of sitemaps that list blocked URLs.
func Contradiction(blocked int) string {
	return "The sitemaps ask for " + Count(blocked, "URL") + " that robots.txt blocks. Allow them, or take them out."
}

// Flips says how many URLs of a list a change flips.
func Flips(flipped, total int) Line {
	return Text(Strong, Number(flipped)+" of "+Count(total, "listed URL")).Add(Plain, " flip.")
}
