// Package draft holds the edits to a document, with undo, and keeps them
// when the terminal is lost.
package draft

import (
	"cmp"
	"strings"

	"robotsview/internal/source"
	"robotsview/robots/edit"
)

// A Draft is a document that is being edited.
type Draft struct {
	base    *source.Document // what changes are measured from
	stored  *source.Document // what the document's address holds
	current *source.Document

	copyPath, copyText string // where else it was last saved, and as what
	undo, redo         []edit.Change
	// redoneOn is the stored version that the undone edits were made on, if
	// another has been adopted since.
	redoneOn *source.Document
}

// New starts a draft with no edits.
func New(d *source.Document) *Draft { return &Draft{base: d, stored: d, current: d} }

// Base returns the document as it was loaded, or last saved to its own file.
func (d *Draft) Base() *source.Document { return d.base }

// Stored returns what the document's address is known to hold.
func (d *Draft) Stored() *source.Document { return d.stored }

// Current returns the document with its edits.
func (d *Draft) Current() *source.Document { return d.current }

// Unsaved reports whether there are edits that no file holds.
func (d *Draft) Unsaved() bool {
	return d.current.Draft && (d.copyPath == "" || d.current.File.Text() != d.copyText)
}

// CopyPath returns where the draft was last saved, other than in its own file.
func (d *Draft) CopyPath() string { return d.copyPath }

// Preview returns the document as it would be after a change.
func (d *Draft) Preview(c edit.Change) *source.Document {
	return d.stored.Edited(d.current.File.Replace(c.Start, c.End, c.Text))
}

// Apply makes one edit, and returns the line where it starts, or 0 if it changes nothing.
func (d *Draft) Apply(c edit.Change) (line int) { return d.record(d.Preview(c), c) }

// Set is Apply for the change that leads to a text.
func (d *Draft) Set(text string) (line int) {
	return d.Apply(changeBetween(d.current.File.Text(), text))
}

// Keep is Apply for a change that has been previewed, which spares making it again.
func (d *Draft) Keep(previewed *source.Document) (line int) {
	return d.record(previewed, changeBetween(d.current.File.Text(), previewed.File.Text()))
}

func (d *Draft) record(next *source.Document, c edit.Change) (line int) {
	if d.current.File.Text()[c.Start:c.End] == c.Text {
		return 0
	}
	d.redo, d.redoneOn = nil, nil
	return d.moveTo(next, c, &d.undo)
}

func changeBetween(old, text string) edit.Change {
	shorter := min(len(old), len(text))
	start := commonLength(shorter, func(from, to int) bool { return old[from:to] == text[from:to] })
	tail := commonLength(shorter-start, func(from, to int) bool {
		return old[len(old)-to:len(old)-from] == text[len(text)-to:len(text)-from]
	})
	return edit.Change{Start: start, End: len(old) - tail, Text: text[start : len(text)-tail]}
}

// commonLength returns how far two texts agree. It asks about ranges that count
// from their common end: whole blocks first, which compare faster than bytes.
func commonLength(most int, agree func(from, to int) bool) (length int) {
	for _, step := range []int{1024, 1} {
		for length+step <= most && agree(length, length+step) {
			length += step
		}
	}
	return length
}

// CanUndo reports whether there is an edit to take back.
func (d *Draft) CanUndo() bool { return len(d.undo) > 0 }

// Undo takes back the last edit, and returns its line, or 0 if there is none.
func (d *Draft) Undo() (line int) { return d.step(&d.undo, &d.redo) }

// Redo makes the last undone edit again, and returns its line, or 0.
func (d *Draft) Redo() (line int) {
	if d.redoneOn != nil {
		// The edit knows nothing of the newer file, so saving it must ask first.
		d.stored, d.redoneOn = d.redoneOn, nil
	}
	return d.step(&d.redo, &d.undo)
}

func (d *Draft) step(from, to *[]edit.Change) (line int) {
	if len(*from) == 0 {
		return 0
	}
	change := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	return d.moveTo(d.Preview(change), change, to)
}

// moveTo takes the document that a change leads to, and pushes the change that
// leads back.
func (d *Draft) moveTo(next *source.Document, change edit.Change, inverses *[]edit.Change) (line int) {
	// A copy, so that the history does not hold on to every version whole.
	replaced := strings.Clone(d.current.File.Text()[change.Start:change.End])
	*inverses = append(*inverses, edit.Change{Start: change.Start, End: change.Start + len(change.Text), Text: replaced})
	d.current = next
	return d.current.File.LineAt(change.Start)
}

// Destination returns the file to save to, or "" if the user has yet to name
// one, and the text that it should still hold.
func (d *Draft) Destination() (path, text string) {
	if d.stored.Address.Path != "" {
		return d.stored.Address.Path, d.stored.File.Text()
	}
	return d.copyPath, d.copyText
}

// Saved notes that the current text was written to a path.
func (d *Draft) Saved(path string) {
	text := d.current.File.Text()
	if path != d.stored.Address.Path {
		d.copyPath, d.copyText = path, text
		return
	}
	saved := *d.stored
	saved.File = d.current.File
	d.base, d.stored, d.current = &saved, &saved, &saved
}

// Adopt takes a version of the file that another program wrote. Changes are
// still measured from the base. Undo brings back what was there, and Redo still
// brings back an edit that was undone.
func (d *Draft) Adopt(stored *source.Document) {
	redo, redoneOn := d.redo, cmp.Or(d.redoneOn, d.stored)
	if last := len(redo) - 1; last >= 0 {
		redo[last] = changeBetween(stored.File.Text(), edit.Apply(d.current.File, redo[last]))
	} else {
		redoneOn = nil
	}
	d.stored = stored
	d.Set(stored.File.Text())
	d.current, d.redo, d.redoneOn = stored, redo, redoneOn
}
