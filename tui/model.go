package tui

import (
	"cmp"
	"context"
	_ "embed"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"robotsview/internal/display"
	"robotsview/internal/draft"
	"robotsview/internal/source"
)

//go:embed example.txt
var exampleText string

const examplePath = "/shop/sale/hats?sort=price"

// focus is the part of the screen that takes keys.
type focus uint8

const (
	inPath focus = iota
	inList
	inSource
	focusCount
)

// Model is the whole explorer.
type Model struct {
	options Options
	actions []action
	jobs    jobs

	width, height int
	profile       colorprofile.Profile
	backdrop      *display.Theme // for the terminal's background, once that is known

	draft      *draft.Draft
	opening    opening
	disk       diskWatch
	query      query
	pins       pins
	inspected  inspection
	reaching   job
	editorFile string // the copy that $EDITOR has open

	// These follow from the above, and only refresh sets them.
	document *source.Document // the draft, with any line that is being typed
	shown    shown
	layout   layout

	focus    focus
	lists    []*list
	list     *list // the one in view
	findings *findingsTab
	urls     *urlsTab
	changes  *changesTab
	lesson   *lessonTab // nil outside a lesson
	source   sourcePane

	dialog  *dialog
	finder  *field // the search or filter that is being typed
	notice  display.Line
	leaving bool
}

// New returns an explorer whose background work ends with ctx.
func New(ctx context.Context, options Options) *Model {
	m := &Model{
		options: options, actions: actions(), jobs: jobs{ctx: ctx}, profile: colorprofile.ANSI256,
		findings: &findingsTab{}, urls: &urlsTab{}, changes: &changesTab{},
		query: newQuery(options),
	}
	tabs := []tab{&groupsTab{}, &crawlersTab{}, m.findings, m.urls, m.changes}
	switch {
	case len(options.Lessons) > 0:
		m.lesson = &lessonTab{lessons: options.Lessons}
		tabs = append([]tab{m.lesson}, tabs[:3]...)
	case options.Document != nil:
		m.show(options.Document)
	case options.Address.IsRemote():
		m.draft = draft.New(source.FromText(options.Address.Name, ""))
		m.opening.awaited = true
		m.query.path.set(cmp.Or(options.Path, options.Address.Page))
		m.open(options.Address)
	default:
		m.query.path.set(examplePath)
		m.show(source.FromText("example", exampleText))
	}
	for _, t := range tabs {
		m.lists = append(m.lists, &list{tab: t})
	}
	m.list = m.lists[0]
	if m.lesson != nil {
		m.lesson.begin(m, options.FirstLesson, 0)
	}
	m.refresh()
	return m
}

// Init starts what New has queued.
func (m *Model) Init() tea.Cmd {
	m.jobs.queue(tea.RequestBackgroundColor)
	return m.jobs.take()
}

// Update hands a message to its receiver, and then brings all that follows
// from the state up to date.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		m.notice = nil
		m.press(msg)
	case tea.PasteMsg:
		m.paste(msg.Content)
	case tea.MouseClickMsg:
		m.click(msg.Mouse())
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.backdrop = display.Light
		if msg.IsDark() {
			m.backdrop = display.Dark
		}
	case outcome:
		msg(m)
	default:
		return m, nil
	}
	m.refresh()
	return m, m.jobs.take()
}

// refresh is the one place where the answer, the layout and the rows are
// worked out. Each step does nothing if what it rests on is as it was.
func (m *Model) refresh() {
	m.watchDisk()
	m.document = m.source.typed(m.draft)
	m.layout = newLayout(m)
	if !m.opening.awaited {
		for _, l := range m.lists {
			l.tab.sync(m)
		}
	}
	m.list.refresh(m)
	m.answer()
	m.source.refresh(m)
	m.jobs.spin()
}

func (m *Model) theme() *display.Theme {
	if m.backdrop != nil && m.profile >= colorprofile.ANSI256 {
		return m.backdrop
	}
	return display.ThemeFor(m.profile)
}

// tell shows a message in the last row, until the next key.
func (m *Model) tell(format string, args ...any) {
	m.notice = display.Textf(display.Accent, format, args...)
}

// refuse is tell for what could not be done.
func (m *Model) refuse(format string, args ...any) {
	m.notice = display.Textf(display.Warn, format, args...)
}

func (m *Model) moveFocus(to focus) {
	m.source.commit(m)
	m.finder = nil
	if m.focus != to {
		m.focus, m.list.moved = to, false
	}
}

func (m *Model) showTab(t tab) {
	for _, l := range m.lists {
		if l.tab == t {
			m.list, l.moved, m.finder = l, false, nil
		}
	}
}
