package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/draft"
	"robotsview/internal/output/styled"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// An intent is what a part of the explorer asks the root model to do. Nil asks
// for nothing.
type intent interface{ isIntent() }

type (
	inOrder []intent
	// later is an intent that is worked out only when its turn comes.
	later func() intent

	ask        question // makes it the user's own
	askAfresh  question // also sets the reading, and scrolls to the answer
	starToggle crawler.Crawler
	showLine   int
	showTab    string // by its name
	focusOn    focus
	notice     styled.Line // for the last row, until the next key
	openDialog struct{ *dialog }

	setText     string                 // of the draft, as one step of undo
	applyChange edit.Change            // the same for a change to the view's document
	useDraft    struct{ *draft.Draft } // in the place of the open file
	openSource  struct {
		typed string  // a site or a file
		retry *prompt // where it was typed, if it was
	}
	wrote    string // a sentence on what was saved
	loadURLs struct {
		arguments []string
		pasted    string // the list itself
		sitemaps  bool
		retry     *prompt // where the argument was typed
	}
	removeRules    []int // those of these lines that are dead
	testOtherSites struct{}
	command        tea.Cmd
	leave          struct{}
)

func (inOrder) isIntent()        {}
func (later) isIntent()          {}
func (ask) isIntent()            {}
func (askAfresh) isIntent()      {}
func (starToggle) isIntent()     {}
func (showLine) isIntent()       {}
func (showTab) isIntent()        {}
func (focusOn) isIntent()        {}
func (notice) isIntent()         {}
func (openDialog) isIntent()     {}
func (setText) isIntent()        {}
func (applyChange) isIntent()    {}
func (useDraft) isIntent()       {}
func (openSource) isIntent()     {}
func (loadURLs) isIntent()       {}
func (testOtherSites) isIntent() {}
func (removeRules) isIntent()    {}
func (wrote) isIntent()          {}
func (command) isIntent()        {}
func (leave) isIntent()          {}

func tell(format string, args ...any) intent {
	return notice(styled.Textf(styled.Accent, format, args...))
}

// refuse is tell for what could not be done.
func refuse(format string, args ...any) intent {
	return notice(styled.Textf(styled.Warn, format, args...))
}

// apply is the one place where an intent takes effect.
func (m *Model) apply(next intent) {
	switch next := next.(type) {
	case inOrder:
		for _, step := range next {
			m.apply(step)
		}
	case later:
		m.apply(next())
	case ask:
		m.query.adopt(question(next))
		m.file.list.moved = m.file.list.moved && next.crawler.Token == "" // a row must not take it back
	case askAfresh:
		m.query.replace(question(next))
		m.shown = shown{}
	case starToggle:
		m.apply(m.query.toggleStar(crawler.Crawler(next)))
		m.file.list.keepRow(m.view())
	case showLine:
		m.file.source.reveal(int(next))
	case showTab:
		m.finder = nil
		m.keepPreview()
		m.file.showTab(string(next))
	case focusOn:
		m.moveFocus(focus(next))
	case notice:
		m.notice = styled.Line(next)
	case openDialog:
		m.dialog = next.dialog
	case setText:
		m.file.setText(string(next))
	case applyChange:
		m.file.applyChange(edit.Change(next))
	case useDraft:
		m.useDraft(next.Draft)
	case openSource:
		m.apply(m.opener.openTyped(m.file, next))
	case removeRules:
		m.apply(m.file.removeRules(next))
	case testOtherSites:
		m.file.urls.testOtherSites()
	case wrote:
		m.written = append(slices.DeleteFunc(m.written, func(said string) bool { return said == string(next) }), string(next))
	case loadURLs:
		m.apply(m.file.urls.load(m.file.jobs, m.file.document(), next))
	case command:
		m.jobs.Queue(tea.Cmd(next))
	case leave:
		m.leaving = true
		m.jobs.Queue(tea.Quit)
	}
}
