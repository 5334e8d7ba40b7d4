package display

import (
	"strings"

	"robotsview/robots"
)

// SourceLine highlights the first bytes of a line, as a reading takes it.
func SourceLine(view *robots.View, number, mostBytes int) Line {
	text := view.File.Line(number).Text
	text = text[:min(len(text), mostBytes)]
	d := view.Directive(number)
	comment := strings.IndexByte(text, '#')
	if comment < 0 {
		comment = len(text)
	}
	var l Line
	done := 0
	upTo := func(end int) string {
		part := text[done:max(done, min(end, len(text)))]
		done += len(part)
		return strings.ReplaceAll(part, "\t", " ")
	}
	switch {
	case d.Kind == robots.Unread:
	case !d.Kind.Known():
		l = l.Add(Warn, upTo(comment))
	case d.Kind.IsRule():
		l = l.Add(keyTone(d.Kind), upTo(d.ValueAt))
		if view.Reading.HasWildcards() {
			l = l.addPattern(upTo(d.ValueAt + len(d.Value)))
		}
		l = l.Add(Plain, upTo(comment))
	case d.Kind == robots.UserAgent:
		l = l.Add(Agent, upTo(d.ValueAt)).Add(Strong, upTo(comment))
	default:
		l = l.Add(Extension, upTo(d.ValueAt)).Add(Plain, upTo(comment))
	}
	return l.Add(Dim, upTo(len(text)))
}

func keyTone(kind robots.Kind) Tone {
	if kind == robots.Allow {
		return Good
	}
	return Bad
}
