package tui

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"robotsview/fetch"
	"robotsview/internal/launch"
	"robotsview/internal/source"
)

// A driver plays Bubble Tea's part: it feeds the real model, and runs its commands.
type driver struct {
	*Model
	tb       testing.TB
	messages chan tea.Msg
}

func drive(tb testing.TB, options launch.Options, width, height int) *driver {
	tb.Helper()
	options.Opener.Client = &fetch.Client{}
	d := &driver{New(tb.Context(), options, colorprofile.ANSI256), tb, make(chan tea.Msg)}
	d.run(d.Init())
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.settle()
	return d
}

func driveText(tb testing.TB, text, path string) *driver {
	tb.Helper()
	return drive(tb, launch.Options{Document: source.FromText("robots.txt", text), Path: path}, 80, 24)
}

func driveFile(tb testing.TB, file, path string) *driver {
	tb.Helper()
	document, err := source.Opener{Client: &fetch.Client{}}.Open(tb.Context(), file)
	if err != nil {
		tb.Fatal(err)
	}
	return drive(tb, launch.Options{Document: document, Path: path}, 80, 24)
}

func (d *driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	ctx := d.jobs.Context()
	go func() {
		select {
		case d.messages <- cmd():
		case <-ctx.Done():
		}
	}()
}

func (d *driver) send(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			d.run(cmd)
		}
		return
	}
	_, cmd := d.Update(msg)
	d.run(cmd)
}

func (d *driver) until(done func() bool) {
	d.tb.Helper()
	for stuck := time.After(20 * time.Second); !done(); {
		select {
		case msg := <-d.messages:
			d.send(msg)
		case <-stuck:
			d.tb.Fatalf("stuck at:\n%s", d.screen())
		}
	}
}

// settle waits for all background work but the watch on the disk.
func (d *driver) settle() {
	d.tb.Helper()
	d.until(d.jobs.Idle)
}

var specialKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown,
	"delete": tea.KeyDelete, "f1": tea.KeyF1,
}

func keyNamed(name string) tea.KeyPressMsg {
	for prefix, modifier := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "alt+": tea.ModAlt, "shift+": tea.ModShift} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return tea.KeyPressMsg{Code: keyNamed(rest).Code, Mod: modifier}
		}
	}
	switch code, special := specialKeys[name]; {
	case special:
		return tea.KeyPressMsg{Code: code}
	case name == "space":
		return tea.KeyPressMsg{Code: ' ', Text: " "}
	default:
		return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
	}
}

// keys presses keys by name, separated by spaces.
func (d *driver) keys(names string) *driver {
	d.tb.Helper()
	for name := range strings.FieldsSeq(names) {
		d.send(keyNamed(name))
		d.settle()
	}
	return d
}

func (d *driver) types(text string) *driver {
	d.tb.Helper()
	for _, r := range text {
		d.send(keyNamed(string(r)))
	}
	d.settle()
	return d
}

func (d *driver) screen() string { return ansi.Strip(d.View().Content) }

// shows wants each text on screen, or with a leading "!" not there.
func (d *driver) shows(texts ...string) *driver {
	d.tb.Helper()
	for _, text := range texts {
		if unwanted, not := strings.CutPrefix(text, "!"); strings.Contains(d.screen(), unwanted) == not {
			d.tb.Fatalf("want %q:\n%s", text, d.screen())
		}
	}
	return d
}

func (d *driver) holds(text string) *driver {
	d.tb.Helper()
	if got := d.file.document().File.Text(); got != text {
		d.tb.Fatalf("the draft is %q, want %q", got, text)
	}
	return d
}

// awaits is shows for what the watch on the disk brings about.
func (d *driver) awaits(text string) *driver {
	d.tb.Helper()
	d.until(func() bool { return strings.Contains(d.screen(), text) })
	d.settle()
	return d
}
