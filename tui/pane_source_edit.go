package tui

import (
	"context"
	"strings"

	"robotsview/internal/draft"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
	"robotsview/tui/widget"
)

// A lineEdit is a line that is being typed. It becomes one step of the
// draft when it is kept.
type lineEdit struct {
	*widget.Field
	line  int
	isNew bool // it goes below line

	// The line is drawn at once. Reading a large file again takes longer than
	// a key may, so document follows from the background.
	document *source.Document                     // the draft with the line in it
	parsed   string                               // the line as document has it
	parsing  widget.Job[string, *source.Document] // by what was typed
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

// parser returns the work of making the draft with the line in it, which may run in the background.
func (e *lineEdit) parser(d *draft.Draft) func() *source.Document {
	file, stored := d.Current().File, d.Stored()
	change := e.change(file)
	return func() *source.Document { return stored.Edited(edit.Apply(file, change)) }
}

func (e *lineEdit) isAhead() bool { return e.parsed != e.Text() }

// update keeps the document following the line, ready for a crawler's questions.
func (e *lineEdit) update(jobs *widget.Runner, d *draft.Draft, c crawler.Crawler) {
	if document, arrived := e.parsing.Take(); arrived {
		e.document, e.parsed = document, e.parsing.Key()
	}
	if !e.isAhead() {
		e.parsing.Stop()
		return
	}
	parse := e.parser(d)
	e.parsing.Want(jobs, e.Text(), widget.Pace{}, func(context.Context) *source.Document {
		document := parse()
		document.Prepare(c)
		return document
	})
}

// catchUp brings the document up to the line without waiting for the background.
func (e *lineEdit) catchUp(d *draft.Draft) {
	e.parsing.Clear()
	e.document, e.parsed = e.parser(d)(), e.Text()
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
	if e.isNew {
		e.catchUp(d)
	} else {
		e.document, e.parsed = d.Current(), p.file.Line(e.line).Text
		e.Set(e.parsed)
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
