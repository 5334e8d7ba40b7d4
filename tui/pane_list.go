package tui

import (
	"image"

	"robotsview/internal/output/styled"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// A listPane is the left pane's state for one tab.
type listPane struct {
	tab tab
	own []action // the tab's
	widget.List[row]
	title    string
	ring     []*crawler.Crawler
	filter   string
	moved    bool // by the user, since the list got the focus
	scrolled bool // by the wheel, since the question changed
}

func newListPane(t tab) *listPane {
	l := &listPane{tab: t}
	if k, ok := t.(keyed); ok {
		l.own = k.actions()
	}
	return l
}

func (l *listPane) name() string {
	name, _ := l.tab.title()
	return name
}

func (l *listPane) refresh(v view) {
	listed := l.tab.rows(v)
	if listed.Count == 0 && v.filter != "" {
		listed.rows = v.remark("Nothing matches the filter.")
	}
	l.title, l.ring, l.scrolled = listed.title, listed.ring, l.scrolled && !v.shown.changed
	l.SetRows(listed.rows, v.size.Y)
	if listed.home > 0 && !l.moved && !l.scrolled {
		l.JumpTo(listed.home - 1)
		l.SetRows(listed.rows, v.size.Y) // that row may not be selectable
	}
}

// keepRow keeps the cursor on its row after those above it changed in number.
func (l *listPane) keepRow(v view) {
	below := l.Count - l.Cursor
	l.moved = true
	l.refresh(v)
	l.MoveTo(l.Count - below)
}

func (l *listPane) step(rows int) {
	l.moved = true
	l.Step(rows)
}

func (l *listPane) setFilter(filter string) {
	l.filter, l.Cursor, l.Top, l.moved = filter, 0, 0, filter != ""
}

func (l *listPane) fold(open bool) {
	if r, ok := l.Selected(); ok && r.fold != nil {
		l.moved = true
		l.JumpTo(r.fold(open))
	}
}

func (l *listPane) choose() intent {
	switch r, ok := l.Selected(); {
	case !ok:
		return nil
	case r.choose != nil:
		return r.choose
	default:
		return inOrder{ask(r.question), focusOn(inPath), showLine(r.line)}
	}
}

// click previews a row, and the second time chooses it.
func (l *listPane) click(rowInView int, hadFocus bool) intent {
	at := l.Top + rowInView
	r, ok := l.Row(at)
	if !ok {
		return r.choose // a row that the cursor skips may still be a button
	}
	again := hadFocus && l.Cursor == at
	l.Cursor, l.moved = at, true
	if again || r.choose != nil && r.fold != nil && r.path == "" {
		return l.choose()
	}
	return nil
}

// previewed returns the row under the cursor if it is being looked at, and else
// an empty one. Merely passing through a list does not change the crawler.
func (l *listPane) previewed(at focus) row {
	if at != inList {
		return row{}
	}
	if r, ok := l.Selected(); ok && (l.moved || r.eager) {
		return r
	}
	return row{}
}

func (l *listPane) draw(area image.Rectangle, focused bool) []styled.Line {
	frame := widget.Frame{Focused: focused, Title: styled.Text(styled.Strong, l.title), Status: l.Position()}
	if l.filter != "" {
		frame.Corner = styled.Text(styled.Accent, "/ "+l.filter)
	}
	return frame.Around(area.Size(), l.Draw(widget.Inside(area).Dx(), focused))
}
