// Package styled holds lines of safe text with the part that each piece plays,
// and draws them with Lip Gloss. It knows nothing about robots.txt.
package styled

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"robotsview/internal/output/safe"

	"github.com/charmbracelet/x/ansi"
)

// A Line is one row of toned text. All of it went through [safe.Text], and there
// is no way to put in text that did not.
type Line []span

type span struct {
	text  string
	cells int32 // measured once, as that is the slow part of drawing
	tone  Tone
}

// Text returns a line of one tone.
func Text(tone Tone, text string) Line { return Line(nil).Add(tone, text) }

// Textf is Text with formatting.
func Textf(tone Tone, format string, args ...any) Line {
	return Text(tone, fmt.Sprintf(format, args...))
}

// Add returns the line with more text. Like append, it may reuse the line.
func (l Line) Add(tone Tone, text string) Line {
	if text == "" {
		return l
	}
	if safe.IsPlain(text) {
		return append(l, span{text, int32(len(text)), tone})
	}
	text = safe.Text(text)
	return append(l, span{text, int32(ansi.StringWidth(text)), tone})
}

// Repeat returns a line of one character, such as a part of a border.
func Repeat(tone Tone, character string, count int) Line {
	if count <= 0 {
		return nil
	}
	one := Text(tone, character)[0]
	return Line{{strings.Repeat(one.text, count), one.cells * int32(count), tone}}
}

// Addf is Add with formatting.
func (l Line) Addf(tone Tone, format string, args ...any) Line {
	return l.Add(tone, fmt.Sprintf(format, args...))
}

// Join returns lines side by side.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Beside returns blocks side by side. They must be rectangles of one height.
// It is lipgloss.JoinHorizontal, without measuring every cell again.
func Beside(blocks ...[]Line) []Line {
	rows := make([]Line, len(blocks[0]))
	parts := make([]Line, len(blocks))
	for y := range rows {
		for i, block := range blocks {
			parts[i] = block[y]
		}
		rows[y] = Join(parts...)
	}
	return rows
}

// Separate returns lines side by side, with another between them.
func Separate(separator Line, lines ...Line) Line {
	var l Line
	for i, line := range lines {
		if i > 0 {
			l = append(l, separator...)
		}
		l = append(l, line...)
	}
	return l
}

// Prose returns a sentence whose `quoted` parts stand out. As in Markdown, a
// longer run of backquotes encloses text that has some.
func Prose(tone Tone, text string) Line {
	var l Line
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			return l.Add(tone, text)
		}
		rest := strings.TrimLeft(text[start:], "`")
		fence := text[start : len(text)-len(rest)]
		code, after, closed := strings.Cut(rest, fence)
		if !closed {
			return l.Add(tone, text)
		}
		if len(fence) > 1 {
			code = strings.TrimPrefix(strings.TrimSuffix(code, " "), " ")
		}
		l, text = l.Add(tone, text[:start]).Add(Code, code), after
	}
}

// With returns a copy of the line with a mark, such as Selected, on all of it.
func (l Line) With(mark Tone) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].tone |= mark
	}
	return l
}

// AllIn returns a copy of the line, all in one tone.
func (l Line) AllIn(tone Tone) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].tone = tone
	}
	return l
}

// String returns the text without its tones.
func (l Line) String() string {
	var out strings.Builder
	for _, s := range l {
		out.WriteString(s.text)
	}
	return out.String()
}

// Width returns the number of cells that the line takes.
func (l Line) Width() int {
	total := 0
	for _, s := range l {
		total += int(s.cells)
	}
	return total
}

// Cut returns the cells from one column up to another. A wide character that
// straddles either end gives way to a space.
func (l Line) Cut(from, to int) Line {
	var out Line
	at := 0
	for _, s := range l {
		w := int(s.cells)
		start, end := max(from-at, 0), min(to-at, w)
		at += w
		if start >= end {
			continue
		}
		if end-start < w {
			s.text, s.cells = cutCells(s.text, start, end), int32(end-start)
		}
		out = append(out, s)
	}
	return out
}

func cutCells(text string, start, end int) string {
	if safe.IsPlain(text) {
		return text[start:end]
	}
	var out strings.Builder
	for at := 0; text != "" && at < end; {
		cluster, w := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		if at >= start && at+w <= end {
			out.WriteString(cluster)
		} else {
			out.WriteString(strings.Repeat(" ", max(0, min(at+w, end)-max(at, start))))
		}
		text, at = text[len(cluster):], at+w
	}
	return out.String()
}

// Clip shortens the line to a width, ending it in an ellipsis.
func (l Line) Clip(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	return l.Cut(0, width-1).Add(Dim, "…")
}

// Pad fills the line out to a width.
func (l Line) Pad(width int) Line { return append(slices.Clip(l), Blank(width-l.Width())...) }

// Blank returns a line of spaces, which is empty unless the width is above zero.
func Blank(width int) Line {
	if width <= 0 {
		return nil
	}
	return Line{{strings.Repeat(" ", width), int32(width), Plain}}
}

// Fit makes the line exactly one width.
func (l Line) Fit(width int) Line { return l.Clip(width).Pad(width) }

// Spread puts two lines at the ends of a width. The right one takes at most
// half of it, unless the left leaves more.
func Spread(left, right Line, width int) Line {
	if len(right) == 0 {
		return left.Fit(width)
	}
	right = right.Clip(max(width/2, width-left.Width()-1))
	left = left.Clip(width - right.Width() - 1)
	return Join(left, Blank(width-left.Width()-right.Width()), right)
}

// Wrap breaks the line at spaces into one row or more, and indents all but the first.
func (l Line) Wrap(width, indent int) []Line {
	total := l.Width()
	if total <= width || width < 4*indent+2 {
		return []Line{l.Clip(width)}
	}
	var rows []Line
	var margin Line
	start, at, space := 0, 0, 0 // columns: of this row, of the next character, of the last space
	for text := l.String(); text != ""; {
		cluster, w := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		if cluster == " " {
			space = at
		}
		if room := width - margin.Width(); at+w-start > room {
			end, next := at, at
			if space-start > room/3 {
				end, next = space, space+1
			}
			rows, start, margin = append(rows, Join(margin, l.Cut(start, end))), next, Blank(indent)
		}
		text, at = text[len(cluster):], at+w
	}
	if start < total {
		rows = append(rows, Join(margin, l.Cut(start, total)))
	}
	return rows
}

// WrapAll wraps each of some lines, and returns all the rows.
func WrapAll(width, indent int, lines ...Line) []Line {
	var rows []Line
	for _, line := range lines {
		rows = append(rows, line.Wrap(width, indent)...)
	}
	return rows
}

// Scroll returns a width of the line from a column on, and marks each cut end.
func (l Line) Scroll(left, width int) Line {
	if left > 0 && len(l) > 0 {
		l = Join(Text(Dim, "…"), l.Cut(left+1, left+width+1))
	}
	return l.Clip(width)
}

// Share draws a part of a whole as a bar. Any part above zero can be seen, and
// so can any rest.
func Share(part, whole float64, width int, partTone, restTone Tone) Line {
	filled := 0
	if part > 0 && whole > 0 {
		filled = max(1, int(math.Round(part/whole*float64(width))))
	}
	if part < whole {
		filled = min(filled, width-1)
	}
	filled = max(0, min(filled, width))
	return Join(Repeat(partTone, "■", filled), Repeat(restTone, "□", width-filled))
}
