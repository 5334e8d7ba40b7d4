package display

import (
	"slices"
	"strconv"
	"strings"

	"robotsview/robots"
)

// This file is the table of rules within an explanation.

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
		only := robots.Identity{Tokens: []string{token}, IgnoresStar: true, Reading: e.Crawler.Reading}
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
