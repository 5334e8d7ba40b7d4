package tui

import (
	"image"

	"robotsview/tui/widget"
)

// stackBelow is the width under which the panes stand one above the other.
const stackBelow = 80

// tabsRow is below the header, and above the panes.
const tabsRow = 1

// A layout places the parts of the screen between the tabs and the last row.
type layout struct{ list, source, answer image.Rectangle }

func newLayout(screen image.Point, l *listPane, at focus) layout {
	// The answer's height depends only on the terminal's, so the panes never jump.
	answer := 1 + widget.Clamp(screen.Y/4, 1, 10)
	top, panes := tabsRow+1, max(0, screen.Y-answer-3)
	placed := layout{answer: widget.Rect(0, top+panes, screen.X, answer)}
	if screen.X >= stackBelow {
		width := l.tab.width(screen.X)
		placed.list, placed.source = widget.Rect(0, top, width, panes), widget.Rect(width, top, screen.X-width, panes)
		return placed
	}
	// Stacked, the pane in use gets most of the room.
	height := min(panes, max(3, panes/3))
	if at == inList || at == inPath && l.name() != groupsName {
		height = max(height, panes-height)
	}
	placed.list, placed.source = widget.Rect(0, top, screen.X, height), widget.Rect(0, top+height, screen.X, panes-height)
	return placed
}
