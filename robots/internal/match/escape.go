package match

import (
	"strings"

	"robotsview/internal/ascii"
)

// A byteSet marks the bytes that encode must look at: those to be escaped,
// and % itself.
type byteSet [256]bool

var (
	encodedInPattern = newByteSet(func(c byte) bool { return c >= 0x80 })
	encodedInPath    = newByteSet(func(c byte) bool { return c >= 0x7F || c <= ' ' })
)

func newByteSet(escaped func(byte) bool) (set byteSet) {
	for c := range set {
		set[c] = c == '%' || escaped(byte(c))
	}
	return set
}

// index returns the offset of the first byte of s in the set, or len(s).
func (set *byteSet) index(s string) int {
	for i := range len(s) {
		if set[s[i]] {
			return i
		}
	}
	return len(s)
}

func isEscapeAt(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && ascii.IsHex(s[i+1]) && ascii.IsHex(s[i+2])
}

func escapedByteAt(s string, i int) byte {
	digit := func(c byte) byte { return c&0xF + c>>6*9 }
	return digit(s[i+1])<<4 | digit(s[i+2])
}

// encode turns the bytes of a set into %XX, and puts the hex digits of
// escapes in upper case. A stray % stays as it is.
func encode(s string, set *byteSet) string {
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	done := 0
	for i := set.index(s); i < len(s); i += set.index(s[i:]) {
		c, width := s[i], 1
		if isEscapeAt(s, i) {
			c, width = escapedByteAt(s, i), 3
		}
		if s[i] != '%' || width == 3 && (s[i+1] >= 'a' || s[i+2] >= 'a') {
			if done == 0 {
				out.Grow(len(s) + 16)
			}
			out.WriteString(s[done:i])
			out.Write([]byte{'%', hex[c>>4], hex[c&0xF]})
			done = i + width
		}
		i += width
	}
	if done == 0 {
		return s
	}
	out.WriteString(s[done:])
	return out.String()
}

func isWildcard(c byte) bool { return c == '*' || c == '$' }

// decode undoes the escapes of the wanted bytes. A * comes out as LiteralStar.
func decode(s string, wanted func(byte) bool) string {
	var out []byte
	done := 0
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); i += 1 + ascii.IndexOrEnd(s[i+1:], '%') {
		if !isEscapeAt(s, i) || !wanted(escapedByteAt(s, i)) {
			continue
		}
		c := escapedByteAt(s, i)
		if c == '*' {
			c = LiteralStar[0]
		}
		out = append(append(out, s[done:i]...), c)
		done = i + 3
	}
	if done == 0 {
		return s
	}
	return string(append(out, s[done:]...))
}
