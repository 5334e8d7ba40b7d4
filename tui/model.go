package tui

import (
	"cmp"
	"context"
	_ "embed"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"robotsview/internal/draft"
	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/tui/widget"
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

// Model is the whole explorer. It hands each message to one of its parts, and
// carries out the intents that come back.
type Model struct {
	options launch.Options
	mode    mode
	common  []action
	jobs    *widget.Runner

	size    image.Point
	profile colorprofile.Profile
	theme   *styled.Theme

	file   *openFile
	opener opener
	query  query
	pins   pins

	focus   focus
	dialog  *dialog
	finder  *widget.Field // the search or filter that is being typed
	notice  styled.Line
	leaving bool
	written []string // what was saved, to say so at the end

	// These follow from the above, and only refresh sets them.
	shown      shown
	answer     []styled.Line
	answerRows int // since the focus last moved, as many as any answer has needed
	layout     layout
	hints      widget.Hints
}

// New returns an explorer whose background work ends with ctx.
func New(ctx context.Context, options launch.Options, profile colorprofile.Profile) *Model {
	m := &Model{
		options: options, mode: exploring{}, jobs: widget.NewRunner(ctx),
		profile: profile, theme: styled.NewTheme(profile, nil), query: newQuery(options),
	}
	m.common, m.opener = m.commonActions(), opener{options: options, jobs: m.jobs}
	switch {
	case len(options.Lessons) > 0:
		course := &lessonTab{lessons: options.Lessons}
		m.mode = course
		m.apply(course.begin(options.FirstLesson, 0))
	case options.Document != nil:
		m.useDraft(draft.New(options.Document))
	case options.Address.IsRemote():
		m.file = awaitedFile(m.jobs, options)
		m.query.path.Set(cmp.Or(options.Path, options.Address.Page))
		m.opener.open(m.file, opening{address: options.Address})
	default:
		m.useDraft(draft.New(source.FromText("example", exampleText)))
		m.query.path.SetSample(examplePath)
	}
	m.refresh()
	return m
}

// useDraft replaces the open file. A newer version of the same one keeps the
// user's place in it.
func (m *Model) useDraft(d *draft.Draft) {
	old := m.file
	if old != nil && old.isSameFile(d.Stored()) {
		old.restart(d)
		return
	}
	m.file, m.shown = newOpenFile(m.jobs, m.options, d, m.mode.tabs()), shown{}
	if old != nil {
		m.file.takeOverFrom(old)
	}
	if m.query.path.IsSample() || m.query.path.Text() == m.query.example {
		m.query.path.Set("")
	}
	if old == nil || old.awaited {
		m.file.against = m.options.Against
		if m.options.ListOptions.AllSites {
			m.file.urls.testOtherSites()
		}
		m.apply(m.query.chooseAgents(m.options.Agents, d.Stored().File))
		m.apply(loadURLs{arguments: m.options.Lists, sitemaps: m.options.Sitemaps})
		if m.file.against != nil {
			m.apply(showTab(changesName))
		}
	}
}

// Init starts what New has queued.
func (m *Model) Init() tea.Cmd {
	m.jobs.Queue(tea.RequestBackgroundColor)
	return m.jobs.Commands()
}

// Update hands a message to its receiver, and then brings all that follows
// from the state up to date.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		m.notice = nil
		m.apply(m.press(msg))
	case tea.PasteMsg:
		m.apply(m.paste(msg.Content))
	case tea.MouseClickMsg:
		m.apply(m.click(msg.Mouse()))
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		m.size = image.Pt(msg.Width, msg.Height)
	case tea.BackgroundColorMsg:
		m.theme = styled.NewTheme(m.profile, new(msg.IsDark()))
	case intent:
		m.apply(msg)
	default:
		if !m.jobs.Update(msg) {
			return m, nil
		}
	}
	m.refresh()
	return m, m.jobs.Commands()
}

// refresh is the one place where the answer, the layout and the rows are
// worked out. Each step does nothing if what it rests on is as it was.
func (m *Model) refresh() {
	m.apply(m.opener.update(m.file))
	m.apply(m.file.update(m.dialog != nil))
	most := mostAnswerRows(m.size)
	if m.focus == inPath {
		m.answerRows = most
	}
	m.layout = newLayout(m.size, m.file, m.focus, min(m.answerRows, most))
	if !m.file.awaited {
		m.refreshTabs()
	}
	f := m.file
	m.answer = m.answerPane().shortExplanation(widget.Inside(m.layout.answer).Dx(), most)
	if needed := min(len(m.answer), most); needed > m.answerRows {
		m.answerRows = needed
		m.layout = newLayout(m.size, f, m.focus, needed)
		m.refreshLists()
	}
	f.source.refresh(m.view(), widget.Inside(m.layout.source).Size(), f.list.previewed(m.focus).line)
	if m.dialog != nil {
		m.dialog.Layout(m.theme, m.size.Sub(image.Pt(0, 1)))
	}
	optional, always := m.hintKeys()
	m.hints.Set(m.theme, m.size.X-2, optional, always)
}

func (m *Model) refreshTabs() {
	for _, l := range m.file.lists {
		if t, ok := l.tab.(reactor); ok {
			m.apply(t.react(m.viewFor(l)))
		}
	}
	f := m.file
	for _, l := range f.lists {
		if t, ok := l.tab.(updater); ok {
			t.update(m.viewFor(l), f.jobs)
		}
	}
	f.paths.update(m.view(), f.jobs)
	f.page.judge(m.view(), f.jobs)
	f.recycler.update(m.view(), f.jobs)
	m.query.path.Suggest(f.paths.complete(m.query.path.Text()))
	if m.focus == inList {
		f.list.refresh(m.view()) // one of its rows may be the question
	}
	previewed := f.list.previewed(m.focus)
	if previewed.isExample && previewed.path != "" {
		m.query.example = previewed.path
	}
	m.shown.ask(f.document(), m.query.question().with(previewed.question), m.mode)
	f.buildIndexes(m.view())
	m.refreshLists() // now that the answer is known, which their rows may follow
}

func (m *Model) refreshLists() {
	if m.file.awaited {
		return
	}
	if m.focus != inList || m.shown.changed || m.file.list.Height != widget.Inside(m.layout.list).Dy() {
		m.file.list.refresh(m.view())
	}
	if aside := m.file.aside(); !m.layout.aside.Empty() {
		aside.refresh(m.viewFor(aside))
	}
}

func (m *Model) view() view { return m.viewFor(m.file.list) }

func (m *Model) viewFor(l *listPane) view {
	f := m.file
	v := view{
		document: f.document(), base: cmp.Or(f.against, f.draft.Base()), urls: f.urls.list, sites: f.urls.sites, loading: f.urls.job.Running(),
		page: f.page.judged.Value(), screen: m.size,
		asked: m.query.question(), forced: m.query.reading, starred: m.query.starred, shown: &m.shown,
		focus: m.focus, line: f.source.Cursor + 1, typing: f.source.editing != nil, pace: widget.Pace{Heavy: true},
		size: widget.Inside(m.layout.list).Size(), filter: l.filter, inView: l == f.list, annotations: f.annotations,
	}
	if l == f.aside() && !m.layout.aside.Empty() {
		v.inView, v.size, v.filter = true, widget.Inside(m.layout.aside).Size(), ""
	}
	if l == f.list {
		if r, ok := l.Selected(); ok {
			v.selected = new(r)
		}
	}
	if v.typing {
		v.pace.Delay = 120 * time.Millisecond // each key ends the work, so wait for a pause
	} else if m.size.X == 0 {
		v.pace.Delay = 20 * time.Millisecond // the first frame goes first
	}
	return v
}

func (m *Model) moveFocus(to focus) {
	m.file.commitLine()
	m.finder = nil
	if m.focus != to {
		m.keepPreview()
		m.focus, m.answerRows = to, 0
	}
}

// keepPreview makes what is on screen the user's choice, when they leave a
// list. Merely passing through one does not take its path.
func (m *Model) keepPreview() {
	l := m.file.list
	if l.moved {
		m.query.adopt(l.previewed(m.focus).question)
	}
	l.moved = false
}
