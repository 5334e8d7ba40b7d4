package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/robots"
)

const inForceMark = "▌"

// sourcePane shows the file's lines. Its window counts them from 0.
type sourcePane struct {
	window
	left int // the first column in view

	of   *robots.File // the document's
	file *robots.File // the same, or its decoded text

	pinned    int // a line to bring into view at the next refresh, before any winner
	previewed int // the line of the row that was last previewed
	height    int

	sought  string
	folded  string // the text of file in lower case, made on the first search
	editing *lineEdit
}

func (p *sourcePane) digits() int {
	if p.file == nil {
		return 2
	}
	return max(2, len(strconv.Itoa(p.file.LineCount())))
}

// refresh scrolls to what the user is looking at, if that is out of sight.
func (p *sourcePane) refresh(m *Model) {
	if p.of != m.document.File {
		p.of, p.file, p.folded = m.document.File, m.document.File, ""
		if p.of.Format() == robots.UTF16 {
			p.file = robots.Parse(p.of.Decoded())
		}
	}
	count, height := p.file.LineCount(), m.layout.source.inner().height
	line := p.pinned
	r, previewing := m.previewedRow()
	switch {
	case line > 0:
	case previewing && r.line > 0 && (r.line != p.previewed || m.shown.changed):
		line, p.left = r.line, 0
	case m.shown.changed && m.focus != inSource && !m.concealed():
		line, p.left = p.decidingLine(m.shown.answer, height), 0
	case height != p.height:
		line = p.cursor + 1
	}
	if p.pinned, p.previewed, p.height = 0, r.line, height; line > 0 {
		p.jump(line-1, count, height)
	}
	p.settle(count, height)
}

// decidingLine returns the winner's line. Without a winner it is that of the
// group in force, unless some of that is in sight already.
func (p *sourcePane) decidingLine(a *source.Answer, height int) int {
	switch {
	case a == nil || len(a.Policy.Agents) == 0:
		return 0
	case a.Rule != nil:
		return a.Line()
	}
	for line := p.top + 1; line <= p.top+height; line++ {
		if a.Policy.Follows(line) {
			return 0
		}
	}
	return a.Policy.Agents[0].Line
}

func (p *sourcePane) view(m *Model) (_ []display.Line, cursor *tea.Position) {
	area := m.layout.source.inner()
	view := p.file.View(m.shown.crawler.Reading)
	last := min(p.file.LineCount(), p.top+area.height)
	marks := marksOf(m, p.top+1, last)
	width := max(0, area.width-p.gutterWidth(m))
	var rows []display.Line
	for number := p.top + 1; number <= last; number++ {
		left := p.left
		if p.editing != nil && number == p.cursor+1 {
			left = max(0, p.editing.column()-width+1)
		}
		// No character takes more than four bytes, so the rest is out of sight.
		text := scrolled(p.markSought(display.SourceLine(view, number, 4*(left+width+1))), left, width)
		row := display.Join(p.gutter(m, number, marks[number]), text.Fit(width))
		switch {
		case number != p.cursor+1:
		case p.editing != nil:
			cursor = &tea.Position{X: area.x + p.gutterWidth(m) + p.editing.column() - left, Y: area.y + len(rows)}
		case m.focus == inSource || number == p.previewed:
			row = row.With(display.Selected)
		}
		rows = append(rows, row)
	}
	b := border{focused: m.focus == inSource, status: position(p.window, p.file.LineCount(), area.height)}
	switch cut := p.of.CutLine(); {
	case m.opening.awaited:
	case p.file != p.of:
		b.title = display.Text(display.Warn, "decoded from UTF-16; crawlers see none of this")
	case p.file.Status()/100 != 2:
		rows = wrap(area.width, display.Textf(display.Dim, "No file: the server answers %s.", display.Status(p.file.Status())))
	case p.file.LineCount() == 0:
		rows = wrap(area.width, display.Text(display.Dim, "The file is empty."))
	case cut > 0 && last >= cut:
		b.title = display.Textf(display.Warn, "crawlers stop reading in line %d", cut)
	}
	return b.around(m.layout.source, rows), cursor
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
		return len(display.Number(s.most)) + 2
	}
	return 0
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
			hits = display.Number(s.hits[number]) + "×"
		}
		gutter = gutter.Addf(display.Code, "%*s ", width-1, hits)
	}
	return gutter
}
