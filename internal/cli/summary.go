package cli

import (
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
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
		total, digits = total+bucket.Count, max(digits, len(words.Number(bucket.Count)))
	}
	heading := styled.Text(styled.Accent, words.Name(who.Crawler)).Add(styled.Plain, ", "+words.Count(total, "URL")+": ")
	c.out.println(styled.Join(heading, words.Totals(&who.tally)))
	if caveat := words.Caveat(who.Crawler, who.policy); caveat != "" {
		c.out.say(words.Note(styled.Warn, caveat), 4)
	}
	if fault := words.Contradiction(&who.tally); fault != "" && c.flags.sitemaps && c.flags.urls == "" {
		c.out.say(words.Note(styled.Warn, fault), 4)
	}
	c.out.println(nil)
	for _, bucket := range buckets {
		c.out.println(
			styled.Join(words.Sign(bucket.Outcome).Addf(styled.Strong, " %*s  ", digits, words.Number(bucket.Count)),
				words.Word(bucket.Outcome).Add(styled.Plain, "  "), words.BucketBasis(c.document.File, bucket)),
			styled.Line(nil).Pad(digits+4).Add(styled.Dim, "such as "+bucket.Sample),
		)
	}
}
