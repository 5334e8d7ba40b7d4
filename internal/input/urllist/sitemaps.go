package urllist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"

	"robotsview/fetch"
	"robotsview/internal/input/textfile"
	"robotsview/internal/parallel"
	"robotsview/internal/weburl"
)

const (
	// maxSitemap is the size of the largest sitemap that is read, after decompression.
	maxSitemap = 100 << 20
	// mostSitemaps is twice what the protocol allows in one index.
	mostSitemaps = 100_000
	// maxIndexLevels is how deep sitemap indexes may name further ones.
	maxIndexLevels = 5
	// atOnce is how many sitemaps are fetched side by side.
	atOnce = 4
)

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

func (ls *Lists) get(ctx context.Context, to link) (*fetch.Response, error) {
	response, err := ls.options.Client.Politely(ctx, to.address, to.fromPublic)
	if err == nil && response.Status != http.StatusOK {
		response.Body.Close()
		return nil, errors.New("the server answers " + response.Describe())
	}
	return response, err
}

// A sitemapWalker reads sitemaps level by level, each address once.
type sitemapWalker struct {
	*Lists
	visit   func(*list, error) error
	visited map[string]bool
}

// A download is a sitemap's text, which waits for its turn to be read.
type download struct {
	list    // with only its name, and whether it is public
	content *spooled
	err     error
}

func (w sitemapWalker) download(ctx context.Context, from link) download {
	d := download{list: list{name: weburl.Split(from.address).String()}}
	response, err := w.get(ctx, from)
	if err == nil {
		defer response.Body.Close()
		var text *textfile.Text
		d.public = response.Public
		if text, err = textfile.Open(response.Body); err == nil {
			d.content, err = spool(text, maxSitemap)
		}
	}
	d.err = err
	return d
}

// open reads a download as XML, or else as one URL a line.
func (w sitemapWalker) open(d download) (*list, error) {
	if d.err != nil {
		return &d.list, d.err
	}
	o := w.options
	o.Column, o.Weight = wholeLine, ""
	l, err := openText(d.content.Reader(), o)
	if err == nil && l.isEmpty {
		err = errNoURLs
	}
	if err != nil {
		return &d.list, err
	}
	// A site may well have no posts yet.
	l.name, l.public, l.isEmpty = d.name, d.public, l.table == nil
	return l, nil
}

func (w sitemapWalker) follow(ctx context.Context, pending []link, level int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for ; len(pending) > 0; level++ {
		var next []link
		var notAsked []error
		for d := range parallel.Map(w.unvisited(pending), atOnce, func(from link) download { return w.download(ctx, from) }) {
			if errors.Is(d.err, fetch.ErrBusy) {
				notAsked = append(notAsked, d.err)
				continue
			}
			l, err := w.open(d)
			if err == nil && level > maxIndexLevels && l.Form == xmlForms["sitemapindex"] {
				err = fmt.Errorf("sitemap indexes are nested deeper than the limit of %d levels", maxIndexLevels)
			}
			err = cmp.Or(ctx.Err(), w.visit(l, err))
			l.close()
			if d.content != nil {
				d.content.Close()
			}
			if err != nil {
				return err
			}
			next = append(next, links(l.Sitemaps, l.public)...)
			if len(next) > mostSitemaps {
				return w.visit(l, fmt.Errorf("the indexes name more than the limit of %d sitemaps", mostSitemaps))
			}
		}
		if len(notAsked) > 0 {
			_ = w.visit(&list{name: fmt.Sprint(len(notAsked), " more sitemaps")}, notAsked[0]) // only reading can stop a scan
		}
		pending = next
	}
	return ctx.Err()
}

func (w sitemapWalker) unvisited(all []link) iter.Seq[link] {
	return func(yield func(link) bool) {
		for _, to := range all {
			if w.visited[to.address] {
				continue
			}
			w.visited[to.address] = true
			if !yield(to) {
				return
			}
		}
	}
}
