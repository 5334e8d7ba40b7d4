package amend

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

// Crawlers returns those that some names, purposes and operators stand for, as
// they can be written into a file.
func Crawlers(names []string, file *robots.File) ([]crawler.Crawler, error) {
	var all []crawler.Crawler
	for _, name := range names {
		if err := validateValue(name); err != nil {
			return nil, err
		}
		if set := crawler.Set(name, file); set != nil {
			all = append(all, set...)
			continue
		}
		c := crawler.Named(name)
		isInFile := slices.ContainsFunc(crawler.NamedIn(file), func(named crawler.Crawler) bool { return named.Is(name) })
		// To Google, "Googlebot2" names Googlebot.
		twin := slices.IndexFunc(crawler.All(), func(known crawler.Crawler) bool { return known.Reading.Names(name, known.Token) })
		switch {
		case c.IsAnyone():
			return nil, errors.New("for every crawler, write --block / or --allow / -a '*'")
		case !c.Known() && !isInFile && name != robots.LeadingToken(name):
			return nil, fmt.Errorf("%q is no crawler's token, which has only letters, digits, - and _", name)
		case !c.Known() && twin >= 0:
			return nil, fmt.Errorf("%q would also name %s", name, crawler.All()[twin].Token)
		}
		all = append(all, c)
	}
	return crawler.Distinct(all), nil
}

func validateValue(value string) error {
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
	default:
		return nil
	}
}

func (r Request) validate(ctx context.Context) error {
	for _, value := range slices.Concat(r.Block, r.Allow, r.Sitemaps, crawler.Tokens(slices.Concat(r.Ban, r.Unban, r.For))) {
		if err := validateValue(value); err != nil {
			return err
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
	for _, address := range r.Sitemaps {
		u := weburl.Split(address)
		if _, err := weburl.NewOrigin(u.Scheme, u.Host); err != nil || u.Scheme != "http" && u.Scheme != "https" || strings.Contains(address, " ") {
			return fmt.Errorf("%q cannot be fetched: a sitemap must be one full URL that starts with https:// or http://", address)
		}
	}
	banned := setOf(r.Ban)
	if at := slices.IndexFunc(r.Unban, banned.has); at >= 0 {
		return fmt.Errorf("%s cannot be both blocked and allowed", r.Unban[at].Token)
	}
	if at := slices.IndexFunc(r.For, banned.has); at >= 0 && len(r.Allow) > 0 {
		return fmt.Errorf("%s cannot be blocked everywhere and be allowed a path; write --block / with --allow", r.For[at].Token)
	}
	for _, f := range lint.Check(ctx, lint.Input{File: r.asRules("")}).Findings {
		if f.Severity > lint.Note && (f.Code == "never-matches" || f.Code == "shadowed-rule") {
			return fmt.Errorf("that would not work as asked: %s", f.Message)
		}
	}
	return nil
}

// asRules returns a file that has just the requested rules, after another one.
func (r Request) asRules(first string) *robots.File {
	lines := []string{"User-agent: *", first}
	for _, pattern := range r.Block {
		lines = append(lines, "Disallow: "+pattern)
	}
	for _, pattern := range r.Allow {
		lines = append(lines, "Allow: "+pattern)
	}
	return robots.Parse(strings.Join(lines, "\n") + "\n")
}

// A set holds crawlers by their token.
type set map[string]bool

func setOf(crawlers []crawler.Crawler) set {
	s := set{}
	for _, c := range crawlers {
		s[strings.ToLower(c.Token)] = true
	}
	return s
}

func (s set) has(c crawler.Crawler) bool { return s.hasToken(c.Token) }
func (s set) hasToken(token string) bool { return s[strings.ToLower(token)] }

func filter[T any](all []T, wanted func(T) bool) (kept []T) {
	for _, one := range all {
		if wanted(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

// WithFamily adds the crawlers that go by the name of one of some, as
// Googlebot-Image does by Googlebot's. Applebot follows that group too, but is a stranger.
func WithFamily(crawlers []crawler.Crawler, file *robots.File) []crawler.Crawler {
	heads := setOf(crawlers)
	return crawler.Distinct(slices.Concat(crawlers, filter(crawler.Everyone(file), func(c crawler.Crawler) bool {
		return slices.ContainsFunc(c.Fallback, func(token string) bool {
			return heads.hasToken(token) && strings.EqualFold(c.Token[:min(len(token), len(c.Token))], token)
		})
	})))
}

// GroupOf returns all the crawlers that follow a group that one does, or that like it follow none.
func GroupOf(c crawler.Crawler, file *robots.File) []crawler.Crawler {
	own := c.Policy(file)
	return crawler.Distinct(append([]crawler.Crawler{c}, filter(crawler.Everyone(file), func(other crawler.Crawler) bool {
		theirs := other.Policy(file)
		bothFree := own.Token == "" && theirs.Token == "" && !own.Identity.IgnoresStar && !theirs.Identity.IgnoresStar
		return bothFree || slices.ContainsFunc(theirs.Agents, func(agent robots.Field) bool { return own.Follows(agent.Line) })
	})...))
}
