package tui

import (
	"slices"
	"strings"

	"robotsview/internal/display"
)

// This file shows the table of actions: as hints, as help and as a menu.

var keyNames = strings.NewReplacer("pgup", "pgup", "pgdown", "pgdn", "up", "↑", "down", "↓", "left", "←", "right", "→", "f1", "F1")

func keyLabel(key string) string {
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok {
		return "^" + strings.ToUpper(letter)
	}
	return keyNames.Replace(key)
}

func (a *action) keyLabels() string {
	keys := strings.Fields(a.keys)
	for i, key := range keys {
		keys[i] = keyLabel(key)
	}
	return strings.Join(keys, " ")
}

func hint(key, word string) display.Line {
	return display.Text(display.Code, key).Add(display.Dim, " "+word+"  ")
}

// hints names the keys of most use where the focus is, as many as fit.
func (m *Model) hints(width int) display.Line {
	switch {
	case m.dialog != nil:
		return m.dialog.hints()
	case m.source.editing != nil:
		return display.Join(hint("enter", "keep"), hint("esc", "drop"), hint("^U", "clear")).Add(display.Dim, "The verdict follows each key.")
	}
	var hints display.Line
	always := display.Join(hint("^O", "actions"), hint("^C", "quit"))
	if m.focus != inPath {
		always = display.Join(hint("?", "help"), hint("q", "quit"))
	}
	if m.draft.Unsaved() && m.lesson == nil {
		always = display.Join(hint("^S", "save"), always)
	}
	var taken []string
	for i := range m.actions {
		a := &m.actions[i]
		key, _, _ := strings.Cut(a.keys, " ")
		if a.hint == "" && key != "enter" || slices.Contains(taken, key) || !a.inScope(m) {
			continue
		}
		taken = append(taken, key)
		next := hint(keyLabel(key), a.hint)
		if key == "down" {
			next = display.Join(hint("↑↓", a.hint), hint("^G", "pick"))
		}
		if a.hint != "" && hints.Width()+next.Width()+always.Width() <= width+2 {
			hints = append(hints, next...)
		}
	}
	return display.Join(hints, always).Cut(0, width)
}

func (m *Model) showHelp() {
	var topics []string
	rows := map[string][]display.Line{}
	for i := range m.actions {
		a := &m.actions[i]
		if a.topic == "Lesson" && m.lesson == nil {
			continue
		}
		if rows[a.topic] == nil {
			topics = append(topics, a.topic)
		}
		place := map[scope]string{ofPath: " (path)", ofList: " (list)", ofSource: " (source)"}[a.scope]
		rows[a.topic] = append(rows[a.topic], display.Text(display.Code, "  "+a.keyLabels()).Pad(13).Add(display.Plain, a.name).Add(display.Dim, place))
	}
	text := []display.Line{
		display.Text(display.Plain, "Letters type in a field. Tab or Esc leaves it, and then they are keys."), nil,
		display.Text(display.Strong, "Marks"),
		display.Textf(display.Plain, "  %s wins   %s loses   %s matches, but does not apply", display.WinnerMark, display.LoserMark, display.ElsewhereMark),
		display.Textf(display.Plain, "  %s just misses   %s group in force   E W N error, warning, note", display.NearMissMark, inForceMark),
	}
	for _, topic := range topics {
		text = append(append(text, nil, display.Text(display.Strong, topic)), rows[topic]...)
	}
	m.ask(&dialog{title: "Help", text: text})
}

func (m *Model) showActions() {
	var offered []*action
	for i := range m.actions {
		// A menu is no way to move a cursor.
		if a := &m.actions[i]; a.available(m) && (a.topic != "Move" || a.hint != "") && a.keys != "ctrl+o" {
			offered = append(offered, a)
		}
	}
	m.ask(&dialog{title: "Actions", input: &field{}, placeholder: "type to search", choices: func(typed string) []choice {
		var choices []choice
		for _, at := range search(len(offered), typed, func(i int) string { return offered[i].name + " " + offered[i].topic }) {
			a := offered[at]
			choices = append(choices, choice{left: display.Text(display.Plain, a.name), right: display.Text(display.Code, a.keyLabels()), run: func(m *Model) {
				for _, f := range []focus{m.focus, inSource, inList, inPath} {
					if a.scope&(1<<f) != 0 {
						m.moveFocus(f)
						break
					}
				}
				m.perform(a)
			}})
		}
		return choices
	}})
}
