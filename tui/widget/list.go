package widget

import (
	"slices"
	"strings"

	"robotsview/internal/output/styled"
)

// A Row is what a [List] needs of its rows.
type Row interface {
	Draw(width int) styled.Line
	Selectable() bool
}

// Rows are made on demand, so that only those in sight cost anything.
type Rows[R Row] struct {
	Count int
	At    func(i int) R
}

// RowsOf returns rows that are made already.
func RowsOf[R Row](all ...R) Rows[R] { return Rows[R]{len(all), func(i int) R { return all[i] }} }

// Then returns these rows followed by others.
func (r Rows[R]) Then(more Rows[R]) Rows[R] {
	return Rows[R]{r.Count + more.Count, func(i int) R {
		if i < r.Count {
			return r.At(i)
		}
		return more.At(i - r.Count)
	}}
}

// A List has a cursor that rests only on selectable rows.
type List[R Row] struct {
	Window
	rows Rows[R]
}

// SetRows keeps the cursor as near to its place as the new rows allow.
func (l *List[R]) SetRows(rows Rows[R], height int) {
	l.rows = rows
	l.Resize(rows.Count, height)
	l.Cursor = l.nearest(l.Cursor, 1)
}

// nearest returns the first selectable row from one on, in a direction or
// else in the other.
func (l *List[R]) nearest(from, direction int) int {
	for _, step := range []int{direction, -direction} {
		for at := from; 0 <= at && at < l.Count; at += step {
			if l.rows.At(at).Selectable() {
				return at
			}
		}
	}
	return from
}

// Row returns a row, if there is a selectable one at that place.
func (l *List[R]) Row(at int) (row R, ok bool) {
	if at < 0 || at >= l.Count {
		return row, false
	}
	row = l.rows.At(at)
	return row, row.Selectable()
}

// Selected returns the row under the cursor.
func (l *List[R]) Selected() (R, bool) { return l.Row(l.Cursor) }

// Step moves the cursor. At either end it scrolls on, so that the text beyond
// the last selectable row can be read.
func (l *List[R]) Step(rows int) {
	direction := 1
	if rows < 0 {
		direction = -1
	}
	if to := l.nearest(Clamp(l.Cursor+rows, 0, l.Count-1), direction); to != l.Cursor {
		l.MoveTo(to)
		l.revealBelow()
	} else {
		l.Scroll(rows)
	}
}

// revealBelow brings the text under the selected row into view, as far as it fits.
func (l *List[R]) revealBelow() {
	for below := l.Cursor + 1; below < l.Count && below-l.Cursor < l.Height && !l.rows.At(below).Selectable(); below++ {
		l.Top = max(l.Top, below-l.Height+1)
	}
}

// Draw returns the rows in view.
func (l *List[R]) Draw(width int, showCursor bool) []styled.Line {
	var lines []styled.Line
	for i := l.Top; i < l.Bottom(); i++ {
		row := l.rows.At(i)
		line := row.Draw(width)
		if showCursor && i == l.Cursor && row.Selectable() {
			line = line.With(styled.Selected)
		}
		lines = append(lines, line)
	}
	return lines
}

// A Filter is words that a text must all hold, in any case.
type Filter []string

// NewFilter splits what was typed into words.
func NewFilter(typed string) Filter { return strings.Fields(strings.ToLower(typed)) }

// Passes reports whether a text holds every word.
func (f Filter) Passes(text string) bool { return len(f) == 0 || f.PassesLower(strings.ToLower(text)) }

// PassesLower is Passes for text that is in lower case already.
func (f Filter) PassesLower(text string) bool {
	return !slices.ContainsFunc(f, func(word string) bool { return !strings.Contains(text, word) })
}

// Search returns the places of the texts that hold every word typed.
func Search(count int, typed string, text func(i int) string) []int {
	filter, found := NewFilter(typed), make([]int, 0, count)
	for i := range count {
		if len(filter) == 0 || filter.Passes(text(i)) {
			found = append(found, i)
		}
	}
	return found
}
