package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// A scope is the set of foci in which an action's keys work.
type scope uint8

const (
	ofPath   scope = 1 << inPath
	ofList   scope = 1 << inList
	ofSource scope = 1 << inSource
	ofPanes        = ofList | ofSource
	anywhere       = ofPath | ofPanes
)

// An action is something that a user can do. This one table drives the keys,
// the hints, the help and the list of actions.
type action struct {
	topic string
	name  string
	keys  string // separated by spaces; a printable one works only outside a field
	scope scope
	run   func(*Model)
	hint  string            // a word for the last row
	when  func(*Model) bool // nil is always
}

func (a *action) available(m *Model) bool { return a.when == nil || a.when(m) }

func (a *action) inScope(m *Model) bool { return a.scope&(1<<m.focus) != 0 && a.available(m) }

func withFile(m *Model) bool  { return !m.opening.awaited }
func inLesson(m *Model) bool  { return m.lesson != nil }
func exploring(m *Model) bool { return m.lesson == nil }
func ownFile(m *Model) bool   { return exploring(m) && withFile(m) }
func editable(m *Model) bool  { return withFile(m) && (m.lesson == nil || m.lesson.allowsEdits()) }
func onRepair(m *Model) bool  { return editable(m) && len(m.findings.repairsAtHand(m)) > 0 }

func onCrawlerRow(m *Model) bool {
	r := m.list.selected()
	return r.crawler.Token != "" && r.path == ""
}

func actions() []action {
	const ask, move, edit, file, lists, learn = "Ask", "Move", "Edit", "File", "URL lists and pins", "Lesson"
	return []action{
		{learn, "Check the answer, or go on", "enter", anywhere, func(m *Model) { m.lesson.proceed(m) }, "", func(m *Model) bool { return inLesson(m) && m.list.tab == m.lesson }},
		{learn, "Show a hint, then the solution", "ctrl+f", anywhere, func(m *Model) { m.lesson.help(m) }, "hint", inLesson},
		{learn, "Skip to the next step", ">", anywhere, func(m *Model) { m.lesson.turn(m, 1) }, "", inLesson},
		{learn, "Go back a step", "<", anywhere, func(m *Model) { m.lesson.turn(m, -1) }, "", inLesson},
		{learn, "Choose a lesson", "ctrl+l", anywhere, func(m *Model) { m.lesson.choose(m) }, "", inLesson},

		{ask, "Next crawler", "down", ofPath, func(m *Model) { m.cycleCrawler(1) }, "crawler", nil},
		{ask, "Previous crawler", "up", ofPath, func(m *Model) { m.cycleCrawler(-1) }, "", nil},
		{ask, "Pick a crawler", "ctrl+g c", anywhere, (*Model).pickCrawler, "", nil},
		{ask, "Cycle the reading", "ctrl+r", anywhere, (*Model).cycleReading, "", nil},
		{ask, "Keep the path in the history", "enter", ofPath, (*Model).confirmPath, "", nil},
		{ask, "Earlier path", "ctrl+p", anywhere, func(m *Model) { m.query.recall(-1) }, "", nil},
		{ask, "Later path", "ctrl+n", anywhere, func(m *Model) { m.query.recall(1) }, "", nil},
		{ask, "Ask this row's question, or open it", "enter", ofList, func(m *Model) { m.list.choose(m) }, "choose", nil},
		{edit, "Apply the finding's repair", "f", ofPanes, func(m *Model) { m.findings.repair(m) }, "fix", onRepair},
		{ask, "Star this crawler", "space", ofList, (*Model).starSelected, "star", onCrawlerRow},
		{edit, "Edit the line", "e", ofSource, func(m *Model) { m.source.startEdit(m, false) }, "edit", editable},
		{edit, "Add a line below", "a", ofSource, func(m *Model) { m.source.startEdit(m, true) }, "add", editable},
		{edit, "Switch the line off or on", "space", ofSource, (*Model).toggleLine, "off/on", editable},
		{edit, "Delete the line", "d", ofSource, (*Model).deleteLine, "delete", editable},
		{edit, "Undo", "u", ofPanes, (*Model).undo, "undo", func(m *Model) bool { return editable(m) && m.draft.CanUndo() }},
		{edit, "Redo", "U", ofPanes, (*Model).redo, "", editable},
		{ask, "Find a path that this rule decides", "enter", ofSource, (*Model).askAboutLine, "try", withFile},
		{ask, "Show the whole explanation", "ctrl+x x", anywhere, (*Model).showExplanation, "", withFile},
		{ask, "Copy the explanation", "ctrl+y y", anywhere, (*Model).copyExplanation, "", withFile},
		{ask, "Fetch the page, for its noindex", "i", anywhere, (*Model).inspectPage, "", ownFile},
		{edit, "Block this path", "B", anywhere, func(m *Model) { m.grant(false) }, "", editable},
		{edit, "Allow this path", "A", anywhere, func(m *Model) { m.grant(true) }, "", editable},
		{edit, "Open the draft in $EDITOR", "E", anywhere, (*Model).openEditor, "", ownFile},

		{move, "Down", "down j", ofPanes, func(m *Model) { m.step(1) }, "", nil},
		{move, "Up", "up k", ofPanes, func(m *Model) { m.step(-1) }, "", nil},
		{move, "Page down", "pgdown", anywhere, func(m *Model) { m.page(1) }, "", nil},
		{move, "Page up", "pgup", anywhere, func(m *Model) { m.page(-1) }, "", nil},
		{move, "Top", "home g", ofPanes, func(m *Model) { m.step(-farAway) }, "", nil},
		{move, "Bottom", "end G", ofPanes, func(m *Model) { m.step(farAway) }, "", nil},
		{move, "Unfold, or scroll right", "right l", ofPanes, func(m *Model) { m.sideways(1) }, "", nil},
		{move, "Fold, or scroll left", "left h", ofPanes, func(m *Model) { m.sideways(-1) }, "", nil},
		{move, "Next pane", "tab", anywhere, func(m *Model) { m.moveFocus((m.focus + 1) % focusCount) }, "pane", nil},
		{move, "Previous pane", "shift+tab", anywhere, func(m *Model) { m.moveFocus((m.focus + focusCount - 1) % focusCount) }, "", nil},
		{move, "Leave the field, or return to it", "esc", anywhere, (*Model).escape, "", nil},
		{move, "Next tab", "ctrl+t t", anywhere, func(m *Model) { m.turnTab(1) }, "tabs", nil},
		{move, "Previous tab", "T", anywhere, func(m *Model) { m.turnTab(-1) }, "", nil},
		{move, "Search the source, or filter the list", "/", ofPanes, (*Model).startFinder, "find", nil},
		{move, "Next match", "n", ofSource, func(m *Model) { m.source.findNext(m, 1) }, "", nil},
		{move, "Previous match", "N", ofSource, func(m *Model) { m.source.findNext(m, -1) }, "", nil},

		{lists, "Load a list of URLs", "L", anywhere, (*Model).promptForList, "", ownFile},
		{lists, "Load the site's sitemaps", "S", anywhere, func(m *Model) { m.urls.load(m, "", true) }, "", ownFile},
		{lists, "Pin this question", "p", anywhere, (*Model).pin, "", ownFile},
		{lists, "Save the pins as a cases file", "P", anywhere, func(m *Model) { m.savePins(nil) }, "", ownFile},

		{file, "Open another site or file", "ctrl+l o", anywhere, (*Model).promptForSource, "", exploring},
		{file, "Reload", "r", anywhere, (*Model).reload, "", exploring},
		{file, "Save the draft", "ctrl+s", anywhere, func(m *Model) { m.save(nil) }, "", ownFile},
		{file, "Save the draft as", "W", anywhere, func(m *Model) { m.saveAs(nil) }, "", ownFile},
		{file, "Every action", "ctrl+o", anywhere, (*Model).showActions, "", nil},
		{file, "Help", "? f1", anywhere, (*Model).showHelp, "", nil},
		{file, "Suspend", "ctrl+z", anywhere, (*Model).suspend, "", nil},
		{file, "Quit", "ctrl+c q", anywhere, (*Model).quit, "", nil},
	}
}

// press gives a key to Ctrl+C, a dialog, the field that is being typed in,
// and then the actions.
func (m *Model) press(key tea.KeyPressMsg) {
	name := key.String()
	switch {
	case name == "ctrl+c" || name == "ctrl+z":
	case m.dialog != nil:
		m.dialog.press(m, key)
		return
	case m.finder != nil && m.pressInFinder(key):
		return
	case m.source.editing != nil && m.source.pressInEdit(m, key):
		return
	case m.focus == inPath && m.query.path.press(key):
		return
	case m.lesson != nil && m.lesson.typeGuess(m, name):
		return
	}
	for i := range m.actions {
		if a := &m.actions[i]; slices.Contains(strings.Fields(a.keys), name) && a.inScope(m) {
			m.perform(a)
			return
		}
	}
}

// perform first ends any typing, so that the action sees its result.
func (m *Model) perform(a *action) {
	if m.source.editing != nil {
		m.source.commit(m)
		m.refresh()
	}
	m.finder = nil
	a.run(m)
}

// paste goes to the field that is being typed in, or else replaces the path.
func (m *Model) paste(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch {
	case m.dialog != nil:
		m.dialog.paste(firstLine)
	case m.finder != nil:
		m.finder.insert(firstLine)
		m.applyFinder()
	case m.source.editing != nil:
		if m.source.editing.insert(strings.TrimSuffix(text, "\n")); strings.Contains(m.source.editing.text, "\n") {
			m.source.commit(m)
		}
	case m.focus == inPath && !strings.HasPrefix(firstLine, "https://") && !strings.HasPrefix(firstLine, "http://") || strings.HasSuffix(m.query.path.text[:m.query.path.cursor], "="):
		m.moveFocus(inPath)
		m.query.path.insert(firstLine)
	default:
		m.moveFocus(inPath)
		m.query.adopt(question{path: firstLine})
	}
}
