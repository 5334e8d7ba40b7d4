package urllist

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/input/textfile"
)

// wholeLine is the column that takes each line as one URL.
const wholeLine = "line"

// A table reads the URLs and weights of rows, as its layout has them.
type table struct {
	layout
	urls        column
	weights     weights
	otherURLs   map[int]bool // by column
	isInventory bool
	maySpace    bool // the ends of a cell are certain
}

func newTable(l layout, o Options) (t table, err error) {
	if o.Column == "" {
		t.urls, t.isInventory, err = l.choose(o.Site)
	} else {
		t.urls, err = l.find(o.Column)
	}
	if err != nil {
		return t, err
	}
	t.otherURLs = l.findOtherURLs(t.urls.index)
	t.weights, err = l.findWeights(o.Weight, t.urls)
	t.layout, t.maySpace = l, l.isSheet || l.header.Width() > 1 || slices.ContainsFunc(l.data, func(row textfile.Row) bool { return len(row.Cells) > 1 })
	return t, err
}

// tableOf works out how text is laid out. Whole lines are a table of one column.
func tableOf(head string, o Options) (table, error) {
	l, sure := bestLayout(head)
	_, notNumber := strconv.Atoi(o.Column)
	lines := newLayout(headRows(head, textfile.NoSeparator), textfile.NoSeparator)
	switch {
	case o.Column == wholeLine, o.Column == "" && sure == unlikely && slices.ContainsFunc(lines.data, hasURL) && l.evidence() != headed:
		if o.Weight != "" {
			return table{}, errors.New("--weight: the list has no columns")
		}
		return table{layout: lines, maySpace: o.Column == wholeLine}, nil
	case sure == contested:
		return table{}, fmt.Errorf("row %d: it is not clear which sign separates the cells; add a header row, or --column %s if each line is one URL", l.data[0].Line, wholeLine)
	case o.Column == "" && sure == ambiguous:
		return table{}, fmt.Errorf("row %d: the lines have %q, which may separate cells or belong to the URLs; say which with --column 1 or --column %s", l.data[0].Line, l.separator, wholeLine)
	case l.separator == textfile.NoSeparator, o.Column != "" && notNumber != nil && sure <= ambiguous && l.header.Width() < 2:
		l = newLayout(headRows(head, '\t'), '\t')
	}
	t, err := newTable(l, o)
	if errors.Is(err, errNoColumn) && l.header.Width() < 2 {
		return table{layout: lines}, nil // its rows say what is wrong with it
	}
	return t, err
}

func (t *table) hasColumns() bool { return t.separator != textfile.NoSeparator || t.isSheet }

func (t *table) form() string {
	form := t.urls.String()
	if !t.hasColumns() {
		form = "one URL a line"
	}
	if t.weights.unit != "" {
		form += ", with " + t.weights.unit + " from " + column{index: t.weights.column, heading: trim(t.header.Cell(t.weights.column))}.String()
	}
	return form
}

var (
	errStrayQuote = errors.New(`a stray " hides the rows below it; remove it, or save the file again as CSV`)
	errShifted    = errors.New("the URL is not in its column; put quotes around each cell that has a separator in it")
	errLongRow    = errors.New("the row has more cells than the header, so its URL may be cut; put quotes around each cell that has a separator in it")
)

func (t *table) read(s *sink, row *textfile.Row) {
	at := t.urls.index
	cell := row.Cell(at)
	if row.Line <= t.header.Line || isComment(row) || cell == "" && row.Width() == 0 || cell == t.header.Cell(at) && cell != "" {
		return // joined files have the header twice
	}
	if len(row.Cells) > 1 || row.Spans || at > 0 {
		if err := t.checkRow(row); err != nil {
			s.fault(row.Line, err)
			return
		}
	}
	if t.hasOtherTables && shapeOf(trim(cell)) == noURL && !holdsURL(trim(cell)) {
		s.skip(row.Line) // here a lone word is no path
		return
	}
	if t.weights.unit != "" {
		var ok bool
		s.row.Weight, ok = t.weights.parse(row.Cell(t.weights.column))
		if !ok && shapeOf(trim(cell)) != noURL {
			s.fault(row.Line, fmt.Errorf("the weight %.20q is not a number", row.Cell(t.weights.column)))
		}
	}
	if t.isInventory && cell != "" {
		s.hashes = append(s.hashes, maphash.String(seed, cell))
	}
	s.take(row.Line, cell, t.maySpace || row.IsQuoted(at))
}

var seed = maphash.MakeSeed()

// checkRow refuses a row whose URL may not be the one in its column.
func (t *table) checkRow(row *textfile.Row) error {
	at, expected := t.urls.index, len(t.header.Cells)
	if expected == 0 && len(t.data) > 0 {
		expected = len(t.data[0].Cells)
	}
	own := shapeOf(trim(row.Cell(at)))
	hasOwn, isLong := own > relative || own == relative && t.urls.best <= relative, len(row.Cells) > expected && row.Width() > expected
	if row.Spans && row.Hides(t.separator, at, t.isLikeItsURLs) {
		return errStrayQuote
	}
	if hasOwn && !isLong {
		return nil
	}
	for i, other := range row.Cells {
		other = trim(other)
		// A stray quote can join a URL with its neighbours.
		isElsewhere := shapeOf(other) >= max(t.urls.best, relative) || len(row.Cells) != expected && (isURL(other) || !hasOwn && holdsURL(other))
		if i != at && isElsewhere && (!t.otherURLs[i] || !hasOwn && len(row.Cells) != expected) {
			return errShifted
		}
	}
	if next := row.Cell(at + 1); hasOwn && t.separator > '\t' && !row.IsQuoted(at) && !row.IsQuoted(at+1) && next != "" && !strings.Contains(next, " ") {
		return errLongRow
	}
	return nil
}

func (t *table) isLikeItsURLs(cell string) bool {
	return !strings.Contains(cell, " ") && (isURL(cell) || t.urls.best == relative && shapeOf(cell) == relative)
}

// findOtherURLs returns the columns that have URLs of their own: referrers,
// and those that have one beside that of the chosen column.
func (l layout) findOtherURLs(chosen int) map[int]bool {
	others := map[int]bool{}
	for i, heading := range l.header.Cells {
		others[i] = isReferrer(heading)
	}
	for _, row := range l.data {
		for i, cell := range row.Cells {
			if shapeOf(trim(cell)) != noURL && shapeOf(trim(row.Cell(chosen))) != noURL && (l.header.Line == 0 || row.Width() <= len(l.header.Cells)) {
				others[i] = true
			}
		}
	}
	return others
}

func openTable(text *textfile.Text, o Options) (*list, error) {
	t, err := tableOf(text.Head, o)
	if err != nil {
		return nil, err
	}
	return &list{Report: Report{Form: t.form(), Unit: t.weights.unit}, table: &t, read: func(each func(batch) bool) error {
		return textfile.Chunks(text, t.separator, func(chunk textfile.Chunk) bool {
			return each(func(s *sink) {
				for row := range chunk.Rows() {
					t.read(s, row)
				}
			})
		})
	}}, nil
}
