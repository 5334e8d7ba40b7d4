package display

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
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

// A Theme holds the SGR parameters of each tone and mark. The zero Theme
// writes no escape sequence at all.
type Theme struct {
	tones    [toneCount]string
	selected string
}

type palette struct{ dim, frame, accent, good, bad, warn, wild, selected string }

func newTheme(p palette) *Theme {
	bold := func(color string) string { return strings.TrimSuffix("1;"+color, ";") }
	return &Theme{
		tones: [toneCount]string{
			Strong: "1", Dim: p.dim, Frame: p.frame, Accent: bold(p.accent),
			Good: p.good, Bad: p.bad, GoodStrong: bold(p.good), BadStrong: bold(p.bad), Warn: p.warn,
			Agent: p.accent, Extension: p.wild, Wild: bold(p.wild), Code: p.accent, Literal: "1;4",
		},
		selected: p.selected,
	}
}

const reverse = "7"

// The themes.
var (
	// Neutral reads on any background, for as long as that is unknown.
	Neutral = newTheme(palette{
		dim: "38;5;244", frame: "38;5;244", accent: "38;5;32", good: "38;5;28", bad: "38;5;167",
		warn: "38;5;136", wild: "38;5;134", selected: reverse,
	})
	Dark = newTheme(palette{
		dim: "38;5;246", frame: "38;5;240", accent: "38;5;75", good: "38;5;78", bad: "38;5;203",
		warn: "38;5;221", wild: "38;5;177", selected: "48;5;237",
	})
	Light = newTheme(palette{
		dim: "38;5;242", frame: "38;5;249", accent: "38;5;26", good: "38;5;28", bad: "38;5;160",
		warn: "38;5;130", wild: "38;5;127", selected: "48;5;254",
	})
	// Basic keeps to the 16 colours, and to those of them that read on both.
	Basic = newTheme(palette{
		dim: "2", frame: "2", accent: "36", good: "32", bad: "31", warn: "35", wild: "35", selected: reverse,
	})
	// Colourless has only bold, underline and reverse.
	Colourless = newTheme(palette{selected: reverse})
)

// ThemeFor returns the theme for a terminal whose background is unknown.
func ThemeFor(profile colorprofile.Profile) *Theme {
	switch {
	case profile >= colorprofile.ANSI256:
		return Neutral
	case profile == colorprofile.ANSI:
		return Basic
	default:
		return Colourless
	}
}

// Render appends a line with its escape sequences.
func (t *Theme) Render(out []byte, l Line) []byte {
	current := Plain
	for _, s := range l {
		if s.tone != current {
			out, current = t.switchTo(out, current, s.tone), s.tone
		}
		out = append(out, s.text...)
	}
	return t.switchTo(out, current, Plain)
}

func (t *Theme) switchTo(out []byte, from, to Tone) []byte {
	if t.selected == "" || from == to {
		return out
	}
	out = append(out, "\x1b[0"...)
	add := func(parameters string) {
		if parameters != "" {
			out = append(append(out, ';'), parameters...)
		}
	}
	// Reversed colours would make a patchwork of a selected row.
	if to&Selected == 0 || t.selected != reverse {
		add(t.tones[to&^(Selected|Found)])
	}
	if to&Selected != 0 {
		add(t.selected)
	}
	if to&Found != 0 {
		add(reverse + ";4")
	}
	return append(out, 'm')
}
