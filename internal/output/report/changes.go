package report

import (
	"slices"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

// Changes is a comparison of two files, and perhaps of a list under both.
type Changes struct {
	Before, After *source.Document
	Comparison    *diff.Comparison
	Proof         diff.Report
	Listed        *urllist.Flips // nil without a list
}

// ByRule counts the examples of the proof by the rule behind them.
func (c Changes) ByRule() *urllist.Flips {
	flips := &urllist.Flips{Comparison: c.Comparison}
	for _, change := range c.Proof.Changes {
		flips.AddProved(change)
	}
	return flips
}

// RuleTable has a row for each rule behind some changes.
func (c Changes) RuleTable(flips *urllist.Flips, names func([]crawler.Crawler) styled.Line) table.Table {
	counted := SumColumns(flips.Unit)
	if flips != c.Listed {
		counted = []string{"Examples"}
	}
	t := table.Table{Columns: slices.Concat([]string{"Change"}, counted, []string{"File", "Line", "Rule", "Such as", "Crawlers"})}
	for _, b := range flips.Ranked() {
		change, side := flips.Change(b.Key), "new"
		rule := RuleCells(c.After.File, change.New)
		if b.Key.InOld {
			side, rule = "old", RuleCells(c.Before.File, change.Old)
		}
		label := Text("newly " + string(source.OutcomeOf(b.Key.Allowed)))
		t.Add(slices.Concat([]styled.Line{label}, SumCells(b.Sum, flips.Unit), []styled.Line{Text(side)}, rule, []styled.Line{Code(b.Sample), names(change.Crawlers)})...)
	}
	return t
}

// Report names each long list of crawlers once, below the tables.
func (c Changes) Report() *Report {
	r := &Report{Title: "robots.txt: what this change does", Headline: []styled.Line{words.Conclusion(c.Proof)}, Notes: words.OtherChanges(c.Proof), Patch: Patch(c.Before, c.After)}
	r.AddSource("Old", c.Before)
	r.AddSource("New", c.After)
	var lists []string
	names := func(crawlers []crawler.Crawler) styled.Line {
		all := Names(crawlers)
		if len(crawlers) <= 4 {
			return all
		}
		if !slices.Contains(lists, all.String()) {
			lists = append(lists, all.String())
			r.Notes = append(r.Notes, styled.Join(styled.Textf(styled.Plain, "List %d: ", len(lists)), all))
		}
		return styled.Textf(styled.Plain, "%s (%s, in list %d)", words.Name(crawlers[0])+" and others", words.Count(len(crawlers), "crawler"), slices.Index(lists, all.String())+1)
	}
	if c.Listed != nil {
		r.Headline = append(words.Flips(c.Listed, names), r.Headline...)
		r.Tables = append(r.Tables, c.RuleTable(c.Listed, names))
		r.Tables[0].Title = "Listed URLs, by rule"
		r.Tables = append(r.Tables, HeaviestTable(c.Listed))
	}
	proved := c.RuleTable(c.ByRule(), names)
	proved.Title = "Each rule that changes a verdict, on any path"
	proved.Drop("Examples")
	r.Tables = append(r.Tables, proved)
	return r
}

// HeaviestTable lists the changed URLs that have the most at stake.
func HeaviestTable(flips *urllist.Flips) table.Table {
	t := table.Table{Title: "The changed pages with the most " + flips.Unit, Columns: []string{SumColumns(flips.Unit)[len(SumColumns(flips.Unit))-1], "Now", "URL"}}
	for _, page := range flips.Heaviest {
		t.Add(Text(words.Weight(page.Weight)), words.Word(source.OutcomeOf(page.Allowed)), Code(page.URL))
	}
	return t
}
