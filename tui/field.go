package tui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
)

// A field is one line of text that is being typed. Unlike the textinput of
// Bubbles it keeps every byte, tabs and invalid ones too, which editing a line
// of the file depends on.
type field struct {
	text   string
	cursor int // a byte offset
}

func (f *field) set(text string) { f.text, f.cursor = text, len(text) }

func (f *field) replace(from, to int, text string) {
	f.text, f.cursor = f.text[:from]+text+f.text[to:], from+len(text)
}

func (f *field) insert(text string) { f.replace(f.cursor, f.cursor, text) }

func (f *field) previous() int {
	_, size := utf8.DecodeLastRuneInString(f.text[:f.cursor])
	return f.cursor - size
}

func (f *field) next() int {
	_, size := utf8.DecodeRuneInString(f.text[f.cursor:])
	return f.cursor + size
}

func inWord(r rune) bool    { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func notInWord(r rune) bool { return !inWord(r) }

func (f *field) wordStart() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(f.text[:f.cursor], notInWord), inWord))
}

func (f *field) wordEnd() int {
	return len(f.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(f.text[f.cursor:], notInWord), inWord))
}

// press reports whether the key was one for a field.
func (f *field) press(key tea.KeyPressMsg) bool {
	if key.Text != "" {
		f.insert(key.Text)
		return true
	}
	switch key.String() {
	case "left":
		f.cursor = f.previous()
	case "right":
		f.cursor = f.next()
	case "ctrl+left", "alt+left", "alt+b":
		f.cursor = f.wordStart()
	case "ctrl+right", "alt+right", "alt+f":
		f.cursor = f.wordEnd()
	case "home":
		f.cursor = 0
	case "end", "ctrl+e":
		f.cursor = len(f.text)
	case "backspace", "shift+backspace", "ctrl+h":
		f.replace(f.previous(), f.cursor, "")
	case "delete", "ctrl+d":
		f.replace(f.cursor, f.next(), "")
	case "ctrl+w", "alt+backspace":
		f.replace(f.wordStart(), f.cursor, "")
	case "ctrl+u":
		f.replace(0, f.cursor, "")
	case "ctrl+k":
		f.replace(f.cursor, len(f.text), "")
	default:
		return false
	}
	return true
}

// column is where the cursor is once the text is drawn.
func (f *field) column() int { return display.Text(display.Plain, f.text[:f.cursor]).Width() }

// view scrolls a drawing of the field so that the cursor is within a width.
func (f *field) view(drawn display.Line, width int) (_ display.Line, cursor int) {
	left := max(0, f.column()-max(width-1, 0))
	return scrolled(drawn, left, width), f.column() - left
}

// scrolled returns a width of a line from a column on, and marks each cut end.
func scrolled(line display.Line, left, width int) display.Line {
	if left > 0 && len(line) > 0 {
		line = display.Join(display.Text(display.Dim, "…"), line.Cut(left+1, left+width+1))
	}
	return line.Clip(width)
}
