package robots

import (
	"slices"
	"sort"

	"robotsview/robots/internal/match"
)

// Replace returns the file with other text in the place of a range of its bytes.
// The result equals [Parse] of the new text, but it takes over what is known about
// the other lines. So a small edit of a large file takes little time.
func (f *File) Replace(start, end int, text string) *File {
	next := Parse(f.text[:start] + text + f.text[end:])
	if f.LineCount() == 0 {
		return next
	}
	r := newReplacement(f, next, start, end)
	for _, reader := range lineReaders {
		r.carryStatements(reader)
	}
	return next
}

// A replacement says which lines of a file were read again, and how far those
// below them have moved.
type replacement struct {
	old, next    *File
	changed      lineRange // in the next file
	below        int       // the first line after those, in the old file
	lines, bytes int

	statements joiner[statement]
	sketches   joiner[match.Sketch]
}

// A joiner concatenates parts. Most files mean the same in every reading, so
// parts that equal the last ones give that slice again.
type joiner[T comparable] struct {
	parts  [][]T
	joined []T
}

func (j *joiner[T]) join(parts ...[]T) (joined []T, isNew bool) {
	isNew = !slices.EqualFunc(parts, j.parts, slices.Equal)
	if isNew {
		j.parts, j.joined = parts, slices.Concat(parts...)
	}
	return j.joined, isNew
}

// newReplacement also gives the next file its lines.
func newReplacement(old, next *File, start, end int) replacement {
	// The byte at each side counts as changed, as a CR and an LF can join or part.
	first, below, starts := old.LineAt(start-1), old.LineAt(end)+1, old.starts()
	r := replacement{old: old, next: next, below: below, bytes: len(next.text) - len(old.text)}
	r.changed = lineRange{start: int(starts[first-1]), end: int(starts[below-1]) + r.bytes, number: first}
	if first == 1 {
		r.changed.start = firstStart(next.text)
	}
	changed := appendStarts(nil, next.text[:r.changed.end], r.changed.start)
	r.lines = len(changed) - (below - first)

	starts = slices.Concat(starts[:first-1], changed, starts[below-1:])
	moved := starts[first-1+len(changed):]
	for i := range moved {
		moved[i] += uint32(r.bytes)
	}
	next.lineStarts.set(starts)
	return r
}

// carryStatements gives the next file the statements of a line reader, and
// their sketches, if the old file has them.
func (r *replacement) carryStatements(reader *Reading) {
	old, made := r.old.statements[reader.lineReader()].peek()
	if !made {
		return
	}
	// From this line on, ReadLimit may cut either file, and not at the same place.
	cut := max(r.below, r.old.LineAt(min(ReadLimit, ReadLimit-r.bytes)))
	changed := r.next.parse(reader, r.changed)
	tail := r.next.parse(reader, lineRange{int(r.old.starts()[cut-1]) + r.bytes, len(r.next.text), cut + r.lines})

	above := func(line int) int { return sort.Search(len(old), func(i int) bool { return old[i].line() >= line }) }
	head, from, to := above(r.changed.number), above(r.below), above(cut)
	statements, isNew := r.statements.join(old[:head], changed, old[from:to], tail)
	if isNew {
		moved := statements[head+len(changed):][:to-from]
		for i, s := range moved {
			moved[i] = s.moved(r.lines, r.bytes)
		}
	}
	r.next.statements[reader.lineReader()].set(statements)

	for _, reading := range Readings() {
		if old, made := r.old.sketches[reading.id].peek(); made && reading.lineReader() == reader.lineReader() {
			sketches, _ := r.sketches.join(old[:head], r.next.sketch(reading, changed), old[from:to], r.next.sketch(reading, tail))
			r.next.sketches[reading.id].set(sketches)
		}
	}
}
