package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
)

// stackBelow is the width under which the panes stand one above the other.
const stackBelow = 80

type rect struct{ x, y, width, height int }

// inner is what a border and a column of padding on each side leave.
func (r rect) inner() rect { return rect{r.x + 2, r.y + 1, max(0, r.width-4), max(0, r.height-2)} }

func (r rect) holds(mouse tea.Mouse) bool {
	return r.x <= mouse.X && mouse.X < r.x+r.width && r.y <= mouse.Y && mouse.Y < r.y+r.height
}

// A layout places the parts of the screen. The header is row 0.
type layout struct {
	tabsRow, pathRow, lastRow int
	list, source, answer      rect
}

func newLayout(m *Model) layout {
	// The answer's height depends only on the terminal's, so the panes never jump.
	answer := clamp(m.height/4, 1, 10)
	panes := max(0, m.height-answer-4)
	l := layout{tabsRow: 1, pathRow: 2 + panes, lastRow: 3 + panes + answer}
	l.answer = rect{1, l.pathRow + 1, max(0, m.width-2), answer}
	if m.width >= stackBelow {
		width := m.list.tab.width(m.width)
		l.list, l.source = rect{0, 2, width, panes}, rect{width, 2, m.width - width, panes}
		return l
	}
	// Stacked, the pane in use gets most of the room.
	height := min(panes, max(3, panes/3))
	if _, usual := m.list.tab.(*groupsTab); m.focus == inList || !usual && m.focus == inPath {
		height = max(height, panes-height)
	}
	l.list, l.source = rect{0, 2, m.width, height}, rect{0, 2 + height, m.width, panes - height}
	return l
}

// A border is the frame of a pane or a dialog.
type border struct {
	focused                bool
	title, columns, status display.Line // in the top left, the top right and the bottom right
}

// around frames rows, which it fits to a rect's inner width.
func (b border) around(r rect, rows []display.Line) []display.Line {
	if r.height < 2 || r.width < 5 {
		return make([]display.Line, r.height)
	}
	// A heavier line shows the focus without colour.
	tone, parts := display.Frame, strings.Split("╭╮╰╯─│", "")
	if b.focused {
		tone, parts = display.Code, strings.Split("┏┓┗┛━┃", "")
	}
	edge := func(start string, left, right display.Line, end string) display.Line {
		label := func(text display.Line, room int) display.Line {
			if len(text) == 0 || room < 4 {
				return nil
			}
			return display.Join(margin, text.Clip(room-2), margin)
		}
		left = label(left, r.width-3)
		right = label(right, r.width-3-left.Width())
		rule := strings.Repeat(parts[4], r.width-3-left.Width()-right.Width())
		return display.Join(display.Text(tone, start+parts[4]), left, display.Text(tone, rule), right, display.Text(tone, end))
	}
	left, right := display.Text(tone, parts[5]).Add(display.Plain, " "), display.Text(display.Plain, " ").Add(tone, parts[5])

	framed := make([]display.Line, 0, r.height)
	framed = append(framed, edge(parts[0], b.title, b.columns, parts[1]))
	for i := range r.height - 2 {
		var row display.Line
		if i < len(rows) {
			row = rows[i]
		}
		framed = append(framed, display.Join(left, row.Fit(r.width-4), right))
	}
	return append(framed, edge(parts[2], nil, b.status, parts[3]))
}

// position says where a view is in rows that do not all fit.
func position(w window, count, height int) display.Line {
	if count <= height {
		return nil
	}
	return display.Textf(display.Dim, "%s–%s of %s", display.Number(w.top+1), display.Number(min(count, w.top+height)), display.Number(count))
}
