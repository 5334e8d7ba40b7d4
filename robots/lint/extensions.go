package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// This file has the checks of the lines that are not part of the standard.

func badCrawlDelay(_ *run, l *line) *Finding {
	const likeMilliseconds, secondsInDay = 1000, 86_400
	if l.strict.Kind != robots.CrawlDelay {
		return nil
	}
	seconds, ok := robots.ParseSeconds(l.strict.Value)
	switch {
	case !ok:
		return finding(Warning, "%s is not a number, so crawlers skip the line. Write the seconds alone, as in `Crawl-delay: 5`.", quote(l.code))
	case seconds >= likeMilliseconds:
		rate := fmt.Sprintf("about %.0f requests a day", secondsInDay/seconds)
		if seconds*1.5 > secondsInDay {
			rate = "about one request a day, or fewer"
		}
		return finding(Warning, "Crawl-delay is in seconds, not milliseconds, so this asks for %s. Bing documents at most %d seconds, Semrush at most %d, and Google ignores the line. Write a smaller number, such as 5.",
			rate, crawler.Named("bingbot").LongestDelay(), crawler.Named("SemrushBot").LongestDelay())
	default:
		return nil
	}
}

// preferenceValues has, for each kind of line, its keys with the values that they take.
var preferenceValues = map[robots.Kind]map[string]string{
	robots.ContentSignal: {"search": "yes no", "ai-input": "yes no", "ai-train": "yes no", "use": "immediate reference full"},
	robots.ContentUsage:  {"train-ai": "y n", "search": "y n", "ai-use": "y n"},
}

func badExtension(r *run, l *line) *Finding {
	d := l.strict
	switch {
	case preferenceValues[d.Kind] != nil && (len(r.google.Groups) == 0 || l.Number < r.google.Groups[0].First):
		return finding(Note, "%s belongs in a group, and this line is above the first User-agent line, so it applies to no crawler. Move it below one.", d.Kind.Key())
	case preferenceValues[d.Kind] != nil:
		return badPreference(d)
	case d.Kind == robots.License && !isWebAddress(d.Value):
		return finding(Note, "A License line takes the full URL of a licence file, from https:// on.")
	case d.Kind == robots.CleanParam:
		return badCleanParam(d.Value)
	default:
		return nil
	}
}

func badPreference(d robots.Directive) *Finding {
	known, list := preferenceValues[d.Kind], d.Value
	if strings.HasPrefix(list, "/") {
		list = strings.TrimPrefix(list, strings.Fields(list)[0])
		if list == "" {
			return nil // it takes any preference back for that path
		}
	}
	for pair := range strings.SplitSeq(list, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
		switch values := strings.Fields(known[key]); {
		case len(values) == 0:
			return finding(Note, "%s has no key %s. Its keys are %s.", d.Kind.Key(), quote(key), strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		case !slices.Contains(values, value):
			return finding(Note, "In %s, %s cannot be %s. Write %s, and put commas between the pairs.", d.Kind.Key(), quote(key), quote(value), strings.Join(values, " or "))
		}
	}
	return nil
}

func badCleanParam(value string) *Finding {
	const longest = 500
	words := strings.Fields(value)
	switch {
	case len(value) > longest:
		return finding(Note, "Yandex takes at most %d characters in a Clean-param line. Split it into several.", longest)
	case len(words) == 0 || len(words) > 2 || strings.ContainsAny(words[0], "/?=,") || len(words) == 2 && !strings.ContainsAny(words[1][:1], "/*"):
		return finding(Note, "Clean-param takes the names of parameters, joined by &, and then perhaps one path, as in `Clean-param: ref&sort /shop/`.")
	default:
		return nil
	}
}
