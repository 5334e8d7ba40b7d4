package robots

import (
	"strings"

	"robotsview/internal/ascii"
)

// A statement is a line's number, its kind, and where its value is in the file.
// One word with no pointer spares the collector most of the cost of parsing, and
// within ReadLimit each number fits into 20 bits. A comment is no statement.
type statement uint64

const numberMask = 1<<20 - 1

func newStatement(line int, kind Kind, start, end int) statement {
	return statement(kind)<<60 | statement(line)<<40 | statement(start)<<20 | statement(end)
}

func (s statement) kind() Kind { return Kind(s >> 60) }
func (s statement) line() int  { return int(s >> 40 & numberMask) }

// moved returns the statement some lines and bytes further down, or up.
func (s statement) moved(lines, bytes int) statement {
	return s + statement(lines)<<40 + statement(bytes)<<20 + statement(bytes)
}

func (f *File) valueOf(s statement) string { return f.text[s>>20&numberMask : s&numberMask] }

// lineReaders has a reading for each way to read a line. The others share the
// statements of one of them.
var lineReaders = [...]*Reading{RFC9309, Google}

func (r *Reading) lineReader() int {
	if r.lenient {
		return 1
	}
	return 0
}

// statementsFor returns the statements within ReadLimit.
func (f *File) statementsFor(r *Reading) []statement {
	return f.statements[r.lineReader()].get(func() []statement { return f.parse(r, lineRange{firstStart(f.text), len(f.text), 1}) })
}

// A lineRange is some whole lines of a file.
type lineRange struct {
	start, end int
	number     int // of the first line
}

const usualStart = "Disallow: /"

// parse reads the lines of a range, as far as they are within ReadLimit.
func (f *File) parse(r *Reading, within lineRange) []statement {
	text := f.text[:min(within.end, ReadLimit)]
	if within.start >= len(text) {
		return nil
	}
	statements := make([]statement, 0, strings.Count(text[within.start:], "\n")+1)
	lines, cuts := newSplitter(text, within.start), r.newCutter(text)
	for number := within.number; lines.next < len(text); number++ {
		start, end := lines.cut()
		if number == 1 {
			start = f.codeStart(r, start)
		}
		code := ascii.TrimRight(text[start:cuts.codeEnd(start, end)])
		// Nine lines in ten start just so, and need no search.
		if len(code) >= len(usualStart) && code[:len(usualStart)] == usualStart {
			statements = append(statements, newStatement(number, Disallow, start+len("Disallow: "), start+len(code)))
			continue
		}
		var d Directive
		r.parseCode(&d, code)
		if d.Kind != Blank || ascii.TrimLeft(text[start:end]) == "" {
			statements = append(statements, newStatement(number, d.Kind, start+d.ValueAt, start+d.ValueAt+len(d.Value)))
		}
	}
	return statements
}

// codeStart skips, for Google, the first bytes of a byte order mark like a
// whole one.
func (f *File) codeStart(r *Reading, lineStart int) int {
	start := lineStart
	for lineStart == 0 && r.lenient && start < min(2, len(f.text)) && f.text[start] == byteOrderMark[start] {
		start++
	}
	return start
}
