// Package safe keeps text from files, URLs and servers from acting on a terminal
// or in a spreadsheet.
package safe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"robotsview/internal/ascii"
)

// IsPlain reports whether text is printable ASCII without a quote or a
// backslash, and so can stand as it is in any output.
func IsPlain(text string) bool {
	// Eight bytes at a time, since bulk checks ask this of every URL.
	for ; len(text) >= 8; text = text[8:] {
		if w := ascii.WordAt(text); w.Outside(' ', '~')|w.Equal('"')|w.Equal('\\') != 0 {
			return false
		}
	}
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

func isVisible(r rune) bool {
	return unicode.IsPrint(r) && (r < utf8.RuneSelf || !unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector))
}

// ReplaceHidden replaces each character that a terminal would act on or not
// show, and each byte that is not UTF-8. It is given that character's bytes.
func ReplaceHidden(text string, replacement func(hidden string) string) string {
	if IsPlain(text) {
		return text
	}
	var out strings.Builder
	done := 0
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		if !isVisible(r) || r == utf8.RuneError && size == 1 {
			out.WriteString(text[done:i])
			out.WriteString(replacement(text[i : i+size]))
			done = i + size
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// Text draws control, bidi, zero-width and invalid bytes as visible escapes.
func Text(text string) string {
	return ReplaceHidden(text, func(hidden string) string {
		if len(hidden) == 1 {
			return fmt.Sprintf(`\x%02x`, hidden[0])
		}
		return unicodeEscape(hidden)
	})
}

func unicodeEscape(hidden string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(hidden)) {
		fmt.Fprintf(&out, `\u%04x`, unit)
	}
	return out.String()
}

// JSON encodes a value on one line, with nothing in it that a terminal would
// act on. The value must be one that encoding/json accepts.
func JSON(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return ReplaceHidden(strings.TrimSuffix(out.String(), "\n"), unicodeEscape)
}

// CSV writes a row whose cells no spreadsheet evaluates. One that starts like a
// formula gets a quote before it, and so does one that starts with a quote, so
// that reading can undo it.
func CSV(cells ...string) string {
	var out strings.Builder
	for i, cell := range cells {
		if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsAny(start[:1], "=+-@'") {
			cell = "'" + cell
		}
		// Where the semicolon parts cells, a bare "/a;=1+1" would hold a formula.
		if strings.ContainsAny(cell, ",;\"\r\n") || strings.HasPrefix(cell, " ") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(strings.Repeat(",", min(i, 1)) + cell)
	}
	return out.String() + "\n"
}

// Lines is Text for a whole file, whose tabs and line ends stay.
func Lines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		bare := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		for i, part := range strings.Split(bare, "\t") {
			out.WriteString(strings.Repeat("\t", min(i, 1)) + Text(part))
		}
		out.WriteString(line[len(bare):])
	}
	return out.String()
}
