package diff

import (
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A DelayChange is a Crawl-delay that differs, in seconds. No delay is 0.
type DelayChange struct {
	Crawlers []crawler.Crawler
	Old, New float64
}

// delayChanges leaves out the crawlers that are known to ignore the line,
// unless it changes for no others.
func (c *Comparison) delayChanges() []DelayChange {
	var changes []DelayChange
	var obeying [][]crawler.Crawler
	places := map[[2]float64]int{}
	for i, pair := range c.policies[:c.intended] {
		before, _ := pair.before.CrawlDelay()
		after, _ := pair.after.CrawlDelay()
		if before == after {
			continue
		}
		place, ok := places[[2]float64{before, after}]
		if !ok {
			place, places[[2]float64{before, after}] = len(changes), len(changes)
			changes, obeying = append(changes, DelayChange{Old: before, New: after}), append(obeying, nil)
		}
		changes[place].Crawlers = append(changes[place].Crawlers, c.crawlers[i])
		if c.crawlers[i].CrawlDelay != crawler.No {
			obeying[place] = append(obeying[place], c.crawlers[i])
		}
	}
	for i, crawlers := range obeying {
		if len(crawlers) > 0 {
			changes[i].Crawlers = crawlers
		}
	}
	return changes
}

func sitemapsOnlyIn(file, other *robots.File) []string {
	seen := map[string]bool{}
	for _, address := range other.Sitemaps() {
		seen[address] = true
	}
	var only []string
	for _, address := range file.Sitemaps() {
		if !seen[address] {
			only = append(only, address)
		}
	}
	return only
}
