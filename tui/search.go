package tui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"robotsview/internal/display"
)

// foldCase is strings.ToLower, except that every byte keeps its offset.
func foldCase(text string) string {
	folded := []byte(text)
	for i, r := range text {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(folded[i:], lower)
		}
	}
	return string(folded)
}

// findNext goes to the next or the previous line with the sought text, round
// the ends. Direction 0 lets the cursor's own line count.
func (p *sourcePane) findNext(m *Model, direction int) {
	if p.sought == "" || p.file.LineCount() == 0 {
		return
	}
	if p.folded == "" {
		p.folded = foldCase(p.file.Text())
	}
	sought, line := foldCase(p.sought), p.file.Line(p.cursor+1)
	var at int
	if direction < 0 {
		if at = strings.LastIndex(p.folded[:line.Start], sought); at < 0 {
			at = strings.LastIndex(p.folded, sought)
		}
	} else {
		from := line.Start + direction*len(line.Text)
		if at = from + strings.Index(p.folded[from:], sought); at < from {
			at = strings.Index(p.folded, sought)
		}
	}
	if at < 0 {
		m.refuse("No line has that.")
		return
	}
	p.pinned = p.file.LineAt(at)
	column, room := at-p.file.Line(p.pinned).Start, m.layout.source.inner().width-p.gutterWidth(m)
	p.left = clamp(column+len(sought)+1-room, 0, column)
}

// markSought marks where a drawn line has the sought text.
func (p *sourcePane) markSought(line display.Line) display.Line {
	if p.sought == "" {
		return line
	}
	sought := foldCase(display.Safe(p.sought))
	var marked display.Line
	done := 0
	for text := foldCase(line.String()); ; {
		before, after, found := strings.Cut(text, sought)
		if !found {
			return append(marked, line.Cut(done, farAway)...)
		}
		start := done + display.Text(display.Plain, before).Width()
		end := start + display.Text(display.Plain, sought).Width()
		marked, done, text = append(append(marked, line.Cut(done, start)...), line.Cut(start, end).With(display.Found)...), end, after
	}
}
