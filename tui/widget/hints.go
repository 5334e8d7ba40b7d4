package widget

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"github.com/charmbracelet/x/ansi"

	"robotsview/internal/output/styled"
)

// Bind returns a binding for keys that are separated by spaces. Its help has
// the first of them, and a word.
func Bind(keys, word string) key.Binding {
	names := strings.Fields(keys)
	return key.NewBinding(key.WithKeys(names...), key.WithHelp(KeyLabel(names[0]), word))
}

var keyLabels = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→", "pgup": "PgUp", "pgdown": "PgDn"}

// KeyLabel writes a key as it stands on a keyboard, such as "Ctrl+G".
func KeyLabel(name string) string {
	if len(name) == 1 {
		return name
	}
	parts := strings.Split(name, "+")
	for i, part := range parts {
		parts[i] = cmp.Or(keyLabels[part], strings.ToUpper(part[:1])+part[1:])
	}
	return strings.Join(parts, "+")
}

// Relabel returns a binding whose help shows other text for its key.
func Relabel(b key.Binding, label string) key.Binding {
	b.SetHelp(label, b.Help().Desc)
	return b
}

// newHelp returns a help view in a theme's styles.
func newHelp(theme *styled.Theme) help.Model {
	h := help.New()
	keys, text := theme.Style(styled.Code), theme.Style(styled.Dim)
	h.ShortSeparator = strings.Repeat(" ", hintGap)
	h.Styles = help.Styles{ShortKey: keys, ShortDesc: text, FullKey: keys, FullDesc: theme.Style(styled.Plain)}
	return h
}

const hintGap, keyColumn = 3, 12

// KeyTable lists bindings with their keys. A long description wraps in its own column.
func KeyTable(theme *styled.Theme, width int, bindings []key.Binding) string {
	var rows []key.Binding
	for _, b := range bindings {
		keys := styled.Text(styled.Plain, b.Help().Key).Wrap(keyColumn-2, 0)
		description := styled.Text(styled.Plain, b.Help().Desc).Wrap(max(1, width-keyColumn-1), 0)
		height := max(len(keys), len(description))
		keys, description = append(keys, make([]styled.Line, height)...), append(description, make([]styled.Line, height)...)
		for y := range height {
			b.SetHelp("  "+keys[y].Pad(keyColumn-2).String(), description[y].String())
			rows = append(rows, b)
		}
	}
	return newHelp(theme).FullHelpView([][]key.Binding{rows})
}

// Hints are a row of keys, each with a word.
type Hints struct {
	shown []key.Binding
	theme *styled.Theme
	view  string
}

func hintWidth(b key.Binding) int {
	return ansi.StringWidth(b.Help().Key) + 1 + len(b.Help().Desc) + hintGap
}

// Set shows as many of the optional keys as leave room for those that are
// always there. It draws them only when they change.
func (h *Hints) Set(theme *styled.Theme, width int, optional, always []key.Binding) {
	room := width + hintGap
	fitting := func(bindings []key.Binding) (fit []key.Binding) {
		for _, b := range bindings {
			if hintWidth(b) <= room {
				room -= hintWidth(b)
				fit = append(fit, b)
			}
		}
		return fit
	}
	always = fitting(always)
	shown := append(fitting(optional), always...)
	if theme != h.theme || !slices.EqualFunc(shown, h.shown, func(a, b key.Binding) bool { return a.Help() == b.Help() }) {
		h.view = newHelp(theme).ShortHelpView(shown)
	}
	h.shown, h.theme = shown, theme
}

// View returns the row.
func (h *Hints) View() string { return h.view }

// KeyAt returns the key whose hint is in a column.
func (h *Hints) KeyAt(column int) (name KeyName, ok bool) {
	for _, b := range h.shown {
		if column < hintWidth(b) {
			return KeyName(b.Keys()[0]), true
		}
		column -= hintWidth(b)
	}
	return "", false
}

// A KeyName is a key that was not pressed, but whose hint was clicked.
type KeyName string

func (k KeyName) String() string { return string(k) }
