package urllist

import (
	"errors"
	"io"
	"strings"

	"robotsview/internal/input/textfile"
)

// requestStart ends the date of a line in the common or combined log format.
const requestStart = `] "`

func isAccessLog(head string) bool {
	lines, requests := 0, 0
	for line := range strings.Lines(head) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if before, request, ok := strings.Cut(line, requestStart); ok && strings.Contains(before, " [") && strings.Contains(request, " HTTP/") {
			requests++
		}
		lines++
		if lines == 100 {
			break
		}
	}
	return requests > 0 && requests*3 >= lines
}

// logEscapes undoes what servers do to odd bytes: \xC3 is the URL's %C3.
var logEscapes = strings.NewReplacer(`\x`, "%", `\"`, `"`, `\\`, `\`)

func (r *reader) readLog(text io.Reader) error {
	r.Form = "an access log"
	cutShort := 0 // the last line so far, if it has no whole request
	err := textfile.Lines(text, func(number int, line string) error {
		if trim(line) == "" {
			return nil
		}
		_, rest, _ := strings.Cut(line, requestStart)
		request, _, whole := strings.Cut(rest, `" `)
		cutShort = 0
		if !whole {
			cutShort = number
		}
		_, target, _ := strings.Cut(request, " ")
		if version := strings.LastIndex(target, " HTTP/"); version >= 0 {
			target = target[:version]
		}
		if !whole || shapeOf(target) != certain {
			r.skip(number)
			return nil
		}
		if strings.Contains(target, `\`) {
			target = logEscapes.Replace(target)
		}
		return r.take(number, target)
	})
	if cutShort > 0 && err == nil {
		r.Skipped--
		r.fault(cutShort, errors.New("the log breaks off"))
	}
	return err
}
