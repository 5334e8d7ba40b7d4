package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"robotsview/internal/output/report"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots/crawler"
)

func (a *app) crawlersCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "crawlers SOURCE [PATH]",
		Short: "Show which crawlers may fetch a page",
		Long: `Show which crawlers may fetch a page. The default is the home page.

Exits 0 whatever the verdicts are, and 2 if there is no sure answer.`,
		Example: `  robotsview crawlers example.com /blog/post
  robotsview crawlers robots.txt --format json`,
		Args: arguments(1, 2),
		RunE: func(command *cobra.Command, args []string) error {
			d, err := a.openAsked(command.Context(), args[0])
			if err != nil {
				return err
			}
			target, err := a.oneTarget(d, args[1:])
			if err != nil {
				return err
			}
			survey := d.Survey(a.flags.crawlers, a.flags.reading)
			switch {
			case a.flags.format == "json":
				a.printSurveyJSON(d, survey, target)
			case a.wantsReport():
				a.printReport(surveyReport(d, survey, target))
			default:
				a.printSurvey(d, survey, target, a.out.terminal && !all && len(a.flags.crawlers) == 0)
			}
			return nil
		},
	}
	a.questionFlags(command, "all")
	a.sourceFlags(command, "json", "csv", "markdown")
	command.Flags().BoolVar(&all, "all", false, "on a terminal, list the lesser-known crawlers too")
	return command
}

// oneTarget returns the PATH, or else the page of the SOURCE, or else the
// home page.
func (a *app) oneTarget(d *source.Document, paths []string) (weburl.Target, error) {
	typed := cmp.Or(d.Address.Page, "/")
	if len(paths) > 0 {
		typed = paths[0]
	}
	target, err := d.Resolve(typed)
	if err == nil && !target.GovernedBy(d.Site) {
		a.fail(fmt.Errorf("%s is on another site; this file is only for %s", target.Given, d.Site))
	}
	return target, err
}

func (a *app) printSurveyJSON(d *source.Document, survey source.Survey, target weburl.Target) {
	for _, section := range survey.Sections {
		for _, member := range section.Members {
			a.printJSONResult(d, member.Crawler, target)
		}
	}
}

// printSurvey can fold the lesser-known crawlers that fare like a listed one.
func (a *app) printSurvey(d *source.Document, survey source.Survey, target weburl.Target, fold bool) {
	a.out.println(styled.Text(styled.Strong, string(target.Path)).Add(styled.Dim, " in "+d.Address.Name))
	poll, folded := d.Poll(target), 0
	for _, section := range survey.Sections {
		results := poll.Judge(section)
		a.out.println(styled.Join(styled.Text(styled.Accent, section.Title+"  "), words.SectionCounts(section.Count(results))))
		listed := map[source.Outcome]bool{}
		for i, member := range section.Members {
			result := results[i]
			if fold && member.Prominence == crawler.Minor && (listed[result.Outcome] || result.Outcome == source.Allowed && !member.IsAnyone()) {
				folded++
				continue
			}
			listed[result.Outcome] = true
			a.out.row(a.surveyRow(d, member, result)...)
		}
	}
	if folded > 0 {
		a.out.println(styled.Textf(styled.Dim, "%s not listed; --all lists them.", words.Count(folded, "lesser-known crawler")))
	}
}

func (a *app) surveyRow(d *source.Document, member source.Member, result source.Result) []styled.Line {
	// The least widths keep most sections in line with each other.
	row := []styled.Line{styled.Join(styled.Text(styled.Plain, "  "), words.Badge(result.Outcome)), styled.Text(styled.Plain, words.Name(member.Crawler)).Pad(20)}
	if result.Outcome == source.OtherSite {
		return row
	}
	basis := styled.Join(words.Basis(d.File, result.Verdict), a.remark(member.Crawler, member.Policy))
	return append(row, styled.Text(styled.Dim, words.Following(member.Crawler, member.Policy)).Pad(9), basis)
}

func surveyReport(d *source.Document, survey source.Survey, target weburl.Target) *report.Report {
	r := &report.Report{Title: "robots.txt: who may fetch this page", Headline: []styled.Line{report.Code(target.Given)}}
	r.AddSource("Source", d)
	t := table.Table{Columns: []string{"Purpose", "Crawler", "Verdict", "Group", "Line", "Rule", "Note"}}
	poll := d.Poll(target)
	for _, section := range survey.Sections {
		results := poll.Judge(section)
		r.Sources = append(r.Sources, styled.Join(report.Text(section.Title+": "), words.SectionCounts(section.Count(results))))
		for i, m := range section.Members {
			cells := []styled.Line{report.Text(section.Title), report.Text(words.Name(m.Crawler)), report.Text(string(results[i].Outcome)), report.Text(words.Following(m.Crawler, m.Policy))}
			t.Add(append(append(cells, report.RuleCells(d.File, results[i].Verdict)...), report.Text(words.Remark(m.Crawler, m.Policy)))...)
		}
	}
	r.Tables = append(r.Tables, t)
	return r
}
