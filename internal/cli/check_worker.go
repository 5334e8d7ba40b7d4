package cli

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"robotsview/internal/input/urllist"
	"robotsview/internal/page"
	"robotsview/internal/parallel"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
)

// A worker answers questions on one core, and holds what it has yet to hand over.
type worker struct {
	*checker
	askers []*asker
	text   []byte
	sums
	unknownSites []weburl.Origin // in the order in which they came
}

type sums struct {
	answered, otherSites int
	unexpected, ignoring int
	hosts                urllist.HostWatch
}

func (s *sums) add(more sums) {
	s.answered, s.otherSites = s.answered+more.answered, s.otherSites+more.otherSites
	s.unexpected, s.ignoring = s.unexpected+more.unexpected, s.ignoring+more.ignoring
	s.hosts.Merge(more.hosts)
}

func (c *checker) newWorker() *worker {
	w := &worker{checker: c}
	for _, who := range c.askedCrawlers() {
		w.askers = append(w.askers, newAsker(c.document, c.sites, who))
	}
	return w
}

// workerPool has the workers for a list that only the document itself answers.
func (c *checker) workerPool() *sync.Pool {
	var byLine [][]atomic.Pointer[wording]
	for _, who := range c.total.askers {
		lastLine := 0
		for _, group := range who.Policy.Groups {
			lastLine = group.Last
		}
		byLine = append(byLine, make([]atomic.Pointer[wording], lastLine+1))
	}
	return &sync.Pool{New: func() any {
		w := c.newWorker()
		for i, who := range w.askers {
			who.byLine = byLine[i]
		}
		return w
	}}
}

// checkAll first starts to fetch the files of all other sites, which then
// arrive side by side.
func (w *worker) checkAll(ctx context.Context, rows []urllist.Row) error {
	for _, row := range rows {
		w.askers[0].Prefetch(ctx, row.Target, row.FromPublic)
	}
	if !w.withPage {
		for i := range rows {
			w.check(ctx, &rows[i], nil)
		}
		return nil
	}
	for visit := range parallel.Map(slices.Values(rows), pagesAtOnce, func(row urllist.Row) pageVisit { return w.visit(ctx, row) }) {
		w.check(ctx, &visit.row, w.pageOf(visit))
		if err := cmp.Or(w.absorb(w), w.out.Flush()); err != nil {
			return err
		}
		w.showPagesDone()
	}
	return nil
}

// check takes nil for a page that was not fetched.
func (w *worker) check(ctx context.Context, row *urllist.Row, fetched *page.Page) {
	w.hosts.See(row.Origin)
	expected := source.Outcome(w.expect.value)
	for _, who := range w.askers {
		switch outcome := w.answer(ctx, who, row, fetched, expected); {
		case outcome == source.OtherSite || outcome == source.Unknown:
		case outcome != expected:
			w.unexpected++
		case outcome == source.Blocked && who.ObeysRobots == crawler.No:
			w.unexpected++
			w.ignoring++
		}
	}
}

// answer writes or counts one result.
func (w *worker) answer(ctx context.Context, who *asker, row *urllist.Row, fetched *page.Page, expected source.Outcome) source.Outcome {
	result := who.Decide(ctx, row.Target, row.FromPublic)
	switch {
	case result.Policy != nil:
		w.answered++
	case result.Outcome == source.OtherSite:
		w.otherSites++
	case len(w.unknownSites) <= mostSites && !slices.Contains(w.unknownSites, result.Site):
		w.unknownSites = append(w.unknownSites, result.Site)
	}
	var checked *page.Check
	if fetched != nil {
		checked = w.checkPage(ctx, who, row, fetched, expected)
	}
	if w.summary {
		who.results.Add(row, result)
	} else {
		w.text = w.printer(w.text, who, row, result, checked)
	}
	return result.Outcome
}
