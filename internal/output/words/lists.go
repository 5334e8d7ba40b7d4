package words

import (
	"strconv"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
)

// Totals writes "3 blocked, 2 allowed, 1 on other sites".
func Totals(tally *urllist.Tally) styled.Line {
	totals := tally.Totals()
	l := styled.Text(styled.Bad, Number(totals[source.Blocked])+" blocked").Add(styled.Dim, ", ").Add(styled.Good, Number(totals[source.Allowed])+" allowed")
	if other := totals[source.OtherSite]; other > 0 {
		l = l.Add(styled.Dim, ", ").Add(styled.Warn, Number(other)+" on other sites")
	}
	return l
}

// BucketBasis says what the URLs of a bucket have in common.
func BucketBasis(file *robots.File, bucket *urllist.Bucket) styled.Line {
	switch {
	case bucket.Outcome != source.OtherSite:
		return Basis(file, bucket.Verdict)
	case bucket.Origin == "":
		return styled.Text(styled.Dim, "further sites")
	default:
		return styled.Text(styled.Plain, string(bucket.Origin))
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

// Contradiction names the fault of sitemaps that list blocked URLs, or is empty.
func Contradiction(sitemaps *urllist.Tally) string {
	blocked := sitemaps.Totals()[source.Blocked]
	if blocked == 0 {
		return ""
	}
	return "The sitemaps ask for " + Count(blocked, "URL") + " that robots.txt blocks. Allow them, or take them out."
}

// Flips says how many URLs of a list a change affects.
func Flips(flips urllist.Flips) styled.Line {
	return styled.Text(styled.Strong, Number(flips.Flipped)+" of "+Count(flips.URLs, "listed URL")).Add(styled.Plain, " change.")
}
