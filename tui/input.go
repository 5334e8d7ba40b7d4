package tui

import (
	"fmt"
	"image"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"robotsview/robots"
	"robotsview/tui/widget"
)

// This file hands keys, pastes and the mouse to their receivers.

var (
	applyKey  = widget.Bind("enter", "apply")
	cancelKey = widget.Bind("esc", "cancel")
	// These reach past a dialog.
	urgentKeys = widget.Bind("ctrl+c ctrl+z ctrl+l f1", "")
)

// press gives a key to a dialog, the field that is being typed in, and then
// the actions.
func (m *Model) press(pressed fmt.Stringer) intent {
	switch line := m.file.source.editing; {
	case key.Matches(pressed, urgentKeys):
	case m.dialog != nil:
		return m.answerDialog(m.dialog.Press(pressed))
	case m.finder != nil && key.Matches(pressed, applyKey):
		m.finder = nil
		if m.focus == inSource {
			return m.file.source.findNext(0) // so that a search that failed does not look like a hit
		}
		return nil
	case m.finder != nil && key.Matches(pressed, cancelKey):
		return m.find(nil)
	case line != nil && key.Matches(pressed, applyKey):
		m.file.commitLine()
		return nil
	case line != nil && key.Matches(pressed, cancelKey):
		m.file.source.cancelEdit()
		return nil
	default:
		if next, taken := m.pressInField(pressed); taken {
			return next
		}
	}
	return m.trigger(pressed)
}

func (m *Model) pressInField(pressed fmt.Stringer) (_ intent, taken bool) {
	switch msg, isKey := pressed.(tea.KeyPressMsg); {
	case !isKey:
		return nil, false
	case m.finder != nil:
		if !m.finder.Press(msg) {
			return nil, false
		}
		return m.find(m.finder), true
	case m.file.source.editing != nil:
		return nil, m.file.source.editing.Press(msg)
	default:
		return nil, m.focus == inPath && m.query.path.Press(msg)
	}
}

func (m *Model) answerDialog(answer intent, closed bool) intent {
	if closed {
		m.dialog = nil
	}
	return answer
}

// trigger performs the first action of a key that can be done, or else says
// why the last one cannot.
func (m *Model) trigger(pressed fmt.Stringer) (refused intent) {
	v, able := m.view(), m.abilities()
	for _, a := range m.actions() {
		if !a.scope.has(m.focus) || !key.Matches(pressed, a.Binding) {
			continue
		}
		why := a.refusal(v, able)
		if why == "" {
			return m.perform(a)
		}
		if a.name != "" {
			refused = refuse("%s", why)
		}
	}
	return refused
}

// perform first ends any typing, so that the action sees its result.
func (m *Model) perform(a *action) intent {
	if m.file.source.editing != nil && !a.keepsLine {
		m.file.commitLine()
		m.refresh()
	}
	m.finder = nil
	return a.run(m.view())
}

// find searches the source or filters the list for what a field holds. Without
// a field, it ends that.
func (m *Model) find(field *widget.Field) intent {
	m.finder = field
	typed := ""
	if field != nil {
		typed = field.Text()
	}
	if m.focus == inList {
		m.file.list.setFilter(typed)
		return nil
	}
	m.file.source.sought = typed
	return m.file.source.findNext(0)
}

// paste goes to the field that is being typed in, or else to the path.
func (m *Model) paste(text string) intent {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch line := m.file.source.editing; {
	case m.dialog != nil:
		if m.dialog.Input != nil {
			m.dialog.Input.Insert(firstLine)
		}
	case m.finder != nil:
		m.finder.Insert(firstLine)
		return m.find(m.finder)
	case line != nil:
		line.Insert(strings.TrimSuffix(text, "\n"))
		if strings.Contains(line.Text(), "\n") {
			m.file.commitLine()
		}
	case m.focus == inSource && m.abilities()&canEdit != 0 && isDirective(firstLine):
		return refuse("To add these lines, press a and paste them again.")
	case strings.Contains(strings.TrimSpace(text), "\n") && m.abilities()&(hasFile|canRoam) == hasFile|canRoam:
		return loadURLs{pasted: text}
	default:
		m.query.paste(firstLine, m.focus == inPath)
		return focusOn(inPath)
	}
	return nil
}

func isDirective(line string) bool { return robots.RFC9309.ParseLine(line).Kind.Known() }

func (m *Model) click(mouse tea.Mouse) intent {
	if mouse.Button != tea.MouseLeft {
		return nil
	}
	at, f, hadNotice := image.Pt(mouse.X, mouse.Y), m.file, m.notice != nil
	list, source := widget.Inside(m.layout.list), widget.Inside(m.layout.source)
	m.notice = nil
	switch {
	case at.Y == m.size.Y-1:
		if name, ok := m.hints.KeyAt(at.X - 1); ok && !hadNotice && m.finder == nil {
			return m.press(name)
		}
	case m.dialog != nil:
		return m.answerDialog(m.dialog.Click(at))
	case at.Y == tabsRow:
		return clickTab(f, m.size.X, at.X)
	case at.In(list):
		hadFocus := m.focus == inList
		m.moveFocus(inList)
		return f.list.click(at.Y-list.Min.Y, hadFocus)
	case at.In(widget.Inside(m.layout.aside)):
		if r, _ := f.aside().Row(f.aside().Top + at.Y - list.Min.Y); r.choose != nil {
			return r.choose
		} else if r.crawler.Token != "" {
			return inOrder{focusOn(inPath), ask(r.question)}
		}
	case at.In(source):
		m.moveFocus(inSource)
		f.source.MoveTo(f.source.Top + at.Y - source.Min.Y)
	case at.In(m.layout.answer):
		return m.answerPane().click(at.Sub(m.layout.answer.Min), m.layout.answer.Dx(), m.query.cycleReading)
	}
	return nil
}

func (m *Model) wheel(mouse tea.Mouse) {
	rows := map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[mouse.Button]
	switch at, f := image.Pt(mouse.X, mouse.Y), m.file; {
	case m.dialog != nil:
		m.dialog.Step(rows)
	case at.In(m.layout.list):
		f.list.Scroll(rows)
		f.list.scrolled = true
	case at.In(m.layout.aside):
		f.aside().Scroll(rows)
		f.aside().scrolled = true
	case at.In(m.layout.source) && f.source.editing == nil:
		f.source.Scroll(rows)
	}
}
