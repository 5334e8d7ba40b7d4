package tui

import (
	"image"

	"robotsview/tui/widget"
)

// stackBelow is the width under which the panes stand one above the other.
const stackBelow = 80

// tabsRow is below the header, and above the panes.
const tabsRow = 1

// asideFrom is the width from which the crawlers stand beside the source.
const asideFrom = 170

// A layout places the parts of the screen between the tabs and the last row.
type layout struct{ list, source, aside, answer image.Rectangle }

// mostAnswerRows is the room for an answer below the path. It is all taken
// while a path is typed, so that the panes never jump.
func mostAnswerRows(screen image.Point) int {
	if screen.Y < 24 {
		return widget.Clamp(screen.Y/6, 1, 3)
	}
	return widget.Clamp(screen.Y/6+1, 5, 8)
}

func newLayout(screen image.Point, f *openFile, at focus, answerRows int) layout {
	answer := answerRows + 3 // with the path and the frame
	top, panes := tabsRow+1, max(0, screen.Y-answer-3)
	placed := layout{answer: widget.Rect(0, top+panes, screen.X, answer)}
	if screen.X < stackBelow {
		// Stacked, the pane in use gets most of the room.
		height := min(panes, max(3, panes/3))
		if at == inList || at == inPath {
			height = max(height, panes-height)
		}
		placed.list, placed.source = widget.Rect(0, top, screen.X, height), widget.Rect(0, top+height, screen.X, panes-height)
		return placed
	}
	left, right := f.list.tab.width(screen.X), screen.X
	if screen.X >= asideFrom && f.aside() != nil && screen.X-left >= 116 {
		right -= 54
		placed.aside = widget.Rect(right, top, screen.X-right, panes)
	}
	placed.list, placed.source = widget.Rect(0, top, left, panes), widget.Rect(left, top, right-left, panes)
	return placed
}
