// Package page reads what a page itself tells crawlers about indexing it.
package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"robotsview/fetch"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// MaxRead is how much of a page is searched for meta tags.
const MaxRead = 2 << 20

// A Page is the answer to a request for one.
type Page struct {
	URL        string // after redirects
	Redirected bool
	Status     int
	Cut        bool // it is longer than MaxRead
	tags       []Tag
}

// A Tag is one X-Robots-Tag header or robots meta tag.
type Tag struct {
	InHeader bool
	Name     string   // the crawler that it addresses, in lower case; "robots" is all
	Rules    []string // in lower case
}

// Fetch requests the page of a target. A bare path is looked for on the site.
func Fetch(ctx context.Context, client *fetch.Client, d *source.Document, target weburl.Target) (*Page, error) {
	site := cmp.Or(target.Origin, d.Site)
	if site == "" {
		return nil, errors.New("the site of this file is unknown; give a full URL, or --site")
	}
	address := string(site) + string(target.Path)
	if _, err := url.Parse(address); err != nil {
		address = strings.ReplaceAll(address, "%", "%25") // net/http cannot send a stray %
	}
	response, err := client.Get(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", address, err)
	}
	defer response.Body.Close()
	p := &Page{URL: response.URL, Redirected: len(response.Redirects) > 0, Status: response.Status}
	for _, value := range response.Header.Values("X-Robots-Tag") {
		p.tags = append(p.tags, headerTags(value)...)
	}
	if contentType := strings.ToLower(response.Header.Get("Content-Type")); contentType == "" || strings.Contains(contentType, "html") {
		body := &io.LimitedReader{R: response.Body, N: MaxRead}
		if err := p.readMetaTags(body); err != nil {
			return nil, fmt.Errorf("%s: %w", address, err)
		}
		p.Cut = body.N == 0
	}
	return p, nil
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

func (p *Page) readMetaTags(body io.Reader) error {
	tokens := html.NewTokenizer(body)
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type != html.StartTagToken && token.Type != html.SelfClosingTagToken || token.Data != "meta" {
			continue
		}
		var tag Tag
		for _, attribute := range token.Attr {
			switch attribute.Key {
			case "name":
				tag.Name = strings.ToLower(strings.TrimSpace(attribute.Val))
			case "content":
				tag.Rules = splitRules(attribute.Val)
			}
		}
		p.tags = append(p.tags, tag)
	}
	if errors.Is(tokens.Err(), io.EOF) {
		return nil
	}
	return tokens.Err()
}

// TagsFor returns the tags that address a crawler. Unlike groups, the general
// and the named ones add up.
func (p *Page) TagsFor(c crawler.Crawler) []Tag {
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
		for _, rule := range tag.Rules {
			if !strings.Contains(rule, ":") { // "max-image-preview: none" is no "none"
				words = append(words, strings.Fields(rule)...)
			}
		}
	}
	says := func(a, b string) bool { return slices.Contains(words, a) || slices.Contains(words, b) }
	// In a conflict the stricter value wins, except with Yandex.
	return says("noindex", "none") && (c.Reading != robots.Yandex || !says("index", "all"))
}
