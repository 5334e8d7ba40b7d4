package styled

import (
	"image/color"
	"os"
	"strings"
	"sync/atomic"

	"charm.land/lipgloss/v2"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// A Tone is the part that text plays. A [Theme] gives it its look. Meaning
// never rests on it alone.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Strong
	Dim
	Frame
	Accent
	Good
	Bad
	GoodStrong
	BadStrong
	Warn
	Agent
	Extension
	Wild
	Code
	Literal // the part of a path that a rule's text took
	toneCount

	// Marks go on top of any tone.
	Selected Tone = 1 << 6
	Found    Tone = 1 << 7
)

// Profile returns the colours that the terminal has, or none if NO_COLOR is set.
// colorprofile.Detect would wait for tmux, and takes only NO_COLOR=1.
func Profile() colorprofile.Profile {
	if os.Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	return max(colorprofile.Env(os.Environ()), colorprofile.ASCII)
}

// A palette has no colour where a tone goes without one.
type palette struct {
	dim, frame, accent, good, bad, warn, wild color.Color
	selected                                  color.Color // a background; without one, a selection is reversed
	faint                                     bool        // dim text is faint, and not grey
}

func newPalette(profile colorprofile.Profile, isDark *bool) palette {
	c := func(number uint8) color.Color { return lipgloss.ANSIColor(number) }
	switch {
	case profile < colorprofile.ANSI:
		return palette{}
	case profile == colorprofile.ANSI: // those of the 16 that read on both backgrounds
		return palette{accent: lipgloss.Cyan, good: lipgloss.Green, bad: lipgloss.Red, warn: lipgloss.Magenta, wild: lipgloss.Magenta, faint: true}
	case isDark == nil:
		return palette{dim: c(244), frame: c(244), accent: c(32), good: c(28), bad: c(167), warn: c(136), wild: c(134)}
	}
	pick := func(light, dark uint8) color.Color { return lipgloss.LightDark(*isDark)(c(light), c(dark)) }
	return palette{
		dim: pick(242, 246), frame: pick(249, 240), accent: pick(26, 75), good: pick(28, 78), bad: pick(160, 203),
		warn: pick(130, 221), wild: pick(127, 177), selected: pick(254, 237),
	}
}

// A Theme gives each tone a Lip Gloss style. The zero Theme writes no escape
// sequence at all.
type Theme struct {
	tones    [toneCount]lipgloss.Style
	selected color.Color
	// sequences has what switches to each tone with its marks, made on first
	// use. Rendering each piece through its style would take most of a frame.
	sequences *[256]atomic.Pointer[string]
}

// NewTheme returns the theme for a terminal. While it is not known whether the
// background is dark, the colours are ones that read on any.
func NewTheme(profile colorprofile.Profile, isDark *bool) *Theme {
	p, plain := newPalette(profile, isDark), lipgloss.NewStyle()
	in := func(c color.Color) lipgloss.Style {
		if c == nil {
			return plain
		}
		return plain.Foreground(c)
	}
	return &Theme{selected: p.selected, sequences: new([256]atomic.Pointer[string]), tones: [toneCount]lipgloss.Style{
		Strong: plain.Bold(true), Dim: in(p.dim).Faint(p.faint), Frame: in(p.frame).Faint(p.faint), Accent: in(p.accent).Bold(true),
		Good: in(p.good), Bad: in(p.bad), GoodStrong: in(p.good).Bold(true), BadStrong: in(p.bad).Bold(true), Warn: in(p.warn),
		Agent: in(p.accent), Extension: in(p.wild), Wild: in(p.wild).Bold(true), Code: in(p.accent), Literal: plain.Bold(true).Underline(true),
	}}
}

// Style returns the style of a tone with its marks.
func (t *Theme) Style(tone Tone) lipgloss.Style {
	style := t.tones[tone&^(Selected|Found)]
	switch {
	case tone&Selected == 0:
	case t.selected == nil:
		style = lipgloss.NewStyle().Reverse(true) // reversed colours would make a patchwork
	default:
		style = style.Background(t.selected)
	}
	if tone&Found != 0 {
		style = style.Reverse(true).Underline(true)
	}
	return style
}

func (t *Theme) switchTo(tone Tone) string {
	if t.sequences == nil {
		return ""
	}
	if t.sequences[tone].Load() == nil {
		start, _, _ := strings.Cut(t.Style(tone).Render("x"), "x")
		t.sequences[tone].Store(new(ansi.ResetStyle + start))
	}
	return *t.sequences[tone].Load()
}

// Append appends a line with its escape sequences.
func (t *Theme) Append(out []byte, l Line) []byte {
	current := Plain
	for _, s := range l {
		if s.tone != current {
			current = s.tone
			out = append(out, t.switchTo(current)...)
		}
		out = append(out, s.text...)
	}
	if current != Plain {
		out = append(out, t.switchTo(Plain)...)
	}
	return out
}

// Rows returns each line with its escape sequences.
func (t *Theme) Rows(lines ...Line) []string {
	if len(lines) == 0 {
		return nil
	}
	return strings.Split(t.Render(lines...), "\n") // safe text holds no line end
}

// Render returns lines with their escape sequences, one below the other.
func (t *Theme) Render(lines ...Line) string {
	const usualSequence = 10
	size := 0
	for _, line := range lines {
		for _, s := range line {
			size += len(s.text) + usualSequence
		}
	}
	var out strings.Builder
	out.Grow(size)
	var room [1024]byte
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		out.Write(t.Append(room[:0], line))
	}
	return out.String()
}
