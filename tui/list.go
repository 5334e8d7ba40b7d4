package tui

import (
	"strings"

	"robotsview/internal/display"
)

// A tab fills the left pane. To add one, implement this and list it in New.
type tab interface {
	title() (name, count string)
	// width is that of the pane, on a screen wide enough for two.
	width(screen int) int
	// sync runs after every update, in view or not, and starts any slow work.
	sync(m *Model)
	// rows runs after every update while the tab is in view.
	rows(m *Model, filter string) rows
}

// rows are made on demand, so that only those in sight cost anything.
type rows struct {
	count   int
	at      func(i int) row
	home    int    // the row, from 1, where the cursor rests until the user moves it
	columns string // names what stands on the right
}

// A row is a line of a list, and most often a question.
type row struct {
	left, right display.Line
	question
	line   int            // of the source, to bring into view
	detail []display.Line // shown above the answer
	inert  bool           // the cursor skips it

	choose func(*Model)              // what Enter does instead of adopting the question
	fold   func(open bool) (row int) // opens or closes its section, whose heading it returns
}

func rowsOf(all ...row) rows { return rows{count: len(all), at: func(i int) row { return all[i] }} }

// then returns these rows followed by others.
func (r rows) then(more rows) rows {
	return rows{count: r.count + more.count, home: r.home, at: func(i int) row {
		if i < r.count {
			return r.at(i)
		}
		return more.at(i - r.count)
	}}
}

// paragraph wraps text into rows of the left pane.
func (m *Model) paragraph(lines ...display.Line) []row {
	var wrapped []row
	for _, line := range lines {
		for _, part := range line.Wrap(m.layout.list.inner().width, 0) {
			wrapped = append(wrapped, row{left: part, inert: true})
		}
	}
	return wrapped
}

func (m *Model) remark(text string) rows {
	return rowsOf(m.paragraph(display.Prose(display.Dim, text))...)
}

// search returns the places of the texts that hold every word typed, in any case.
func search(count int, typed string, text func(i int) string) []int {
	words := strings.Fields(strings.ToLower(typed))
	found := make([]int, 0, count)
	for i := range count {
		if len(words) == 0 || holdsAll(strings.ToLower(text(i)), words) {
			found = append(found, i)
		}
	}
	return found
}

func holdsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// A list is the left pane's state for one tab.
type list struct {
	tab tab
	window
	rows     rows
	filter   string
	moved    bool // by the user, since the list got the focus
	scrolled bool // by the wheel, since the question changed
}

func (l *list) refresh(m *Model) {
	if m.opening.awaited {
		l.rows = rows{}
		return
	}
	if l.rows = l.tab.rows(m, l.filter); l.rows.count == 0 && l.filter != "" {
		l.rows = m.remark("Nothing matches the filter.")
	}
	height := m.layout.list.inner().height
	if l.scrolled = l.scrolled && !m.shown.changed; l.rows.home > 0 && !l.moved && !l.scrolled {
		l.jump(l.rows.home-1, l.rows.count, height)
	}
	if l.settle(l.rows.count, height); l.selected().inert {
		l.cursor = l.nearest(l.cursor, 1)
	}
}

// nearest returns the first row from one on, in a direction or else in the
// other, that the cursor can rest on.
func (l *list) nearest(from, direction int) int {
	for _, step := range []int{direction, -direction} {
		for at := from; 0 <= at && at < l.rows.count; at += step {
			if !l.rows.at(at).inert {
				return at
			}
		}
	}
	return from
}

func (l *list) selected() row {
	if l.cursor >= l.rows.count {
		return row{inert: true}
	}
	return l.rows.at(l.cursor)
}

func (l *list) step(m *Model, rows int) {
	height, from := m.layout.list.inner().height, l.cursor
	l.cursor, l.moved = l.nearest(clamp(l.cursor+rows, 0, l.rows.count-1), clamp(rows, -1, 1)), true
	if l.cursor == from {
		// At either end, the text beyond the last stop can still be read.
		l.top += rows
		l.settle(l.rows.count, height)
		return
	}
	l.follow(l.rows.count, height)
}

func (l *list) choose(m *Model) {
	switch r := l.selected(); {
	case r.inert:
	case r.choose != nil:
		r.choose(m)
	default:
		m.query.adopt(r.question)
		m.moveFocus(inPath)
		m.source.pinned = r.line
	}
}

// previewedRow returns the row under the cursor, if it is being looked at.
// Merely passing through a list of crawlers does not change the crawler.
func (m *Model) previewedRow() (row, bool) {
	if m.focus != inList {
		return row{}, false
	}
	r := m.list.selected()
	return r, !r.inert && (m.list.moved || r.path != "" || r.detail != nil)
}

func (m *Model) preview() (question, bool) {
	r, ok := m.previewedRow()
	return r.question, ok
}

func (m *Model) starSelected() {
	c := m.list.selected().crawler
	m.query.toggleStar(c)
	if m.query.isStarred(c) {
		m.tell("%s is starred. Up and Down in the path field cycle the starred.", display.Name(c))
	}
	// The rows above the cursor have changed in number.
	before := m.list.rows.count
	m.list.refresh(m)
	m.list.cursor, m.list.moved = m.list.cursor+m.list.rows.count-before, true
	m.list.follow(m.list.rows.count, m.layout.list.inner().height)
}

func (l *list) view(m *Model) []display.Line {
	area := m.layout.list.inner()
	var lines []display.Line
	for i := l.top; i < min(l.rows.count, l.top+area.height); i++ {
		r := l.rows.at(i)
		line := display.Spread(r.left, r.right, area.width)
		if i == l.cursor && m.focus == inList && !r.inert {
			line = line.With(display.Selected)
		}
		lines = append(lines, line)
	}
	b := border{focused: m.focus == inList, columns: display.Text(display.Dim, l.rows.columns), status: position(l.window, l.rows.count, area.height)}
	if l.filter != "" {
		b.title = display.Text(display.Accent, "/ "+l.filter)
	}
	return b.around(m.layout.list, lines)
}

// filterOf returns the filter of a tab's list.
func (m *Model) filterOf(t tab) string {
	for _, l := range m.lists {
		if l.tab == t {
			return l.filter
		}
	}
	return ""
}
