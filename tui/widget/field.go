package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"robotsview/internal/output/styled"
)

// A Field is one line of text that is being typed. It keeps every byte, tabs
// and invalid ones too, which editing a line of a file depends on.
type Field struct {
	input  textinput.Model
	sample bool   // the text is only an example, which the first key replaces
	text   string // the input's value, with its bytes restored
}

// NewField returns a field with the cursor after some text.
func NewField(text string) *Field {
	f := &Field{input: textinput.New()}
	f.input.SetVirtualCursor(false)
	f.input.Focus()
	f.input.ShowSuggestions = true
	f.input.KeyMap.CharacterForward.SetKeys("right") // Ctrl+F is left to the program
	f.Set(text)
	return f
}

// carriers is where the runes start that stand for a byte. A textinput would
// drop or change control characters and invalid bytes, so they travel as these.
const carriers = 0x10FF00

func carry(text string) string {
	var carried strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError || r >= carriers || unicode.IsControl(r) {
			r, size = carriers+rune(text[0]), 1
		}
		carried.WriteRune(r)
		text = text[size:]
	}
	return carried.String()
}

func restore(carried []rune) string {
	var text []byte
	for _, r := range carried {
		if r >= carriers {
			text = append(text, byte(r-carriers))
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// Text returns what is typed.
func (f *Field) Text() string { return f.text }

// BeforeCursor returns the text up to the cursor.
func (f *Field) BeforeCursor() string { return restore(f.runes()[:f.input.Position()]) }

func (f *Field) runes() []rune { return []rune(f.input.Value()) }

// Set replaces the text, and puts the cursor after it.
func (f *Field) Set(text string) {
	f.text, f.sample = text, false
	f.input.SetValue(carry(text))
	f.input.CursorEnd()
}

// Insert adds text at the cursor.
func (f *Field) Insert(text string) {
	if f.sample {
		f.Set("")
	}
	f.update(tea.PasteMsg{Content: carry(text)})
}

// SetSample is Set for text that the first key replaces.
func (f *Field) SetSample(text string) {
	f.Set(text)
	f.sample = true
}

// IsSample reports whether the text is still that of SetSample.
func (f *Field) IsSample() bool { return f.sample }

// Suggest offers a text that starts with what is typed, or with "" none.
func (f *Field) Suggest(text string) { f.input.SetSuggestions([]string{carry(text)}) }

// Completion returns what Right would add at the end of the text.
func (f *Field) Completion() string {
	rest, fits := strings.CutPrefix(restore([]rune(f.input.CurrentSuggestion())), f.text) // in exact case
	if !fits || f.sample || f.BeforeCursor() != f.text {
		return ""
	}
	return rest
}

func (f *Field) update(msg tea.Msg) {
	f.input, _ = f.input.Update(msg) // only its own cursor and paste key need commands
	f.text = restore(f.runes())
}

// Press reports whether the key was one for a field. Words end at any sign, so
// that they are the segments of a path.
func (f *Field) Press(msg tea.KeyPressMsg) bool {
	keys, cursor := f.input.KeyMap, f.input.Position()
	switch {
	case msg.Text != "":
		f.Insert(msg.Text)
	case key.Matches(msg, keys.CharacterForward) && f.Completion() != "":
		f.Insert(f.Completion())
	case key.Matches(msg, keys.WordBackward):
		f.input.SetCursor(f.wordEdge(-1))
	case key.Matches(msg, keys.WordForward):
		f.input.SetCursor(f.wordEdge(1))
	case key.Matches(msg, keys.DeleteWordBackward):
		f.delete(f.wordEdge(-1), cursor)
	case key.Matches(msg, keys.DeleteWordForward):
		f.delete(cursor, f.wordEdge(1))
	case key.Matches(msg, keys.CharacterBackward, keys.CharacterForward, keys.LineStart, keys.LineEnd,
		keys.DeleteCharacterBackward, keys.DeleteCharacterForward, keys.DeleteBeforeCursor, keys.DeleteAfterCursor):
		f.update(msg)
	default:
		return false
	}
	f.sample = false
	return true
}

// wordEdge returns the far end of the next word in a direction.
func (f *Field) wordEdge(direction int) int {
	runes, edge := f.runes(), f.input.Position()
	for _, inWord := range []bool{false, true} {
		for {
			next := edge + min(direction, 0)
			if next < 0 || next >= len(runes) || (unicode.IsLetter(runes[next]) || unicode.IsDigit(runes[next])) != inWord {
				break
			}
			edge += direction
		}
	}
	return edge
}

func (f *Field) delete(from, to int) {
	runes := slices.Delete(f.runes(), from, to)
	f.text = restore(runes)
	f.input.SetValue(string(runes))
	f.input.SetCursor(from)
}

// View scrolls a drawing of the field so that the cursor is within a width.
// The textinput's own view has one style, and would pass hidden characters on.
func (f *Field) View(drawn styled.Line, width int) (_ styled.Line, cursor int) {
	column := styled.Text(styled.Plain, f.BeforeCursor()).Width()
	left := max(0, column-max(width-1, 0))
	return drawn.Scroll(left, width), column - left
}
