package robots

import "robotsview/internal/ascii"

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
