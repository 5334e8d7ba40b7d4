// Package ascii compares and trims bytes, as crawlers do. The strings package
// goes by Unicode, where a no-break space is white space and a Kelvin sign a K.
package ascii

import (
	"encoding/binary"
	"strings"
)

// IsSpace reports whether a byte is white space.
func IsSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// IsLetter reports whether a byte is a letter.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsDigit reports whether a byte is a digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsHex reports whether a byte is a hex digit.
func IsHex(c byte) bool { return IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// LowerByte returns a letter in lower case, and any other byte as it is.
func LowerByte(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c | 0x20
	}
	return c
}

// Lower returns text in lower case, with every byte at its offset.
func Lower(s string) string {
	for i := range len(s) {
		if LowerByte(s[i]) == s[i] {
			continue
		}
		var b strings.Builder
		b.Grow(len(s))
		for j := range len(s) {
			b.WriteByte(LowerByte(s[j]))
		}
		return b.String()
	}
	return s
}

// HasLowerPrefix reports whether s starts with a lower-case prefix, in any case.
func HasLowerPrefix(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if LowerByte(s[i]) != prefix[i] {
			return false
		}
	}
	return true
}

// TrimLeft drops leading white space.
func TrimLeft(s string) string {
	for s != "" && IsSpace(s[0]) {
		s = s[1:]
	}
	return s
}

// TrimRight drops trailing white space.
func TrimRight(s string) string {
	for s != "" && IsSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// IndexOrEnd returns the first offset of a byte, or else the length of s.
func IndexOrEnd(s string, c byte) int {
	if i := strings.IndexByte(s, c); i >= 0 {
		return i
	}
	return len(s)
}

// IsUnreserved reports whether a byte never needs an escape in a URL.
func IsUnreserved(c byte) bool {
	return IsLetter(c) || IsDigit(c) || c == '-' || c == '.' || c == '_' || c == '~'
}

// A Word is eight bytes that are tested at once. Each test sets the high bit
// of every byte that passes it. Once a byte has passed, higher ones may be
// reported wrongly, so a test proves only that none does.
type Word uint64

const ones, highs = 0x0101010101010101, 0x8080808080808080

// WordAt returns the first eight bytes of s.
func WordAt(s string) Word { return Word(binary.LittleEndian.Uint64([]byte(s[:8]))) }

// Equal marks the bytes that are c.
func (w Word) Equal(c byte) Word {
	w ^= ones * Word(c)
	return (w - ones) &^ w & highs
}

// Outside marks the bytes that are not in a range of ASCII.
func (w Word) Outside(low, high byte) Word {
	return (w | (w - ones*Word(low)) | (w + ones*Word(0x7F-high))) & highs
}

// Lower returns a word in lower case. All of its bytes must be ASCII.
func (w Word) Lower() Word {
	capitals := (w + ones*(0x80-'A')) &^ (w + ones*(0x7F-'Z')) & highs
	return w | capitals>>2
}
