package tui

import (
	"context"
	"errors"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/tui/widget"
)

// A pageCheck is the last page that was fetched, held against the draft.
type pageCheck struct {
	client  *fetch.Client
	sites   *source.Sites // those that it leads to
	fetched widget.Job[weburl.Target, fetchedPage]
	judged  widget.Job[pageOf, *page.Check]
}

type fetchedPage struct {
	*page.Page
	err error
}

// pageOf is all that the verdicts on a page rest on.
type pageOf struct {
	page     *page.Page
	document *source.Document
	token    string
	reading  *robots.Reading
}

func (f *openFile) checkPage(v view) intent {
	a, client, sites := v.shown.answer, f.page.client, source.NewSites(f.page.client, mostSites)
	f.page.sites = sites
	f.page.fetched.Start(f.jobs, a.Target, widget.Pace{Label: "fetching the page"}, func(ctx context.Context) fetchedPage {
		fetched, err := page.Fetch(ctx, client, a.Document.Site, a.Target, false)
		if err == nil {
			fetched.Check(ctx, a.Document, sites, a.Crawler) // while the user waits, it fetches the other sites' files
		}
		return fetchedPage{fetched, err}
	})
	return ask(v.shown.question)
}

func (c *pageCheck) update() intent {
	switch fetched, isNew := c.fetched.Take(); {
	case !isNew:
		return nil
	case errors.Is(fetched.err, page.ErrNoSite):
		return inform("The page could not be fetched", "It is not known which site this file is for. Type the page's whole URL, from https:// on.")
	case fetched.err != nil:
		return inform("The page could not be fetched", fetched.err.Error())
	default:
		return showTab(pageName)
	}
}

// judge follows edits and the crawler, and fetches nothing again.
func (c *pageCheck) judge(v view, jobs *widget.Runner) {
	fetched, who, sites := c.fetched.Value().Page, v.asked.crawler, c.sites
	if fetched == nil {
		c.judged.Clear()
	} else if !c.fetched.Running() {
		c.judged.Want(jobs, pageOf{fetched, v.document, who.Token, who.Reading}, widget.Pace{Delay: v.pace.Delay}, func(ctx context.Context) *page.Check {
			return fetched.Check(ctx, v.document, sites, who)
		})
	}
}

// asides speak of the page only beside its own, present verdict.
func (c *pageCheck) asides(a *source.ExplainedResult) []styled.Line {
	checked, of := c.judged.Value(), c.judged.Key()
	if checked == nil || of != (pageOf{of.page, a.Document, a.Crawler.Token, a.Crawler.Reading}) || checked.Asked.Path != a.Target.Path || !a.Target.GovernedBy(checked.Asked.Origin) {
		return nil
	}
	return words.PageSummary(checked)
}
