package widget

import (
	"github.com/dustin/go-humanize"

	"robotsview/internal/output/styled"
)

// Far is a step past the end of any list.
const Far = 1 << 30

// Clamp keeps a number within bounds. The lower one wins.
func Clamp(n, low, high int) int { return max(low, min(n, high)) }

// A Window is a cursor in some rows, and the part of them that is in view.
type Window struct {
	Cursor, Top   int
	Count, Height int // of all rows, and of those in view
}

// Resize keeps the cursor and the view within the rows.
func (w *Window) Resize(count, height int) {
	w.Count, w.Height = count, height
	w.Cursor = Clamp(w.Cursor, 0, count-1)
	w.Scroll(0)
}

// Scroll moves the view, and leaves the cursor.
func (w *Window) Scroll(rows int) { w.Top = Clamp(w.Top+rows, 0, w.Count-w.Height) }

// MoveTo goes to a row, and scrolls as little as brings it into view.
func (w *Window) MoveTo(row int) {
	w.Cursor = Clamp(row, 0, w.Count-1)
	w.Top = Clamp(w.Top, w.Cursor-max(w.Height, 1)+1, w.Cursor)
}

// JumpTo goes to a row. If that is out of sight, it becomes the middle one.
func (w *Window) JumpTo(row int) {
	w.Cursor = Clamp(row, 0, w.Count-1)
	if w.Height > 0 && (row < w.Top || row >= w.Bottom()) {
		w.Scroll(row - w.Height/2 - w.Top)
	}
}

// Page returns the number of rows that a page key moves by.
func (w *Window) Page() int { return max(1, w.Height-1) }

// Bottom returns the first row below the view.
func (w *Window) Bottom() int { return min(w.Count, w.Top+w.Height) }

// Position says where the view is, if the rows do not all fit.
func (w *Window) Position() styled.Line {
	if w.Count <= w.Height {
		return nil
	}
	number := func(n int) string { return humanize.Comma(int64(n)) }
	return styled.Textf(styled.Dim, "%s–%s of %s", number(w.Top+1), number(w.Bottom()), number(w.Count))
}
