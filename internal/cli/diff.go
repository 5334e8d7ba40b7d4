package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"robotsview/internal/input/cases"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/report"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

// A differ is one run of the diff command.
type differ struct {
	*app
	before, after *source.Document
	summary       bool
	changes       report.Changes
}

func (a *app) diffCommand() *cobra.Command {
	d := &differ{app: a}
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Prove which verdicts change between two files",
		Long: `Prove which verdicts change between two files, for every crawler and every path.

Exits 0 if none does, 1 if some do, and 2 if there is no sure answer.`,
		Example: `  robotsview diff example.com public/robots.txt
  git show HEAD:robots.txt | robotsview diff - robots.txt
  robotsview diff old.txt new.txt --urls search-console.zip --summary`,
		Args: arguments(2, 2),
		RunE: d.run,
	}
	a.questionFlags(command, "all")
	a.sourceFlags(command, "json", "csv", "markdown")
	a.listFlags(command)
	a.skipFlag(command)
	command.Flags().BoolVar(&d.summary, "summary", false, "count the changes by deciding rule (the default on a terminal for a list, or for many changes)")
	return command
}

func (d *differ) run(command *cobra.Command, args []string) (err error) {
	if d.flags.reading == robots.Draft1996 {
		return usage(command, "diff has no 1996 reading, where the order of rules matters")
	}
	if err := stdinOnce(command, slices.Concat(args, d.flags.urls)...); err != nil {
		return err
	}
	ctx := command.Context()
	if err := d.flags.bindHeaders(args, nil); err != nil {
		return err
	}
	if d.before, err = d.open(ctx, args[0]); err != nil {
		return err
	}
	if d.after, err = d.open(ctx, args[1]); err != nil {
		return err
	}
	if err := d.selectCrawlers(d.before.File, d.after.File); err != nil {
		return err
	}
	// The new file names the sitemaps; the site is known from either.
	sites := []weburl.Origin{d.after.Site, d.before.Site}
	lists, err := d.openLists(ctx, d.after, cmp.Or(sites...))
	if err != nil {
		return err
	}
	comparison := diff.New(d.before.File, d.after.File, diff.Options{Crawlers: d.flags.crawlers, Reading: d.flags.reading})
	result := comparison.Prove(ctx)
	if !command.Flags().Changed("summary") {
		d.summary = d.out.terminal && d.flags.format == "text" && (d.flags.hasList() || len(result.Changes) > 8)
	}
	d.summary = d.summary || d.flags.format == "markdown"
	d.changes = report.Changes{Before: d.before, After: d.after, Comparison: comparison, Proof: result}
	d.printProof(result)
	if len(result.Changes) > 0 {
		d.raise(no)
	} else if result.Undecided {
		d.fail(errors.New("no sure answer: the rules are too complex to compare"))
	}
	if d.flags.hasList() {
		err = d.compareLists(ctx, lists, urllist.Flips{Comparison: comparison, Sites: sites})
	}
	switch {
	case d.flags.format == "markdown" && err == nil:
		d.printReport(d.changes.Report())
	case d.flags.format == "csv" && d.summary:
		d.out.print(d.changes.RuleTable(cmp.Or(d.changes.Listed, d.changes.ByRule()), report.Names).CSV())
	}
	return err
}

// printProof leaves the counts by rule to a list, if there is one.
func (d *differ) printProof(result diff.Report) {
	if d.summary && !d.flags.hasList() && !d.wantsReport() {
		d.printByRule(d.changes.ByRule(), "for example ")
	}
	switch {
	case d.wantsReport() && d.summary: // it comes last
	case d.flags.format == "csv":
		d.out.print(safe.CSV("URL", "Weight", "From", "Change", "Old line", "Old rule", "New line", "New rule", "Crawlers"))
		for _, change := range result.Changes {
			d.out.print(string(cases.AppendURL(nil, string(change.Path))) + ",," + changeCSV("example", change, report.Names(change.Crawlers).String()))
		}
	case d.flags.format == "json" && d.summary:
		result.Changes = nil
		d.printJSON(result)
	case d.flags.format == "json":
		d.printJSON(result)
	case d.summary:
		d.printConclusion(result)
	default:
		d.printChanges(d.before.File, d.after.File, result)
	}
}

// changeCSV returns all of a row after its URL and its weight.
func changeCSV(from string, change diff.Change, crawlers string) string {
	return safe.CSV(from, "newly "+string(source.OutcomeOf(change.New.Allowed)), strconv.Itoa(change.Old.Line()), safe.Text(change.Old.RuleText()),
		strconv.Itoa(change.New.Line()), safe.Text(change.New.RuleText()), crawlers)
}

// printChanges writes what differs between two files.
func (a *app) printChanges(before, after *robots.File, result diff.Report) {
	for _, change := range result.Changes {
		a.out.println(
			words.ChangeLabel(change).Add(styled.Strong, "  "+string(change.Path)),
			styled.Text(styled.Dim, "  for  ").Add(styled.Plain, words.Audience(change.Crawlers, 3)),
			words.LabelledVerdict("old", before, change.Old), words.LabelledVerdict("new", after, change.New), nil,
		)
	}
	a.printConclusion(result)
}

func (a *app) printConclusion(result diff.Report) {
	a.out.println(words.OtherChanges(result)...)
	conclusion := words.Conclusion(result)
	if len(a.flags.crawlers) > 0 {
		conclusion = conclusion.Add(styled.Dim, " Compared for "+words.Audience(a.flags.crawlers, 3)+".")
	}
	a.out.say(conclusion, 2)
}

type sideJSON struct {
	Verdict source.Outcome `json:"verdict"`
	Line    int            `json:"line"`
	Rule    string         `json:"rule"`
}

type changeJSON struct {
	Path   robots.Path `json:"path,omitempty"`
	Old    sideJSON    `json:"old"`
	New    sideJSON    `json:"new"`
	Agents []string    `json:"agents"`
}

func newChangeJSON(change diff.Change) changeJSON {
	side := func(verdict robots.Verdict) sideJSON {
		return sideJSON{source.OutcomeOf(verdict.Allowed), verdict.Line(), verdict.RuleText()}
	}
	return changeJSON{change.Path, side(change.Old), side(change.New), crawler.Tokens(change.Crawlers)}
}

func (d *differ) printJSON(result diff.Report) {
	for _, change := range result.Changes {
		d.out.printJSON(newChangeJSON(change))
	}
	for _, address := range result.AddedSitemaps {
		d.out.printJSON(map[string]string{"sitemap": address, "change": "added"})
	}
	for _, address := range result.RemovedSitemaps {
		d.out.printJSON(map[string]string{"sitemap": address, "change": "removed"})
	}
	for _, delay := range result.Delays {
		d.out.printJSON(map[string]any{"crawl_delay": map[string]float64{"old": delay.Old, "new": delay.New}, "agents": crawler.Tokens(delay.Crawlers)})
	}
	if result.Undecided {
		d.out.printJSON(map[string]bool{"undecided": true})
	}
}
