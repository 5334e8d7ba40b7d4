package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// readLists hands on every URL of --urls and --sitemaps. A list that fails is
// reported, and the rest go on.
func (a *app) readLists(ctx context.Context, d *source.Document, showProgress bool, each func(weburl.Target) error) error {
	defer a.err.clearProgress()
	showProgress = showProgress && a.err.terminal
	count, due := 0, time.Now().Add(500*time.Millisecond)
	tick := func() {
		if showProgress && time.Now().After(due) {
			a.err.showProgress(words.Count(count, "URL") + " so far…")
			due = time.Now().Add(100 * time.Millisecond)
		}
	}
	loader := urllist.Loader{
		Column: a.flags.column, Client: &a.flags.client, Stdin: a.stdin,
		Each: func(target weburl.Target) error {
			count++
			if count%4096 == 0 {
				tick()
			}
			return each(target)
		},
		Done: func(name string, report urllist.Report, err error) {
			if err == nil {
				a.warn("%s: %s", name, words.ListReport(report))
				return
			}
			for cause := range strings.Lines(err.Error()) {
				a.fail(fmt.Errorf("%s: %s", name, strings.TrimSpace(cause)))
			}
		},
	}
	return loader.Load(ctx, d, a.flags.urls, a.flags.sitemaps)
}

// judgeCoverage keeps a gate from passing on URLs that were never checked.
func (a *app) judgeCoverage(site weburl.Origin, answered, otherSites int) {
	switch {
	case otherSites > 0 && !a.flags.skipOthers:
		a.fail(fmt.Errorf("%s for other sites than %s; --skip-other-sites lets them pass", words.Count(otherSites, "result"), site))
	case answered == 0 && a.status != unsure:
		a.fail(errors.New("nothing to check: there is no URL of this site"))
	}
}

// A hostWatch warns once when a file of no known site is asked about several.
type hostWatch struct {
	first  weburl.Origin
	warned bool
}

func (w *hostWatch) see(a *app, d *source.Document, target weburl.Target) {
	switch {
	case d.Site != "" || w.warned || target.Origin == "" || target.Origin == w.first:
	case w.first == "":
		w.first = target.Origin
	default:
		w.warned = true
		a.warn("the URLs mix hosts (%s, %s), but a robots.txt governs only one; name it with --site", w.first, target.Origin)
	}
}
