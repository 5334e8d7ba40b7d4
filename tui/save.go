package tui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/fetch"
	"robotsview/internal/display"
	"robotsview/internal/draft"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
)

// This file keeps work from being lost. Each step that may need an answer
// from the user takes what to do afterwards, which can be nil.

func (m *Model) proceed(then func(*Model)) {
	if then != nil {
		then(m)
	}
}

func (m *Model) save(then func(*Model)) {
	path, expected := m.draft.Destination()
	_, missing := os.Stat(path)
	switch {
	case path == "":
		m.saveAs(then)
	case missing == nil && !safefile.Holds(path, expected):
		m.confirm("Overwrite?", path+" changed on disk after it was read.",
			option("a", "Save under another name", func(m *Model) { m.saveAs(then) }),
			option("o", "Overwrite it", func(m *Model) { m.writeDraft(path, then) }))
	case missing == nil && expected == m.draft.Current().File.Text():
		m.draft.Saved(path)
		m.tell("%s already holds this.", path)
		m.proceed(then)
	default:
		m.writeDraft(path, then)
	}
}

func (m *Model) saveAs(then func(*Model)) {
	m.promptForNewFile("Save the draft as", "robots.txt", func(m *Model, path string) { m.writeDraft(path, then) })
}

// promptForNewFile asks before it lets an existing file be overwritten.
func (m *Model) promptForNewFile(title, example string, write func(m *Model, path string)) {
	m.promptFor(title, "a file name, such as "+example, func(m *Model, typed string) {
		path, ok := m.fileName(typed)
		if !ok {
			return
		}
		if err := source.RequireFileName(path); err != nil {
			m.inform("Not saved", err.Error()+".")
			return
		}
		if info, err := os.Lstat(path); err != nil {
			write(m, path)
			return
		} else if info.IsDir() {
			m.promptForNewFile(path+" is a folder. Name a file", filepath.Join(path, filepath.Base(example)), write)
			return
		}
		m.confirm("Overwrite?", path+" already exists.",
			option("a", "Use another name", func(m *Model) { m.promptForNewFile(title, example, write) }),
			option("o", "Overwrite it", func(m *Model) { write(m, path) }))
	})
}

func (m *Model) writeDraft(path string, then func(*Model)) {
	if err := safefile.Write(path, m.draft.Current().File.Text()); err != nil {
		m.confirm("Not saved", err.Error()+". The draft is still here.", option("a", "Save under another name", func(m *Model) { m.saveAs(then) }))
		return
	}
	if own := m.draft.Stored().Address.Path; safefile.Same(path, own) {
		path = own
	}
	if m.draft.Saved(path); !m.draft.Current().Draft {
		m.disk.newer = nil
	}
	m.tell("Saved %s.", path)
	m.proceed(then)
}

func (m *Model) beforeLosingEdits(then func(*Model)) {
	m.source.commit(m)
	if !m.draft.Unsaved() || m.lesson != nil {
		then(m)
		return
	}
	m.confirm("Unsaved edits", "The draft of "+m.document.Address.Name+" is not saved.",
		option("s", "Save it", func(m *Model) { m.save(then) }),
		option("d", "Discard the edits", then))
}

// quit asks once. A second Ctrl+C is the answer.
func (m *Model) quit() {
	leave := func(m *Model) {
		m.leaving = true
		m.jobs.queue(tea.Quit)
	}
	if m.dialog != nil && m.dialog.isQuit {
		leave(m)
		return
	}
	m.dialog = nil
	m.source.commit(m)
	if m.draft.Unsaved() && m.pins.unsaved() {
		m.confirm("Unsaved edits and pins", "The draft of "+m.document.Address.Name+" and "+display.Count(len(m.pins.pinned), "pin")+" are not saved.",
			option("s", "Save both", func(m *Model) { m.save(func(m *Model) { m.savePins(leave) }) }),
			option("d", "Discard both", leave))
	} else {
		m.beforeLosingEdits(func(m *Model) { m.beforeLosingPins(leave) })
	}
	if m.dialog != nil {
		m.dialog.isQuit = true
	}
}

// rescue writes unsaved work to recovery files.
func (m *Model) rescue() (paths []string, err error) {
	if text, _ := fetch.File(m.editorFile); text != "" {
		m.setText(text)
	}
	keep := func(path string, failure error) {
		if err = errors.Join(err, failure); failure == nil {
			paths = append(paths, path)
		}
	}
	if m.source.commit(m); m.draft.Unsaved() && m.lesson == nil {
		keep(m.draft.Rescue())
	}
	if m.pins.unsaved() {
		keep(draft.Rescue("cases.csv", "Pins", m.pins.text()))
	}
	return paths, err
}

// mentionRescued has choices, so that typing ahead cannot close it unread.
func (m *Model) mentionRescued() {
	if m.lesson != nil {
		return
	}
	var text []display.Line
	choices := []choice{{left: display.Text(display.Plain, "Go on"), run: func(*Model) {}}}
	for _, recovery := range draft.Rescued() {
		text = append(text, display.Text(display.Plain, recovery.About+" were not saved when the explorer last ended. They are in:"), display.Text(display.Code, recovery.Path))
		if strings.HasSuffix(recovery.Path, "robots.txt") {
			choices = append(choices, choice{left: display.Text(display.Plain, "Open "+filepath.Base(recovery.Path)), run: func(m *Model) { m.openRecovered(recovery) }})
		}
	}
	if len(text) > 0 {
		m.ask(&dialog{title: "Recovered", text: text, wide: true, choices: func(string) []choice { return choices }})
	}
}

func (m *Model) openRecovered(recovery draft.Recovery) {
	recovered, err := recovery.Open()
	if err != nil {
		m.inform("It could not be opened", err.Error())
		return
	}
	m.show(recovered.Stored())
	m.draft = recovered
}
