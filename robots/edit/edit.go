// Package edit changes the bytes of a robots.txt and leaves all others as
// they are: line ends, a byte order mark, invalid bytes.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/robots"
)

// A Change replaces a range of a file's bytes.
type Change struct {
	Start, End int
	Text       string
}

// Apply returns the text of a file after changes. Of two that overlap, only
// the one that starts first is made.
func Apply(file *robots.File, changes ...Change) string {
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Start - b.Start })
	var out strings.Builder
	out.Grow(len(file.Text()) + 64)
	done := 0
	for _, change := range changes {
		if change.Start >= done {
			out.WriteString(file.Text()[done:change.Start])
			out.WriteString(change.Text)
			done = change.End
		}
	}
	out.WriteString(file.Text()[done:])
	return out.String()
}

// lineEnd returns the line end in use at a line, or else just above it.
func lineEnd(file *robots.File, number int) string {
	for ; number >= 1; number-- {
		if eol := file.Line(number).EOL; eol != "" {
			return eol
		}
	}
	return "\n"
}

// keepEndsApart adds an LF where a change would bring a CR and an LF together,
// and so make one line end of two.
func keepEndsApart(file *robots.File, c Change) Change {
	if text := file.Text(); strings.HasSuffix(text[:c.Start], "\r") && strings.HasPrefix(cmp.Or(c.Text, text[c.End:]), "\n") {
		c.Text = "\n" + c.Text
	}
	return c
}

// Replace puts one or more lines in the place of one.
func Replace(file *robots.File, number int, lines ...string) Change {
	line := file.Line(number)
	return keepEndsApart(file, Change{line.Start, line.End(), strings.Join(lines, lineEnd(file, number))})
}

// InsertAfter adds lines below a line, or at the top for line 0.
func InsertAfter(file *robots.File, number int, lines ...string) Change {
	if file.LineCount() == 0 {
		end := len(file.Text())
		return Change{end, end, strings.Join(lines, "\n") + "\n"}
	}
	line := file.Line(max(number, 1))
	eol := lineEnd(file, line.Number)
	text := strings.Join(lines, eol) + eol
	if number == 0 {
		return Change{line.Start, line.Start, text}
	}
	if line.EOL == "" {
		text = eol + text
	}
	next := line.End() + len(line.EOL)
	return Change{next, next, text}
}

// Delete removes a line.
func Delete(file *robots.File, number int) Change {
	line := file.Line(number)
	return keepEndsApart(file, Change{line.Start, line.End() + len(line.EOL), ""})
}

// Toggle turns a line into a comment, or such a comment back into a line. It
// reports false for a blank line and for a comment that is only words.
func Toggle(file *robots.File, number int) (Change, bool) {
	text := file.Line(number).Text
	if robots.RFC9309.ParseLine(text).Kind != robots.Blank {
		return Replace(file, number, "# "+text), true
	}
	_, comment, _ := strings.Cut(text, "#")
	restored := strings.TrimPrefix(comment, " ")
	kind := robots.Google.ParseLine(restored).Kind
	return Replace(file, number, restored), kind.Known() || kind == robots.Unknown && strings.Contains(restored, ":")
}
