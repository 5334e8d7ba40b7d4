// Package page follows a page as a crawler does: through its redirects, to its
// robots tags and the files that it needs. It runs no script.
package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"robotsview/fetch"
	"robotsview/internal/ascii"
	"robotsview/internal/weburl"
)

// MaxRead is how much of a page is read.
const MaxRead = 15 << 20

// A Page is the answer to a request for one. It holds no verdict, so that it
// can be checked against any draft and for any crawler.
type Page struct {
	Asked   weburl.Target // with its origin
	URL     string        // after redirects
	Status  int
	DeadEnd string // why a redirect was not followed
	Cut     bool   // it is past a limit, and was not read to its end

	public    bool // its links may not lead to a private host
	tags      []Tag
	redirects []Link
	resources []Link
	refresh   *Link
}

// A Link is a URL that a page leads to.
type Link struct {
	weburl.Target
	Kind Kind
}

// Kind is what a link is to its page.
type Kind string

// The kinds of link.
const (
	Redirect     Kind = "redirect"
	Stylesheet   Kind = "stylesheet"
	Script       Kind = "script"
	Image        Kind = "image"
	Font         Kind = "font"
	Frame        Kind = "frame"
	PreviewImage Kind = "preview-image"
)

// ErrNoSite reports a bare path that is asked of a file for no known site.
var ErrNoSite = errors.New("the site of this file is unknown; give a full URL, or --site")

// Fetch requests the page of a target. A bare path is looked for on a site. If a
// public host named the target, it may not be on a private one.
func Fetch(ctx context.Context, client *fetch.Client, site weburl.Origin, target weburl.Target, fromPublic bool) (*Page, error) {
	target.Origin = cmp.Or(target.Origin, site)
	if target.Origin == "" {
		return nil, ErrNoSite
	}
	target.Given = string(target.Origin) + string(target.Path)
	p, err := fetchOnce(ctx, client, target, fromPublic)
	for err == nil && p.refresh != nil {
		p, err = p.followRefresh(ctx, client)
	}
	return p, err
}

// followRefresh goes on to where a Refresh tag or header leads, which crawlers take for a redirect.
func (p *Page) followRefresh(ctx context.Context, client *fetch.Client) (*Page, error) {
	redirects := slices.Concat(p.redirects, []Link{*p.refresh})
	if len(redirects) > fetch.PageRedirects {
		return nil, fmt.Errorf("%s: crawlers follow only ten redirects", p.Asked.Given)
	}
	next, err := fetchOnce(ctx, client, p.refresh.Target, p.public)
	if err == nil {
		next.Asked, next.redirects = p.Asked, append(redirects, next.redirects...)
	}
	return next, err
}

func fetchOnce(ctx context.Context, client *fetch.Client, target weburl.Target, fromPublic bool) (*Page, error) {
	response, err := client.Page(ctx, escapeStrayPercents(target.Given), fromPublic)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", target.Given, err)
	}
	defer response.Body.Close()
	p := &Page{Asked: target, URL: response.URL, Status: response.Status, DeadEnd: response.DeadEnd, public: response.Public}
	for _, redirect := range response.Redirects {
		to, err := new(weburl.Resolver).Resolve(redirect.To)
		if err != nil {
			return nil, fmt.Errorf("%s redirects to %.200s: %w", target.Given, redirect.To, err)
		}
		p.redirects = append(p.redirects, Link{to, Redirect})
	}
	for _, value := range response.Header.Values("X-Robots-Tag") {
		p.tags = append(p.tags, headerTags(value)...)
	}
	if contentType := strings.ToLower(response.Header.Get("Content-Type")); p.Status/100 == 2 && (contentType == "" || strings.Contains(contentType, "html")) {
		if err := p.readHTML(response.Body, contentType, response.Header.Get("Refresh")); err != nil {
			return nil, fmt.Errorf("%s: %w", target.Given, err)
		}
	}
	return p, nil
}

// escapeStrayPercents makes an address that net/url would refuse one that it takes.
func escapeStrayPercents(address string) string {
	if _, err := url.Parse(address); err == nil {
		return address
	}
	parts := strings.Split(address, "%")
	for i, part := range parts[1:] {
		if len(part) < 2 || !ascii.IsHex(part[0]) || !ascii.IsHex(part[1]) {
			parts[i+1] = "25" + part
		}
	}
	return strings.Join(parts, "%")
}

// Describe names the page's last answer.
func (p *Page) Describe() string {
	if p.Cut {
		return fmt.Sprintf("%s with more than the limit of %d MiB or %d resources", fetch.Status(p.Status), MaxRead>>20, mostResources)
	}
	return (&fetch.Response{Status: p.Status, DeadEnd: p.DeadEnd}).Describe()
}

// IsReadable is false if the page's own answer says nothing sure of it: the
// server is busy or broken, its redirects lead nowhere, or it was not read to its end.
func (p *Page) IsReadable() bool {
	return p.Status != http.StatusTooManyRequests && p.Status < 500 && p.Status/100 != 3 && !p.Cut
}
