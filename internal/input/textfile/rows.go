package textfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"robotsview/internal/ascii"
)

// MaxRow bounds the memory that one line, row or XML token can take.
const MaxRow = 4 << 20

// ErrLongRow reports a row past [MaxRow].
var ErrLongRow = errors.New("longer than the limit of 4 MiB")

// Separators are those of the tables that can be read.
var Separators = []byte{'\t', ',', ';', '|'}

// NoSeparator reads each line as it is, with no regard for quotes.
const NoSeparator = 0

// A Chunk is whole rows of a file, which can be read apart from all others.
type Chunk struct {
	Text      string
	Line      int // the number of its first line
	Separator byte
}

// Chunks cuts text into chunks, until each returns false.
func Chunks(r io.Reader, separator byte, each func(Chunk) bool) error {
	buffer := make([]byte, 0, 128<<10)
	for line := 1; ; {
		n, ended, err := fill(r, buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
		text := string(buffer)
		if !ended {
			text = text[:wholeRows(text, separator)]
		}
		if text != "" && !each(Chunk{text, line, separator}) || ended {
			return nil
		}
		line += strings.Count(text, "\n")
		buffer = buffer[:copy(buffer, buffer[len(text):])]
		switch {
		case err != nil:
			return err
		case len(buffer) >= MaxRow:
			return fmt.Errorf("row %d is %w; is a quote left open?", line, ErrLongRow)
		case len(buffer) > cap(buffer)/2:
			buffer = slices.Grow(buffer, cap(buffer))
		}
	}
}

// fill is io.ReadFull, except that it tells a clean end apart. ReadFull gives that
// the same error as a reader has for input that breaks off.
func fill(r io.Reader, room []byte) (filled int, ended bool, _ error) {
	for filled < len(room) {
		n, err := r.Read(room[filled:])
		filled += n
		if err != nil {
			return filled, err == io.EOF, err
		}
	}
	return filled, false, nil
}

// wholeRows returns the length of the rows that surely end within a text.
func wholeRows(text string, separator byte) (end int) {
	for at := 0; ; {
		quote := len(text)
		if separator != NoSeparator {
			quote = at + ascii.IndexOrEnd(text[at:], '"')
		}
		if last := strings.LastIndexByte(text[at:quote], '\n'); last >= 0 {
			end = at + last + 1
		}
		if quote == len(text) {
			return end
		}
		at = quote + 1
		if quote == 0 || text[quote-1] == separator || text[quote-1] == '\n' {
			closing, isCell := closingQuote(text[quote:], separator)
			if closing < 0 || quote+closing+1 == len(text) {
				return end
			} else if isCell {
				at = quote + closing + 1
			}
		}
	}
}

// closingQuote finds the partner of the quote that starts a text, or returns
// -1. The two enclose a cell only if that ends there.
func closingQuote(text string, separator byte) (at int, isCell bool) {
	for at = 1; ; at += 2 {
		at += ascii.IndexOrEnd(text[at:], '"')
		switch {
		case at == len(text):
			return -1, false
		case at+1 == len(text):
			return at, true
		case text[at+1] != '"':
			next := text[at+1]
			return at, next == separator || next == '\n' || next == '\r'
		}
	}
}

// A Row is one row of a table. Its Cells are reused for the next one.
type Row struct {
	Line   int // where it starts
	Cells  []string
	Quoted uint64 // a bit for each of the first cells that stood in quotes
	Spans  bool   // a quoted cell has a line break
}

// IsQuoted reports whether a cell stood in quotes.
func (r *Row) IsQuoted(column int) bool { return r.Quoted&(1<<column) != 0 }

// Cell returns "" for one that the row does not have.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Width is the number of cells up to the last that is not blank.
func (r *Row) Width() int {
	width := len(r.Cells)
	for width > 0 && strings.TrimSpace(r.Cells[width-1]) == "" {
		width--
	}
	return width
}

// Hides reports whether a quoted cell holds what would be a row of its own, had
// a stray quote not opened the cell. Such a row has a telling cell in a column.
func (r *Row) Hides(separator byte, column int, isTelling func(cell string) bool) bool {
	for i, cell := range r.Cells {
		if !strings.Contains(cell, "\n") {
			continue
		}
		at := column - i // the cell's first line goes on from the cells before it
		for line := range strings.Lines(cell) {
			cells := strings.Split(line, string(separator))
			isOwn := at == 0 && i == column && len(cells) == 1 && strings.HasPrefix(cell, line)
			if 0 <= at && at < len(cells) && !isOwn && isTelling(strings.Trim(cells[at], "\" \r\n")) {
				return true
			}
			at = column
		}
	}
	return false
}

// Rows yields each row that is not empty. A quote that does not enclose a whole
// cell is text, so it hides no row. encoding/csv would either refuse or swallow those.
func (c Chunk) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		row := &Row{Line: c.Line}
		for text := c.Text; text != ""; {
			rest := row.read(text, c.Separator)
			if (len(row.Cells) > 1 || row.Cells[0] != "") && !yield(row) {
				return
			}
			row.Line++
			if row.Spans {
				row.Line += strings.Count(text[:len(text)-len(rest)-1], "\n")
			}
			text = rest
		}
	}
}

// read fills the row from the start of a text, and returns the rest.
func (r *Row) read(text string, separator byte) (rest string) {
	r.Cells, r.Quoted, r.Spans = r.Cells[:0], 0, false
	lineEnd := ascii.IndexOrEnd(text, '\n')
	for {
		end := lineEnd
		if separator != NoSeparator {
			end = ascii.IndexOrEnd(text[:lineEnd], separator)
		}
		cell := strings.TrimSuffix(text[:end], "\r")
		if separator != NoSeparator && strings.HasPrefix(text, `"`) {
			if closing, isCell := closingQuote(text, separator); isCell {
				cell, r.Quoted = strings.ReplaceAll(text[1:closing], `""`, `"`), r.Quoted|1<<len(r.Cells)
				if closing > lineEnd {
					r.Spans, lineEnd = true, closing+ascii.IndexOrEnd(text[closing:], '\n')
				}
				end = closing + ascii.IndexOrEnd(text[closing:lineEnd], separator)
			}
		}
		r.Cells = append(r.Cells, cell)
		if end == lineEnd {
			return text[min(end+1, len(text)):]
		}
		text, lineEnd = text[end+1:], lineEnd-end-1
	}
}
