package tui

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"robotsview/internal/output/styled"
	"robotsview/tui/widget"
)

// View draws the rows that are in sight, and changes nothing.
func (m *Model) View() tea.View {
	rows, cursor := m.screen()
	// On a screen of a few rows, the path and the verdict are what matter.
	if extra := len(rows) - m.size.Y; extra > 0 {
		rows, cursor = rows[min(extra, 2):][:m.size.Y], nil
	}
	drawn := tea.NewView(strings.Join(rows, "\n"))
	drawn.AltScreen, drawn.MouseMode = true, tea.MouseModeCellMotion
	if cursor != nil && cursor.In(image.Rectangle{Max: m.size}) {
		drawn.Cursor = &tea.Cursor{Position: tea.Position{X: cursor.X, Y: cursor.Y}, Shape: tea.CursorBar}
	}
	return drawn
}

// screen returns the rendered rows, and the cursor if a field has one.
func (m *Model) screen() (rows []string, cursor *image.Point) {
	if m.size.X <= 0 || m.size.Y <= 0 {
		return nil, nil
	}
	f, v := m.file, m.view()
	list := f.list.draw(m.layout.list, m.focus == inList)
	source, lineCursor := f.source.draw(v, m.layout.source, f.awaited)
	answer, pathCursor := m.answerPane().draw(m.layout.answer, m.answer)

	var panes []styled.Line
	switch {
	case m.layout.source.Min.X == 0:
		panes = slices.Concat(list, source)
	case m.layout.aside.Empty():
		panes = styled.Beside(list, source)
	default:
		panes = styled.Beside(list, source, f.aside().draw(m.layout.aside, false))
	}
	top := []styled.Line{header(f, m.mode, m.jobs.Status(), m.size.X), tabRow(f, m.size.X)}
	lines, footer, finderCursor := m.footerBelow(slices.Concat(top, panes, answer))
	if m.dialog != nil {
		rows, cursor = m.dialog.DrawOver(lines)
	} else {
		rows, cursor = m.theme.Rows(lines...), cmp.Or(finderCursor, lineCursor, pathCursor)
	}
	return append(rows, footer), cursor
}

// footerBelow returns the rendered last row, and the lines above it. A long
// notice takes some of those too.
func (m *Model) footerBelow(lines []styled.Line) (above []styled.Line, footer string, cursor *image.Point) {
	switch width := m.size.X; {
	case m.finder != nil:
		label := styled.Text(styled.Accent, " / ")
		text, column := m.finder.View(styled.Text(styled.Plain, m.finder.Text()), width/2)
		row := styled.Spread(styled.Join(label, text), styled.Join(m.notice, widget.Margin), width)
		return lines, m.theme.Render(row), new(image.Pt(label.Width()+column, len(lines)))
	case m.notice != nil:
		wrapped := m.notice.Wrap(width-2, 0)
		wrapped = wrapped[:min(len(wrapped), len(lines))]
		last := len(lines)
		lines = lines[:last+1-len(wrapped)]
		for _, line := range wrapped {
			lines = append(lines, across(line, nil, width))
		}
		return lines[:last], m.theme.Render(lines[last]), nil
	default:
		return lines, " " + m.hints.View(), nil
	}
}

// hintKeys returns the keys of most use where the focus is, and those that
// every footer has.
func (m *Model) hintKeys() (optional, always []key.Binding) {
	typing := m.focus == inPath || m.dialog != nil || m.file.source.editing != nil
	pick := func(inField, outside, word string) key.Binding {
		if typing {
			return widget.Bind(inField, word)
		}
		return widget.Bind(outside, word)
	}
	always = []key.Binding{pick("f1", "?", "help"), pick("ctrl+c", "q", "quit")}
	roams := m.abilities()&canRoam != 0
	if roams && m.dialog == nil && m.focus == inPath && !m.file.draft.Unsaved() {
		always = slices.Insert(always, 0, widget.Bind("ctrl+o", "actions"))
	}
	if roams {
		always = slices.Insert(always, 0, pick("ctrl+l", "o", "open"))
	}
	switch {
	case m.dialog != nil:
		return m.dialog.Hints(), always
	case m.file.source.editing != nil:
		return []key.Binding{applyKey, cancelKey}, always
	case roams && m.file.draft.Unsaved():
		optional = []key.Binding{widget.Bind("ctrl+s", "save")}
	}
	if _, onHeading := sectionAtHand(m.view()); onHeading && m.abilities()&canEdit != 0 {
		optional = append(optional, widget.Bind("B", "block"), widget.Bind("A", "allow"))
	}
	return append(optional, hintsOf(m.actions(), m.view(), m.abilities())...), always
}

// hintsOf returns the hints of the actions that their first key would perform.
func hintsOf(actions []*action, v view, able ability) []key.Binding {
	var hints []key.Binding
	var taken []string
	for _, a := range actions {
		first := a.Keys()[0]
		if !a.scope.has(v.focus) || slices.Contains(taken, first) || a.refusal(v, able) != "" {
			continue
		}
		taken = append(taken, first)
		if a.Help().Desc != "" {
			hints = append(hints, a.Binding)
		}
	}
	return hints
}

func (m *Model) answerPane() answerPane {
	return answerPane{m.view(), m.query.path, m.file, m.abilities()&canRoam != 0}
}
