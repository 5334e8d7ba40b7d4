package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"robotsview/internal/input/urllist"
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
}

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Prove which verdicts change between two files",
		Long: `Prove which verdicts change between two files, for every crawler and every path.

Exits 0 if none does, 1 if some do, and 2 if there is no sure answer.`,
		Example: `  robotsview diff example.com public/robots.txt
  git show HEAD:robots.txt | robotsview diff - robots.txt
  robotsview diff old.txt new.txt -a Googlebot --urls top-pages.csv`,
		Args: arguments(2, 2),
		RunE: (&differ{app: a}).run,
	}
	a.questionFlags(command, "all")
	a.sourceFlags(command, "json")
	a.listFlags(command)
	a.skipFlag(command)
	return command
}

func (d *differ) run(command *cobra.Command, args []string) (err error) {
	if d.flags.reading == robots.Draft1996 {
		return usage(command, "diff has no 1996 reading, where the order of rules matters")
	}
	if err := stdinOnce(command, args[0], args[1], d.flags.urls); err != nil {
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
	comparison := diff.New(d.before.File, d.after.File, diff.Options{Crawlers: d.flags.crawlers, Reading: d.flags.reading})
	result := comparison.Prove(ctx)
	if d.flags.format == "json" {
		d.printJSON(result)
	} else {
		d.printChanges(d.before.File, d.after.File, result)
	}
	if len(result.Changes) > 0 {
		d.raise(no)
	} else if result.Undecided {
		d.fail(errors.New("no sure answer: the rules are too complex to compare"))
	}
	if d.flags.hasList() {
		return d.printFlips(ctx, comparison)
	}
	return nil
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
	a.out.println(words.OtherChanges(result)...)
	conclusion := words.Conclusion(result)
	if len(a.flags.crawlers) > 0 {
		conclusion = conclusion.Add(styled.Dim, " Compared for "+words.Audience(a.flags.crawlers, 3)+".")
	}
	a.out.say(conclusion, 2)
}

// printFlips lists the URLs of the lists whose verdict changes.
func (d *differ) printFlips(ctx context.Context, comparison *diff.Comparison) error {
	// The new file names the sitemaps; the site is known from either.
	flips := urllist.Flips{Comparison: comparison, Sites: []weburl.Origin{d.after.Site, d.before.Site}}
	listed := *d.after
	listed.Site = flips.Site()
	var hosts hostWatch
	err := d.readLists(ctx, &listed, !d.out.terminal, func(target weburl.Target) error {
		hosts.see(d.app, &listed, target)
		if !flips.Add(target) {
			return nil
		}
		d.raise(no)
		for _, change := range comparison.At(target.Path) {
			if d.flags.format == "json" {
				d.out.printJSON(newChangeJSON(change, target.Given))
			} else {
				d.out.println(words.ChangeLabel(change).Add(styled.Strong, "  "+target.Given).Add(styled.Dim, "  for "+words.Audience(change.Crawlers, 1)))
			}
		}
		return d.out.failed()
	})
	d.judgeCoverage(listed.Site, flips.URLs, flips.OtherSites)
	switch {
	case flips.URLs > 0 && d.flags.format == "json":
		d.out.printJSON(map[string]int{"urls": flips.URLs, "flipped": flips.Flipped})
	case flips.URLs > 0:
		d.out.println(words.Flips(flips))
	}
	return err
}

type sideJSON struct {
	Verdict source.Outcome `json:"verdict"`
	Line    int            `json:"line"`
	Rule    string         `json:"rule"`
}

type changeJSON struct {
	URL    string      `json:"url,omitempty"`
	Path   robots.Path `json:"path"`
	Old    sideJSON    `json:"old"`
	New    sideJSON    `json:"new"`
	Agents []string    `json:"agents"`
}

func newChangeJSON(change diff.Change, url string) changeJSON {
	side := func(verdict robots.Verdict) sideJSON {
		return sideJSON{source.OutcomeOf(verdict.Allowed), verdict.Line(), verdict.RuleText()}
	}
	return changeJSON{url, change.Path, side(change.Old), side(change.New), crawler.Tokens(change.Crawlers)}
}

func (d *differ) printJSON(result diff.Report) {
	for _, change := range result.Changes {
		d.out.printJSON(newChangeJSON(change, ""))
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
