package tui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/tui/widget"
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
func (p *sourcePane) findNext(direction int) intent {
	if p.sought == "" || p.file.LineCount() == 0 {
		return nil
	}
	if p.folded == "" {
		p.folded = foldCase(p.file.Text())
	}
	sought, line := foldCase(p.sought), p.file.Line(p.Cursor+1)
	var at int
	if direction < 0 {
		at = strings.LastIndex(p.folded[:line.Start], sought)
		if at < 0 {
			at = strings.LastIndex(p.folded, sought)
		}
	} else {
		from := line.Start + direction*len(line.Text)
		at = from + strings.Index(p.folded[from:], sought)
		if at < from {
			at = strings.Index(p.folded, sought)
		}
	}
	if at < 0 {
		return refuse("No line has that text.")
	}
	p.wanted = p.file.LineAt(at)
	columnOf := func(offset int) int {
		return drawnWidth(p.file.Text()[min(offset, p.file.Line(p.wanted).Start):offset])
	}
	p.left = widget.Clamp(columnOf(at+len(sought))+1-p.textWidth, 0, columnOf(at)-1)
	return nil
}

// markSought marks where a drawn line has the sought text.
func (p *sourcePane) markSought(line styled.Line) styled.Line {
	if p.sought == "" {
		return line
	}
	sought := foldCase(safe.Text(p.sought))
	var marked styled.Line
	done := 0
	for text := foldCase(line.String()); ; {
		before, after, found := strings.Cut(text, sought)
		if !found {
			return append(marked, line.Cut(done, widget.Far)...)
		}
		start := done + styled.Text(styled.Plain, before).Width()
		end := start + styled.Text(styled.Plain, sought).Width()
		marked, done, text = append(append(marked, line.Cut(done, start)...), line.Cut(start, end).With(styled.Found)...), end, after
	}
}
