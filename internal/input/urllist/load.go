package urllist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"robotsview/fetch"
	"robotsview/internal/parallel"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

const (
	// maxIndexLevels is how deep sitemap indexes may name further ones.
	maxIndexLevels = 5
	// atOnce is how many sitemaps are fetched side by side.
	atOnce = 4
)

// A Loader reads lists from wherever they are, and follows sitemap indexes.
type Loader struct {
	Column    string // as in Options
	Client    *fetch.Client
	Stdin     io.Reader
	StdinName string // what reports call it, if it is not standard input
	// Each gets every URL, in order. An error from it ends the loading.
	Each func(weburl.Target) error
	// Done hears of every list and sitemap once it is read, or has failed. A
	// failure does not stop the others.
	Done func(name string, report Report, err error)

	site weburl.Origin
	seen map[string]bool
	stop error
}

func (l *Loader) each(target weburl.Target) error {
	l.stop = l.Each(target)
	return l.stop
}

// Load reads, for a document's site, a file, a URL or standard input if one is
// named, and then the document's sitemaps if they are wanted. It fails only
// if Each does, or if ctx ends.
func (l *Loader) Load(ctx context.Context, d *source.Document, argument string, sitemaps bool) error {
	l.site, l.seen = d.Site, map[string]bool{argument: argument != ""}
	if argument != "" {
		if err := l.list(ctx, argument); err != nil {
			return err
		}
	}
	if !sitemaps {
		return nil
	}
	addresses := d.File.Sitemaps()
	if len(addresses) == 0 {
		l.Done(d.Address.Name, Report{}, errors.New("it names no sitemap"))
	}
	return l.follow(ctx, links(addresses, d.FromPublicHost()), 1)
}

func (l *Loader) list(ctx context.Context, argument string) error {
	name, input, public, err := l.open(ctx, argument)
	var report Report
	if err == nil {
		defer input.Close()
		report, err = Read(input, Options{Site: l.site, Column: l.Column}, l.each)
	}
	if l.stop != nil {
		return l.stop
	}
	l.Done(name, report, safefile.Cause(err))
	return l.follow(ctx, links(report.Sitemaps, public), 2)
}

func (l *Loader) open(ctx context.Context, argument string) (name string, _ io.ReadCloser, public bool, _ error) {
	if argument == source.Stdin {
		return cmp.Or(l.StdinName, "standard input"), io.NopCloser(l.Stdin), false, nil
	}
	u := weburl.Split(argument)
	if u.Scheme == "" {
		file, err := os.Open(argument)
		if errors.Is(err, os.ErrNotExist) && u.Rest != "" && weburl.LooksLikeHost(u.Host) {
			return u.String(), nil, false, errors.New("no such file; start it with https:// if it is a URL")
		}
		if err != nil && strings.Contains(u.Credentials, ":") {
			argument = u.String()
		}
		return argument, file, false, err
	}
	response, err := l.get(ctx, link{address: argument})
	if err != nil {
		return u.String(), nil, false, err
	}
	return u.String(), response.Body, response.Public, nil
}

// A link is a sitemap's address, with whether a public host named it.
type link struct {
	address    string
	fromPublic bool
}

func links(addresses []string, fromPublic bool) []link {
	links := make([]link, len(addresses))
	for i, address := range addresses {
		links[i] = link{address, fromPublic}
	}
	return links
}

func (l *Loader) get(ctx context.Context, to link) (*fetch.Response, error) {
	response, err := l.Client.Follow(ctx, to.address, to.fromPublic)
	if err == nil && response.Status != http.StatusOK {
		response.Body.Close()
		return nil, errors.New("the server answers " + response.Describe())
	}
	return response, err
}

// A sitemap is one that has been read whole, to be handed on in its turn.
type sitemap struct {
	name    string
	targets []weburl.Target
	report  Report
	public  bool
	err     error
}

func (l *Loader) readSitemap(ctx context.Context, from link) sitemap {
	s := sitemap{name: weburl.Split(from.address).String()}
	response, err := l.get(ctx, from)
	s.err = err
	if err != nil {
		return s
	}
	defer response.Body.Close()
	s.public = response.Public
	s.report, s.err = Read(response.Body, Options{Site: l.site, Column: wholeLine, sitemap: true}, func(target weburl.Target) error {
		s.targets = append(s.targets, target)
		return nil
	})
	if errors.Is(s.err, errNoURLs) && s.report.Skipped == 0 && strings.HasPrefix(s.report.Form, "a sitemap") {
		s.err = nil // a site may well have no posts yet
	}
	return s
}

// follow reads sitemaps level by level, each address once.
func (l *Loader) follow(ctx context.Context, links []link, level int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for ; len(links) > 0; level++ {
		var next []link
		for s := range parallel.Map(slices.Values(l.unseen(links)), atOnce, func(from link) sitemap { return l.readSitemap(ctx, from) }) {
			for _, target := range s.targets {
				if err := l.Each(target); err != nil {
					return err
				}
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if len(s.report.Sitemaps) > 0 && level > maxIndexLevels {
				s.err, s.report.Sitemaps = fmt.Errorf("sitemap indexes are nested deeper than the limit of %d levels", maxIndexLevels), nil
			}
			for _, address := range s.report.Sitemaps {
				next = append(next, link{address, s.public})
			}
			l.Done(s.name, s.report, s.err)
		}
		links = next
	}
	return ctx.Err()
}

func (l *Loader) unseen(links []link) []link {
	var fresh []link
	for _, to := range links {
		if !l.seen[to.address] {
			l.seen[to.address], fresh = true, append(fresh, to)
		}
	}
	return fresh
}
