package words

import (
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/robots"
)

// This file has the tables of rules within an explanation.

// A ruleRow is a rule with what became of it.
type ruleRow struct {
	mark    styled.Line
	rule    *robots.Rule
	bar     styled.Tone // Plain for a rule that does not compete
	comment string
}

var misses = map[robots.MissCause]string{
	robots.LetterCase:       "would match, but the letter case differs",
	robots.TrailingSlash:    "would match, but for a slash at the end",
	robots.QueryAfterAnchor: "would match, but $ allows no query",
	robots.LocalePrefix:     "would match without the language prefix",
}

var implied = map[robots.Form]string{robots.IndexFolder: "Google allows its folder too", robots.EmptyDisallow: "to Yandex this is Allow: /"}

// ruleRows returns the rules of the crawler's own groups, and those of others.
func (e *explainer) ruleRows() (inForce, outside []ruleRow) {
	for i, rule := range e.Matches[:min(e.most, len(e.Matches))] {
		row := ruleRow{styled.Text(styled.Dim, LoserMark), rule, styled.Dim, implied[rule.Form]}
		if i == 0 {
			row.mark, row.bar = styled.Text(OutcomeTone(e.Outcome), WinnerMark), OutcomeTone(e.Outcome)
		}
		inForce = append(inForce, row)
	}
	for _, miss := range e.NearMisses[:min(e.most, len(e.NearMisses))] {
		inForce = append(inForce, ruleRow{mark: styled.Text(styled.Warn, NearMissMark), rule: miss.Rule, comment: misses[miss.Cause]})
	}
	var foreign []ruleRow // they come after those that the crawler would follow but for its own group
	for _, rule := range e.Elsewhere {
		row, group := ruleRow{mark: styled.Text(styled.Dim, ElsewhereMark), rule: rule}, e.Policy.View.GroupAt(rule.Line)
		switch name := e.PassedOver[group]; {
		case len(outside) == mostRules:
		case group == nil:
			row.comment = "matches, but is in no group"
			outside = append(outside, row)
		case name != "":
			row.comment = "matches, but the " + name + " group does not apply"
			outside = append(outside, row)
		case e.full && len(foreign) < 3:
			row.comment = "matches, but is for " + Excerpt(group.Agents[0].Value, 40)
			foreign = append(foreign, row)
		}
	}
	return inForce, append(outside, foreign...)
}

// table lines rules up, with a bar for the length of each that competes.
func (e *explainer) table(rows []ruleRow) {
	digits, ruleWidth := 0, 0
	for _, row := range rows {
		digits, ruleWidth = max(digits, len(strconv.Itoa(row.rule.Line))), max(ruleWidth, Rule(row.rule).Width())
	}
	ruleWidth = min(ruleWidth, max(e.width/2, e.width-60))
	longest, barWidth := 1, 0
	if e.Rule != nil {
		longest = max(e.Rule.Length, 1)
		barWidth = max(0, min(longest, 16, e.width-ruleWidth-digits-24))
	}
	for _, row := range rows {
		line := styled.Join(styled.Text(styled.Plain, "  "), row.mark, styled.Textf(styled.Dim, " %*d  ", digits, row.rule.Line), Rule(row.rule).Fit(ruleWidth))
		if row.bar != styled.Plain && len(e.Matches) > 1 && e.Policy.View.Reading.RanksByLength() {
			bar := styled.Text(row.bar, strings.Repeat("━", (row.rule.Length*barWidth+longest-1)/longest))
			line = styled.Join(line.Add(styled.Plain, "  "), bar.Pad(barWidth)).Addf(styled.Plain, " %*d", len(strconv.Itoa(longest)), row.rule.Length)
			if row.rule == e.Rule {
				line = line.Add(styled.Dim, strings.TrimPrefix(Count(row.rule.Length, "character"), Number(row.rule.Length)))
			}
		}
		if row.comment != "" {
			line = line.Add(styled.Dim, "  "+row.comment)
		}
		e.rows = append(e.rows, line.Wrap(e.width, 6)...)
		if rule := Rule(row.rule); e.full && row.rule == e.Rule && rule.Width() > ruleWidth {
			e.say(styled.Join(styled.Text(styled.Dim, "    In full: "), rule))
		}
	}
}
