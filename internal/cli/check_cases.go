package cli

import (
	"context"
	"errors"
	"fmt"

	"robotsview/internal/input/cases"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

func (c *checker) checkCases(ctx context.Context) error {
	input, err := c.openInput(c.casesFile)
	if err != nil {
		return fmt.Errorf("%s: %w", c.casesFile, safefile.Cause(err))
	}
	defer input.Close()

	w, askers := c.total, map[[2]string]*asker{}
	resolver := weburl.Resolver{Site: c.document.Site}
	checked := 0
	err = cases.Read(input, c.document.File, func(row cases.Case) error {
		target, err := resolver.Resolve(row.URL)
		if errors.Is(err, weburl.ErrSiteOrPath) { // in format 1, that is a path
			target, err = resolver.Resolve("/" + row.URL)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", row.Row, err)
		}
		key := [2]string{row.Crawler.Token, row.Crawler.Reading.String()}
		if askers[key] == nil {
			askers[key] = newAsker(c.document, c.sites, row.Crawler)
			w.askers = append(w.askers, askers[key])
			c.warnOfTypos(row.Crawler)
		}
		visit := c.visit(ctx, urllist.Row{Target: target})
		outcome := w.answer(ctx, askers[key], &visit.row, c.pageOf(visit), row.Verdict)
		err = c.absorb(w)
		if outcome != row.Verdict && (outcome == source.OtherSite || outcome == source.Unknown) {
			return err // it was not checked, which conclude reports
		}
		checked++
		if outcome != row.Verdict {
			w.unexpected++
			c.tell("%s:%d: %s was %s for %s, and is now %s", c.casesFile, row.Row, target.Given, row.Verdict, words.Name(row.Crawler), outcome)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", c.casesFile, safefile.Cause(err))
	}
	c.tell("%s: %s of %s hold", c.casesFile, words.Number(checked-w.unexpected), words.Count(checked, "case"))
	return nil
}
