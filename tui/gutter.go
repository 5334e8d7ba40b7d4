package tui

import (
	"strconv"

	"robotsview/internal/display"
	"robotsview/robots"
)

const inForceMark = "▌"

func (p *sourcePane) digits() int {
	if p.file == nil {
		return 2
	}
	return max(2, len(strconv.Itoa(p.file.LineCount())))
}

// marksOf returns the mark of each rule that the answer speaks of, within
// some lines.
func marksOf(m *Model, first, last int) map[int]display.Line {
	a := m.shown.answer
	if a == nil || m.concealed() {
		return nil
	}
	marks := map[int]display.Line{}
	put := func(rule *robots.Rule, tone display.Tone, mark string) {
		if first <= rule.Line && rule.Line <= last {
			marks[rule.Line] = display.Text(tone, mark)
		}
	}
	for _, rule := range a.Elsewhere {
		put(rule, display.Dim, display.ElsewhereMark)
	}
	for _, miss := range a.NearMisses {
		put(miss.Rule, display.Warn, display.NearMissMark)
	}
	for _, rule := range a.Matches {
		put(rule, display.Dim, display.LoserMark)
	}
	if a.Rule != nil {
		put(a.Rule, display.OutcomeTone(a.Outcome), display.WinnerMark)
	}
	return marks
}

func (p *sourcePane) hitsWidth(m *Model) int {
	if s := m.urls.sorted; s != nil && s.most > 0 && m.layout.source.width > 32 {
		return min(len(strconv.Itoa(s.most)), 4) + 2
	}
	return 0
}

// brief writes a count in at most four cells.
func brief(count int) string {
	switch {
	case count >= 1_000_000:
		return strconv.Itoa(count/1_000_000) + "M"
	case count >= 10_000:
		return strconv.Itoa(count/1000) + "k"
	default:
		return strconv.Itoa(count)
	}
}

func (p *sourcePane) gutterWidth(m *Model) int { return 6 + p.digits() + p.hitsWidth(m) }

// gutter shows the group in force, the rule's mark, the line's number, its
// worst finding, and how many listed URLs it decides.
func (p *sourcePane) gutter(m *Model, number int, mark display.Line) display.Line {
	bar, finding := margin, margin
	if a := m.shown.answer; a != nil && a.Policy.Follows(number) && !m.concealed() {
		bar = display.Text(display.Code, inForceMark)
	}
	if severity, ok := m.findings.marks[number]; ok && !m.concealed() {
		finding = display.SeverityMark(severity)
	}
	gutter := display.Join(bar, mark.Pad(1), display.Textf(display.Dim, " %*d", p.digits(), number), margin, finding, margin)
	if width := p.hitsWidth(m); width > 0 {
		hits := ""
		if s := m.urls.sorted; s.hits[number] > 0 && s.document == m.document {
			hits = brief(s.hits[number]) + "×"
		}
		gutter = gutter.Addf(display.Code, "%*s ", width-1, hits)
	}
	return gutter
}
