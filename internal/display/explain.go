package display

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// The marks of a rule, in the explanation and in the source pane.
const (
	WinnerMark    = "●"
	LoserMark     = "○"
	ElsewhereMark = "·"
	NearMissMark  = "≈"
)

// mostRules bounds each list of rules in an explanation.
const mostRules = 40

// Explanation returns an answer in full, the most important first, in rows
// of at most a width. Asides go right below the verdict.
func Explanation(a *source.Answer, width int, asides ...Line) []Line {
	e := explainer{Answer: a, width: width}
	if a.Outcome == source.OtherSite {
		e.say(Badge(a.Outcome).Addf(Plain, "  This file governs only %s. That URL has its own, at %s/robots.txt.", a.Document.Site, a.Target.Origin))
		e.say(asides...)
		return e.rows
	}
	e.say(Badge(a.Outcome).Add(Plain, "  "+groupChoice(a.Crawler, a.Policy, a.Verdict)))
	e.say(asides...)
	e.note(Warn, Hint(a.Crawler))
	e.note(Warn, Caveat(a.Crawler, a.Policy))
	if format := a.Document.File.Format(); format != robots.PlainText {
		e.note(Warn, Troubles(a.Document)[0].Sentence)
	}
	if a.Rule == nil && len(a.Policy.Groups) > 0 && !a.Exempt {
		e.say(Text(Plain, "  No rule there matches, so the path is open."))
	}
	e.rules()
	if a.Document.File.CutLine() > 0 && a.Policy.Access == robots.ByRules && a.Document.File.Settled() {
		e.note(Dim, Troubles(a.Document)[0].Sentence)
	}
	e.dissent()
	e.extras()
	if a.Crawler.Suggest() == "" {
		e.note(Dim, assumptions(a.Crawler, a.Policy))
	}
	return e.rows
}

type explainer struct {
	*source.Answer
	width int
	rows  []Line
}

func (e *explainer) say(lines ...Line) {
	for _, line := range lines {
		e.rows = append(e.rows, line.Wrap(e.width, 4)...)
	}
}

func (e *explainer) note(tone Tone, sentence string) {
	if sentence != "" {
		e.say(Note(tone, sentence))
	}
}

// Note returns a sentence as a row of an explanation.
func Note(tone Tone, sentence string) Line {
	if tone == Warn {
		return Text(tone, "  ! "+sentence)
	}
	return Text(tone, "  "+sentence)
}

// A ruleRow is a rule with what became of it.
type ruleRow struct {
	mark    Line
	rule    *robots.Rule
	ranked  bool
	comment string
}

func (e *explainer) ruleRows() (rows []ruleRow, foreign int) {
	for i, rule := range e.Matches[:min(mostRules, len(e.Matches))] {
		row := ruleRow{Text(Dim, LoserMark), rule, true, implied(rule)}
		if i == 0 {
			row.mark = Text(OutcomeTone(e.Outcome), WinnerMark)
			row.comment = strings.Trim(tiebreaks[e.Tiebreak]+"; "+row.comment, "; ")
		}
		rows = append(rows, row)
	}
	for _, miss := range e.NearMisses[:min(mostRules, len(e.NearMisses))] {
		rows = append(rows, ruleRow{mark: Text(Warn, NearMissMark), rule: miss.Rule, comment: misses[miss.Cause]})
	}
	// Of other groups, those that the crawler would follow but for its own come first.
	var others []ruleRow
	view := e.Policy.View
	spare := e.spareGroups()
	for _, rule := range e.Elsewhere {
		row := ruleRow{mark: Text(Dim, ElsewhereMark), rule: rule}
		group := view.GroupAt(rule.Line)
		switch name := spare[group]; {
		case len(rows) >= 3*mostRules:
			foreign++
		case group == nil:
			row.comment = "matches, but stands in no group"
			rows = append(rows, row)
		case name != "":
			row.comment = "matches, but the " + name + " group does not apply"
			rows = append(rows, row)
		default:
			if foreign++; foreign == 1 {
				row.comment = "matches, but is for " + Excerpt(group.Agents[0].Value, 40)
				others = append(others, row)
			}
		}
	}
	if foreign == 1 && len(others) == 1 {
		return append(rows, others...), 0
	}
	return rows, foreign
}

// spareGroups returns the groups of * and of the crawler's fallback tokens.
func (e *explainer) spareGroups() map[*robots.Group]string {
	spare := map[*robots.Group]string{}
	if len(e.Elsewhere) == 0 {
		return spare
	}
	for _, token := range append(slices.Clone(e.Crawler.Fallback), robots.Star) {
		only := robots.Crawler{Tokens: []string{token}, IgnoresStar: true, Reading: e.Crawler.Reading}
		for _, group := range e.Document.File.For(only).Groups {
			spare[group] = token
		}
	}
	return spare
}

var tiebreaks = map[robots.Tiebreak]string{
	robots.Unopposed:    "the only match",
	robots.Longest:      "longest match wins",
	robots.AllowOnTie:   "a tie: Allow wins",
	robots.FirstOfEqual: "first of equals",
	robots.FirstInFile:  "first match wins",
}

var misses = map[robots.MissCause]string{
	robots.LetterCase:       "misses only by letter case",
	robots.TrailingSlash:    "misses only by a trailing slash",
	robots.QueryAfterAnchor: "misses only because $ allows no query",
}

func implied(rule *robots.Rule) string {
	switch rule.Form {
	case robots.IndexFolder:
		return "Google opens its folder too"
	case robots.EmptyDisallow:
		return "to Yandex this is Allow: /"
	default:
		return ""
	}
}

// rules lays the rules out as a table, with a bar for each one's length.
func (e *explainer) rules() {
	rows, foreign := e.ruleRows()
	digits, ruleWidth := 0, 0
	for _, row := range rows {
		digits, ruleWidth = max(digits, len(strconv.Itoa(row.rule.Line))), max(ruleWidth, Rule(row.rule).Width())
	}
	ruleWidth = min(ruleWidth, max(e.width/2, e.width-60))
	longest, barWidth := 1, 0
	if e.Rule != nil && e.Policy.View.Reading.RanksByLength() {
		longest = max(e.Rule.Length, 1)
		barWidth = max(0, min(longest, 16, e.width-ruleWidth-digits-32))
	}
	for _, row := range rows {
		line := Join(Text(Plain, "  "), row.mark, Textf(Dim, " %*d  ", digits, row.rule.Line), Rule(row.rule).Fit(ruleWidth))
		if row.ranked && e.Policy.View.Reading.RanksByLength() {
			bar := Text(row.mark[0].tone, strings.Repeat("━", (row.rule.Length*barWidth+longest-1)/longest))
			line = Join(line.Add(Plain, "  "), bar.Pad(barWidth)).Addf(Plain, " %*d", len(strconv.Itoa(longest)), row.rule.Length)
		}
		tone := Dim
		if row.rule == e.Rule {
			tone = Plain
		}
		if row.comment != "" {
			line = line.Add(tone, "  "+row.comment)
		}
		e.rows = append(e.rows, line.Clip(e.width))
	}
	if hidden := len(e.Matches) - mostRules; hidden > 0 {
		e.say(Textf(Dim, "  %s %s more match and lose.", LoserMark, Number(hidden)))
	}
	if foreign > 0 {
		e.say(Textf(Dim, "  %s %s in other crawlers' groups match, but do not apply.", ElsewhereMark, Count(foreign, "rule")))
	}
}

func (e *explainer) dissent() {
	var names []string
	for _, reading := range e.Dissent {
		names = append(names, reading.String())
	}
	switch other := source.OutcomeOf(!e.Allowed); {
	case len(names) == 1:
		e.note(Warn, fmt.Sprintf("Crawlers disagree: in the %s reading this is %s.", names[0], other))
	case len(names) > 1:
		e.note(Warn, fmt.Sprintf("Crawlers disagree: in the %s readings this is %s.", Series(names...), other))
	}
}

func (e *explainer) extras() {
	if seconds, line := e.Policy.CrawlDelay(); line > 0 {
		remark := ""
		switch e.Crawler.CrawlDelay {
		case crawler.No:
			remark = ", which " + e.Crawler.Operator + " ignores"
		case crawler.Unknown:
			remark = "; whether it is obeyed is not confirmed"
		}
		e.note(Dim, fmt.Sprintf("Crawl-delay (line %d): %s between requests%s.", line, Seconds(seconds), remark))
	}
	fields := e.Preferences()
	for _, field := range fields[:min(mostRules, len(fields))] {
		remark := "a stated preference; it blocks nothing"
		if field.Kind == robots.CleanParam {
			remark = "only Yandex drops these parameters"
		}
		e.note(Dim, fmt.Sprintf("%s (line %d): %s (%s).", field.Kind.Key(), field.Line, Excerpt(field.Value, 200), remark))
	}
}

// Seconds writes a Crawl-delay.
func Seconds(seconds float64) string {
	switch seconds {
	case 0:
		return "no pause"
	case 1:
		return "1 second"
	default:
		return strconv.FormatFloat(seconds, 'f', -1, 64) + " seconds"
	}
}

// MatchedPath shows the path as it was compared, with the bytes that the
// winner's literal text and its wildcards took.
func MatchedPath(a *source.Answer) Line {
	if a.Outcome == source.OtherSite {
		return Text(Plain, string(a.Target.Path))
	}
	path := string(a.Subject.Path())
	var l Line
	done := 0
	for _, literal := range a.Literals {
		l, done = l.Add(Wild, path[done:literal.Start]).Add(Literal, path[literal.Start:literal.End]), literal.End
	}
	if a.Rule != nil && a.Policy.View.Reading.HasWildcards() && strings.HasSuffix(strings.TrimSuffix(a.Rule.Value, "$"), "*") {
		return l.Add(Wild, path[done:])
	}
	return l.Add(Plain, path[done:])
}

// Question says what an answer is to.
func Question(a *source.Answer) Line {
	return Join(Text(Accent, Name(a.Crawler)).Addf(Dim, " (%s reading) › ", a.Crawler.Reading), MatchedPath(a))
}

// Report returns an answer with all that it needs to stand alone.
func Report(a *source.Answer, width int, asides ...Line) []Line {
	return slices.Concat(Heading(a.Document), []Line{Question(a)}, Explanation(a, width, asides...))
}
