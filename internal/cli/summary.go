package cli

import (
	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/internal/urllist"
)

type bucketJSON struct {
	verdictJSON
	Site   string `json:"site,omitempty"`
	Count  int    `json:"count"`
	Sample string `json:"sample"`
}

// printSummaries writes, for each crawler, the totals and then each deciding
// rule with its count and a sample.
func (c *checker) printSummaries() {
	for i, who := range c.askers {
		buckets := who.tally.Buckets()
		if c.flags.format == "json" {
			for _, bucket := range buckets {
				c.out.printJSON(bucketJSON{newVerdictJSON(c.document, who, bucket.Result), string(bucket.Origin), bucket.Count, bucket.Sample})
			}
		} else if len(buckets) > 0 {
			if i > 0 {
				c.out.println(nil)
			}
			c.printSummary(who, buckets)
		}
	}
}

func (c *checker) printSummary(who *asker, buckets []*urllist.Bucket) {
	total, digits := 0, 0
	for _, bucket := range buckets {
		total, digits = total+bucket.Count, max(digits, len(display.Number(bucket.Count)))
	}
	heading := display.Text(display.Accent, display.Name(who.Crawler)).Add(display.Plain, ", "+display.Count(total, "URL")+": ")
	c.out.println(display.Join(heading, display.Totals(&who.tally)))
	if caveat := display.Caveat(who.Crawler, who.policy); caveat != "" {
		c.out.say(display.Note(display.Warn, caveat), 4)
	}
	if blocked := who.tally.Totals()[source.Blocked]; blocked > 0 && c.flags.sitemaps && c.flags.urls == "" {
		c.out.say(display.Note(display.Warn, display.Contradiction(blocked)), 4)
	}
	c.out.println(nil)
	for _, bucket := range buckets {
		c.out.println(
			display.Join(display.Sign(bucket.Outcome).Addf(display.Strong, " %*s  ", digits, display.Number(bucket.Count)),
				display.Word(bucket.Outcome).Add(display.Plain, "  "), display.BucketBasis(c.document.File, bucket)),
			display.Line(nil).Pad(digits+4).Add(display.Dim, "such as "+bucket.Sample),
		)
	}
}
