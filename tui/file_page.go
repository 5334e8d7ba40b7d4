package tui

import (
	"context"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/tui/widget"
)

// A pageCheck is the last page that was fetched.
type pageCheck struct {
	client *fetch.Client
	job    widget.Job[robots.Path, fetchedPage]
}

type fetchedPage struct {
	*page.Page
	err error
}

func (f *openFile) checkPage(v view) intent {
	a, client := v.shown.answer, f.page.client
	f.page.job.Start(f.jobs, a.Target.Path, widget.Pace{Label: "fetching the page"}, func(ctx context.Context) fetchedPage {
		fetched, err := page.Fetch(ctx, client, a.Document, a.Target)
		return fetchedPage{fetched, err}
	})
	return nil
}

func (c *pageCheck) update() intent {
	if fetched, isNew := c.job.Take(); isNew && fetched.err != nil {
		return inform("The page could not be fetched", fetched.err.Error())
	}
	return nil
}

func (c *pageCheck) asides(a *source.ExplainedResult) []styled.Line {
	if fetched := c.job.Value(); fetched.Page != nil && c.job.Key() == a.Target.Path {
		return words.Page(fetched.Page, a.Crawler, a.Outcome)
	}
	return nil
}
