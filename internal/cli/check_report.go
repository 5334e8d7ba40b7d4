package cli

import (
	"slices"
	"strings"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/report"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
)

// This file writes the results of check as Markdown.

// tell is warn for what a reader of the report must know too.
func (c *checker) tell(format string, args ...any) {
	c.warn(format, args...)
	if c.flags.format == "markdown" {
		c.report.Notes = append(c.report.Notes, styled.Textf(styled.Plain, format, args...))
	}
}

func (c *checker) reportPrinter() printer {
	if !c.summary {
		c.report.Tables = []table.Table{{Columns: []string{"Verdict", "Crawler", "URL", "Why"}}}
	}
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte {
		who.results.Add(row, result)
		c.report.Tables[0].Add(words.Word(result.Outcome), report.Text(words.Name(who.Crawler)), report.Code(row.Given), c.basis(who, result))
		if checked != nil {
			c.report.Notes = append(c.report.Notes, report.Code(row.Given).Add(styled.Plain, ", for "+words.Name(who.Crawler)+":"))
			for _, line := range pageLines(checked) {
				c.report.Notes = append(c.report.Notes, report.Text(strings.TrimSpace(line.String())))
			}
		}
		return text
	}
}

func (c *checker) finishReport() *report.Report {
	r := &c.report
	r.Title = "robots.txt: which URLs are blocked"
	r.AddSource("Source", c.document)
	for _, who := range c.total.askers {
		if failing := who.pages.failing; failing > 0 {
			r.Headline = append(r.Headline, report.Text(words.Name(who.Crawler)+" may not fetch what is needed for "+words.Count(failing, "page")+"."))
		}
		r.Headline = append(r.Headline, who.totals())
		for _, note := range c.summaryNotes(who) {
			r.Notes = append(r.Notes, report.Text(note))
		}
		if c.summary {
			name := words.Name(who.Crawler)
			r.Tables = append(r.Tables, sharesTable("For "+name, who.shares(), who.results.Unit), sharesTable("What the pages lead to, for "+name, who.pages.shares(), who.pages.causes.Unit))
		}
	}
	return r
}

func sharesTable(title string, shares []share, unit string) table.Table {
	t := table.Table{Title: title, Columns: slices.Concat([]string{"Result"}, report.SumColumns(unit), []string{"Why", "Sample"})}
	for _, s := range shares {
		t.Add(slices.Concat([]styled.Line{s.label}, report.SumCells(s.Sum, unit), []styled.Line{s.rule, report.Text(s.note)})...)
	}
	return t
}
