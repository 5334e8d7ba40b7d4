package cli

import (
	"slices"
	"time"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/report"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/traffic"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// On a terminal, so many crawlers have a row, so many the details below it, with so many rules.
const mostVisitorRows, mostVisitorDetails, mostVisitorRules = 20, 3, 3

func (l *logReader) print() {
	visitors := l.tally.Visitors()
	if l.flags.format == "json" {
		l.printJSON(visitors)
		return
	}
	if l.wantsReport() {
		l.printReport(l.report(visitors))
		return
	}
	if refused := outages(visitors); len(refused) > 0 {
		for _, outage := range refused {
			l.out.say(styled.Text(styled.BadStrong, "! "+outage), 2)
		}
		l.out.println(nil)
	}
	l.out.println(words.Heading(l.document)...)
	l.out.say(styled.Text(styled.Plain, words.TrafficTotals(l.tally)), 2)
	for _, note := range l.notes(visitors) {
		l.out.say(styled.Text(styled.Dim, note), 2)
	}
	if len(visitors) == 0 {
		return
	}
	rows, details := len(visitors), len(visitors)
	if l.out.terminal && len(l.flags.crawlers) == 0 {
		rows, details = min(rows, mostVisitorRows), min(details, mostVisitorDetails)
	}
	l.out.println(nil)
	l.printTable(l.visitorTable(visitors[:rows]))
	if hidden := len(visitors) - rows; hidden > 0 {
		l.out.println(styled.Textf(styled.Dim, "and %s more; -a shows any of them", words.Number(hidden)))
	}
	worded := map[*robots.Rule]styled.Line{} // most crawlers follow the same rules
	for i, v := range visitors {
		if i < details || i < rows && v.Forbidden > 0 {
			l.printVisitor(v, worded)
		}
	}
	l.out.println(nil)
	l.out.say(styled.Text(styled.Strong, words.RuleBreakers(visitors)), 2)
}

// outages has those of the best known crawlers first.
func outages(visitors []*traffic.Visitor) (sentences []string) {
	for _, v := range slices.SortedStableFunc(slices.Values(visitors), func(a, b *traffic.Visitor) int { return int(b.Prominence) - int(a.Prominence) }) {
		if outage := words.Outage(v); outage != "" {
			sentences = append(sentences, outage)
		}
	}
	return sentences
}

func (l *logReader) notes(visitors []*traffic.Visitor) []string {
	notes := words.TrafficNotes(l.tally)
	switch {
	case len(visitors) == 0 && len(l.flags.crawlers) > 0:
		notes = append(notes, "No request claims to be from "+words.Audience(l.flags.crawlers, 3)+".")
	case len(visitors) > 0 && !l.verify:
		notes = append(notes, "Anyone can use a crawler's name. --verify checks the addresses by DNS.")
	}
	return notes
}

func (l *logReader) visitorTable(visitors []*traffic.Visitor) table.Table {
	t := table.Table{Columns: []string{"Claims to be", "Requests", table.Bar, "Against a rule", "Answers for robots.txt", "Verified", "Note"}}
	for _, v := range visitors {
		forbidden, verified := styled.Text(styled.Dim, "0"), styled.Text(styled.Dim, "no DNS check")
		if v.Forbidden > 0 {
			forbidden = styled.Text(styled.Bad, words.Number(v.Forbidden))
		}
		if traffic.CanVerify(v.Crawler) {
			verified = styled.Text(styled.Plain, words.Number(v.Verified))
		}
		note := ""
		if v.ObeysRobots == crawler.No || v.ObeysRobots == crawler.Partly {
			note = words.Remark(v.Crawler, v.Policy)
		}
		t.Add(styled.Text(styled.Strong, words.VisitorName(v)), styled.Text(styled.Plain, words.Number(v.Requests)),
			styled.Share(float64(v.Requests), float64(visitors[0].Requests), 10, styled.Accent, styled.Frame), forbidden, words.RobotsTxtAnswers(v), verified, styled.Text(styled.Warn, note))
	}
	if !l.verify {
		t.Drop("Verified")
	}
	if !l.wantsReport() {
		t.DropEmpty()
	}
	return t
}

func (l *logReader) printVisitor(v *traffic.Visitor, worded map[*robots.Rule]styled.Line) {
	l.out.println(nil, styled.Text(styled.Accent, words.VisitorName(v)).Addf(styled.Plain, ": the file forbids %s of %s", words.Number(v.Forbidden), words.Count(v.Requests, "request")))
	if caveat := words.Caveat(v.Crawler, v.Policy); caveat != "" {
		l.out.say(words.Note(styled.Warn, caveat), 4)
	}
	rules := v.Rules()
	shown := len(rules)
	if l.out.terminal && len(l.flags.crawlers) == 0 {
		shown = min(shown, mostVisitorRules)
	}
	shares := make([]share, shown)
	for i, count := range rules[:shown] {
		if worded[count.Rule] == nil {
			worded[count.Rule] = words.Basis(l.document.File, count.Verdict())
		}
		shares[i] = share{Sum: urllist.Sum{Count: count.Requests}, outcome: source.Blocked, rule: worded[count.Rule], note: "such as " + count.Sample}
	}
	l.printShares(shares, urllist.Sum{Count: v.Requests}, "")
	if hidden := len(rules) - shown; hidden > 0 {
		l.out.println(styled.Textf(styled.Dim, "  and %s; -a %s lists all", words.Count(hidden, "more rule"), v.Token))
	}
	for _, list := range [][2]string{{"Folders", words.TopList(&v.Folders, v.Requests, 5)}, {"Parameters", words.TopList(&v.Parameters, v.Requests, 5)}} {
		if list[1] != "" {
			l.out.say(styled.Text(styled.Dim, "  "+list[0]+": ").Add(styled.Plain, list[1]), 4)
		}
	}
}

func (l *logReader) report(visitors []*traffic.Visitor) *report.Report {
	r := &report.Report{Title: "robots.txt: what crawlers really fetched"}
	r.AddSource("Source", l.document)
	for _, sentence := range append(outages(visitors), words.RuleBreakers(visitors), words.TrafficTotals(l.tally)) {
		r.Headline = append(r.Headline, report.Text(sentence))
	}
	for _, note := range l.notes(visitors) {
		r.Notes = append(r.Notes, report.Text(note))
	}
	all, rules := l.visitorTable(visitors), table.Table{Title: "Forbidden requests", Columns: []string{"Claims to be", "Requests", "Line", "Rule", "Such as"}}
	all.Columns = append(all.Columns, "Folders", "Parameters")
	for i, v := range visitors {
		all.Rows[i] = append(all.Rows[i], report.Text(words.TopList(&v.Folders, 0, 3)), report.Text(words.TopList(&v.Parameters, 0, 3)))
		for _, rule := range v.Rules() {
			cells := append([]styled.Line{report.Text(words.VisitorName(v)), report.Number(rule.Requests)}, report.RuleCells(l.document.File, rule.Verdict())...)
			rules.Add(append(cells, report.Code(rule.Sample))...)
		}
	}
	r.Tables = []table.Table{all, rules}
	return r
}

type visitorJSON struct {
	Agent       string          `json:"agent,omitempty"`
	Fake        string          `json:"fake,omitempty"`
	Purpose     crawler.Purpose `json:"purpose"`
	Obeys       bool            `json:"obeys"`
	Requests    int             `json:"requests"`
	Blocked     int             `json:"blocked"`
	Verified    *int            `json:"verified,omitempty"`
	RobotsTxt   map[int]int     `json:"robots_txt"`
	Rules       []ruleJSON      `json:"rules"`
	Folders     map[string]int  `json:"folders"`
	Parameters  map[string]int  `json:"parameters"`
	Approximate bool            `json:"approximate"`
}

type ruleJSON struct {
	Line     int    `json:"line"`
	Rule     string `json:"rule"`
	Requests int    `json:"requests"`
	Sample   string `json:"sample"`
}

func topJSON(top *traffic.Top) map[string]int {
	counts := map[string]int{}
	for _, one := range top.First(20) {
		counts[one.Name] = one.Count
	}
	return counts
}

func (l *logReader) printJSON(visitors []*traffic.Visitor) {
	for _, v := range visitors {
		j := visitorJSON{
			Agent: v.Token, Purpose: v.Purpose, Obeys: v.ObeysRobots != crawler.No, Requests: v.Requests, Blocked: v.Forbidden, RobotsTxt: v.RobotsTxt,
			Rules: []ruleJSON{}, Folders: topJSON(&v.Folders), Parameters: topJSON(&v.Parameters), Approximate: v.Folders.Approximate || v.Parameters.Approximate,
		}
		if v.IsImpostor {
			j.Agent, j.Fake = "", v.Token
		} else if l.verify && traffic.CanVerify(v.Crawler) {
			j.Verified = &v.Verified
		}
		for _, rule := range v.Rules() {
			j.Rules = append(j.Rules, ruleJSON{rule.Verdict().Line(), rule.Verdict().RuleText(), rule.Requests, rule.Sample})
		}
		l.out.printJSON(j)
	}
	t := l.tally
	_, changed := t.LastChange()
	total := map[string]any{"total": t.Requests, "browsers": t.Browsers, "other_hosts": t.OtherHosts, "file_changed": changed}
	if t.First != 0 {
		total["from"], total["to"] = time.Unix(t.First, 0).UTC().Format(time.RFC3339), time.Unix(t.Last, 0).UTC().Format(time.RFC3339)
	}
	l.out.printJSON(total)
}
