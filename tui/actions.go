package tui

import (
	"strings"

	"robotsview/internal/source"
	"robotsview/tui/widget"
)

// commonActions returns the actions that no tab owns, the most used first.
func (m *Model) commonActions() []action {
	const editing, roaming = hasFile | canEdit, hasFile | canRoam
	// These look the file up at each key, since opening another replaces it.
	onFile := func(run func(*openFile, view) intent) func(view) intent {
		return func(v view) intent { return run(m.file, v) }
	}
	setVerdict := func(allow bool) func(view) intent { return func(v view) intent { return m.file.setVerdict(v, allow) } }
	step := func(rows int) func(view) intent { return do(func() { m.step(rows) }) }
	canUndo := unless(func(view) bool { return m.file.draft.CanUndo() }, "There is nothing to undo.")
	nextCrawler := act(topicTest, "Next crawler", "down", ofPath, func(v view) intent { return m.query.cycleCrawler(v.document.File, m.file.list.ring, 1) })
	nextCrawler.SetHelp("↑↓", "crawler")

	return []action{
		act(topicFile, "Open another site or file", "ctrl+l o", anywhere, promptForSource).needing(canRoam),
		act(topicTest, "Choose a crawler", "ctrl+g c", anywhere, pickCrawler),
		act(topicFile, "Save the draft", "ctrl+s", anywhere, func(view) intent { return m.file.save(nil) }).needing(roaming),
		act(topicEdit, "Block a URL, a folder or crawlers, as for AI training", "B", anywhere, setVerdict(false)).needing(editing, onVerdict, notUTF16),
		act(topicEdit, "Allow a URL, a folder or crawlers", "A", anywhere, setVerdict(true)).needing(editing, onVerdict, notUTF16),
		act(topicEdit, "Tidy: remove the rules that change nothing", "D", anywhere, onFile((*openFile).tidy)).needing(editing, notUTF16),
		act(topicFile, "Copy or save a report of the changes", "R", anywhere, onFile((*openFile).offerReport)).
			needing(roaming, unless(func(v view) bool { return v.base != v.document }, "There are no changes to report yet.")),
		act(topicLists, "Load a list of URLs", "L", anywhere, promptForList).needing(roaming),
		act(topicLists, "Load the site's sitemaps", "S", anywhere, func(view) intent { return loadURLs{sitemaps: true} }).needing(roaming),
		act(topicTest, "Fetch the page, and test what it needs", "i", anywhere, onFile((*openFile).checkPage)).needing(roaming, onVerdict),
		act(topicTest, "Show the whole explanation", "ctrl+x x", anywhere, func(view) intent { return m.answerPane().showAll() }).needing(hasFile),
		act(topicTest, "Copy the explanation", "ctrl+y y", anywhere, func(view) intent { return m.answerPane().copyAll() }).needing(hasFile),

		nextCrawler,
		act(topicTest, "Previous crawler", "up", ofPath, func(v view) intent { return m.query.cycleCrawler(v.document.File, m.file.list.ring, -1) }),
		act(topicTest, "Use the rules of another search engine", "ctrl+r", anywhere, do(m.query.cycleReading)).keepingLine(),
		act(topicTest, "Keep the path in the history", "enter", ofPath, m.confirmPath),
		act(topicTest, "Earlier path", "ctrl+p", anywhere, do(func() { m.query.recall(-1) })),
		act(topicTest, "Later path", "ctrl+n", anywhere, do(func() { m.query.recall(1) })),
		act(topicTest, "Test this row", "enter", ofList, func(view) intent { return m.file.list.choose() }).hinted("choose"),

		act(topicEdit, "Edit the line", "e", ofSource, do(func() { m.file.source.startEdit(m.file.draft, false) })).hinted("edit").needing(editing, notUTF16),
		act(topicEdit, "Switch the line off or on", "space", ofSource, toggleLine).hinted("off/on").needing(editing, notUTF16),
		act(topicEdit, "Undo", "u", ofPanes, onFile((*openFile).undo)).hinted("undo").needing(editing, canUndo),
		act(topicEdit, "Redo", "U", ofPanes, onFile((*openFile).redo)).needing(editing),
		act(topicMove, "Next panel", "tab", anywhere, func(v view) intent { return focusOn((v.focus + 1) % focusCount) }).hinted("panel"),
		act(topicMove, "Previous panel", "shift+tab", anywhere, func(v view) intent { return focusOn((v.focus + focusCount - 1) % focusCount) }),
		act(topicMove, "Next view", "ctrl+t t", anywhere, func(view) intent { return m.file.turnTab(1) }),
		act(topicMove, "Previous view", "T", anywhere, func(view) intent { return m.file.turnTab(-1) }),
		act(topicEdit, "Add a line below", "a", ofSource, do(func() { m.file.source.startEdit(m.file.draft, true) })).hinted("add").needing(editing, notUTF16),
		act(topicEdit, "Delete the line", "d", ofSource, deleteLine).hinted("delete").needing(editing, notUTF16),
		act(topicTest, "Find a path that this rule decides", "enter", ofSource, onFile((*openFile).askAboutLine)).hinted("test").needing(hasFile, notUTF16),
		act(topicEdit, "Open the draft in $EDITOR", "E", anywhere, onFile((*openFile).openEditor)).needing(roaming),

		act(topicMove, "Search the source, or filter the list", "/", ofPanes, func(view) intent { return m.find(widget.NewField("")) }).hinted("find"),
		act(topicMove, "Next match", "n", ofSource, func(view) intent { return m.file.source.findNext(1) }),
		act(topicMove, "Previous match", "N", ofSource, func(view) intent { return m.file.source.findNext(-1) }),
		act(topicMove, "Down", "down j", ofPanes, step(1)),
		act(topicMove, "Up", "up k", ofPanes, step(-1)),
		act(topicMove, "Page down", "pgdown", anywhere, do(func() { m.page(1) })),
		act(topicMove, "Page up", "pgup", anywhere, do(func() { m.page(-1) })),
		act(topicMove, "Top", "home g", ofPanes, step(-widget.Far)),
		act(topicMove, "Bottom", "end G", ofPanes, step(widget.Far)),
		act(topicMove, "Unfold, or scroll right", "right l", ofPanes, do(func() { m.sideways(1) })),
		act(topicMove, "Fold, or scroll left", "left h", ofPanes, do(func() { m.sideways(-1) })),
		act(topicMove, "Leave the field, or go back to it", "esc", anywhere, m.escape),

		act(topicLists, "Pin this verdict", "p", anywhere, m.pins.pin).needing(roaming, onVerdict),
		act(topicLists, "Save the pins as a cases file", "P", anywhere, func(view) intent { return m.pins.save(nil) }).needing(roaming),
		act(topicFile, "Reload", "r", anywhere, func(view) intent { return m.opener.reload(m.file) }).needing(canRoam),
		act(topicFile, "Save the draft as", "W", anywhere, func(view) intent { return m.file.saveAs(nil) }).needing(roaming),
		act(topicFile, "Search all actions", "ctrl+o", anywhere, func(v view) intent { return showActions(m.actions(), v, m.abilities(), m.perform) }),
		act(topicFile, "Help", "f1 ?", anywhere, func(view) intent { return showHelp(m.actions()) }).keepingLine(),
		act(topicFile, "Suspend", "ctrl+z", anywhere, suspend),
		act(topicFile, "Quit", "ctrl+c q", anywhere, m.quit),
	}
}

// actions returns those of the tabs, and then the common ones.
func (m *Model) actions() []*action {
	var all []*action
	for _, l := range m.file.lists {
		for i := range l.own {
			all = append(all, &l.own[i])
		}
	}
	for i := range m.common {
		all = append(all, &m.common[i])
	}
	return all
}

func (m *Model) abilities() ability {
	if m.file.awaited {
		return m.mode.abilities() &^ hasFile
	}
	return m.mode.abilities()
}

func (m *Model) step(rows int) {
	if m.focus == inList {
		m.file.list.step(rows)
	} else {
		m.file.source.MoveTo(m.file.source.Cursor + rows)
	}
}

// page scrolls the source when the path field has the focus.
func (m *Model) page(direction int) {
	window := &m.file.source.Window
	if m.focus == inList {
		window = &m.file.list.Window
	}
	window.Scroll(direction * window.Page())
	m.step(direction * window.Page())
}

func (m *Model) sideways(direction int) {
	if m.focus == inSource {
		m.file.source.left = max(0, m.file.source.left+direction*8)
	} else {
		m.file.list.fold(direction > 0)
	}
}

// escape undoes the nearest thing: a wait, a filter, or being where one is.
func (m *Model) escape(v view) intent {
	if !m.file.awaited && m.jobs.StopAwaited() {
		return tell("Stopped.")
	}
	switch {
	case v.focus == inPath:
		return focusOn(inList)
	case v.focus == inList && v.filter != "", v.focus == inSource && m.file.source.sought != "":
		return m.find(nil)
	default:
		m.focus, m.file.list.moved = inPath, false // unlike any other way out, this drops what a row previews
		return nil
	}
}

// confirmPath is Enter in the path field.
func (m *Model) confirmPath(v view) intent {
	m.query.remember()
	switch a := v.shown.answer; {
	case m.file.awaited && !m.opener.job.Running():
		return m.opener.reload(m.file)
	case a != nil && a.Outcome == source.OtherSite && m.abilities()&canRoam != 0:
		return openSource{typed: string(a.Target.Origin) + string(a.Target.Path)}
	default:
		return nil
	}
}

// quit asks once. A second Ctrl+C is the answer.
func (m *Model) quit(view) intent {
	if m.dialog != nil && strings.HasPrefix(m.dialog.Title, quitTitle) {
		return leave{}
	}
	return quit(m.file, &m.pins, m.abilities())
}
