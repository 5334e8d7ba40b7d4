package cli

import (
	"strings"

	"robotsview/internal/input/cases"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// This file writes the results of check and crawlers, one to a line. Millions
// of URLs share a few rules, so all but the URL is worded once for each rule.

// An asker is a crawler with what has been worked out for it.
type asker struct {
	crawler.Crawler
	policy   *robots.Policy
	tally    urllist.Tally
	wordings map[source.Result]wording
}

// A wording is what stands before and after the URL in a line of output.
type wording struct{ before, after string }

func newAsker(d *source.Document, c crawler.Crawler) *asker {
	return &asker{Crawler: c, policy: c.Policy(d.File), wordings: map[source.Result]wording{}}
}

func (who *asker) wordingOf(result source.Result, word func(*asker, source.Result) wording) wording {
	w, ok := who.wordings[result]
	if !ok {
		w = word(who, result)
		who.wordings[result] = w
	}
	return w
}

// A printer writes one result. The page is nil unless it was fetched.
type printer func(who *asker, target weburl.Target, result source.Result, fetched *page.Page)

func (c *checker) newPrinter(single bool) printer {
	switch {
	case c.flags.format == "json":
		return c.jsonPrinter(c.document)
	case c.flags.format == "csv":
		return c.csvPrinter()
	case single && c.out.terminal:
		return c.explainingPrinter()
	case c.out.terminal:
		return c.tablePrinter()
	default:
		return c.textPrinter()
	}
}

// remark is a crawler's caveat, in the words for people or for scripts.
func (a *app) remark(c crawler.Crawler, policy *robots.Policy) styled.Line {
	text := words.Tag(c, policy)
	if text == "" {
		return nil
	}
	if a.out.terminal {
		text = words.Remark(c, policy)
	}
	return styled.Text(styled.Warn, " ("+text+")")
}

func (c *checker) basis(who *asker, result source.Result) styled.Line {
	basis := styled.Text(styled.Dim, "not governed by this file")
	if result.Outcome != source.OtherSite {
		basis = words.Basis(c.document.File, result.Verdict)
	}
	return styled.Join(basis, c.remark(who.Crawler, who.policy))
}

func (c *checker) tablePrinter() printer {
	return func(who *asker, target weburl.Target, result source.Result, fetched *page.Page) {
		c.out.row(words.Word(result.Outcome), styled.Text(styled.Plain, who.Token), styled.Text(styled.Plain, target.Given), c.basis(who, result))
		if fetched != nil {
			c.out.println(words.Page(fetched, who.Crawler, result.Outcome)...)
		}
	}
}

// textPrinter writes the rows that scripts read, with tabs between their cells.
func (c *checker) textPrinter() printer {
	word := func(who *asker, result source.Result) wording {
		return wording{words.Word(result.Outcome).String() + "\t" + safe.Text(who.Token) + "\t", "\t" + c.basis(who, result).String() + "\n"}
	}
	return func(who *asker, target weburl.Target, result source.Result, fetched *page.Page) {
		w := who.wordingOf(result, word)
		_, _ = c.out.Write(append(append(append(c.out.room(), w.before...), safe.Text(target.Given)...), w.after...))
		if fetched != nil {
			c.out.println(words.Page(fetched, who.Crawler, result.Outcome)...)
		}
	}
}

func (c *checker) explainingPrinter() printer {
	return func(who *asker, target weburl.Target, result source.Result, fetched *page.Page) {
		var asides []styled.Line
		if fetched != nil {
			asides = words.Page(fetched, who.Crawler, result.Outcome)
		}
		if who != c.askers[0] {
			c.out.println(nil)
		}
		c.out.println(words.Report(c.document.Ask(who.Crawler, target), c.out.width, asides...)...)
	}
}

func (c *checker) csvPrinter() printer {
	word := func(who *asker, result source.Result) wording { return wording{after: cases.Rest(who.Crawler, result)} }
	started := false
	return func(who *asker, target weburl.Target, result source.Result, _ *page.Page) {
		if !started {
			started = true
			c.out.print(cases.Header)
		}
		_, _ = c.out.Write(append(cases.AppendURL(c.out.room(), target.Given), who.wordingOf(result, word).after...))
	}
}

// verdictJSON is all of a result but its URL and path.
type verdictJSON struct {
	Agent   string         `json:"agent"`
	Reading string         `json:"reading"`
	Verdict source.Outcome `json:"verdict"`
	Line    int            `json:"line"`
	Rule    string         `json:"rule"`
	Reason  string         `json:"reason"`
	Obeys   bool           `json:"obeys"`
	Group   string         `json:"group"`
	Purpose string         `json:"purpose"`
}

func newVerdictJSON(d *source.Document, who *asker, result source.Result) verdictJSON {
	return verdictJSON{
		Agent: who.Token, Reading: who.Reading.String(), Verdict: result.Outcome, Line: result.Line(), Rule: result.RuleText(),
		Reason: words.Reason(d, who.Crawler, who.policy, result), Obeys: who.ObeysRobots != crawler.No,
		Group: who.policy.Token, Purpose: string(who.Purpose),
	}
}

type pageJSON struct {
	URL     string   `json:"url"`
	Status  int      `json:"status"`
	Tags    []string `json:"tags"`
	NoIndex bool     `json:"noindex"`
	Note    string   `json:"note"`
}

func newPageJSON(fetched *page.Page, c crawler.Crawler, outcome source.Outcome) pageJSON {
	p := pageJSON{URL: fetched.URL, Status: fetched.Status, Tags: []string{}, NoIndex: fetched.NoIndex(c)}
	for _, tag := range fetched.TagsFor(c) {
		p.Tags = append(p.Tags, words.PageTag(tag))
	}
	p.Note = strings.TrimLeft(words.Indexing(fetched, c, outcome).String(), " !")
	return p
}

func (a *app) jsonPrinter(d *source.Document) printer {
	word := func(who *asker, result source.Result) wording {
		return wording{after: "," + safe.JSON(newVerdictJSON(d, who, result))[1:] + "\n"}
	}
	return func(who *asker, target weburl.Target, result source.Result, fetched *page.Page) {
		line := appendJSON(append(a.out.room(), `{"url":`...), target.Given)
		line = appendJSON(append(line, `,"path":`...), string(target.Path))
		if fetched != nil {
			line = append(append(line, `,"page":`...), safe.JSON(newPageJSON(fetched, who.Crawler, result.Outcome))...)
		}
		_, _ = a.out.Write(append(line, who.wordingOf(result, word).after...))
	}
}

func appendJSON(line []byte, text string) []byte {
	if safe.IsPlain(text) {
		return append(append(append(line, '"'), text...), '"')
	}
	return append(line, safe.JSON(text)...)
}
