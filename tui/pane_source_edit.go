package tui

import (
	"strings"

	"robotsview/internal/draft"
	"robotsview/internal/output/styled"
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

	document *source.Document // the draft with typed in it
	typed    string
}

// drawnWidth counts a tab as the source pane draws it.
func drawnWidth(text string) int {
	return styled.Text(styled.Plain, strings.ReplaceAll(text, "\t", " ")).Width()
}

func (e *lineEdit) column() int { return drawnWidth(e.BeforeCursor()) }

func (e *lineEdit) applyTo(file *robots.File) string {
	lines := strings.Split(e.Text(), "\n") // a paste can bring several
	if e.isNew {
		return edit.Apply(file, edit.InsertAfter(file, e.line, lines...))
	}
	return edit.Apply(file, edit.Replace(file, e.line, lines...))
}

// preview returns the draft with the line in it. A nil lineEdit adds nothing.
func (e *lineEdit) preview(d *draft.Draft) *source.Document {
	if e == nil {
		return d.Current()
	}
	if e.document == nil || e.typed != e.Text() {
		e.document, e.typed = d.With(e.applyTo(d.Current().File)), e.Text()
	}
	return e.document
}

func (p *sourcePane) startEdit(isNew bool) {
	count := p.file.LineCount()
	e := &lineEdit{Field: widget.NewField(""), line: min(p.Cursor+1, count), isNew: isNew || count == 0}
	p.left, p.editing, p.wanted = 0, e, e.line
	if e.isNew {
		p.wanted++
	} else {
		e.Set(p.file.Line(e.line).Text)
	}
}

func (p *sourcePane) cancelEdit() { p.wanted, p.editing = p.editing.line, nil }

func toggleLine(v view) intent {
	if file := v.document.File; file.LineCount() > 0 {
		if change, ok := edit.Toggle(file, v.line); ok {
			return inOrder{setText(edit.Apply(file, change)), showLine(v.line)}
		}
	}
	return refuse("This line holds nothing to switch on.")
}

func deleteLine(v view) intent {
	file := v.document.File
	if file.LineCount() == 0 {
		return refuse("The file is empty.")
	}
	return inOrder{setText(edit.Apply(file, edit.Delete(file, v.line))), showLine(v.line), tell("Line %d is deleted from the draft. Press u to undo that.", v.line)}
}
