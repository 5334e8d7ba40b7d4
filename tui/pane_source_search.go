package tui

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"robotsview/internal/ascii"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/tui/widget"
)

// foldCase is bytes.ToLower, except that every byte keeps its offset. It is also
// ten times as fast, which a large file needs.
func foldCase(text string) []byte {
	folded := []byte(text)
	for i := 0; i < len(text); {
		if len(text)-i >= 8 && ascii.WordAt(text[i:]).Outside(0, unicode.MaxASCII) == 0 {
			binary.LittleEndian.PutUint64(folded[i:], uint64(ascii.WordAt(text[i:]).Lower()))
			i += 8
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == size {
			utf8.EncodeRune(folded[i:], lower)
		}
		i += size
	}
	return folded
}

// lastIndex is bytes.LastIndex, which is slow, used only on a block that holds a match.
func lastIndex(text, sought []byte) int {
	const blockSize = 4096
	for end := len(text); end > 0; end -= blockSize {
		start := max(0, end-blockSize-len(sought))
		if bytes.Contains(text[start:end], sought) {
			return start + bytes.LastIndex(text[start:end], sought)
		}
	}
	return -1
}

// indexAround returns the place of the nearest match from an offset on, or before
// it, round the ends. No match may cross that offset.
func indexAround(text, sought []byte, from int, backwards bool) int {
	parts, index := [][2]int{{from, len(text)}, {0, from}}, bytes.Index
	if backwards {
		parts, index = [][2]int{{0, from}, {from, len(text)}}, lastIndex
	}
	for _, part := range parts {
		if at := index(text[part[0]:part[1]], sought); at >= 0 {
			return part[0] + at
		}
	}
	return -1
}

// findNext goes to the next or the previous line with the sought text, round
// the ends. Direction 0 lets the cursor's own line count.
func (p *sourcePane) findNext(direction int) intent {
	if p.sought == "" || p.file.LineCount() == 0 {
		return nil
	}
	if p.folded == nil {
		p.folded = foldCase(p.file.Text())
	}
	sought, line := foldCase(p.sought), p.file.Line(p.Cursor+1)
	at := indexAround(p.folded, sought, line.Start+max(0, direction)*len(line.Text), direction < 0)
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
		before, after, found := bytes.Cut(text, sought)
		if !found {
			return append(marked, line.Cut(done, widget.Far)...)
		}
		start := done + styled.Text(styled.Plain, string(before)).Width()
		end := start + styled.Text(styled.Plain, string(sought)).Width()
		marked, done, text = append(append(marked, line.Cut(done, start)...), line.Cut(start, end).With(styled.Found)...), end, after
	}
}
