package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"robotsview/internal/input/limit"
	"robotsview/internal/input/textfile"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/internal/parallel"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
	"robotsview/robots/prove"
)

// sitesAtOnce is how many sources are fetched side by side.
const sitesAtOnce = 8

func (a *app) overviewCommand() *cobra.Command {
	var sitesFile string
	command := &cobra.Command{
		Use:   "overview SOURCE...",
		Short: "Show what a file does, or compare many sites",
		Long: `Show what a file does: who may crawl the site, and which folders are blocked.
For several sources it prints one row each, with those in trouble first.

Exits 0 whatever the files say, and 2 if there is no sure answer for one of them.`,
		Example: `  robotsview overview example.com
  robotsview overview example.com example.org example.net
  robotsview overview --sites clients.txt
  robotsview overview example.com -a OpenAI --format json`,
		RunE: func(command *cobra.Command, args []string) error {
			listed, err := a.readSites(sitesFile)
			if err != nil {
				return fmt.Errorf("--sites %s: %w", sitesFile, safefile.Cause(err))
			}
			args = append(args, listed...)
			if len(args) == 0 {
				return usage(command, "give a SOURCE, or a list of them with --sites")
			}
			return a.overview(command, args)
		},
	}
	command.Flags().Var(single{&sitesFile}, "sites", "also take the sites in a `FILE`, one a line")
	a.questionFlags(command, "all")
	a.sourceFlags(command, "json", "csv", "markdown")
	return command
}

// readSites returns the lines of a file, apart from blank ones and comments.
func (a *app) readSites(name string) (sites []string, err error) {
	if name == "" {
		return nil, nil
	}
	input, err := a.openInput(name)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	text, err := textfile.Open(input)
	if err != nil {
		return nil, err
	}
	all, err := io.ReadAll(limit.Reader(text, 1<<20))
	for line := range strings.Lines(string(all)) {
		line = strings.Trim(line, " \t\r\n\",")
		if line != "" && line[0] != '#' {
			sites = append(sites, line)
		}
	}
	return sites, err
}

// A siteReport is what overview found out about one source.
type siteReport struct {
	name     string
	err      error // if there is one, nothing else is set
	document *source.Document
	site     *overview.Site
	sections []overview.Section
	asked    []overview.Standing // those of --agent, or else of the two main search engines
	findings lint.Report
}

func (a *app) overview(command *cobra.Command, args []string) error {
	if err := errors.Join(stdinOnce(command, args...), a.flags.bindHeaders(args, nil)); err != nil {
		return err
	}
	ctx := command.Context()
	var reports []siteReport
	for report := range parallel.Map(slices.Values(args), sitesAtOnce, func(argument string) siteReport { return a.survey(ctx, argument) }) {
		reports = append(reports, report)
		if a.err.terminal && len(args) > 1 {
			a.err.showProgress(fmt.Sprintf("%d of %d sites…", len(reports), len(args)))
		}
	}
	a.err.clearProgress()
	slices.SortStableFunc(reports, func(x, y siteReport) int { return slices.Compare(y.trouble(), x.trouble()) })
	switch {
	case a.flags.format == "json":
		a.printOverviewJSON(reports)
	case a.wantsReport(): // it comes last, to name the failures too
	case len(reports) > 1:
		a.printTable(a.sitesTable(reports))
		a.out.println(nil)
		a.out.say(styled.Text(styled.Dim, sitesLegend), 0)
		a.out.say(sitesTotals(reports), 0)
	case reports[0].err == nil:
		a.printOverview(reports[0])
	}
	for _, r := range reports {
		switch {
		case r.err != nil:
			a.fail(r.err)
		case !r.document.File.Reliable():
			a.fail(fmt.Errorf("%s: %s", r.name, r.problem()))
		case r.site.Undecided() || r.findings.Undecided:
			a.fail(fmt.Errorf("%s: no sure answer: the rules are too complex to check in full", r.name))
		}
	}
	if a.wantsReport() {
		a.printReport(a.overviewReport(reports))
	}
	return nil
}

// survey is safe for concurrent use.
func (a *app) survey(ctx context.Context, argument string) siteReport {
	d, err := a.opener().Open(ctx, argument)
	if err != nil {
		return siteReport{name: weburl.Split(argument).String(), err: err}
	}
	crawlers, err := crawler.SelectAll(a.flags.given.agents, a.flags.reading, d.File)
	if err != nil {
		return siteReport{name: d.Address.Name, err: fmt.Errorf("--agent: %w", err)}
	}
	site := overview.NewSite(ctx, d, a.flags.reading)
	r := siteReport{name: d.Address.Name, document: d, site: site, sections: site.Sections(crawlers), findings: lint.Check(ctx, d.LintInput())}
	if len(crawlers) == 0 {
		crawlers = []crawler.Crawler{crawler.Default(), crawler.Named("bingbot")}
	}
	for _, c := range crawlers {
		r.asked = append(r.asked, site.Standing(c))
	}
	return r
}

// problem says why a source is no reliable answer, and what crawlers make of it.
func (r siteReport) problem() string {
	problem := words.Problems(r.document)[0].Sentence
	switch {
	case r.document.Response == nil && r.document.File.Format() == robots.OtherText:
		return problem + " If it is a list of sites, give it with --sites."
	case r.document.File.Status() != http.StatusOK && len(r.findings.Findings) > 0:
		return r.findings.Findings[0].Message + " Crawlers may get another answer, so this verdict is not reliable."
	default:
		return problem
	}
}

// trouble ranks a site: the most serious kind of trouble stands first.
func (r siteReport) trouble() []int {
	if r.err != nil || !r.document.File.Reliable() {
		return []int{1}
	}
	main := overview.Section{Standings: r.asked}
	return []int{0, len(main.Blocked()), len(main.HomeBlocked()), r.findings.Count(lint.Error), len(r.sections[0].Blocked()) + len(r.sections[0].HomeBlocked()), r.findings.Count(lint.Warning)}
}

func (a *app) printOverviewJSON(reports []siteReport) {
	type siteJSON struct {
		Source   string `json:"source"`
		Status   int    `json:"status"`
		Reliable bool   `json:"reliable"`
		Errors   int    `json:"errors"`
		Warnings int    `json:"warnings"`
	}
	type accessJSON struct {
		Source  string          `json:"source"`
		Agent   string          `json:"agent"`
		Purpose crawler.Purpose `json:"purpose"`
		Access  string          `json:"access"`
	}
	names := map[prove.Access]string{prove.AllAllowed: "all", prove.SomeBlocked: "some", prove.AllBlocked: "none", prove.Undecided: "undecided"}
	for _, r := range reports {
		if r.err != nil {
			a.out.printJSON(map[string]string{"source": r.name, "error": r.err.Error()})
			continue
		}
		file := r.document.File
		a.out.printJSON(siteJSON{r.name, file.Status(), file.Reliable(), r.findings.Count(lint.Error), r.findings.Count(lint.Warning)})
		for _, section := range r.sections {
			for _, s := range section.Standings {
				a.out.printJSON(accessJSON{r.name, s.Token, s.Purpose, names[s.Access]})
			}
		}
	}
}
