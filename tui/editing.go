package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
	"robotsview/internal/draft"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
)

// A lineEdit is a line that is being typed. It becomes one step of the
// draft when it is kept.
type lineEdit struct {
	field
	line  int
	isNew bool // it goes below line

	document *source.Document // the draft with typed in it
	typed    string
}

// column counts a tab as the source pane draws it.
func (e *lineEdit) column() int {
	return display.Text(display.Plain, strings.ReplaceAll(e.text[:e.cursor], "\t", " ")).Width()
}

func (e *lineEdit) applyTo(file *robots.File) string {
	lines := strings.Split(e.text, "\n") // a paste can bring several
	if e.isNew {
		return edit.Apply(file, edit.InsertAfter(file, e.line, lines...))
	}
	return edit.Apply(file, edit.Replace(file, e.line, lines...))
}

// typed returns the draft with the line that is being typed, if there is one.
func (p *sourcePane) typed(d *draft.Draft) *source.Document {
	e := p.editing
	if e == nil {
		return d.Current()
	}
	if e.document == nil || e.typed != e.text {
		e.document, e.typed = d.With(e.applyTo(d.Current().File)), e.text
	}
	return e.document
}

// canEditLines reports whether the lines in view are the file's own.
func (m *Model) canEditLines() bool {
	if m.source.file != m.source.of {
		m.refuse("This is UTF-16. Re-encode it first: f in the source pane.")
	}
	return m.source.file == m.source.of
}

func (p *sourcePane) startEdit(m *Model, isNew bool) {
	if !m.canEditLines() {
		return
	}
	p.left, p.editing = 0, &lineEdit{line: min(p.cursor+1, p.file.LineCount()), isNew: isNew || p.file.LineCount() == 0}
	if p.pinned = p.editing.line; p.editing.isNew {
		p.pinned++
	} else {
		p.editing.set(p.file.Line(p.editing.line).Text)
	}
}

// commit keeps the line that is being typed, if there is one.
func (p *sourcePane) commit(m *Model) {
	if e := p.editing; e != nil {
		p.editing = nil
		m.draft.Set(e.applyTo(m.draft.Current().File))
	}
}

// pressInEdit leaves to the actions the keys that it has no use for.
func (p *sourcePane) pressInEdit(m *Model, key tea.KeyPressMsg) bool {
	switch key.String() {
	case "enter":
		p.commit(m)
	case "esc":
		p.pinned, p.editing = p.editing.line, nil
	default:
		return p.editing.press(key)
	}
	return true
}

// setText makes one edit, and brings it into view.
func (m *Model) setText(text string) {
	m.source.commit(m)
	m.source.pinned = m.draft.Set(text)
}

func (m *Model) toggleLine() {
	file := m.document.File
	if !m.canEditLines() || file.LineCount() == 0 {
		return
	}
	if change, ok := edit.Toggle(file, m.source.cursor+1); ok {
		m.draft.Set(edit.Apply(file, change))
	} else {
		m.refuse("This line holds nothing to switch on.")
	}
}

func (m *Model) deleteLine() {
	if file := m.document.File; m.canEditLines() && file.LineCount() > 0 {
		m.draft.Set(edit.Apply(file, edit.Delete(file, m.source.cursor+1)))
		m.tell("Line %d is deleted from the draft. u takes that back.", m.source.cursor+1)
	}
}

func (m *Model) undo() { m.source.pinned = m.draft.Undo() }

func (m *Model) redo() {
	if m.source.pinned = m.draft.Redo(); m.source.pinned == 0 {
		m.refuse("There is nothing to redo.")
	}
}

// grant blocks or allows the path on screen, for the crawler on screen.
func (m *Model) grant(allow bool) {
	a, ok := m.answered()
	if !ok || !m.canEditLines() {
		return
	}
	if a.Allowed == allow {
		m.refuse("This path is already %s for %s.", a.Outcome, display.Name(a.Crawler))
		return
	}
	asked, before, path := m.shown.question, m.document.File, a.Target.Path
	options := diff.Options{Reading: m.query.reading, Except: path}
	plan := func(alone bool) (audience string, apply func(*Model)) {
		text, err := edit.SetVerdict(before, edit.PathRequest{Crawler: a.Crawler, Path: path, Allow: allow, Alone: alone})
		if err != nil {
			return display.Name(a.Crawler), func(m *Model) { m.inform("No rule was added", err.Error()+".") }
		}
		comparison := diff.New(before, robots.Parse(text), options)
		here := comparison.At(path)
		return display.Audience(crawler.Distinct(append([]crawler.Crawler{a.Crawler}, diff.CrawlersOf(here, allow)...)), 3), func(m *Model) {
			m.query.adopt(asked)
			m.setText(text)
			line := a.Crawler.Policy(m.draft.Current().File).Decide(string(path)).Line()
			m.source.pinned = line
			m.showTab(m.changes)
			m.moveFocus(inSource) // in the list, a change would take the question's place
			m.jobs.start(&m.reaching, "", func(ctx context.Context) outcome {
				elsewhere := comparison.Prove(ctx)
				return func(m *Model) { m.tell("Added line %d. %s", line, display.EditEffect(here, elsewhere)) }
			})
		}
	}
	_, inPlace := plan(false)
	if len(edit.GroupMates(before, a.Crawler)) == 0 {
		inPlace(m)
		return
	}
	few, inNewGroup := plan(true)
	m.confirm("For whom?", display.Name(a.Crawler)+" shares its group with other crawlers.",
		option("e", "Everyone in the group", inPlace),
		option("a", "In a new group: "+few, inNewGroup))
}
