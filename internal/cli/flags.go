package cli

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/net/http/httpguts"

	"robotsview/fetch"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// commonFlags are the flags that several commands have, as given and as read.
type commonFlags struct {
	given struct {
		agents, headers                    []string
		reading, site, headerSite, timeout string
	}

	crawlers []crawler.Crawler // with any --reading applied
	reading  *robots.Reading
	site     weburl.Origin
	format   string
	client   fetch.Client

	against              string
	urls                 []string
	list                 urllist.Options
	sitemaps, skipOthers bool
}

// sourceFlags declares the flags of a command that reads a SOURCE.
func (a *app) sourceFlags(command *cobra.Command, formats ...string) {
	f, flags := &a.flags, command.Flags()
	flags.Var(single{&f.given.site}, "site", "the `URL` of the site that a local file is for")
	flags.StringVar(&f.given.timeout, "timeout", fetch.DefaultTimeout.String(), "how long to wait for a server, as a `DURATION`")
	flags.StringArrayVar(&f.given.headers, "header", nil, "a `'Name: value'` to send to one site (repeatable)")
	flags.Var(single{&f.given.headerSite}, "header-site", "the `URL` of the site that gets --header, if the command names several or none")
	flags.StringVar(&f.client.UserAgent, "user-agent", "robotsview/"+programVersion(), "the `TEXT` by which requests name themselves")
	format := oneOf(command, "format", "the form of the output", append([]string{"text"}, formats...)...)
	flags.Lookup("format").Hidden = len(formats) == 0
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		f.format = format.value
		if err := errors.Join(f.readQuestion(), f.readRequest()); err != nil {
			return usage(command, "%v", strings.ReplaceAll(err.Error(), "\n", "; "))
		}
		return nil
	}
}

// questionFlags declares the flags that say whose verdicts are wanted.
func (a *app) questionFlags(command *cobra.Command, byDefault string) {
	command.Flags().StringArrayVarP(&a.flags.given.agents, "agent", "a", nil,
		"a crawler's `NAME` or User-Agent header, a purpose or an operator; * is any other (repeatable; default "+byDefault+")")
	completeCrawlers(command, "agent")
	command.Flags().Var(single{&a.flags.given.reading}, "reading", "use the rules of `NAME`, not the crawler's own: "+strings.Join(readingNames(), ", "))
	complete(command, "reading", readingNames()...)
}

func readingNames() []string {
	var names []string
	for _, reading := range robots.Readings() {
		names = append(names, reading.String())
	}
	return names
}

// listFlags declares the flags that name URL lists.
func (a *app) listFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Var(several{&a.flags.urls}, "urls", "a list, export, workbook, sitemap, HAR file or log: a `FILE`, a URL or - (repeatable)")
	flags.Var(single{&a.flags.list.Column}, "column", "the `COLUMN` with the URLs: a number, a heading, or line for whole lines")
	flags.Var(single{&a.flags.list.Weight}, "weight", "the `COLUMN` to sum and to rank by (default: clicks, if there are any)")
	flags.Var(single{&a.flags.list.Sheet}, "sheet", "the `NAME` of a workbook's sheet, or of a file in a zip archive")
	flags.BoolVar(&a.flags.sitemaps, "sitemaps", false, "take the URLs of the sitemaps that the file names")
}

func (a *app) skipFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.flags.skipOthers, "skip-other-sites", false, "do not fail on URLs of other sites")
}

func (a *app) allSitesFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.flags.list.AllSites, "all-sites", false, "test each URL of another site against that site's own robots.txt")
}

func (f *commonFlags) hasList() bool { return len(f.urls) > 0 || f.sitemaps }

func (f *commonFlags) readQuestion() error {
	if f.given.reading != "" {
		f.reading = robots.ReadingNamed(f.given.reading)
		if f.reading == nil {
			return fmt.Errorf("there is no reading %q; use one of: %s", f.given.reading, strings.Join(readingNames(), ", "))
		}
	}
	// A file that is yet to be read may know the name in a header.
	if _, err := crawler.SelectAll(f.given.agents, nil); err != nil && !errors.Is(err, crawler.ErrNoCrawler) {
		return fmt.Errorf("--agent: %w", err)
	}
	return nil
}

// selectCrawlers works out whom --agent means, now that the files are read.
func (a *app) selectCrawlers(files ...*robots.File) (err error) {
	if a.flags.crawlers, err = crawler.SelectAll(a.flags.given.agents, a.flags.reading, files...); err != nil {
		return fmt.Errorf("--agent: %w", err)
	}
	a.warnOfTypos(a.flags.crawlers...)
	return nil
}

// bindHeaders fixes the one origin that gets --header, before any request. The
// pages are the PATH arguments that may be fetched.
func (f *commonFlags) bindHeaders(sources, pages []string) error {
	if f.given.headerSite != "" {
		site, err := source.ParseSite(f.given.headerSite)
		if err != nil {
			return fmt.Errorf("--header-site: %w", err)
		}
		f.client.HeaderSite = string(site)
		return nil
	}
	if len(f.given.headers) == 0 {
		return nil
	}
	origins := []weburl.Origin{f.site}
	for _, argument := range sources {
		address, _ := source.Locate(argument) // opening it reports the error
		origins = append(origins, address.Origin())
	}
	for _, argument := range slices.Concat(pages, f.urls) {
		if weburl.Split(argument).Scheme != "" {
			origin, _ := source.ParseSite(argument) // as does fetching it
			origins = append(origins, origin)
		}
	}
	slices.Sort(origins)
	origins = slices.DeleteFunc(slices.Compact(origins), func(origin weburl.Origin) bool { return origin == "" })
	if len(origins) != 1 {
		return fmt.Errorf("--header goes to one site, and this command names %d; say which with --header-site URL", len(origins))
	}
	f.client.HeaderSite = string(origins[0])
	return nil
}

func (f *commonFlags) readRequest() (err error) {
	if f.given.site != "" {
		if f.site, err = source.ParseSite(f.given.site); err != nil {
			return fmt.Errorf("--site: %w", err)
		}
	}
	timeout := f.given.timeout
	if _, err := strconv.ParseFloat(timeout, 64); err == nil {
		timeout += "s"
	}
	if f.client.Timeout, err = time.ParseDuration(timeout); err != nil || f.client.Timeout <= 0 {
		return errors.New("--timeout takes a duration above zero, such as 30s")
	}
	f.client.Header = http.Header{}
	for _, header := range f.given.headers {
		name, value, ok := strings.Cut(header, ":")
		value = strings.TrimSpace(value)
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return errors.New("--header takes 'Name: value' on one line") // the value may be a secret
		}
		f.client.Header.Add(name, value)
	}
	if !httpguts.ValidHeaderFieldValue(f.client.UserAgent) {
		return errors.New("--user-agent takes text on one line")
	}
	return nil
}

// askedCrawlers returns those of --agent, or else the default one.
func (a *app) askedCrawlers() []crawler.Crawler {
	if len(a.flags.crawlers) == 0 {
		return []crawler.Crawler{crawler.Default().In(a.flags.reading)}
	}
	return a.flags.crawlers
}

// warnOfTypos warns of each name that is close to a known one.
func (a *app) warnOfTypos(crawlers ...crawler.Crawler) {
	for _, c := range crawlers {
		if hint := words.Hint(c); hint != "" {
			a.warn("%s", hint)
		}
	}
}
