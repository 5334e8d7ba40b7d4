package tui

import (
	tea "charm.land/bubbletea/v2"

	"robotsview/fetch"
	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/robots"
)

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
func (p *sourcePane) decidingLine(a *source.ExplainedResult, height int) int {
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
		rows = wrap(area.width, display.Textf(display.Dim, "No file: the server answers %s.", fetch.Status(p.file.Status())))
	case p.file.LineCount() == 0:
		rows = wrap(area.width, display.Text(display.Dim, "The file is empty."))
	case cut > 0 && last >= cut:
		b.title = display.Textf(display.Warn, "crawlers stop reading in line %d", cut)
	}
	return b.around(m.layout.source, rows), cursor
}
