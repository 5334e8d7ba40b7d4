package tui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// This file is the bottom of the screen: the question and its answer.

func (m *Model) prompt() display.Line {
	name := display.Text(display.Accent, display.Name(m.shown.crawler)).Clip(m.width / 3)
	if m.query.isStarred(m.shown.crawler) {
		name = name.Add(display.Warn, " ★")
	}
	return display.Join(margin, name).Add(display.Dim, " › ")
}

// pathRow shows what the winner took of the path: in the typed text if that
// is what was matched, and else in the encoded form after it.
func (m *Model) pathRow() (_ display.Line, cursor int) {
	typed := m.query.path
	if m.shown.path != typed.text {
		typed = field{text: m.shown.path}
	}
	drawn := display.Text(display.Plain, typed.text)
	if a := m.shown.answer; typed.text == "" {
		drawn = display.Text(display.Dim, "/   type a path, or paste a URL")
	} else if a != nil && !m.concealed() {
		matched := display.MatchedPath(a)
		if origin, ok := strings.CutSuffix(typed.text, matched.String()); ok && (origin == "" || a.Target.Origin != "") {
			drawn = display.Join(display.Text(display.Dim, origin), matched)
		} else {
			drawn = display.Join(drawn.Add(display.Dim, "  → "), matched)
		}
	}
	prompt := m.prompt()
	drawn, cursor = typed.view(drawn, max(0, m.width-prompt.Width()-1))
	return display.Join(prompt, drawn).Clip(m.width), prompt.Width() + cursor
}

// concealed reports whether a lesson is asking for this very verdict.
func (m *Model) concealed() bool { return m.lesson != nil && m.lesson.conceals(m.shown.question) }

func (m *Model) answerRows() []display.Line {
	area := m.layout.answer
	lines := m.explanation(area.width)
	if hidden := len(lines) - area.height; hidden > 0 && area.height > 3 {
		lines = append(lines[:area.height-1], display.Textf(display.Dim, "  +%d more", hidden+1).Add(display.Code, "  ^X").Add(display.Dim, " shows all"))
	} else if hidden > 0 {
		lines[area.height-1] = display.Spread(lines[area.height-1], display.Textf(display.Dim, "+%d more", hidden), area.width)
	}
	rows := make([]display.Line, area.height)
	for i := range min(len(rows), len(lines)) {
		rows[i] = display.Join(margin, lines[i]).Clip(m.width)
	}
	return rows
}

func (m *Model) explanation(width int) []display.Line {
	switch {
	case m.opening.awaited && m.opening.failure != nil:
		return wrap(width, display.Text(display.BadStrong, "No verdict: ").Add(display.Plain, m.opening.failure.Error()),
			display.Text(display.Code, "enter").Add(display.Dim, " tries again   ").Add(display.Code, "^L").Add(display.Dim, " opens another source"))
	case m.opening.awaited:
		return wrap(width, display.Text(display.Dim, "No verdict until the file arrives."))
	case m.shown.fault != nil:
		return wrap(width, display.Text(display.Warn, "No verdict: ").Add(display.Plain, m.shown.fault.Error()+"."))
	case m.concealed():
		return wrap(width, display.Text(display.Strong, "? ").Add(display.Dim, "Allowed or blocked? The verdict shows once you have answered."))
	}
	var detail []display.Line
	if r, ok := m.previewedRow(); ok {
		detail = wrap(width, r.detail...)
	}
	return append(detail, display.Explanation(m.shown.answer, width, m.asides()...)...)
}

func wrap(width int, lines ...display.Line) []display.Line {
	var rows []display.Line
	for _, line := range lines {
		rows = append(rows, line.Wrap(width, 2)...)
	}
	return rows
}

// asides are what the explorer knows of an answer beyond the file.
func (m *Model) asides() []display.Line {
	a := m.shown.answer
	if a.Outcome == source.OtherSite {
		if m.lesson != nil || m.focus != inPath {
			return nil
		}
		return []display.Line{display.Text(display.Code, "  enter").Add(display.Plain, " opens that file.")}
	}
	var asides []display.Line
	if base := m.draft.Base(); base != a.Document {
		if before := base.Judge(a.Crawler.Policy(base.File), a.Target); before.Outcome != a.Outcome {
			asides = append(asides, display.Side("before", base.File, before.Verdict))
		}
	}
	if p := m.inspected; p.page != nil && p.path == a.Target.Path && p.site == m.document.Site {
		asides = append(asides, display.Page(p.page, a.Crawler, a.Outcome)...)
	}
	return asides
}

func (m *Model) showExplanation() {
	lines := m.explanation(dialogWidth(m, true) - 4)
	if a := m.shown.answer; a != nil && !m.concealed() {
		lines = slices.Concat(display.Heading(m.document), []display.Line{display.Question(a)}, lines)
	}
	m.ask(&dialog{title: "Explanation", text: lines, wide: true})
}

func (m *Model) copyExplanation() {
	if m.shown.answer == nil || m.concealed() {
		m.refuse("There is no verdict to copy.")
		return
	}
	var text strings.Builder
	for _, line := range display.Report(m.shown.answer, 200, m.asides()...) {
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	m.jobs.queue(tea.SetClipboard(text.String()))
	m.tell("Sent to the terminal's clipboard. In tmux that needs set-clipboard on.")
}

// An inspection is the last page that was fetched.
type inspection struct {
	job  job
	site weburl.Origin
	path robots.Path
	page *page.Page
}

func (m *Model) inspectPage() {
	a, ok := m.answered()
	if !ok {
		return
	}
	client := m.options.Opener.Client
	m.jobs.start(&m.inspected.job, "fetching the page", func(ctx context.Context) outcome {
		fetched, err := page.Fetch(ctx, client, a.Document, a.Target)
		return func(m *Model) {
			if m.inspected = (inspection{site: a.Document.Site, path: a.Target.Path, page: fetched}); err != nil {
				m.inform("The page could not be fetched", err.Error())
			}
		}
	})
}
