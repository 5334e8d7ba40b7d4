package words

import (
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/robots"
)

// SourceLine highlights the first bytes of a line, as a reading takes it.
func SourceLine(view *robots.View, number, mostBytes int) styled.Line {
	text := view.File.Line(number).Text
	text = text[:min(len(text), mostBytes)]
	d := view.Directive(number)
	comment := strings.IndexByte(text, '#')
	if comment < 0 {
		comment = len(text)
	}
	var l styled.Line
	done := 0
	upTo := func(end int) string {
		part := text[done:max(done, min(end, len(text)))]
		done += len(part)
		return strings.ReplaceAll(part, "\t", " ")
	}
	switch {
	case d.Kind == robots.Unread:
	case !d.Kind.Known():
		l = l.Add(styled.Warn, upTo(comment))
	case d.Kind.IsRule():
		l = l.Add(keyTone(d.Kind), upTo(d.ValueAt))
		if view.Reading.HasWildcards() {
			l = addPattern(l, upTo(d.ValueAt+len(d.Value)))
		}
		l = l.Add(styled.Plain, upTo(comment))
	case d.Kind == robots.UserAgent:
		l = l.Add(styled.Agent, upTo(d.ValueAt)).Add(styled.Strong, upTo(comment))
	default:
		l = l.Add(styled.Extension, upTo(d.ValueAt)).Add(styled.Plain, upTo(comment))
	}
	return l.Add(styled.Dim, upTo(len(text)))
}

func keyTone(kind robots.Kind) styled.Tone {
	if kind == robots.Allow {
		return styled.Good
	}
	return styled.Bad
}
