package cli

import (
	"cmp"
	"strconv"
	"sync/atomic"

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

// An asker is a crawler with what has been worked out for it on one core.
type asker struct {
	*source.Judge
	results  urllist.Results
	pages    pageTally
	wordings map[wordingKey]wording
	// byLine, if set, has the wordings of the document's own rules for all cores.
	// A copy of thousands for each would crowd out the processor's cache.
	byLine []atomic.Pointer[wording]
}

type wordingKey struct {
	policy          *robots.Policy
	rule            *robots.Rule
	exempt, unknown bool
}

// A wording is what stands before and after the URL in a line of output.
type wording struct{ before, after string }

func newAsker(d *source.Document, sites *source.Sites, c crawler.Crawler) *asker {
	return &asker{Judge: source.NewJudge(d, sites, c), wordings: map[wordingKey]wording{}}
}

func (who *asker) wordingOf(result source.Result, word func(*asker, source.Result) wording) wording {
	if rule := result.Rule; who.byLine != nil && rule != nil && rule.Form == robots.AsWritten {
		shared := &who.byLine[rule.Line]
		if shared.Load() == nil {
			shared.Store(new(word(who, result)))
		}
		return *shared.Load()
	}
	key := wordingKey{result.Policy, result.Rule, result.Exempt, result.Outcome == source.Unknown}
	w, ok := who.wordings[key]
	if !ok {
		w = word(who, result)
		who.wordings[key] = w
	}
	return w
}

// A printer appends one result to some text. Those for a terminal write it at
// once. The page is nil unless it was fetched.
type printer func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte

func (c *checker) newPrinter(single bool) printer {
	switch {
	case c.flags.format == "json":
		return jsonPrinter(c.document)
	case c.flags.format == "csv":
		return csvPrinter()
	case c.flags.format == "markdown":
		return c.reportPrinter()
	case single && c.out.terminal:
		return c.explainingPrinter()
	case c.out.terminal:
		return c.tablePrinter()
	default:
		return c.textPrinter()
	}
}

func (c *checker) basis(who *asker, result source.Result) styled.Line {
	basis := styled.Text(styled.Dim, "not governed by this file")
	switch {
	case result.Outcome == source.Unknown:
		basis = styled.Text(styled.Dim, "its site gave no reliable answer")
	case result.Policy != nil:
		basis = words.Basis(result.Policy.View.File, result.Verdict)
	}
	return styled.Join(basis, c.remark(who.Crawler, cmp.Or(result.Policy, who.Policy)))
}

func (c *checker) tablePrinter() printer {
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte {
		c.out.row(words.Word(result.Outcome), styled.Text(styled.Plain, who.Token), styled.Text(styled.Plain, row.Given), c.basis(who, result))
		if checked != nil {
			c.out.println(styled.WrapAll(c.out.width, 6, pageLines(checked)...)...)
		}
		return text
	}
}

// textPrinter writes the rows that scripts read, with tabs between their cells.
func (c *checker) textPrinter() printer {
	word := func(who *asker, result source.Result) wording {
		return wording{words.Word(result.Outcome).String() + "\t" + safe.Text(who.Token) + "\t", "\t" + c.basis(who, result).String() + "\n"}
	}
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte {
		w := who.wordingOf(result, word)
		text = append(append(append(text, w.before...), safe.Text(row.Given)...), w.after...)
		if checked != nil {
			text = append(text, c.out.theme.Render(pageLines(checked)...)+"\n"...)
		}
		return text
	}
}

func (c *checker) explainingPrinter() printer {
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte {
		var asides []styled.Line
		if checked != nil {
			asides = words.PageSummary(checked)
		}
		if who != c.total.askers[0] {
			c.out.println(nil)
		}
		c.out.println(words.Report(who.DocumentOf(result).Ask(who.Crawler, row.Target), c.out.width, asides...)...)
		if checked != nil && len(checked.Redirects)+len(checked.Resources) > 0 {
			c.out.println(nil, styled.Text(styled.Accent, "What the page leads to"))
			c.out.println(styled.WrapAll(c.out.width, 6, words.PageDetails(checked)...)...)
		}
		return text
	}
}

func csvPrinter() printer {
	word := func(who *asker, result source.Result) wording { return wording{after: cases.Rest(who.Crawler, result)} }
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, _ *page.Check) []byte {
		return append(cases.AppendURL(text, row.Given), who.wordingOf(result, word).after...)
	}
}

func newVerdictJSON(d *source.Document, who *asker, result source.Result) verdictJSON {
	policy := cmp.Or(result.Policy, who.Policy)
	return verdictJSON{
		Agent: who.Token, Reading: who.Reading.String(), Verdict: result.Outcome, Line: result.Line(), Rule: result.RuleText(),
		Reason: words.Reason(d, who.Crawler, policy, result), Obeys: who.ObeysRobots != crawler.No,
		Group: policy.Token, Purpose: string(who.Purpose),
	}
}

func jsonPrinter(d *source.Document) printer {
	word := func(who *asker, result source.Result) wording {
		return wording{after: "," + safe.JSON(newVerdictJSON(d, who, result))[1:] + "\n"}
	}
	return func(text []byte, who *asker, row *urllist.Row, result source.Result, checked *page.Check) []byte {
		text = startRowJSON(text, row)
		if checked != nil {
			text = append(append(text, `,"page":`...), safe.JSON(newPageJSON(checked))...)
		}
		return append(text, who.wordingOf(result, word).after...)
	}
}

// printJSONResult writes one result as check does.
func (a *app) printJSONResult(d *source.Document, c crawler.Crawler, target weburl.Target) {
	who := newAsker(d, nil, c)
	a.out.print(string(jsonPrinter(d)(nil, who, &urllist.Row{Target: target}, d.Judge(who.Policy, target), nil)))
}

// startRowJSON opens an object with a row's URL, its path and any weight.
func startRowJSON(text []byte, row *urllist.Row) []byte {
	text = appendJSON(append(text, `{"url":`...), row.Given)
	text = appendJSON(append(text, `,"path":`...), string(row.Path))
	if !words.HasWeights(row.Unit) {
		return text
	}
	return strconv.AppendFloat(append(text, `,"weight":`...), row.Weight, 'f', -1, 64)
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

func appendJSON(line []byte, text string) []byte {
	if safe.IsPlain(text) {
		return append(append(append(line, '"'), text...), '"')
	}
	return append(line, safe.JSON(text)...)
}
