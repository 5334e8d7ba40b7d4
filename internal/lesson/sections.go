package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A section is a "== name" line with the lines up to the next.
type section struct {
	name  string
	line  int
	lines []string
}

// faultf reports a mistake on a line of a lesson file.
func faultf(line int, format string, args ...any) error {
	return fmt.Errorf("%d: %s", line, fmt.Sprintf(format, args...))
}

// split gives the lines above the first "==" a section with no name.
func split(text string) ([]section, error) {
	sections := []section{{}}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRight(line, "\r\n")
		if !utf8.ValidString(line) {
			return nil, faultf(number, "the line is not valid UTF-8; save the lesson as UTF-8")
		}
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "=="); ok {
			sections = append(sections, section{name: strings.ToLower(strings.TrimSpace(name)), line: number})
		} else {
			last := &sections[len(sections)-1]
			last.lines = append(last.lines, line)
		}
	}
	return sections, nil
}

// robotsText reads a section that holds a robots.txt.
func (s section) robotsText() (string, error) {
	var text strings.Builder
	for i, line := range s.lines {
		count := 1
		if rest, ok := strings.CutPrefix(line, "@repeat "); ok {
			var number string
			number, line, _ = strings.Cut(rest, " ")
			count, _ = strconv.Atoi(number)
			if count < 1 || count > (maxSize-text.Len())/(len(line)+1) {
				return "", faultf(s.line+1+i, "@repeat takes a number and a line, and makes at most 1 MiB")
			}
		}
		text.WriteString(strings.Repeat(line+"\n", count))
	}
	if trimmed := strings.Trim(text.String(), " \t\n"); trimmed != "" {
		return trimmed + "\n", nil
	}
	return "", nil
}

// A field is a "key: value" line, with any indented lines after it.
type field struct {
	key, value string
	line       int
}

type fields []field

// fields reads a section that may have the given keys. Only goal repeats.
func (s section) fields(keys ...string) (fields, error) {
	var found fields
	for i, line := range s.lines {
		number, text := s.line+1+i, strings.TrimSpace(line)
		key, value, _ := strings.Cut(text, ":")
		key = strings.ToLower(strings.TrimSpace(key))
		switch {
		case text == "" || line[0] == '#':
		case (line[0] == ' ' || line[0] == '\t') && len(found) > 0:
			found[len(found)-1].value += " " + text
		case !slices.Contains(keys, key):
			return nil, faultf(number, "%.40q is not a key here; use %s, and indent a line that goes on", key, strings.Join(keys, ", "))
		case key != "goal" && found.get(key).line > 0:
			return nil, faultf(number, "%s is given twice", key)
		default:
			found = append(found, field{key, strings.TrimSpace(value), number})
		}
	}
	return found, nil
}

func (f fields) get(key string) field {
	if at := slices.IndexFunc(f, func(one field) bool { return one.key == key }); at >= 0 {
		return f[at]
	}
	return field{}
}
