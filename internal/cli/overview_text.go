package cli

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/output/report"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
)

// sitesTable has one row for each source.
func (a *app) sitesTable(reports []siteReport) table.Table {
	t := table.Table{Columns: []string{"Site", "Answer", "Findings", "Google", "Bing", "AI search", "AI training"}}
	if agents := a.flags.given.agents; len(agents) > 0 {
		t.Columns = append(t.Columns[:3], agents...)
	}
	for _, r := range reports {
		row := []styled.Line{styled.Text(styled.Strong, strings.TrimSuffix(r.name, "/robots.txt"))}
		if r.err != nil {
			t.Add(append(row, styled.Text(styled.BadStrong, "cannot be read"))...)
			continue
		}
		row = append(row, words.Answer(r.document), words.FindingCounts(r.findings.Findings, lint.Warning))
		switch {
		case !r.document.File.Reliable():
			row = append(row, slices.Repeat([]styled.Line{styled.Text(styled.Warn, "not sure")}, len(t.Columns)-len(row))...)
		case len(a.flags.given.agents) > 0:
			row = append(row, a.agentCells(r)...)
		default:
			headline := overview.Headline(r.sections)
			row = append(row, words.MayCrawl(r.asked[0]), words.MayCrawl(r.asked[1]), words.SectionState(headline[1]), words.SectionState(headline[2]))
		}
		t.Add(row...)
	}
	if !a.wantsReport() && !slices.ContainsFunc(reports, func(r siteReport) bool {
		return r.err != nil || r.document.Response != nil || !r.document.File.Reliable()
	}) {
		t.Drop("Answer") // all are local files
	}
	return t
}

const sitesLegend = `"Allowed" means every path, and "may crawl" all but some. A number counts the crawlers that are blocked on every path, or at the home page.`

func sitesTotals(reports []siteReport) styled.Line {
	var unsure, blocking, faulty int
	for _, r := range reports {
		switch trouble := r.trouble(); {
		case trouble[0] > 0:
			unsure++
		case trouble[1]+trouble[2] > 0:
			blocking++
		case r.findings.Count(lint.Error)+r.findings.Count(lint.Warning) > 0:
			faulty++
		}
	}
	return styled.Textf(styled.Strong, "%s, those in trouble first: %d with no reliable answer, %d that block a main crawler, and %d more with errors or warnings.",
		words.Count(len(reports), "site"), unsure, blocking, faulty)
}

// agentCells has a cell for each --agent, which may stand for many crawlers.
func (a *app) agentCells(r siteReport) (cells []styled.Line) {
	for _, agent := range a.flags.given.agents {
		crawlers, _ := crawler.Select(agent, r.document.File) // survey has reported any error
		var section overview.Section
		for _, c := range crawlers {
			section.Standings = append(section.Standings, r.site.Standing(c))
		}
		if len(crawlers) == 1 {
			cells = append(cells, words.Standing(section.Standings[0]))
		} else {
			cells = append(cells, words.SectionState(section))
		}
	}
	return cells
}

func (a *app) printOverview(r siteReport) {
	a.out.println(words.Heading(r.document)...)
	if r.document.File.Format() != robots.PlainText {
		return // a map of it would look like an all-clear
	}
	a.out.println(nil)
	if len(a.flags.given.agents) > 0 {
		for _, s := range r.asked {
			a.out.row(styled.Text(styled.Strong, words.Name(s.Crawler)), styled.Join(words.Standing(s), a.remark(s.Crawler, s.Policy)), styled.Text(styled.Dim, words.Purpose(s.Crawler)))
		}
	} else {
		for _, section := range overview.Headline(r.sections) {
			a.out.row(styled.Text(styled.Strong, section.Title), words.SectionBar(section, 10), words.SectionState(section), styled.Text(styled.Plain, words.SectionDetail(section, 40)))
		}
	}
	audiences, inForce := r.site.Audiences(r.asked[0].Crawler)
	for _, audience := range audiences {
		if len(a.flags.given.agents) == 0 || len(r.asked) > 1 || audience == inForce {
			a.printAudience(audience, len(audiences) == 1)
		}
	}
	if sitemaps := r.document.File.Sitemaps(); len(sitemaps) > 0 {
		a.out.println(nil, styled.Text(styled.Accent, "Sitemaps"))
		for _, address := range sitemaps {
			a.out.println(styled.Text(styled.Plain, "  "+address))
		}
	}
	if counts := words.FindingCounts(r.findings.Findings, lint.Warning); counts != nil {
		a.out.println(nil, styled.Join(counts, styled.Text(styled.Plain, ". For details, run robotsview lint.")))
	}
}

// printAudience lists the top folders, or the names of the crawlers that are
// fully blocked. A terminal gets only the first of many.
func (a *app) printAudience(audience *overview.Audience, alone bool) {
	most := math.MaxInt
	if a.out.terminal {
		most = 25
	}
	a.out.println(nil, styled.Join(styled.Text(styled.Accent, words.AudienceName(audience, alone)+"  "), words.AudienceState(audience)))
	if len(audience.Standings) > 2 {
		names := words.Abridge(audience.Standings, most, func(s overview.Standing) string { return words.Name(s.Crawler) })
		a.out.say(styled.Text(styled.Dim, "  "+words.Series(names...)), 2)
	}
	for _, node := range audience.Tree[:min(most, len(audience.Tree))] {
		a.out.row(styled.Join(styled.Text(styled.Plain, "  "), words.NodeName(node)).Clip(a.out.width-24), words.NodeState(node))
	}
	if hidden := len(audience.Tree) - most; hidden > 0 {
		a.out.println(styled.Textf(styled.Dim, "  and %s more, which the explorer lists", words.Number(hidden)))
	}
}

// overviewReport adds to each site's row the names of its blocked crawlers, and for one site its folders.
func (a *app) overviewReport(reports []siteReport) *report.Report {
	out, sites := &report.Report{Title: "robots.txt: who may crawl what"}, a.sitesTable(reports)
	sites.Columns = append(sites.Columns, "Fully blocked")
	out.Notes = []styled.Line{report.Text(sitesLegend)}
	if len(reports) > 1 {
		out.Headline = []styled.Line{sitesTotals(reports)}
	}
	for i, r := range reports {
		if r.err != nil {
			continue
		}
		out.AddSource("Source", r.document)
		var blocked []crawler.Crawler
		for _, section := range r.sections {
			blocked = append(blocked, section.Blocked()...)
		}
		sites.Rows[i] = append(sites.Rows[i], report.Names(blocked))
	}
	out.Tables = []table.Table{sites}
	if r := reports[0]; len(reports) == 1 && r.err == nil {
		audiences, _ := r.site.Audiences(r.asked[0].Crawler)
		for _, audience := range audiences {
			names := words.Abridge(audience.Standings, len(audience.Standings), func(s overview.Standing) string { return words.Name(s.Crawler) })
			folders := table.Table{Title: "For " + words.Series(names...), Columns: []string{"Paths", "Access", "Rules", "First line"}}
			for _, node := range audience.Tree {
				folders.Add(report.Code(cmp.Or(node.Pattern, "in any folder")), words.Access(node.Access), report.Number(node.Rules), report.Text(strconv.Itoa(node.Line)))
			}
			out.Tables = append(out.Tables, folders)
		}
	}
	return out
}
