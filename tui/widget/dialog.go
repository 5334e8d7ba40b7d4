package widget

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"robotsview/internal/output/styled"
)

// A Dialog stands over the screen and takes all keys. It has text to read, a
// field, choices, or several of these. Its answer is a T.
type Dialog[T any] struct {
	Title string
	Text  []styled.Line
	Body  func(theme *styled.Theme, width int) string // rendered text, in the place of Text
	Wide  bool

	Input       *Field
	Placeholder string
	Choices     func(typed string) []Choice[T]
	Preselected int                  // the choice that the cursor starts on
	Submit      func(typed string) T // for a field without choices
	// Complete returns the texts that what is typed may grow into. They are
	// listed, and Tab adds what they have in common.
	Complete func(typed string) []string

	list        List[Choice[T]]
	offered     []Choice[T]
	asked       *string // what was typed when Choices was last called
	completions []string
	reader      viewport.Model
	theme       *styled.Theme
	screen      image.Point
	frame       image.Rectangle
	fixed       []styled.Line // what stands above the choices or the field
}

// A Choice is one answer to a dialog.
type Choice[T any] struct {
	Key         string // that picks it at once
	Left, Right styled.Line
	Value       T
}

// Draw implements [Row].
func (c Choice[T]) Draw(width int) styled.Line { return styled.Spread(c.Left, c.Right, width) }

// Selectable implements [Row].
func (Choice[T]) Selectable() bool { return true }

var dialogKeys = struct{ choose, submit, complete, close, down, up, pageDown, pageUp, first, last key.Binding }{
	choose: Bind("enter", "choose"), submit: Bind("enter", "continue"), complete: Bind("tab", "complete"), close: Bind("esc", "close"),
	down: Relabel(Bind("down j ctrl+n tab", "move"), "↑↓"), up: Bind("up k ctrl+p shift+tab", ""),
	pageDown: Bind("pgdown space", ""), pageUp: Bind("pgup", ""), first: Bind("home g", ""), last: Bind("end G", ""),
}

// Hints returns the keys that the dialog takes.
func (d *Dialog[T]) Hints() []key.Binding {
	switch {
	case d.Choices != nil:
		return []key.Binding{dialogKeys.down, dialogKeys.choose, dialogKeys.close}
	case d.Complete != nil:
		return []key.Binding{dialogKeys.submit, dialogKeys.complete, dialogKeys.close}
	case d.Input != nil:
		return []key.Binding{dialogKeys.submit, dialogKeys.close}
	default:
		return []key.Binding{dialogKeys.down, dialogKeys.close}
	}
}

func (d *Dialog[T]) isText() bool { return d.Choices == nil && d.Input == nil }

func (d *Dialog[T]) typed() string {
	if d.Input == nil {
		return ""
	}
	return d.Input.Text()
}

// Press takes a key. If that closes the dialog without an answer, it returns
// the zero T.
func (d *Dialog[T]) Press(pressed fmt.Stringer) (answer T, closed bool) {
	if msg, isKey := pressed.(tea.KeyPressMsg); isKey && d.Input != nil && d.Input.Press(msg) {
		return answer, false
	}
	if at := slices.IndexFunc(d.offered, func(c Choice[T]) bool { return c.Key == pressed.String() }); at >= 0 {
		return d.offered[at].Value, true
	}
	switch keys := dialogKeys; {
	case key.Matches(pressed, keys.choose):
		return d.accept()
	case key.Matches(pressed, keys.complete) && d.Complete != nil:
		d.Input.Insert(d.Input.Completion())
	case key.Matches(pressed, keys.down):
		d.Step(1)
	case key.Matches(pressed, keys.up):
		d.Step(-1)
	case key.Matches(pressed, keys.pageDown):
		d.Step(d.list.Page())
	case key.Matches(pressed, keys.pageUp):
		d.Step(-d.list.Page())
	case key.Matches(pressed, keys.first):
		d.Step(-Far)
	case key.Matches(pressed, keys.last):
		d.Step(Far)
	default: // any other key closes what is only to be read
		return answer, d.isText() || key.Matches(pressed, keys.close)
	}
	return answer, false
}

func (d *Dialog[T]) accept() (answer T, closed bool) {
	if choice, ok := d.list.Selected(); ok {
		return choice.Value, true
	}
	if d.Submit != nil && d.typed() != "" {
		return d.Submit(d.typed()), true
	}
	return answer, d.Input == nil
}

// Step moves through the choices, or without any through the text.
func (d *Dialog[T]) Step(rows int) {
	if d.isText() {
		d.reader.SetYOffset(d.reader.YOffset() + rows)
	} else {
		d.list.Step(rows)
	}
}

// Click picks a choice, or closes the dialog if it is outside.
func (d *Dialog[T]) Click(at image.Point) (answer T, closed bool) {
	area := Inside(d.frame)
	area.Min.Y += len(d.fixed)
	if choice, ok := d.list.Row(d.list.Top + at.Y - area.Min.Y); ok && at.In(area) {
		return choice.Value, true
	}
	return answer, !at.In(d.frame)
}

// dialogWidth returns the width of a dialog on a screen.
func dialogWidth(screen int, wide bool) int {
	width := 76
	if wide {
		width = 120
	}
	if screen < width+16 {
		return screen // slivers of the panes at its sides would only be noise
	}
	return width
}

// Layout places the dialog on a screen, and brings its choices up to date.
func (d *Dialog[T]) Layout(theme *styled.Theme, screen image.Point) {
	if typed := d.typed(); d.asked == nil || *d.asked != typed {
		d.asked = &typed
		d.offer(typed)
	}
	width := dialogWidth(screen.X, d.Wide)
	wanted := len(d.offered)
	switch {
	case d.isText() && (theme != d.theme || screen != d.screen):
		d.fillReader(theme, width)
		fallthrough
	case d.isText():
		wanted = d.reader.TotalLineCount()
	default:
		d.fixed = styled.WrapAll(max(0, width-4), 0, d.Text...)
		if len(d.fixed) > 0 {
			d.fixed = append(d.fixed, nil)
		}
		if d.Input != nil {
			d.fixed = append(d.fixed, nil) // the field's row
		}
		if d.Complete != nil {
			wanted = mostCompletions
		}
		if d.Input != nil && d.Choices != nil {
			wanted = Clamp(screen.Y-13, 8, 20) // so that the box does not jump as the choices narrow
		}
	}
	height := Clamp(len(d.fixed)+wanted+2, 0, screen.Y)
	d.fixed = d.fixed[max(0, len(d.fixed)-max(0, height-2-min(len(d.offered), 2))):]
	d.theme, d.screen, d.frame = theme, screen, Rect((screen.X-width)/2, Clamp(screen.Y-height, 0, 2), width, height)
	d.reader.SetHeight(max(0, height-2))
	d.reader.SetYOffset(d.reader.YOffset()) // more room may have put it past the end
	d.list.SetRows(RowsOf(d.offered...), max(0, height-2-len(d.fixed)))
}

const mostCompletions = 6

func (d *Dialog[T]) offer(typed string) {
	if d.Choices != nil {
		d.offered, d.list = d.Choices(typed), List[Choice[T]]{Window: Window{Cursor: d.Preselected}}
	}
	if d.Complete != nil {
		d.completions = d.Complete(typed)
		d.Input.Suggest(commonStart(d.completions))
	}
}

func commonStart(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	common := texts[0]
	for _, text := range texts[1:] {
		for !strings.HasPrefix(text, common) {
			_, size := utf8.DecodeLastRuneInString(common)
			common = common[:len(common)-size]
		}
	}
	return common
}

// fillReader lays the text out once, and not at each step through it.
func (d *Dialog[T]) fillReader(theme *styled.Theme, width int) {
	text := theme.Render(styled.WrapAll(max(0, width-4), 0, d.Text...)...)
	if d.Body != nil {
		text = d.Body(theme, max(0, width-4))
	}
	offset := d.reader.YOffset()
	d.reader = viewport.New(viewport.WithWidth(max(0, width-4)))
	d.reader.SetContent(text)
	d.reader.SetYOffset(offset)
}

// DrawOver renders the rows of a screen, dimmed and with the dialog on them. It
// also returns the cursor of its field, or nil.
func (d *Dialog[T]) DrawOver(rows []styled.Line) (drawn []string, cursor *image.Point) {
	box, cursor := d.box()
	for y, row := range rows {
		row = row.AllIn(styled.Frame).Pad(d.screen.X)
		if at := y - d.frame.Min.Y; 0 <= at && at < len(box) {
			drawn = append(drawn, d.theme.Render(row.Cut(0, d.frame.Min.X))+box[at]+d.theme.Render(row.Cut(d.frame.Max.X, d.screen.X)))
		} else {
			drawn = append(drawn, d.theme.Render(row))
		}
	}
	return drawn, cursor
}

func (d *Dialog[T]) box() (_ []string, cursor *image.Point) {
	frame, inside := Frame{Focused: true, Title: styled.Text(styled.Strong, d.Title), Status: d.list.Position()}, Inside(d.frame)
	if inside.Empty() {
		return nil, nil
	}
	if d.isText() {
		frame.Status = (&Window{Top: d.reader.YOffset(), Count: d.reader.TotalLineCount(), Height: inside.Dy()}).Position()
		return frame.aroundRendered(d.theme, d.frame.Dx(), d.reader.View()), nil
	}
	rows := slices.Clone(d.fixed)
	if d.Input != nil && len(rows) > 0 {
		drawn := styled.Text(styled.Plain, d.typed()).Add(styled.Dim, d.Input.Completion())
		if d.typed() == "" {
			drawn = styled.Text(styled.Dim, d.Placeholder)
		}
		drawn, column := d.Input.View(drawn, max(0, inside.Dx()-2))
		rows[len(rows)-1] = styled.Join(styled.Text(styled.Accent, "› "), drawn)
		cursor = new(inside.Min.Add(image.Pt(2+column, len(rows)-1)))
	}
	for i, completion := range d.completions[:min(len(d.completions), mostCompletions)] {
		if hidden := len(d.completions) - i; i == mostCompletions-1 && hidden > 1 {
			completion = fmt.Sprintf("and %d more", hidden)
		}
		rows = append(rows, styled.Text(styled.Dim, "  "+completion))
	}
	if d.Choices != nil && len(d.offered) == 0 {
		rows = append(rows, styled.Text(styled.Dim, "Nothing matches."))
	}
	rows = append(rows, d.list.Draw(inside.Dx(), true)...)
	return d.theme.Rows(frame.Around(d.frame.Size(), rows)...), cursor
}
