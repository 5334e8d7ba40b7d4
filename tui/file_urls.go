package tui

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"robotsview/internal/input/urllist"
	"robotsview/internal/launch"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/traffic"
	"robotsview/tui/widget"
)

// The explorer holds a list in memory. The commands stream one of any length.
const (
	mostURLs     = 5_000_000
	mostURLBytes = 1 << 30
	largeList    = 16 << 20
	mostSites    = 200
)

// A urlList is the URLs that were loaded. It never changes afterwards, so
// that background jobs can share it.
type urlList struct {
	urllist.Store
	hasSitemaps, onlySitemaps bool // those that the file names
	// requests counts those of each crawler, by its key. It is nil unless all rows are of logs with a User-Agent.
	requests          map[string]int
	reports, failures []string
	hosts             urllist.HostWatch // only for a file of no known site
}

func (l *urlList) watchHosts(ctx context.Context) {
	for _, row := range l.All(ctx) {
		l.hosts.See(row.Origin)
	}
}

// caveats are what a reader of the list's figures must know.
func (l *urlList) caveats() []string {
	if l == nil || !l.hosts.IsMixed() {
		return nil
	}
	return []string{words.MixedHosts}
}

func (l *urlList) add(block *urllist.Block) error {
	grown := l.Store
	grown.Add(block)
	if grown.Count > mostURLs || grown.Bytes > mostURLBytes {
		return fmt.Errorf("the explorer holds at most %s URLs or 1 GiB; robotsview check takes any number", words.Number(mostURLs))
	}
	if l.Bytes < largeList && grown.Bytes >= largeList {
		debug.SetGCPercent(15) // it has few pointers, so collecting often costs little, and saves much memory
	}
	l.Store = grown
	return nil
}

func (l *urlList) done(name string, report urllist.Report, err error) {
	const mostReports = 20
	if err != nil {
		l.failures = append(l.failures, name+": "+strings.ReplaceAll(err.Error(), "\n", "; "))
	} else if len(l.reports) < mostReports {
		l.reports = append(l.reports, name+": "+words.ListReport(report))
	}
}

// A urlLoader reads the list of an open file.
type urlLoader struct {
	options launch.Options
	job     widget.Job[*prompt, *urlList] // its key is where the list's name was typed
	list    *urlList
	sites   *source.Sites // nil unless other sites' URLs are tested too
}

func promptForList(view) intent {
	return (&prompt{title: "Load a list of URLs", placeholder: "an export, a workbook, a sitemap or a log: a file or a URL", use: func(name string, p *prompt) intent {
		return loadURLs{arguments: []string{name}, retry: p}
	}}).show("")
}

// load reads lists, the document's sitemaps, or both.
func (l *urlLoader) load(jobs *widget.Runner, d *source.Document, asked loadURLs) intent {
	list := &urlList{hasSitemaps: asked.sitemaps, onlySitemaps: asked.sitemaps && asked.arguments == nil}
	options := urllist.Options{Client: l.options.Opener.Client, AllSites: l.sites != nil}
	switch {
	case asked.pasted != "":
		asked.arguments, options.Stdin, options.StdinName = []string{source.Stdin}, strings.NewReader(asked.pasted), "the pasted text"
	case asked.arguments == nil && !asked.sitemaps:
		return nil
	case asked.retry == nil: // the flags spoke of the lists of the command line
		options.Column, options.Weight, options.Sheet, options.Stdin = l.options.ListOptions.Column, l.options.ListOptions.Weight, l.options.ListOptions.Sheet, l.options.Opener.Stdin
	}
	options.Site = d.Site
	var sitemapsOf *source.Document
	if asked.sitemaps {
		sitemapsOf = d
	}
	var opened atomic.Pointer[urllist.Lists]
	progress := func() float64 {
		if lists := opened.Load(); lists != nil {
			return lists.Progress()
		}
		return -1
	}
	l.job.Start(jobs, asked.retry, widget.Pace{Label: "reading URLs", Progress: progress}, func(ctx context.Context) *urlList {
		lists, err := urllist.Open(ctx, asked.arguments, sitemapsOf, options)
		if err == nil {
			opened.Store(lists)
			err = urllist.Scanner[*urllist.Block]{Work: urllist.Pack, Merge: list.add, Done: list.done}.Scan(ctx, lists)
		}
		if err != nil {
			list.failures = append(list.failures, err.Error())
		}
		if d.Site == "" {
			list.watchHosts(ctx)
		}
		if list.Count > 0 && list.WithAgents == list.Count {
			list.requests = map[string]int{}
			list.claims(ctx, d.Site, traffic.NewIdentifier(nil, d.File), nil, func(_ int32, _ *urllist.Row, claim *traffic.Claim) {
				if claim.Known() || claim.Is(claim.Policy.Token) {
					list.requests[claim.Key()]++
				}
			})
		}
		return list
	})
	return showTab(urlsName)
}

func (l *urlLoader) update() intent {
	switch list, isNew := l.job.Take(); {
	case !isNew:
	case list.Count == 0:
		return l.job.Key().fail("No URLs were loaded", strings.Join(append(list.failures, list.reports...), "\n"))
	default:
		l.list = list
	}
	return nil
}

func (l *urlLoader) testOtherSites() {
	if l.sites == nil {
		l.sites = source.NewSites(l.options.Opener.Client, mostSites)
	}
}
