package robots

import "strings"

// Crawlers compare bytes. The strings package would fold and trim by Unicode
// rules, under which a no-break space is white space and a Kelvin sign is a K.

func isSpace(c byte) bool  { return c == ' ' || '\t' <= c && c <= '\r' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func lowerByte(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c | 0x20
	}
	return c
}

func lower(s string) string {
	for i := range len(s) {
		if lowerByte(s[i]) == s[i] {
			continue
		}
		var b strings.Builder
		b.Grow(len(s))
		for j := range len(s) {
			b.WriteByte(lowerByte(s[j]))
		}
		return b.String()
	}
	return s
}

// hasLowerPrefix reports whether s, case aside, starts with a lower-case prefix.
func hasLowerPrefix(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if lowerByte(s[i]) != prefix[i] {
			return false
		}
	}
	return true
}

func trimLeft(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	return s
}

func trimRight(s string) string {
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func indexOrEnd(s string, c byte) int {
	if i := strings.IndexByte(s, c); i >= 0 {
		return i
	}
	return len(s)
}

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

func (f *finder) search(offset int) { f.found = offset + indexOrEnd(f.text[offset:], f.sought) }
