package tui

import (
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/tui/widget"
)

const inForceMark = "▌"

var inForceBar = styled.Text(styled.Code, inForceMark)

func lineDigits(file *robots.File) int { return max(2, len(strconv.Itoa(file.LineCount()))) }

// marksOf returns the mark of each rule that the answer speaks of, within
// some lines.
func marksOf(a *source.ExplainedResult, first, last int) map[int]styled.Line {
	if a == nil {
		return nil
	}
	marks := map[int]styled.Line{}
	put := func(rule *robots.Rule, tone styled.Tone, mark string) {
		if first <= rule.Line && rule.Line <= last {
			marks[rule.Line] = styled.Text(tone, mark)
		}
	}
	for _, rule := range a.Elsewhere {
		put(rule, styled.Dim, words.ElsewhereMark)
	}
	for _, miss := range a.NearMisses {
		put(miss.Rule, styled.Warn, words.NearMissMark)
	}
	for _, rule := range a.Matches {
		put(rule, styled.Dim, words.LoserMark)
	}
	if a.Rule != nil {
		put(a.Rule, words.OutcomeTone(a.Outcome), words.WinnerMark)
	}
	return marks
}

// gutter shows the group in force, the rule's mark, the line's number, and
// the columns of the tabs.
func (p *sourcePane) gutter(v view, number int, mark styled.Line) styled.Line {
	bar := widget.Margin
	if v.shown.follows(number) {
		bar = inForceBar
	}
	if mark == nil {
		mark = widget.Margin
	}
	digits := strconv.Itoa(number)
	label := strings.Repeat(" ", 1+max(0, lineDigits(p.file)-len(digits))) + digits + " "
	return styled.Join(bar, mark, styled.Text(styled.Dim, label), v.annotations(v, number))
}
