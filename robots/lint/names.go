package lint

import (
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// This file has the checks of the name in a User-agent line.

func badAgent(_ *run, l *line) *Finding {
	if l.strict.Kind != robots.UserAgent {
		return nil
	}
	value := l.strict.Value
	leading := crawler.Named(robots.LeadingToken(value))
	rest := value[len(leading.Token):]
	switch {
	case value == robots.Star || rest == "" && value != "" || crawler.Named(value).Known():
		return nil
	case value == "":
		return finding(Warning, "This User-agent line names no crawler. Write a name, or * for all.")
	case robots.Google.Names(value, robots.Star):
		return finding(Warning, "Only Google reads %s as *. Leave * alone on the line.", quote(value))
	case leading.Is("Mozilla") && strings.Contains(rest, "("):
		return finding(Warning, "Crawlers look for their token here, not for a whole User-Agent header, so this names only `Mozilla`. Write the crawler's token alone.")
	case strings.Contains(value, ",") && !strings.Contains(value, "("):
		return finding(Warning, "A User-agent line takes one name, so %s names at most the first. Give each crawler a line of its own.", quote(value))
	case strings.Contains(strings.TrimRight(value, "*"), "*") || value[0] == '*', strings.HasPrefix(rest, "*") && startsKnownToken(leading):
		return finding(Warning, "A name takes no wildcards, so %s does not name the crawlers that it seems to. Give each its own line.", quote(value))
	case leading.Known() && crawler.Named(strings.ReplaceAll(value, " ", "-")).Known():
		return finding(Warning, "A name ends at a space, so %s names %s itself. Write %s.", quote(value), leading.Token, quote(crawler.Named(strings.ReplaceAll(value, " ", "-")).Token))
	default:
		return nil
	}
}

// startsKnownToken reports whether an unknown name, such as Google, is the
// start of a known one.
func startsKnownToken(c crawler.Crawler) bool {
	return !c.Known() && slices.ContainsFunc(crawler.All(), func(known crawler.Crawler) bool {
		return strings.HasPrefix(strings.ToLower(known.Token), strings.ToLower(c.Token))
	})
}

// successors has the token that took the place of each retired one.
var successors = map[string]string{"anthropic-ai": "ClaudeBot", "claude-web": "ClaudeBot"}

// alsoTokens are names that a crawler is known or said to answer to, though they are a company's or a product's.
var alsoTokens = []string{"pinterest", "baidu", "sogou", "alexa"}

// meantBy returns the crawlers that a company's or a product's name stands for.
func meantBy(name string) []crawler.Crawler {
	if _, isPurpose := crawler.PurposeNamed(name); isPurpose || crawler.Named(name).Known() || slices.Contains(alsoTokens, strings.ToLower(name)) {
		return nil
	}
	all := slices.DeleteFunc(crawler.Set(name), func(c crawler.Crawler) bool { return c.ObeysStar == crawler.No || c.ObeysRobots == crawler.No })
	if prominent := slices.DeleteFunc(slices.Clone(all), func(c crawler.Crawler) bool { return c.Prominence == crawler.Minor }); len(prominent) > 0 {
		return prominent
	}
	return all[:min(len(all), 3)]
}

func wrongCrawlerName(r *run, l *line) *Finding {
	name := l.strict.Value
	if l.strict.Kind != robots.UserAgent || len(r.google.GroupAt(l.Number).Rules()) == 0 {
		return nil
	}
	severity, problem, meant := Warning, "No crawler answers to the name "+quote(name), meantBy(name)
	if successor := successors[strings.ToLower(name)]; successor != "" {
		severity, problem, meant = Note, quote(name)+" is a retired name", []crawler.Crawler{crawler.Named(successor)}
	}
	var f *Finding
	for _, c := range meant {
		who, written := r.follower(c), crawler.Named(name).In(c.Reading).Policy(r.File)
		path := r.firstNewlyAllowed(written, who.policy)
		if path == "" && written.Decide("/").Allowed && !who.policy.Decide("/").Allowed {
			path = "/"
		}
		if path == "" {
			return nil // the author has reached it in another way
		}
		if f == nil {
			f = finding(severity, "%s, so this group does not apply to %s. Write the names of the crawlers that you mean, one a line.", problem, strings.Join(crawler.Tokens(meant), ", ")).shownBy(who, path)
		}
	}
	return f
}
