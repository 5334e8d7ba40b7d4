package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"
	"time"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// listOptions are those for lists that are read for a site.
func (a *app) listOptions(site weburl.Origin) urllist.Options {
	options := a.flags.list
	options.Site, options.Client, options.Stdin = site, &a.flags.client, a.stdin
	return options
}

// openLists opens those of --urls, and with --sitemaps finds a document's own.
func (a *app) openLists(ctx context.Context, d *source.Document, site weburl.Origin) (*urllist.Lists, error) {
	if !a.flags.sitemaps {
		d = nil
	}
	return urllist.Open(ctx, a.flags.urls, d, a.listOptions(site))
}

// scanLists goes through lists on every core. One that fails is reported, and
// the rest go on. Quiet means that no results are printed meanwhile.
func scanLists[R any](ctx context.Context, a *app, lists *urllist.Lists, quiet bool, work func(iter.Seq[*urllist.Row]) R, merge func(R) error) error {
	defer a.err.clearProgress()
	showsProgress := a.err.terminal && (quiet || !a.out.terminal)
	due := time.Now().Add(500 * time.Millisecond)
	var count atomic.Int64
	return urllist.Scanner[R]{
		Work: func(rows iter.Seq[*urllist.Row]) R {
			return work(func(yield func(*urllist.Row) bool) {
				inBatch := int64(0)
				rows(func(row *urllist.Row) bool {
					inBatch++
					return yield(row)
				})
				count.Add(inBatch)
			})
		},
		Merge: func(result R) error {
			if showsProgress && time.Now().After(due) {
				a.err.showProgress(progressText(int(count.Load()), lists.Progress()))
				due = time.Now().Add(100 * time.Millisecond)
			}
			return cmp.Or(merge(result), a.out.failed())
		},
		Done: func(name string, report urllist.Report, err error) {
			if err == nil {
				a.warn("%s: %s", name, words.ListReport(report))
				a.lists = append(a.lists, name)
				return
			}
			for cause := range strings.Lines(err.Error()) {
				a.fail(fmt.Errorf("%s: %s", name, strings.TrimSpace(cause)))
			}
		},
	}.Scan(ctx, lists)
}

func progressText(rows int, share float64) string {
	if share < 0 {
		return words.Count(rows, "row") + " so far…"
	}
	return fmt.Sprintf("%s so far, %.0f%%…", words.Count(rows, "row"), 100*share)
}

// judgeCoverage keeps a gate from passing on URLs that were never checked.
func (a *app) judgeCoverage(site weburl.Origin, answered, otherSites int, advice string) {
	switch {
	case otherSites > 0 && !a.flags.skipOthers:
		a.fail(fmt.Errorf("%s for other sites than %s. %sIf this file is a copy for their site, as on staging, name that with --site. To leave them out, add --skip-other-sites",
			words.Count(otherSites, "result"), site, advice))
	case answered == 0 && a.status != unsure:
		a.fail(errors.New("nothing to check: there is no URL of this site"))
	}
}

func (a *app) warnOfMixedHosts(site weburl.Origin, w urllist.HostWatch) {
	if site == "" && w.IsMixed() {
		a.warn("the URLs mix hosts, such as %s and %s, but a robots.txt is for only one; name it with --site", w.First, w.Second)
		a.caveats = append(a.caveats, words.MixedHosts)
	}
}
