package words

import (
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/robots"
)

// This file is the table of rules within an explanation.

// A ruleRow is a rule with what became of it.
type ruleRow struct {
	tone    styled.Tone
	mark    string
	rule    *robots.Rule
	ranked  bool
	comment string
}

func (e *explainer) ruleRows() (rows []ruleRow, foreign int) {
	for i, rule := range e.Matches[:min(mostRules, len(e.Matches))] {
		row := ruleRow{styled.Dim, LoserMark, rule, true, implied(rule)}
		if i == 0 {
			row.tone, row.mark = OutcomeTone(e.Outcome), WinnerMark
			row.comment = strings.Trim(tiebreaks[e.Tiebreak]+"; "+row.comment, "; ")
		}
		rows = append(rows, row)
	}
	for _, miss := range e.NearMisses[:min(mostRules, len(e.NearMisses))] {
		rows = append(rows, ruleRow{tone: styled.Warn, mark: NearMissMark, rule: miss.Rule, comment: misses[miss.Cause]})
	}
	// Of other groups, those that the crawler would follow but for its own come first.
	var others []ruleRow
	view := e.Policy.View
	spare := e.PassedOver
	for _, rule := range e.Elsewhere {
		row := ruleRow{tone: styled.Dim, mark: ElsewhereMark, rule: rule}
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
			foreign++
			if foreign == 1 {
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
		line := styled.Join(styled.Text(styled.Plain, "  "), styled.Text(row.tone, row.mark), styled.Textf(styled.Dim, " %*d  ", digits, row.rule.Line), Rule(row.rule).Fit(ruleWidth))
		if row.ranked && e.Policy.View.Reading.RanksByLength() {
			bar := styled.Text(row.tone, strings.Repeat("━", (row.rule.Length*barWidth+longest-1)/longest))
			line = styled.Join(line.Add(styled.Plain, "  "), bar.Pad(barWidth)).Addf(styled.Plain, " %*d", len(strconv.Itoa(longest)), row.rule.Length)
		}
		tone := styled.Dim
		if row.rule == e.Rule {
			tone = styled.Plain
		}
		if row.comment != "" {
			line = line.Add(tone, "  "+row.comment)
		}
		e.rows = append(e.rows, line.Clip(e.width))
	}
	if hidden := len(e.Matches) - mostRules; hidden > 0 {
		e.say(styled.Textf(styled.Dim, "  %s %s more match and lose.", LoserMark, Number(hidden)))
	}
	if foreign > 0 {
		e.say(styled.Textf(styled.Dim, "  %s %s in other crawlers' groups match, but do not apply.", ElsewhereMark, Count(foreign, "rule")))
	}
}
