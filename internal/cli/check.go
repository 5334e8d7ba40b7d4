package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"robotsview/internal/input/cases"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/report"
	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
)

// A checker is one run of the check command.
type checker struct {
	*app
	expect            *choice
	casesFile         string
	summary, withPage bool

	document  *source.Document
	sites     *source.Sites // nil without --all-sites
	pages     pageRun
	printer   printer
	report    report.Report // for Markdown
	hasHeader bool          // that of CSV is written
	total     *worker       // it takes the questions that come one by one, and the sums of all others
}

// mostSites is how many other sites' files one command fetches.
const mostSites = 1000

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
  robotsview check https://example.com/blog/post --page
  robotsview check public/robots.txt --cases cases.csv`,
		Args: arguments(1, -1),
		RunE: c.run,
	}
	a.questionFlags(command, "Googlebot")
	a.sourceFlags(command, "json", "csv", "markdown")
	a.listFlags(command)
	c.expect = oneOf(command, "expect", "the verdict that passes", string(source.Allowed), string(source.Blocked))
	flags := command.Flags()
	flags.Var(single{&c.casesFile}, "cases", "check that the verdicts in a cases `FILE` still hold")
	flags.BoolVar(&c.summary, "summary", false, "count URLs by deciding rule (the default for a list on a terminal)")
	flags.BoolVar(&c.withPage, "page", false, "also fetch each page, and test its redirects, its robots tags and the files that it needs")
	a.allSitesFlag(command)
	a.skipFlag(command)
	return command
}

func (c *checker) validate(command *cobra.Command, args []string) error {
	if !command.Flags().Changed("summary") {
		c.summary = c.out.terminal && c.flags.hasList() && c.flags.format == "text" || c.flags.hasList() && c.flags.format == "markdown"
	}
	switch {
	case c.casesFile != "" && (len(args) > 1 || c.flags.hasList() || len(c.flags.given.agents) > 0 || c.flags.reading != nil || command.Flags().Changed("expect")):
		return usage(command, "a cases file has its own URLs, crawlers, readings and verdicts; give no others with --cases")
	case c.flags.format == "csv" && (c.summary || c.withPage):
		return usage(command, "CSV has no room for --summary or --page; use text or json")
	}
	if at := slices.IndexFunc(args[1:], isListFile); at >= 0 {
		return usage(command, "%s is a file here; read it with --urls, or give a full URL", args[1+at])
	}
	if err := source.RequireFileName(c.casesFile); err != nil {
		return usage(command, "--cases: %v", err)
	}
	return stdinOnce(command, append([]string{args[0], c.casesFile}, c.flags.urls...)...)
}

// isListFile reports whether a PATH is more likely a list whose flag was forgotten.
func isListFile(path string) bool {
	endings := []string{".csv", ".tsv", ".txt", ".log", ".xml", ".gz", ".zip", ".xlsx", ".har"}
	return slices.Contains(endings, filepath.Ext(path)) && filepath.Base(path) != "robots.txt" && safefile.IsRegular(path)
}

func (c *checker) run(command *cobra.Command, args []string) (err error) {
	if err := c.validate(command, args); err != nil {
		return err
	}
	ctx := command.Context()
	var pages []string
	if c.withPage || c.flags.list.AllSites {
		pages = args[1:]
	}
	if c.document, err = c.openAsked(ctx, args[0], pages...); err != nil {
		return err
	}
	paths := args[1:]
	if page := c.document.Address.Page; page != "" && c.casesFile == "" && (page != "/" || len(paths) == 0 && !c.flags.hasList()) {
		paths = append([]string{page}, paths...)
	}
	switch {
	case len(paths) == 0 && !c.flags.hasList() && c.casesFile == "":
		return usage(command, "nothing to check; give a PATH, --urls, --sitemaps or --cases")
	case c.flags.list.AllSites && c.document.Site == "":
		return usage(command, "--all-sites needs to know which site this file is for; add --site")
	}
	c.pages.sites = source.NewSites(&c.flags.client, mostSites)
	if c.flags.list.AllSites {
		c.sites = c.pages.sites
	}
	c.printer = c.newPrinter(len(paths) == 1 && !c.flags.hasList() && len(c.flags.crawlers) <= len(c.flags.given.agents))
	if c.casesFile != "" {
		c.total = &worker{checker: c}
		err = c.checkCases(ctx)
	} else {
		c.total = c.newWorker()
		err = c.checkURLs(ctx, paths)
	}
	if c.summary && c.flags.format != "markdown" {
		c.printSummaries()
	}
	if err == nil {
		c.conclude(ctx)
	}
	if err == nil && c.flags.format == "markdown" {
		c.printReport(c.finishReport())
	}
	return err
}

func (c *checker) checkURLs(ctx context.Context, paths []string) error {
	lists, err := c.openLists(ctx, c.document, c.document.Site)
	if err != nil {
		return err
	}
	var given []urllist.Row
	for _, path := range paths {
		if target, err := c.document.Resolve(path); err != nil {
			c.fail(fmt.Errorf("%.80q: %w", weburl.Split(path).String(), err))
		} else {
			given = append(given, urllist.Row{Target: target})
		}
	}
	c.checkSitemapAddresses()
	inTurn := func(rows []urllist.Row) error {
		return cmp.Or(c.total.checkAll(ctx, rows), c.absorb(c.total))
	}
	if err := inTurn(given); err != nil {
		lists.Close()
		return err
	}
	// What is lined up for a terminal, or waits for a server, gains nothing from more cores.
	if c.withPage || c.sites != nil || !c.summary && (c.out.terminal && c.flags.format == "text" || c.flags.format == "markdown") {
		return scanLists(ctx, c.app, lists, c.summary, urllist.Collect, inTurn)
	}
	idle := c.workerPool()
	return scanLists(ctx, c.app, lists, c.summary, func(rows iter.Seq[*urllist.Row]) *worker {
		w := idle.Get().(*worker)
		for row := range rows {
			w.check(ctx, row, nil)
		}
		return w
	}, func(w *worker) error {
		defer idle.Put(w)
		return c.absorb(w)
	})
}

// checkSitemapAddresses reports the sitemaps that the file names and blocks,
// as a crawler then never reads the URLs in them.
func (c *checker) checkSitemapAddresses() {
	if !c.flags.sitemaps || c.expect.value != string(source.Allowed) {
		return
	}
	for _, address := range c.document.File.Sitemaps() {
		target, err := c.document.Resolve(address)
		for _, who := range c.total.askers {
			if result := c.document.Judge(who.Policy, target); err == nil && result.Outcome == source.Blocked {
				c.tell("the sitemap %s is itself blocked for %s, by %s", target.Given, words.Name(who.Crawler), words.ResultBasis(result))
				c.raise(no)
			}
		}
	}
}

// absorb prints what a worker has written, and moves its sums to the total.
func (c *checker) absorb(w *worker) error {
	if len(w.text) > 0 && c.flags.format == "csv" && !c.hasHeader {
		c.hasHeader = true
		c.out.print(cases.Header)
	}
	_, err := c.out.Write(w.text)
	w.text = w.text[:0]
	if w != c.total {
		c.total.add(w.sums)
		w.sums = sums{}
		for i, who := range w.askers {
			c.total.askers[i].results.Merge(&who.results)
			who.results = urllist.Results{}
		}
	}
	return err
}

// conclude sets the status, and explains what the results alone do not.
func (c *checker) conclude(ctx context.Context) {
	c.concludePages()
	sums := c.total.sums
	if sums.unexpected > 0 {
		c.raise(no)
	}
	if sums.ignoring > 0 {
		c.warn("a fetcher that ignores robots.txt never meets --expect blocked")
	}
	c.warnOfMixedHosts(c.document.Site, sums.hosts)
	for i, site := range c.total.unknownSites {
		if d, err := c.sites.Get(ctx, site, true); i == 20 {
			c.fail(fmt.Errorf("%d more sites gave no reliable answer", len(c.total.unknownSites)-i))
			break
		} else if err != nil {
			c.fail(err)
		} else {
			c.fail(fmt.Errorf("%s: %s", d.Address.Name, words.Problems(d)[0].Sentence))
		}
	}
	advice := "To test each against its own site's robots.txt, add --all-sites. "
	if c.sites != nil {
		advice = ""
	}
	c.judgeCoverage(c.document.Site, sums.answered, sums.otherSites, advice)
}
