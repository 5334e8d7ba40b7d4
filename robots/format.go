package robots

import (
	"strings"

	"robotsview/internal/ascii"

	"golang.org/x/text/encoding/unicode"
)

// Format is what a body looks like. Crawlers search any body for rules, so
// it changes no verdict; it explains a surprising one.
type Format string

// The formats, each worded to follow "the file is".
const (
	PlainText Format = "plain text"
	UTF16     Format = "UTF-16"
	HTML      Format = "HTML"
	RTF       Format = "RTF"
	JSON      Format = "JSON"
	Binary    Format = "binary"
	OtherText Format = "text with no line that crawlers know"
)

// Format tells what the body looks like.
func (f *File) Format() Format {
	return f.format.get(func() Format {
		format := f.formatOfStart()
		if format == PlainText && f.hasOnlyUnknownLines() {
			return OtherText
		}
		return format
	})
}

// hasOnlyUnknownLines is false for a body that is empty or only comments.
func (f *File) hasOnlyUnknownLines() bool {
	unknown := false
	for line := range f.Lines() {
		if Google.ParseLine(line.Text).Kind.Known() {
			return false
		}
		unknown = unknown || RFC9309.ParseLine(line.Text).Kind != Blank
	}
	return unknown
}

func (f *File) formatOfStart() Format {
	head := f.text[:min(len(f.text), 1024)]
	if _, ok := utf16Order(head); ok {
		return UTF16
	}
	start := ascii.Lower(ascii.TrimLeft(strings.TrimPrefix(head, byteOrderMark)))
	switch {
	case strings.HasPrefix(start, "<!doctype html"), strings.HasPrefix(start, "<html"):
		return HTML
	case strings.HasPrefix(start, `{\rtf`):
		return RTF
	}
	// The weaker signs also occur in working files, such as a stray tag
	// above the rules.
	format := PlainText
	switch {
	case strings.ContainsFunc(head, func(r rune) bool { return r < '\a' }):
		format = Binary
	case strings.HasPrefix(start, "<"):
		format = HTML
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "["):
		format = JSON
	}
	if format != PlainText && len(f.View(Google).Groups) > 0 {
		return PlainText
	}
	return format
}

// utf16Order knows UTF-16 by its byte order mark, or by the zero bytes
// between the first ASCII characters.
func utf16Order(head string) (order unicode.Endianness, ok bool) {
	if len(head) < 4 {
		return order, head == "\xFF\xFE" || head == "\xFE\xFF"
	}
	switch {
	case head[:2] == "\xFF\xFE":
		return unicode.LittleEndian, head[2:4] != "\x00\x00" // that is UTF-32
	case head[:2] == "\xFE\xFF":
		return unicode.BigEndian, true
	case head[1]|head[3] == 0:
		return unicode.LittleEndian, head[0] >= '\t' && head[2] >= '\t'
	default:
		return unicode.BigEndian, head[0]|head[2] == 0 && head[1] >= '\t' && head[3] >= '\t'
	}
}

// Decoded returns the text that the author of a UTF-16 file saw, and any
// other file as it is.
func (f *File) Decoded() string {
	order, ok := utf16Order(f.text)
	if !ok {
		return f.text
	}
	// The decoder replaces what is malformed, and so never fails.
	text, _ := unicode.UTF16(order, unicode.UseBOM).NewDecoder().String(f.text)
	return text
}
