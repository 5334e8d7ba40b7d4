// Package starter writes a first robots.txt that does just what is asked.
package starter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"robotsview/internal/output/safe"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
)

// A Request is what the file should do.
type Request struct {
	Block, Allow  []string // patterns, for every crawler
	BlockCrawlers []string // names and purposes
	Sitemaps      []string
}

// Write returns the file, with the findings that come of the request itself,
// such as that it blocks the whole site.
func Write(ctx context.Context, request Request) (string, []lint.Finding, error) {
	if err := request.validate(); err != nil {
		return "", nil, err
	}
	blocked, err := request.blockedCrawlers()
	if err != nil {
		return "", nil, err
	}
	text := request.compose(blocked)
	file := robots.Parse(text)
	var warnings []lint.Finding
	for _, f := range lint.Check(ctx, lint.Input{File: file}).Findings {
		switch {
		case f.Severity == lint.Note:
		case slices.Contains([]string{"site-blocked", "home-blocked", "assets-blocked", "sitemap-blocked", "placeholder", "wrong-crawler-name"}, f.Code), strings.Contains(f.Message, "cannot reach"):
			warnings = append(warnings, f)
		default:
			return "", nil, fmt.Errorf("the file would not work as asked: %s", f.Message)
		}
	}
	return text, warnings, nil
}

func (r Request) validate() error {
	for _, value := range slices.Concat(r.Block, r.Allow, r.Sitemaps, r.BlockCrawlers) {
		switch {
		case strings.TrimSpace(value) == "":
			return errors.New("a value is empty")
		case strings.Contains(value, "#"):
			return fmt.Errorf("%q has a #, which would start a comment; crawlers never send a fragment", value)
		case !utf8.ValidString(value) || safe.Text(value) != value:
			return fmt.Errorf("%q has a line break or an invisible character", value)
		case weburl.Split(value).Scheme != "" && weburl.Split(value).Credentials != "":
			return errors.New("a URL has a user name or password in it, and anyone can read a robots.txt")
		case len(value) > 2000:
			return fmt.Errorf("%.40q… is longer than the limit of 2000 bytes", value)
		}
	}
	for _, pattern := range slices.Concat(r.Block, r.Allow) {
		switch {
		case strings.Contains(pattern, " "):
			return fmt.Errorf("%q could never match, as a URL holds no spaces; write %%20", pattern)
		case pattern[0] != '/' && pattern[0] != '*':
			return fmt.Errorf("%q could never match; give a path that starts with /", pattern)
		case slices.Contains(r.Block, pattern) && slices.Contains(r.Allow, pattern):
			return fmt.Errorf("%q cannot be both blocked and allowed", pattern)
		}
	}
	return nil
}

func (r Request) blockedCrawlers() ([]crawler.Crawler, error) {
	var blocked []crawler.Crawler
	add := func(c crawler.Crawler) {
		if !slices.ContainsFunc(blocked, func(other crawler.Crawler) bool { return other.Is(c.Token) }) {
			blocked = append(blocked, c)
		}
	}
	for _, name := range r.BlockCrawlers {
		if set := crawler.Set(name); set != nil {
			for _, c := range set {
				add(c)
			}
			continue
		}
		c := crawler.Named(name)
		// To Google, "Googlebot2" names Googlebot.
		twin := slices.IndexFunc(crawler.All(), func(known crawler.Crawler) bool { return known.Reading.Names(name, known.Token) })
		switch {
		case c.IsAnyone():
			return nil, errors.New("to block every crawler, write --block /")
		case !c.Known() && name != robots.LeadingToken(name):
			return nil, fmt.Errorf("%q is no crawler's token, which has only letters, digits, - and _", name)
		case !c.Known() && twin >= 0:
			return nil, fmt.Errorf("%q would also name %s", name, crawler.All()[twin].Token)
		}
		add(c)
	}
	return blocked, nil
}

// bystanders returns the crawlers that would follow a blocked one's group
// without being of its family, as Applebot follows Googlebot's.
func bystanders(blocked []crawler.Crawler) []crawler.Crawler {
	isBlocked := func(token string) bool {
		return slices.ContainsFunc(blocked, func(c crawler.Crawler) bool { return c.Is(token) })
	}
	return slices.DeleteFunc(crawler.All(), func(c crawler.Crawler) bool {
		at := slices.IndexFunc(c.Fallback, isBlocked)
		return at < 0 || isBlocked(c.Token) || strings.HasPrefix(c.Token, c.Fallback[at])
	})
}

func (r Request) compose(blocked []crawler.Crawler) string {
	var lines []string
	put := func(kind robots.Kind, values ...string) {
		for i, value := range values {
			if !slices.Contains(values[:i], value) {
				lines = append(lines, strings.TrimSpace(kind.Key()+": "+value))
			}
		}
	}
	put(robots.UserAgent, robots.Star)
	if spared := bystanders(blocked); len(spared) > 0 {
		lines = append(lines, "# Unless named here, these would follow the blocked group below.")
		put(robots.UserAgent, crawler.Tokens(spared)...)
	}
	// Allow first, for the old crawlers that take the first match.
	put(robots.Allow, r.Allow...)
	put(robots.Disallow, r.Block...)
	if len(r.Allow)+len(r.Block) == 0 {
		put(robots.Disallow, "")
	}
	if len(blocked) > 0 {
		lines = append(lines, "")
		put(robots.UserAgent, crawler.Tokens(blocked)...)
		put(robots.Disallow, "/")
	}
	if len(r.Sitemaps) > 0 {
		lines = append(lines, "")
		put(robots.Sitemap, r.Sitemaps...)
	}
	return strings.Join(lines, "\n") + "\n"
}
