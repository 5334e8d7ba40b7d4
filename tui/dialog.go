package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/display"
)

// A dialog stands over the screen and takes all keys. It has text to read,
// a field, choices, or several of these.
type dialog struct {
	title string
	text  []display.Line
	wide  bool

	input       *field
	placeholder string
	choices     func(typed string) []choice
	submit      func(m *Model, typed string) // for a field without choices
	isQuit      bool                         // a second Ctrl+C answers it

	offered []choice
	window  // over the choices, or without any over the text
}

type choice struct {
	key         string // that picks it at once
	left, right display.Line
	run         func(*Model)
}

// option is a choice with a key.
func option(key, label string, run func(*Model)) choice {
	return choice{key: key, left: display.Text(display.Code, key+"  ").Add(display.Plain, label), run: run}
}

func (m *Model) ask(d *dialog) {
	m.dialog = d
	d.offer()
}

// confirm asks a question. Esc, or the choice that is added last, does nothing.
func (m *Model) confirm(title, question string, choices ...choice) {
	choices = append(choices, option("c", "Cancel", func(*Model) {}))
	m.ask(&dialog{title: title, text: []display.Line{display.Text(display.Plain, question)}, choices: func(string) []choice { return choices }})
}

// inform shows what is too long or too grave for the last row.
func (m *Model) inform(title, text string) {
	m.ask(&dialog{title: title, text: []display.Line{display.Text(display.Plain, text)}})
}

func (m *Model) promptFor(title, placeholder string, submit func(*Model, string)) {
	m.ask(&dialog{title: title, input: &field{}, placeholder: placeholder, submit: submit})
}

func (d *dialog) typed() string {
	if d.input == nil {
		return ""
	}
	return d.input.text
}

func (d *dialog) offer() {
	if d.window = (window{}); d.choices != nil {
		d.offered = d.choices(d.typed())
	}
}

func (d *dialog) paste(text string) {
	if d.input != nil {
		d.input.insert(text)
		d.offer()
	}
}

func (d *dialog) press(m *Model, key tea.KeyPressMsg) {
	name, before := key.String(), d.typed()
	if d.input != nil && d.input.press(key) {
		if d.typed() != before {
			d.offer()
		}
		return
	}
	if at := slices.IndexFunc(d.offered, func(c choice) bool { return c.key == name }); at >= 0 {
		d.cursor, name = at, "enter"
	}
	page := max(1, d.place(m).scrolling.height-1)
	steps := map[string]int{
		"down": 1, "j": 1, "ctrl+n": 1, "tab": 1, "up": -1, "k": -1, "ctrl+p": -1, "shift+tab": -1,
		"pgdown": page, "space": page, "pgup": -page, "home": -farAway, "g": -farAway, "end": farAway, "G": farAway,
	}
	switch {
	case name == "enter":
		d.accept(m)
	case name == "esc", steps[name] == 0 && d.choices == nil && d.input == nil:
		m.dialog = nil
	default:
		d.step(m, steps[name])
	}
}

func (d *dialog) accept(m *Model) {
	switch {
	case len(d.offered) > 0:
		m.dialog = nil
		d.offered[d.cursor].run(m)
	case d.submit != nil && d.typed() != "":
		m.dialog = nil
		d.submit(m, d.typed())
	case d.input == nil:
		m.dialog = nil
	}
}

func (d *dialog) step(m *Model, rows int) {
	p := d.place(m)
	if d.choices == nil {
		d.top += rows
		d.settle(p.count, p.scrolling.height)
		return
	}
	d.cursor += rows
	d.follow(p.count, p.scrolling.height)
}

func (d *dialog) click(m *Model, mouse tea.Mouse) {
	p := d.place(m)
	if row := d.top + mouse.Y - p.scrolling.y; p.scrolling.holds(mouse) && row < len(d.offered) {
		d.cursor = row
		d.accept(m)
	} else if !p.frame.holds(mouse) {
		m.dialog = nil
	}
}

func (d *dialog) hints() display.Line {
	switch {
	case d.choices != nil:
		return display.Join(hint("↑↓", "move"), hint("enter", "choose"), hint("esc", "close"))
	case d.input != nil:
		return display.Join(hint("enter", "go on"), hint("esc", "close"))
	default:
		return display.Join(hint("↑↓", "scroll"), hint("esc", "close"))
	}
}

func dialogWidth(m *Model, wide bool) int {
	width := 76
	if wide {
		width = 120
	}
	if m.width < width+16 {
		return m.width // slivers of the panes at its sides would only be noise
	}
	return width
}

// A placement is where a dialog's parts go on the present screen.
type placement struct {
	frame, scrolling rect
	fixed, text      []display.Line // above what scrolls; what scrolls if there are no choices
	count            int
}

func (d *dialog) place(m *Model) placement {
	width := dialogWidth(m, d.wide)
	var p placement
	for _, line := range d.text {
		p.text = append(p.text, line.Wrap(max(0, width-4), 0)...)
	}
	p.count = len(p.text)
	wanted := p.count
	if d.choices != nil || d.input != nil {
		if p.fixed, p.count = p.text, len(d.offered); len(p.text) > 0 {
			p.fixed = append(p.fixed, nil)
		}
		if wanted = p.count; d.input != nil {
			p.fixed = append(p.fixed, nil) // the field's row
		}
		if d.input != nil && d.choices != nil {
			wanted = clamp(m.layout.pathRow-5, 8, 20) // so that the box does not jump as the choices narrow
		}
	}
	height := clamp(len(p.fixed)+wanted+2, 0, m.height-1)
	p.fixed = p.fixed[max(0, len(p.fixed)-max(0, height-2-min(p.count, 2))):]
	p.frame = rect{(m.width - width) / 2, max(0, min(2, m.height-1-height)), width, height}
	p.scrolling = p.frame.inner()
	p.scrolling.y, p.scrolling.height = p.scrolling.y+len(p.fixed), p.scrolling.height-len(p.fixed)
	return p
}

// drawOver puts the dialog on a frame, and returns its field's cursor.
func (d *dialog) drawOver(m *Model, frame []display.Line) (cursor *tea.Position) {
	p := d.place(m)
	rows, width := slices.Clone(p.fixed), p.scrolling.width
	if d.input != nil && len(rows) > 0 {
		drawn := display.Text(display.Plain, d.typed())
		if d.typed() == "" {
			drawn = display.Text(display.Dim, d.placeholder)
		}
		drawn, column := d.input.view(drawn, max(0, width-2))
		rows[len(rows)-1] = display.Join(display.Text(display.Accent, "› "), drawn)
		cursor = &tea.Position{X: p.scrolling.x + 2 + column, Y: p.scrolling.y - 1}
	}
	for i := d.top; i < min(p.count, d.top+p.scrolling.height); i++ {
		if d.choices == nil {
			rows = append(rows, p.text[i])
		} else if row := display.Spread(d.offered[i].left, d.offered[i].right, width); i == d.cursor {
			rows = append(rows, row.With(display.Selected))
		} else {
			rows = append(rows, row)
		}
	}
	box := border{focused: true, title: display.Text(display.Strong, d.title), status: position(d.window, p.count, p.scrolling.height)}
	for i, row := range box.around(p.frame, rows) {
		under := frame[p.frame.y+i].Pad(m.width)
		frame[p.frame.y+i] = display.Join(under.Cut(0, p.frame.x), row.Pad(p.frame.width), under.Cut(p.frame.x+p.frame.width, m.width))
	}
	return cursor
}
