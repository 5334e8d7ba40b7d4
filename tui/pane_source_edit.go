package tui

import (
	"strings"

	"robotsview/internal/draft"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/edit"
	"robotsview/tui/widget"
)

// A lineEdit is a line that is being typed. It becomes one step of the
// draft when it is kept.
type lineEdit struct {
	*widget.Field
	line  int
	isNew bool // it goes below line

	document  *source.Document // the draft with previewed in it
	previewed string
}

// drawnWidth counts a tab as the source pane draws it.
func drawnWidth(text string) int {
	return styled.Text(styled.Plain, strings.ReplaceAll(text, "\t", " ")).Width()
}

func (e *lineEdit) column() int { return drawnWidth(e.BeforeCursor()) }

func (e *lineEdit) change(file *robots.File) edit.Change {
	lines := strings.Split(e.Text(), "\n") // a paste can bring several
	if e.isNew {
		return edit.InsertAfter(file, e.line, lines...)
	}
	return edit.Replace(file, e.line, lines...)
}

// preview returns the draft with the line in it: the same document until the next key.
func (e *lineEdit) preview(d *draft.Draft) *source.Document {
	if e.document == nil || e.previewed != e.Text() {
		e.document, e.previewed = d.Preview(e.change(d.Current().File)), e.Text()
	}
	return e.document
}

// draw is [words.SourceLine] for the line as it is typed.
func (e *lineEdit) draw(read *robots.View, number, mostBytes int) styled.Line {
	// It is parsed as a second line, since a first one would hide a byte order mark.
	drawn := words.SourceLine(robots.Parse("\n"+e.Text()+"\n").View(read.Reading), 2, mostBytes)
	if number <= read.File.LineCount() && read.Directive(number).Kind == robots.Unread {
		return drawn.AllIn(styled.Dim)
	}
	return drawn
}

// drawnAt returns the number that the line is drawn with, or 0 for a nil lineEdit.
// The document lacks that line while it is the last, empty and without a line end.
func (e *lineEdit) drawnAt() int {
	switch {
	case e == nil:
		return 0
	case e.isNew:
		return e.line + 1
	default:
		return e.line
	}
}

func (p *sourcePane) startEdit(d *draft.Draft, isNew bool) {
	count := p.file.LineCount()
	e := &lineEdit{Field: widget.NewField(""), line: min(p.Cursor+1, count), isNew: isNew || count == 0}
	p.left, p.editing, p.wanted = 0, e, e.drawnAt()
	if !e.isNew {
		e.document, e.previewed = d.Current(), p.file.Line(e.line).Text
		e.Set(e.previewed)
	}
}

func (p *sourcePane) cancelEdit() { p.wanted, p.editing = p.editing.line, nil }

func toggleLine(v view) intent {
	if file := v.document.File; file.LineCount() > 0 {
		if change, ok := edit.Toggle(file, v.line); ok {
			return inOrder{applyChange(change), showLine(v.line)}
		}
	}
	return refuse("This line holds nothing to switch on.")
}

func deleteLine(v view) intent {
	file := v.document.File
	if file.LineCount() == 0 {
		return refuse("The file is empty.")
	}
	return inOrder{applyChange(edit.Delete(file, v.line)), showLine(v.line), tell("Line %d is deleted from the draft. Press u to undo that.", v.line)}
}
