package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

// An answerPane is the bottom of the screen: the question and its answer. It
// keeps no state, and is made for each use.
type answerPane struct {
	view
	path    *widget.Field
	file    *openFile
	canRoam bool
}

func (p answerPane) question() question { return p.asked.with(p.shown.question) }

func (p answerPane) frame() widget.Frame {
	c := p.question().crawler
	title := styled.Text(styled.Plain, "Test a path as ").Add(styled.Accent, words.Name(c))
	if indexOf(p.starred, c) >= 0 {
		title = title.Add(styled.Warn, " ★")
	}
	frame := widget.Frame{Focused: p.focus == inPath, Title: title.Add(styled.Dim, " ▾"), Corner: styled.Text(styled.Dim, c.Reading.Title())}
	if p.forced != nil {
		frame.Corner = styled.Text(styled.Warn, "forced: "+c.Reading.Title())
	}
	return frame
}

// click on the frame's title chooses a crawler, and on its corner the next reading.
func (p answerPane) click(at image.Point, width int, cycleReading func()) intent {
	switch frame := p.frame(); {
	case at.Y == 0 && at.X < frame.Title.Width()+4:
		return inOrder{focusOn(inPath), pickCrawler(p.view)}
	case at.Y == 0 && at.X >= width-frame.Corner.Width()-4:
		cycleReading()
	}
	return focusOn(inPath)
}

// drawnPath shows what the winner took of the path: in the typed text if that
// is what was matched, and else in the encoded form after it.
func (p answerPane) drawnPath() styled.Line {
	typed, a := p.question().path, p.shown.answer
	switch {
	case typed == "":
		return styled.Text(styled.Dim, "/   Type a path or paste a URL. This is the home page.")
	case a == nil:
		return styled.Text(styled.Plain, typed)
	}
	matched := words.MatchedPath(a)
	if origin, ok := strings.CutSuffix(typed, matched.String()); ok && (origin == "" || a.Target.Origin != "") {
		return styled.Join(styled.Text(styled.Dim, origin), matched)
	}
	return styled.Join(styled.Text(styled.Plain, typed).Add(styled.Dim, "  → "), matched)
}

// draw also returns the cursor, if the path has the focus.
func (p answerPane) draw(area image.Rectangle, answer []styled.Line) (_ []styled.Line, cursor *image.Point) {
	inside, path, frame := widget.Inside(area), p.drawnPath(), p.frame()
	var note styled.Line
	switch previewed := p.file.list.previewed(p.focus); {
	case previewed.isExample && previewed.path != "":
		path = styled.Join(styled.Text(styled.Dim, "for example "), path)
	case p.focus != inPath:
	case p.path.IsSample():
		note = styled.Text(styled.Dim, "type to replace this example")
	case p.path.Completion() != "" && path.String() == p.path.Text():
		path, note = path.Add(styled.Dim, p.path.Completion()), styled.Text(styled.Code, "→").Add(styled.Dim, " completes")
	}
	if p.focus == inPath {
		var column int
		path, column = p.path.View(path, inside.Dx())
		cursor = new(inside.Min.Add(image.Pt(column, 0)))
	}
	if path.Width()+note.Width()+2 <= inside.Dx() {
		path = styled.Spread(path, note, inside.Dx())
	}
	if hidden := len(answer) - (inside.Dy() - 1); hidden > 0 {
		frame.Status = styled.Text(styled.Dim, words.Count(hidden, "more line")+": ").Add(styled.Code, "Ctrl+X")
	}
	return frame.Around(area.Size(), append([]styled.Line{path}, answer...)), cursor
}

// shortExplanation leads with what is said of the row or the line in use.
func (p answerPane) shortExplanation(width, rows int) []styled.Line {
	said := p.file.list.previewed(p.focus).detail
	if p.focus == inSource && !p.typing {
		said = p.file.comments(p.view, p.line)
	}
	if lines := p.noVerdict(width); lines != nil {
		return lines
	}
	return append(styled.WrapAll(width, 2, said...), words.ShortExplanation(p.shown.answer, width, max(1, rows-2), p.asides()...)...)
}

// noVerdict says why there is none, or returns nil.
func (p answerPane) noVerdict(width int) []styled.Line {
	wrap := func(lines ...styled.Line) []styled.Line { return styled.WrapAll(width, 2, lines...) }
	switch {
	case p.file.failure != nil:
		return wrap(styled.Text(styled.BadStrong, "No verdict: ").Add(styled.Plain, p.file.failure.Error()),
			styled.Prose(styled.Dim, "Press `Enter` to try again, or `Ctrl+L` to open another site or file."))
	case p.file.awaited:
		return wrap(styled.Text(styled.Dim, "No verdict until the file arrives."))
	case p.shown.fault != nil:
		return wrap(styled.Text(styled.Warn, "No verdict: ").Add(styled.Plain, p.shown.fault.Error()+"."))
	case p.shown.concealed:
		return wrap(styled.Text(styled.Strong, "? ").Add(styled.Dim, "Allowed or blocked? The verdict shows once you have answered."))
	}
	return nil
}

// asides are what the explorer knows of an answer beyond the file.
func (p answerPane) asides() (asides []styled.Line) {
	a := p.shown.answer
	if a.Outcome == source.OtherSite {
		if p.canRoam && p.focus == inPath {
			asides = append(asides, styled.Prose(styled.Plain, "  Press `Enter` to open that file."))
		}
		return asides
	}
	if p.base != a.Document {
		if before := p.base.Judge(a.Crawler.Policy(p.base.File), a.Target); before.Outcome != a.Outcome {
			asides = append(asides, styled.Join(styled.Text(styled.Dim, "  Before the change it was "), words.Word(before.Outcome)).Add(styled.Dim, "."))
		}
	}
	return append(asides, p.file.page.asides(a)...)
}

// showAll lays the explanation out again whenever the screen's size changes.
func (p answerPane) showAll() intent {
	p.shown = new(*p.shown) // a file that changes behind the dialog does not change it
	said := slices.Concat(p.file.list.previewed(p.focus).detail, p.file.comments(p.view, p.line))
	return openDialog{&dialog{Title: "Explanation", Wide: true, Body: func(theme *styled.Theme, width int) string {
		lines := p.noVerdict(width)
		if lines == nil {
			lines = append(words.Report(p.shown.answer, width, p.asides()...), said...)
		}
		return theme.Render(styled.WrapAll(width, 0, lines...)...)
	}}}
}

func (p answerPane) copyAll() intent {
	if p.shown.answer == nil {
		return refuse("There is no verdict to copy.")
	}
	var text strings.Builder
	for _, line := range words.Report(p.shown.answer, 200, p.asides()...) {
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return copyText(text.String())
}

func copyText(text string) intent {
	return inOrder{command(tea.SetClipboard(text)), tell("Sent to the terminal's clipboard. In tmux that needs set-clipboard on.")}
}
