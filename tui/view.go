package tui

import (
	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
	"robotsview/robots/lint"
)

// View draws the rows that are in sight, and changes nothing.
func (m *Model) View() tea.View {
	rows, cursor := m.frame()
	theme := m.theme()
	content := make([]byte, 0, 4*m.width*len(rows))
	for i, row := range rows {
		if i > 0 {
			content = append(content, '\n')
		}
		content = theme.Render(content, row)
	}
	view := tea.NewView(string(content))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	if cursor != nil && cursor.X < m.width && cursor.Y < m.height {
		view.Cursor = &tea.Cursor{Position: *cursor, Shape: tea.CursorBar}
	}
	return view
}

// frame returns the screen's rows, and the cursor if a field has one.
func (m *Model) frame() ([]display.Line, *tea.Position) {
	if m.width <= 0 || m.height <= 0 {
		return nil, nil
	}
	rows := make([]display.Line, 0, m.layout.lastRow+1)
	rows = append(rows, m.header(), m.tabRow())

	list := m.list.view(m)
	source, cursor := m.source.view(m)
	if m.layout.source.x == 0 {
		rows = append(append(rows, list...), source...)
	} else {
		for i := range list {
			rows = append(rows, append(list[i], source[i]...))
		}
	}
	path, pathCursor := m.pathRow()
	if m.focus == inPath {
		cursor = &tea.Position{X: pathCursor, Y: m.layout.pathRow}
	}
	rows = append(append(rows, path), m.answerRows()...)
	last, finderCursor := m.lastRow()
	if m.finder != nil {
		cursor = &tea.Position{X: finderCursor, Y: m.layout.lastRow}
	}
	rows = append(rows, last)
	if wrapped := m.notice.Wrap(m.width-2, 0); m.finder == nil && len(wrapped) > 1 && len(wrapped) < len(rows) {
		for i, row := range wrapped {
			rows[len(rows)-len(wrapped)+i] = display.Join(margin, row)
		}
	}

	if m.dialog != nil {
		cursor = m.dialog.drawOver(m, rows)
	}
	// On a screen of a few rows, the path and the verdict are what matter.
	if extra := len(rows) - m.height; extra > 0 {
		skipped := min(extra, 2)
		rows, cursor = rows[skipped:skipped+m.height], nil
	}
	return rows, cursor
}

var margin = display.Text(display.Plain, " ")

// across spreads two lines over the screen, within its margins.
func (m *Model) across(left, right display.Line) display.Line {
	return display.Join(margin, display.Spread(left, right, max(0, m.width-2))).Clip(m.width)
}

func (m *Model) header() display.Line {
	d := m.document
	var flags display.Line
	if d.Draft {
		flags = flags.Add(display.Plain, "  ").Add(display.Warn|display.Selected, " DRAFT ")
	}
	if m.lesson != nil {
		return m.across(display.Join(m.lesson.heading(), flags), m.lesson.progress())
	}
	if m.disk.newer != nil {
		flags = flags.Add(display.Warn, "  changed on disk")
	}
	right := display.FindingCounts(m.findings.report.Findings, lint.Warning)
	if waiting := m.jobs.awaited(); waiting != nil {
		right = display.Text(display.Accent, m.jobs.spinner()+" "+waiting.label)
	}
	if m.opening.awaited {
		return m.across(display.Text(display.Strong, d.Address.Name), right)
	}
	for _, problem := range display.Problems(d) {
		flags = flags.Add(display.Warn, "  ! "+problem.Label)
	}
	facts := display.Text(display.Dim, "  "+display.Facts(d))
	// A long name gives way from its start, where it says least.
	name := display.Text(display.Strong, d.Address.Name)
	if room := max(m.width/4, m.width-3-flags.Width()-facts.Width()-right.Width()); name.Width() > room {
		name = display.Join(display.Text(display.Dim, "…"), name.Cut(name.Width()-room+1, name.Width()))
	}
	return m.across(display.Join(name, flags, facts), right)
}

func (m *Model) tabLabels() []display.Line {
	labels := make([]display.Line, len(m.lists))
	for i, l := range m.lists {
		title, count := l.tab.title()
		if m.width >= 60 && count != "" {
			title += " " + count
		}
		labels[i] = display.Text(display.Dim, " "+title+" ")
		if l == m.list {
			labels[i] = display.Text(display.Accent|display.Selected, " "+title+" ")
		}
		if m.width >= 60 {
			labels[i] = display.Join(margin, labels[i])
		}
	}
	return labels
}

func (m *Model) tabRow() display.Line {
	tabs := display.Join(m.tabLabels()...)
	reading := display.Textf(display.Dim, "%s reading ", m.shown.crawler.Reading)
	if m.query.reading != nil {
		reading = display.Textf(display.Warn, "forced: %s reading ", m.shown.crawler.Reading)
	} else if tabs.Width()+reading.Width() >= m.width {
		reading = nil
	}
	return display.Spread(tabs, reading, m.width)
}

func (m *Model) lastRow() (_ display.Line, cursor int) {
	switch {
	case m.finder != nil:
		label := display.Text(display.Accent, " / ")
		text, cursor := m.finder.view(display.Text(display.Plain, m.finder.text), m.width/2)
		return display.Spread(display.Join(label, text), display.Join(m.notice, margin), m.width), label.Width() + cursor
	case m.notice != nil:
		return m.across(m.notice, nil), 0
	default:
		return m.across(m.hints(m.width-2), nil), 0
	}
}
