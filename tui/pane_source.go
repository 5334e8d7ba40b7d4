package tui

import (
	"cmp"
	"image"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/tui/widget"
)

// sourcePane shows the file's lines. Its window counts them from 0.
type sourcePane struct {
	widget.Window
	left int // the first column in view

	of   *robots.File // the document's
	file *robots.File // the same, or its decoded text

	wanted    int // a line to bring into view at the next refresh, before any winner
	previewed int // the line of the row that was last previewed
	textWidth int // what the gutter leaves

	sought  string
	folded  []byte // the text of file in lower case, made on the first search
	editing *lineEdit
}

func (p *sourcePane) reveal(line int) { p.wanted = line }

// refresh scrolls to what the user is looking at, if that is out of sight.
func (p *sourcePane) refresh(v view, size image.Point, previewed int) {
	if p.of != v.document.File {
		p.of, p.file, p.folded = v.document.File, v.document.File, nil
		if p.of.Format() == robots.UTF16 {
			p.file = robots.Parse(p.of.Decoded())
		}
	}
	line, resized := p.wanted, size.Y != p.Height
	p.Resize(max(p.file.LineCount(), p.editing.drawnAt()), size.Y)
	switch {
	case line > 0:
	case previewed > 0 && (previewed != p.previewed || v.shown.changed):
		line, p.left = previewed, 0
	case v.shown.changed && v.focus != inSource:
		line, p.left = p.decidingLine(v.shown.answer), 0
	case resized:
		line = p.Cursor + 1
	}
	p.wanted, p.previewed, p.textWidth = 0, previewed, max(0, size.X-p.gutter(v, 1, nil).Width())
	if line > 0 {
		p.JumpTo(line - 1)
	}
}

// decidingLine returns the winner's line. Without a winner it is that of the
// group in force, unless some of that is in sight already.
func (p *sourcePane) decidingLine(a *source.ExplainedResult) int {
	switch {
	case a == nil || len(a.Policy.Agents) == 0:
		return 0
	case a.Rule != nil:
		return a.Line()
	}
	for line := p.Top + 1; line <= p.Bottom(); line++ {
		if a.Policy.Follows(line) {
			return 0
		}
	}
	return a.Policy.Agents[0].Line
}

// draw also returns the cursor, if a line is being typed.
func (p *sourcePane) draw(v view, area image.Rectangle, awaited bool) (_ []styled.Line, cursor *image.Point) {
	inside := widget.Inside(area)
	read := p.file.View(cmp.Or(v.shown.crawler.Reading, robots.Google))
	marks := marksOf(v.shown.answer, p.Top+1, p.Bottom())
	var rows []styled.Line
	for number := p.Top + 1; number <= p.Bottom(); number++ {
		left, drawLine, atCursor := p.left, words.SourceLine, number == p.Cursor+1
		if atCursor && p.editing != nil {
			column := p.editing.column()
			left, drawLine = max(0, column-p.textWidth+1), p.editing.draw
			cursor = new(image.Pt(inside.Max.X-p.textWidth+column-left, inside.Min.Y+len(rows)))
		}
		// No character takes more than four bytes, so the rest is out of sight.
		text := p.markSought(drawLine(read, number, 4*(left+p.textWidth+1))).Scroll(left, p.textWidth)
		row := styled.Join(p.gutter(v, number, marks[number]), text, styled.Blank(p.textWidth-text.Width()))
		if atCursor && p.editing == nil && (v.focus == inSource || number == p.previewed) {
			row = row.With(styled.Selected)
		}
		rows = append(rows, row)
	}
	frame := widget.Frame{Focused: v.focus == inSource, Title: styled.Text(styled.Strong, "robots.txt"), Status: p.Position()}
	switch cut := p.of.CutLine(); {
	case awaited:
	case p.file != p.of:
		frame.Corner = styled.Text(styled.Warn, "UTF-16: crawlers see none of it")
	case p.file.Status()/100 != 2:
		rows = styled.Textf(styled.Dim, "No file: the server answers %s.", fetch.Status(p.file.Status())).Wrap(inside.Dx(), 0)
	case p.Count == 0:
		rows = []styled.Line{styled.Text(styled.Dim, "The file is empty.")}
	case cut > 0 && p.Bottom() >= cut:
		frame.Corner = styled.Textf(styled.Warn, "cut in line %d", cut)
	}
	return frame.Around(area.Size(), rows), cursor
}
