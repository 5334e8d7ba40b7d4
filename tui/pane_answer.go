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

func (p answerPane) prompt() styled.Line {
	c := p.question().crawler
	name := styled.Text(styled.Accent, words.Name(c)).Clip(26)
	if indexOf(p.starred, c) >= 0 {
		name = name.Add(styled.Warn, " ★")
	}
	return styled.Join(widget.Margin, name).Add(styled.Dim, " › ")
}

func (p answerPane) click(at image.Point) intent {
	if at.Y == 0 && at.X < p.prompt().Width() {
		return inOrder{focusOn(inPath), pickCrawler(p.view)}
	}
	return focusOn(inPath)
}

// drawnPath shows what the winner took of the path: in the typed text if that
// is what was matched, and else in the encoded form after it.
func (p answerPane) drawnPath() styled.Line {
	typed, a := p.question().path, p.shown.answer
	switch {
	case typed == "":
		return styled.Text(styled.Dim, "/   type a path, or paste a URL")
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
func (p answerPane) draw(area image.Rectangle) (_ []styled.Line, cursor *image.Point) {
	prompt, path := p.prompt(), p.drawnPath()
	if p.focus == inPath {
		var column int
		path, column = p.path.View(path, max(0, area.Dx()-prompt.Width()-1))
		cursor = new(area.Min.Add(image.Pt(prompt.Width()+column, 0)))
	}
	rows := make([]styled.Line, area.Dy())
	rows[0] = styled.Join(prompt, path).Clip(area.Dx())
	for i, line := range fitRows(p.explanation(max(0, area.Dx()-2)), max(0, area.Dx()-2), area.Dy()-1) {
		rows[i+1] = styled.Join(widget.Margin, line).Clip(area.Dx())
	}
	return rows, cursor
}

// fitRows cuts lines to a height, and says how many more there are.
func fitRows(lines []styled.Line, width, height int) []styled.Line {
	hidden := len(lines) - height
	if hidden <= 0 || height <= 0 {
		return lines[:widget.Clamp(height, 0, len(lines))]
	}
	more := styled.Textf(styled.Dim, "+%d more: ", hidden).Add(styled.Code, "Ctrl+X")
	if lines[height-1].Width()+more.Width() < width || height <= 2 {
		return append(lines[:height-1], styled.Spread(lines[height-1], more, width))
	}
	return append(lines[:height-1], styled.Textf(styled.Dim, "  +%d more: ", hidden+1).Add(styled.Code, "Ctrl+X"))
}

func (p answerPane) explanation(width int) []styled.Line {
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
	return append(wrap(p.file.list.previewed(p.focus).detail...), words.Explanation(p.shown.answer, width, p.asides()...)...)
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
			asides = append(asides, words.LabelledVerdict("before", p.base.File, before.Verdict))
		}
	}
	return append(asides, p.file.page.asides(a)...)
}

func (p answerPane) showAll(screen int) intent {
	lines := p.explanation(widget.DialogWidth(screen, true) - 4)
	if a := p.shown.answer; a != nil {
		lines = slices.Concat(words.Heading(p.document), []styled.Line{words.Question(a)}, lines)
	}
	return openDialog{&dialog{Title: "Explanation", Text: lines, Wide: true}}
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
