package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// farAway is a step past the end of any list.
const farAway = 1 << 30

// A window is a cursor in some rows, and the first of them in view.
type window struct{ cursor, top int }

func clamp(n, low, high int) int { return max(low, min(n, high)) }

// settle keeps the cursor and the view within count rows.
func (w *window) settle(count, height int) {
	w.cursor, w.top = clamp(w.cursor, 0, count-1), clamp(w.top, 0, count-height)
}

// follow scrolls as little as brings the cursor into view.
func (w *window) follow(count, height int) {
	w.settle(count, height)
	w.top = clamp(w.top, w.cursor-max(height, 1)+1, w.cursor)
}

// jump goes to a row, and scrolls only if that is out of sight.
func (w *window) jump(row, count, height int) {
	if w.cursor = row; height > 0 && (row < w.top || row >= w.top+height) {
		w.top = row - height/2
	}
	w.settle(count, height)
}

func (m *Model) step(rows int) {
	if m.focus == inList {
		m.list.step(m, rows)
		return
	}
	m.source.cursor += rows
	m.source.follow(m.source.file.LineCount(), m.layout.source.inner().height)
}

// page scrolls the source when the path field has the focus.
func (m *Model) page(direction int) {
	pane, view := m.layout.source, &m.source.window
	if m.focus == inList {
		pane, view = m.layout.list, &m.list.window
	}
	rows := direction * max(1, pane.inner().height-1)
	view.top += rows
	m.step(rows)
}

func (m *Model) sideways(direction int) {
	if m.focus == inSource {
		m.source.left = max(0, m.source.left+direction*8)
	} else if fold := m.list.selected().fold; fold != nil {
		m.list.cursor = fold(direction > 0)
		m.list.jump(m.list.cursor, m.list.rows.count, m.layout.list.inner().height)
	}
}

func (m *Model) turnTab(step int) {
	m.showTab(m.lists[(slices.Index(m.lists, m.list)+step+len(m.lists))%len(m.lists)].tab)
}

// escape undoes the nearest thing: a wait, a filter, or being where one is.
func (m *Model) escape() {
	switch waiting := m.jobs.awaited(); {
	case waiting != nil && !m.opening.awaited:
		m.jobs.stop(waiting)
		m.tell("Stopped.")
	case m.focus == inList && m.list.filter != "":
		m.list.filter = ""
	case m.focus == inSource && m.source.sought != "":
		m.source.sought = ""
	case m.focus == inPath:
		m.moveFocus(inList)
	default:
		m.moveFocus(inPath)
	}
}

func (m *Model) startFinder() {
	m.finder = &field{}
	m.applyFinder()
}

func (m *Model) applyFinder() {
	if m.focus == inList {
		m.list.filter, m.list.window, m.list.moved = m.finder.text, window{}, m.finder.text != ""
		return
	}
	m.source.sought = m.finder.text
	m.source.findNext(m, 0)
}

// pressInFinder leaves to the actions the keys that it has no use for.
func (m *Model) pressInFinder(key tea.KeyPressMsg) bool {
	switch {
	case key.String() == "esc":
		m.startFinder()
		m.finder = nil
	case key.String() == "enter":
		m.finder = nil
	case m.finder.press(key):
		m.applyFinder()
	default:
		return false
	}
	return true
}
