package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"robotsview/internal/input/cases"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
)

// A checker is one run of the check command.
type checker struct {
	*app
	expect            *choice
	casesFile         string
	summary, withPage bool

	document *source.Document
	askers   []*asker
	printer  printer
	hosts    hostWatch

	answered, otherSites, ignoring int
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{app: a}
	command := &cobra.Command{
		Use:   "check SOURCE [PATH...]",
		Short: "Test whether paths or lists of URLs are allowed",
		Long: `Test whether paths or lists of URLs are allowed.

Exits 0 if every verdict is as expected, 1 if not, and 2 if there is no sure answer.`,
		Example: `  robotsview check example.com /cart
  robotsview check public/robots.txt /admin/ -a GPTBot -a bingbot --expect blocked
  robotsview check example.com --urls search-console.csv
  robotsview check example.com --sitemaps
  robotsview check public/robots.txt --cases cases.csv`,
		Args: arguments(1, -1),
		RunE: c.run,
	}
	a.questionFlags(command, "Googlebot")
	a.sourceFlags(command, "json", "csv")
	a.listFlags(command)
	c.expect = oneOf(command, "expect", "the verdict that passes", string(source.Allowed), string(source.Blocked))
	flags := command.Flags()
	flags.Var(single{&c.casesFile}, "cases", "check that the verdicts in a cases `FILE` still hold")
	flags.BoolVar(&c.summary, "summary", false, "count URLs by deciding rule (the default for a list on a terminal)")
	flags.BoolVar(&c.withPage, "page", false, "also fetch each page, for its noindex and other robots tags")
	a.skipFlag(command)
	return command
}

func (c *checker) validate(command *cobra.Command, args []string) error {
	if !command.Flags().Changed("summary") {
		c.summary = c.out.terminal && c.flags.hasList() && c.flags.format == "text" && !c.withPage
	}
	switch {
	case c.casesFile != "" && (len(args) > 1 || c.flags.hasList() || len(c.flags.given.agents) > 0 || c.flags.reading != nil || command.Flags().Changed("expect")):
		return usage(command, "a cases file has its own URLs, crawlers, readings and verdicts; give no others with --cases")
	case c.flags.format == "csv" && (c.summary || c.withPage):
		return usage(command, "CSV has no room for --summary or --page; use text or json")
	case c.summary && c.withPage:
		return usage(command, "--summary has no room for --page")
	}
	if at := slices.IndexFunc(args[1:], isListFile); at >= 0 {
		return usage(command, "%s is a file here; read it with --urls, or give a full URL", args[1+at])
	}
	if err := source.RequireFileName(c.casesFile); err != nil {
		return usage(command, "--cases: %v", err)
	}
	return stdinOnce(command, args[0], c.flags.urls, c.casesFile)
}

// isListFile reports whether a PATH is more likely a list whose flag was forgotten.
func isListFile(path string) bool {
	endings := []string{".csv", ".tsv", ".txt", ".log", ".xml", ".gz"}
	return slices.Contains(endings, filepath.Ext(path)) && filepath.Base(path) != "robots.txt" && safefile.IsRegular(path)
}

func (c *checker) run(command *cobra.Command, args []string) (err error) {
	if err := c.validate(command, args); err != nil {
		return err
	}
	ctx := command.Context()
	var pages []string
	if c.withPage {
		pages = args[1:]
	}
	if c.document, err = c.openAsked(ctx, args[0], pages...); err != nil {
		return err
	}
	paths := args[1:]
	if c.document.Address.Page != "" && c.casesFile == "" && (c.document.Address.Page != "/" || len(paths) == 0 && !c.flags.hasList()) {
		paths = append([]string{c.document.Address.Page}, paths...)
	}
	if len(paths) == 0 && !c.flags.hasList() && c.casesFile == "" {
		return usage(command, "nothing to check; give a PATH, --urls, --sitemaps or --cases")
	}
	c.printer = c.newPrinter(len(paths) == 1 && !c.flags.hasList() && len(c.flags.crawlers) <= len(c.flags.given.agents))
	if c.casesFile != "" {
		err = c.checkCases(ctx)
	} else {
		err = c.checkURLs(ctx, paths)
	}
	if c.summary {
		c.printSummaries()
	}
	if err == nil {
		c.conclude()
	}
	return err
}

func (c *checker) checkURLs(ctx context.Context, paths []string) error {
	for _, who := range c.askedCrawlers() {
		c.askers = append(c.askers, newAsker(c.document, who))
	}
	expected := source.Outcome(c.expect.value)
	each := func(target weburl.Target) error {
		c.hosts.see(c.app, c.document, target)
		fetched := c.fetchPage(ctx, target)
		for _, who := range c.askers {
			switch outcome := c.answer(who, target, fetched); {
			case outcome != expected && outcome != source.OtherSite:
				c.raise(no)
			case outcome == source.Blocked && who.ObeysRobots == crawler.No:
				c.ignoring++
				c.raise(no)
			}
		}
		return c.out.failed()
	}
	for _, path := range paths {
		target, err := c.document.Resolve(path)
		if err != nil {
			c.fail(fmt.Errorf("%.80q: %w", weburl.Split(path).String(), err))
		} else if err := each(target); err != nil {
			return err
		}
	}
	return c.readLists(ctx, c.document, c.summary || !c.out.terminal, each)
}

// fetchPage returns nil unless --page is set and the page answers.
func (c *checker) fetchPage(ctx context.Context, target weburl.Target) *page.Page {
	if !c.withPage || !target.GovernedBy(c.document.Site) {
		return nil
	}
	fetched, err := page.Fetch(ctx, &c.flags.client, c.document, target)
	if err != nil {
		c.fail(fmt.Errorf("--page: %w", err))
	}
	return fetched
}

// answer prints or counts one result.
func (c *checker) answer(who *asker, target weburl.Target, fetched *page.Page) source.Outcome {
	result := c.document.Judge(who.policy, target)
	if result.Outcome == source.OtherSite {
		c.otherSites++
	} else {
		c.answered++
	}
	if c.summary {
		who.tally.Add(target, result)
	} else {
		c.printer(who, target, result, fetched)
	}
	return result.Outcome
}

func (c *checker) checkCases(ctx context.Context) error {
	input := io.NopCloser(c.stdin)
	if c.casesFile != source.Stdin {
		file, err := os.Open(c.casesFile)
		if err != nil {
			return fmt.Errorf("%s: %w", c.casesFile, safefile.Cause(err))
		}
		input = file
	}
	defer input.Close()
	askers := map[[2]string]*asker{}
	resolver := weburl.Resolver{Site: c.document.Site}
	total, broken := 0, 0
	err := cases.Read(input, c.document.File, func(row cases.Case) error {
		target, err := resolver.Resolve(row.URL)
		if errors.Is(err, weburl.ErrSiteOrPath) { // in format 1, that is a path
			target, err = resolver.Resolve("/" + row.URL)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", row.Row, err)
		}
		key := [2]string{row.Crawler.Token, row.Crawler.Reading.String()}
		if askers[key] == nil {
			askers[key] = newAsker(c.document, row.Crawler)
			c.askers = append(c.askers, askers[key])
			c.warnOfTypos(row.Crawler)
		}
		outcome := c.answer(askers[key], target, c.fetchPage(ctx, target))
		if outcome == source.OtherSite && row.Verdict != source.OtherSite {
			return c.out.failed() // it was not checked, which conclude reports
		}
		total++
		if outcome != row.Verdict {
			broken++
			c.raise(no)
			c.warn("%s:%d: %s was %s for %s, and is now %s", c.casesFile, row.Row, target.Given, row.Verdict, words.Name(row.Crawler), outcome)
		}
		return c.out.failed()
	})
	if err != nil {
		return fmt.Errorf("%s: %w", c.casesFile, safefile.Cause(err))
	}
	c.warn("%s: %s of %s hold", c.casesFile, words.Number(total-broken), words.Count(total, "case"))
	return nil
}

// conclude explains a status that the results alone do not.
func (c *checker) conclude() {
	if c.ignoring > 0 {
		c.warn("a fetcher that ignores robots.txt never meets --expect blocked")
	}
	c.judgeCoverage(c.document.Site, c.answered, c.otherSites)
}
