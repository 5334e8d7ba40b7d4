package tui

import tea "charm.land/bubbletea/v2"

func (m *Model) click(mouse tea.Mouse) {
	if mouse.Button != tea.MouseLeft {
		return
	}
	m.notice = nil
	list, source := m.layout.list.inner(), m.layout.source.inner()
	switch {
	case m.dialog != nil:
		m.dialog.click(m, mouse)
	case mouse.Y == m.layout.tabsRow:
		x := 0
		for i, label := range m.tabLabels() {
			if x += label.Width(); mouse.X < x {
				m.showTab(m.lists[i].tab)
				break
			}
		}
	case list.holds(mouse):
		// The first click previews a row, and the second chooses it.
		row := m.list.top + mouse.Y - list.y
		again := m.focus == inList && m.list.cursor == row
		m.moveFocus(inList)
		if row < m.list.rows.count && !m.list.rows.at(row).inert {
			if m.list.cursor, m.list.moved = row, true; again || m.list.selected().choose != nil {
				m.list.choose(m)
			}
		}
	case source.holds(mouse):
		m.moveFocus(inSource)
		m.source.cursor = m.source.top + mouse.Y - source.y
	case mouse.Y == m.layout.pathRow && mouse.X < m.prompt().Width():
		m.moveFocus(inPath)
		m.pickCrawler()
	case mouse.Y == m.layout.pathRow || m.layout.answer.holds(mouse):
		m.moveFocus(inPath)
	}
}

func (m *Model) wheel(mouse tea.Mouse) {
	rows := map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[mouse.Button]
	switch {
	case m.dialog != nil:
		m.dialog.step(m, rows)
	case m.layout.list.holds(mouse):
		m.list.top += rows
		m.list.scrolled = true
	case m.layout.source.holds(mouse) && m.source.editing == nil:
		m.source.top += rows
	}
}
