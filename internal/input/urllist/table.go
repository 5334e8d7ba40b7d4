package urllist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/input/textfile"
)

// A layout is the head of a file, read as a table with one separator.
type layout struct {
	separator rune
	rows      []textfile.Row
	column    int // the one with the most URLs
	urls      int
	firstURL  int // the first row with a URL in any column
}

func newLayout(head string, separator rune) layout {
	l := layout{separator: separator, firstURL: -1}
	var counts []int
	// The head may end inside quotes. A real fault is met again when all is read.
	_ = textfile.Rows(strings.NewReader(head), separator, func(row textfile.Row) error {
		if len(row.Cells) == 0 || strings.HasPrefix(row.Cells[0], "# ") {
			return nil
		}
		row.Cells = slices.Clone(row.Cells)
		counts = append(counts, make([]int, max(0, len(row.Cells)-len(counts)))...)
		for i, cell := range row.Cells {
			if shapeOf(trim(cell)) >= bareHost {
				counts[i]++
				if l.firstURL < 0 {
					l.firstURL = len(l.rows)
				}
			}
		}
		l.rows = append(l.rows, row)
		return nil
	})
	for i, count := range counts {
		if count > l.urls || count == l.urls && count > 2 && l.repeatsOneURL(l.column) && !l.repeatsOneURL(i) {
			l.column, l.urls = i, count
		}
	}
	return l
}

// repeatsOneURL reports whether a column says the same in every row, as a
// site's address or a common canonical does. It is no list.
func (l layout) repeatsOneURL(column int) bool {
	seen := map[string]bool{}
	for _, row := range l.rows[l.firstURL:] {
		if column < len(row.Cells) && shapeOf(trim(row.Cells[column])) >= bareHost {
			seen[row.Cells[column]] = true
		}
	}
	return len(seen) == 1
}

// heading returns the last row above the URLs that has a cell in a column.
func (l layout) heading(column int) (textfile.Row, bool) {
	for _, row := range slices.Backward(l.rows[:max(l.firstURL, 0)]) {
		if column >= len(row.Cells) {
			continue
		}
		// "shop/hats" is a path, while "Page/URL" is a heading.
		if cell := trim(row.Cells[column]); cell != "" && (shapeOf(cell) == noURL || cell != strings.ToLower(cell)) {
			return row, true
		}
	}
	return textfile.Row{}, false
}

// certainty is how sure it is that a separator parts cells, and is not a
// comma or semicolon inside URLs.
type certainty uint8

const (
	unlikely certainty = iota
	ambiguous
	likely
	headed
)

func (l layout) certainty() certainty {
	if l.urls == 0 {
		return unlikely
	}
	data := l.rows[l.firstURL:]
	split, apart, together := 0, l.column > 0, false
	for _, row := range data {
		if len(row.Cells) > 1 || row.Cut {
			split++
			first, rest := row.Cells[0], row.Cells[1:]
			// A query may well list other URLs.
			apart = apart || row.Cut || strings.HasSuffix(first, "/") || !strings.Contains(first, "?") && slices.ContainsFunc(rest, isNoPartOfURL)
			together = together || slices.ContainsFunc(rest, func(cell string) bool { return strings.Contains(cell, "=") })
		}
	}
	isHeader := func(row textfile.Row) bool { return len(row.Cells) > 1 && !strings.HasPrefix(row.Cells[0], "#") }
	switch {
	case l.separator == '\t' && split > 0:
		return headed // no URL holds a tab
	case split*2 <= l.urls:
		return unlikely
	case slices.ContainsFunc(l.rows[:l.firstURL], isHeader):
		return headed
	case apart:
		return likely
	case split > 1 && !together:
		return ambiguous
	default:
		return unlikely
	}
}

func isNoPartOfURL(cell string) bool {
	return cell == "" || strings.Contains(cell, " ") || strings.HasSuffix(cell, "%") || strings.HasPrefix(cell, "http")
}

// bestLayout also reports how sure it is that the file is a table at all.
func bestLayout(head string) (best layout, sure certainty) {
	for _, separator := range textfile.Separators {
		if !strings.ContainsRune(head, separator) {
			continue
		}
		l := newLayout(head, separator)
		if c := l.certainty(); best.separator == 0 || c > sure || c == sure && l.urls > best.urls {
			best, sure = l, c
		}
	}
	// A table of one column shows itself only by its quotes.
	quoted := strings.Contains("\n"+head, "\n\"http") || strings.Contains("\n"+head, "\n\"/")
	if quoted && sure <= ambiguous {
		if sure == unlikely {
			best = newLayout(head, '\t')
		}
		sure = likely
	}
	return best, sure
}

func (r *reader) readLinesOrTable(text *textfile.Text) error {
	if r.Column == wholeLine {
		return r.readLines(text)
	}
	l, sure := bestLayout(text.Head)
	switch {
	case r.Column != "":
		if l.separator == 0 || sure == unlikely && l.urls > 0 && !isNumber(r.Column) {
			l = newLayout(text.Head, '\t')
		}
		column, err := l.find(r.Column)
		if err != nil {
			return err
		}
		l.column = column
	case sure == unlikely:
		return r.readLines(text)
	case sure == ambiguous:
		return fmt.Errorf("the lines have %q, which may separate cells or belong to the URLs; say which with --column 1 or --column %s", l.separator, wholeLine)
	}
	return r.readTable(text, l)
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// find returns the column with a number or a heading.
func (l layout) find(name string) (int, error) {
	if number, err := strconv.Atoi(name); err == nil {
		if number < 1 || !slices.ContainsFunc(l.rows, func(row textfile.Row) bool { return len(row.Cells) >= number }) {
			return 0, fmt.Errorf("there is no column %d", number)
		}
		return number - 1, nil
	}
	for _, row := range l.rows {
		if at := slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(trim(cell), name) }); at >= 0 {
			return at, nil
		}
	}
	return 0, fmt.Errorf("no column is headed %q", name)
}

var errStrayQuote = errors.New(`the row has a stray "; save the file again as CSV`)

func (r *reader) readTable(text *textfile.Text, l layout) error {
	r.Form = fmt.Sprintf("column %d", l.column+1)
	header, ok := l.heading(l.column)
	if ok {
		r.Form += fmt.Sprintf(" (%.60q)", trim(header.Cells[l.column]))
	}
	return textfile.Rows(text, l.separator, func(row textfile.Row) error {
		switch {
		case row.Line == header.Line:
		case l.column < len(row.Cells) && row.Cells[l.column] != "":
			return r.take(row.Line, row.Cells[l.column])
		case row.Cut && l.column >= len(row.Cells) && row.Line > header.Line:
			r.fault(row.Line, errStrayQuote)
		case strings.Join(row.Cells, "") != "":
			r.skip(row.Line)
		}
		return nil
	})
}
