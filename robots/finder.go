package robots

import (
	"strings"

	"robotsview/internal/ascii"
)

// A finder gives the next place of one byte in a text, or its end. It
// remembers, so that a rare byte is not searched for in every line.
type finder struct {
	text   string
	sought byte
	found  int
}

func newFinder(text string, sought byte) finder { return finder{text, sought, -1} }

func (f *finder) from(offset int) int {
	if f.found < offset {
		f.search(offset)
	}
	return f.found
}

func (f *finder) search(offset int) { f.found = offset + ascii.IndexOrEnd(f.text[offset:], f.sought) }

// A splitter cuts a text into lines, which end in LF, CRLF or CR.
type splitter struct {
	next int // where the next line starts
	crs  finder
}

func newSplitter(text string, lineStart int) splitter {
	return splitter{lineStart, newFinder(text, '\r')}
}

// firstStart returns where the first line starts.
func firstStart(text string) int { return len(text) - len(strings.TrimPrefix(text, byteOrderMark)) }

// appendStarts adds the start of each line, from one on.
func appendStarts(starts []uint32, text string, lineStart int) []uint32 {
	for lines := newSplitter(text, lineStart); lines.next < len(text); lines.cut() {
		starts = append(starts, uint32(lines.next))
	}
	return starts
}

// cut returns the next line, without its end.
func (s *splitter) cut() (start, end int) {
	text := s.crs.text
	start, end = s.next, s.crs.from(s.next)
	end = start + ascii.IndexOrEnd(text[start:end], '\n')
	s.next = end + 1
	if s.next < len(text) && text[end] == '\r' && text[s.next] == '\n' {
		s.next++
	}
	return start, end
}
