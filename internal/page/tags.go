package page

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A Tag is one X-Robots-Tag header or robots meta tag.
type Tag struct {
	InHeader bool
	Name     string   // the crawler that it addresses, in lower case; "robots" is all
	Rules    []string // in lower case
}

// rulesWithValues are the words before a colon that are no crawler's name.
var rulesWithValues = []string{"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after", "ai-training", "ai-grounding"}

// headerTags reads a value such as "noarchive, googlebot: noindex, nofollow".
func headerTags(value string) []Tag {
	tags := []Tag{{InHeader: true, Name: "robots"}}
	for _, rule := range splitRules(value) {
		name, rest, found := strings.Cut(rule, ":")
		name = strings.TrimSpace(name)
		if found && name == robots.LeadingToken(name) && !slices.Contains(rulesWithValues, name) {
			tags, rule = append(tags, Tag{InHeader: true, Name: name}), strings.TrimSpace(rest)
		}
		tags[len(tags)-1].Rules = append(tags[len(tags)-1].Rules, rule)
	}
	return tags
}

func splitRules(value string) []string {
	var rules []string
	for rule := range strings.SplitSeq(strings.ToLower(value), ",") {
		rule = strings.TrimSpace(rule)
		if rule != "" {
			rules = append(rules, rule)
		}
	}
	return rules
}

// TagsFor returns the tags that address a crawler. Unlike groups, the general
// and the named ones add up.
func (p *Page) TagsFor(c crawler.Crawler) []Tag {
	if p.Status/100 != 2 {
		return nil // crawlers read nothing of such an answer
	}
	var tags []Tag
	for _, tag := range p.tags {
		kin := slices.ContainsFunc(c.Fallback, func(token string) bool {
			return strings.EqualFold(token, tag.Name) && crawler.Named(token).Operator == c.Operator
		})
		if len(tag.Rules) > 0 && (tag.Name == "robots" || c.Is(tag.Name) || kin) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// NoIndex reports whether the page asks a crawler not to index it.
func (p *Page) NoIndex(c crawler.Crawler) bool {
	var words []string
	for _, tag := range p.TagsFor(c) {
		if tag.hasExpired(time.Now()) {
			words = append(words, "noindex")
		}
		for _, rule := range tag.Rules {
			fields := strings.Fields(rule)
			for i, word := range fields {
				if i == 0 || !strings.HasSuffix(fields[i-1], ":") { // "max-image-preview: none" is no "none"
					words = append(words, word)
				}
			}
		}
	}
	says := func(a, b string) bool { return slices.Contains(words, a) || slices.Contains(words, b) }
	// In a conflict the stricter value wins, except with Yandex.
	return says("noindex", "none") && (c.Reading != robots.Yandex || !says("index", "all"))
}

// expiry finds the date of an unavailable_after rule, which may have a comma after its weekday.
var expiry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`unavailable_after\s*:\s*(?:[a-z]+,?\s+)?(\d[^,]*)`)
})

// hasExpired reports whether the tag has an unavailable_after date that is past.
func (t Tag) hasExpired(now time.Time) bool {
	found := expiry().FindStringSubmatch(strings.Join(t.Rules, ", "))
	if found == nil {
		return false
	}
	for _, day := range []string{"2006-01-02", "2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 Jan 06", "2 January 2006"} {
		for _, clock := range []string{"", "T15:04:05", " 15:04:05", "T15:04", " 15:04"} {
			for _, zone := range []string{"", "Z07:00", "-0700", " -0700", " MST"} {
				if end, err := time.Parse(day+clock+zone, strings.ToUpper(found[1])); err == nil {
					return end.Before(now)
				}
			}
		}
	}
	return false
}
