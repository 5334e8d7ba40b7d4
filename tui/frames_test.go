package tui

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"github.com/charmbracelet/x/vt"

	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/test/testenv"
)

// styledScreen writes the screen as a terminal would show it: the text, a
// letter for the style of each cell, what the letters mean, and the cursor.
func (d *driver) styledScreen() string {
	view := d.View()
	terminal := vt.NewEmulator(d.size.X, d.size.Y)
	_, _ = terminal.WriteString(strings.ReplaceAll(view.Content, "\n", "\r\n"))
	var out strings.Builder
	styles := []string{""}
	for y, row := range strings.Split(d.screen(), "\n") {
		out.WriteString(row + strings.Repeat(" ", d.size.X-ansi.StringWidth(row)) + " ¦ ")
		for x := range d.size.X {
			style := describeStyle(terminal.CellAt(x, y))
			if !slices.Contains(styles, style) {
				styles = append(styles, style)
			}
			out.WriteByte(".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[slices.Index(styles, style)])
		}
		out.WriteByte('\n')
	}
	for i, style := range styles[1:] {
		fmt.Fprintf(&out, "%c=%s ", 'a'+i, style)
	}
	if view.Cursor == nil {
		return out.String() + "\nno cursor\n"
	}
	return fmt.Sprintf("%s\ncursor at column %d, row %d\n", &out, view.Cursor.X, view.Cursor.Y)
}

// describeStyle returns a cell's SGR parameters, as far as they can be seen.
func describeStyle(cell *uv.Cell) string {
	style := cell.Style
	if cell.Content == " " && style.Bg == nil && style.Underline == 0 && style.Attrs&uv.AttrReverse == 0 || style.IsZero() {
		return ""
	}
	return strings.Trim(style.String(), "\x1b[m")
}

// Run with -update to write the frames again.
func TestFrames(t *testing.T) {
	for _, terminal := range []struct {
		name          string
		width, height int
		background    color.Color
		profile       colorprofile.Profile
	}{
		{"dark", 80, 24, color.Black, colorprofile.ANSI256},
		{"light", 120, 36, color.White, colorprofile.ANSI256},
		{"16 colours", 50, 15, nil, colorprofile.ANSI},
		{"no colour", 80, 24, nil, colorprofile.ASCII},
	} {
		t.Run(terminal.name, func(t *testing.T) {
			list := testenv.Write(t, "urls.txt", "/cart\n/shop/a\n/shop/b?sort=up\n/shop/c\n/\n")
			home, _ := os.Getwd()
			t.Chdir(filepath.Dir(list))
			d := drive(t, launch.Options{}, terminal.width, terminal.height)
			d.profile, d.theme = terminal.profile, styled.NewTheme(terminal.profile, nil)
			if terminal.background != nil {
				d.send(tea.BackgroundColorMsg{Color: terminal.background})
			}
			var frames strings.Builder
			for _, keys := range []string{
				"", "ctrl+t", "ctrl+t tab", "L u r l s . t x t enter enter", "tab space ctrl+t ctrl+t", "/ s a l e", "enter e left", "esc ctrl+g g", "esc ?",
			} {
				frames.WriteString("--- " + keys + "\n" + d.keys(keys).styledScreen())
			}
			t.Chdir(home)
			golden.RequireEqual(t, frames.String())
		})
	}
}

func TestFieldKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"":                         "/shop/é-1?a=b|",
		"ctrl+w":                   "/shop/é-1?a=|",
		"ctrl+w ctrl+w ctrl+w":     "/shop/é-|",
		"alt+backspace":            "/shop/é-1?a=|",
		"left left ctrl+u":         "|=b",
		"left left ctrl+k":         "/shop/é-1?a|",
		"backspace ctrl+h":         "/shop/é-1?a|",
		"home delete ctrl+d":       "|hop/é-1?a=b",
		"home right x end":         "/xshop/é-1?a=b|",
		"home ctrl+e":              "/shop/é-1?a=b|",
		"alt+b ctrl+left alt+left": "/shop/é-|1?a=b",
		"home alt+f ctrl+right":    "/shop/é|-1?a=b",
		"ctrl+a right ctrl+b":      "|/shop/é-1?a=b",
		"home alt+d":               "|/é-1?a=b",
		"ctrl+v":                   "/shop/é-1?a=b|",
	} {
		d := driveText(t, "", "/shop/é-1?a=b").keys(keys)
		cursor := d.View().Cursor
		row := []rune(strings.Split(d.screen(), "\n")[cursor.Y] + " ")
		got := string(slices.Insert(row, cursor.X, '|'))
		if !strings.Contains(got+" ", " "+want+" ") {
			t.Errorf("%s: got %q, want %q", keys, got, want)
		}
	}
}
