package urllist

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
)

// A layout is the first rows of a table, with what they say about all of it.
type layout struct {
	separator      byte // NoSeparator for whole lines, and for a sheet
	isSheet        bool
	hasOtherTables bool         // that have no URLs, as in an export of several reports
	header         textfile.Row // its Line is 0 if there is none
	data           []textfile.Row
}

// isComment is false for a row whose first cell is a heading such as "#", a rank
// such as "#1", or a spreadsheet's "#N/A".
func isComment(row *textfile.Row) bool {
	first := row.Cells[0]
	if first == "" || first[0] != '#' && first[0] != ' ' {
		return false
	}
	rest, found := strings.CutPrefix(trim(first), "#")
	return found && (len(row.Cells) == 1 || strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "http"))
}

func headRows(head string, separator byte) (rows []textfile.Row) {
	for row := range (textfile.Chunk{Text: head, Line: 1, Separator: separator}).Rows() {
		if row.Width() > 0 && !isComment(row) {
			rows = append(rows, *row)
			rows[len(rows)-1].Cells = slices.Clone(row.Cells)
		}
	}
	return rows
}

// hasURL takes shop/hats for a path, but Page/URL for a heading.
func hasURL(row textfile.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		cell = trim(cell)
		return isURL(cell) || shapeOf(cell) == relative && cell == strings.ToLower(cell)
	})
}

// newLayout finds the header: a row of words above the first URL of the table.
// A title above that may have a URL too, but has fewer cells than the table.
func newLayout(rows []textfile.Row, separator byte) layout {
	kept := withoutOtherTables(rows)
	l := layout{separator: separator, data: kept, hasOtherTables: len(kept) < len(rows)}
	rows = kept
	widths := map[int]int{}
	usual := 0
	for _, row := range rows {
		if hasURL(row) {
			widths[row.Width()]++
			// In a tie, the rows that fit the first one of words are the usual ones.
			if count := widths[row.Width()]; count > widths[usual] || count == widths[usual] && (usual != rows[0].Width() || hasURL(rows[0])) {
				usual = row.Width()
			}
		}
	}
	isWords := func(row textfile.Row) bool { return !hasURL(row) && !slices.ContainsFunc(row.Cells, isNumber) }
	for i, row := range rows {
		switch {
		case hasURL(row) && (row.Width() >= usual || l.header.Line > 0 || !isTitle(rows[i:min(len(rows), i+9)])):
			return l
		case row.Width() < usual && (row.Width() < 3 || !slices.ContainsFunc(row.Cells, isURLHeading)), !isWords(row) || slices.ContainsFunc(row.Cells, holdsURL):
		case l.header.Line == 0 || !slices.ContainsFunc(l.header.Cells, isURLHeading) || slices.ContainsFunc(row.Cells, isURLHeading):
			l.header, l.data = row, rows[i+1:]
		}
	}
	if len(rows) > 0 && usual == 0 && isWords(rows[0]) { // with no URL at all
		l.header, l.data = rows[0], rows[1:]
	}
	return l
}

// evidence is how sure it is that a separator stands between cells, and is not
// a comma or semicolon inside URLs.
type evidence uint8

const (
	unlikely evidence = iota
	ambiguous
	likely
	headed
	contested // two separators are both likely
)

func (l layout) evidence() evidence {
	urls, split, apart, together := 0, 0, false, false
	for _, row := range l.data {
		at := slices.IndexFunc(row.Cells, func(cell string) bool { return shapeOf(trim(cell)) != noURL })
		if at < 0 {
			continue
		}
		urls++
		apart = apart || row.Quoted != 0
		if len(row.Cells) > 1 {
			split++
			url, rest := row.Cells[at], row.Cells[at+1:]
			// A query may well list other URLs.
			apart = apart || at > 0 || strings.HasSuffix(url, "/") || !strings.Contains(url, "?") && slices.ContainsFunc(rest, isNoPartOfURL)
			together = together || slices.ContainsFunc(rest, func(cell string) bool { return strings.Contains(cell, "=") }) || len(l.data) == 1 && couldBeOneURL(url, rest)
		}
	}
	switch {
	case l.separator == '\t' && split > 0: // no URL holds a tab
		return headed
	case l.header.Width() > 1 && (urls == 0 || split*2 > urls):
		return headed
	case split*2 <= urls:
		return unlikely
	case apart:
		return likely
	case together:
		return unlikely
	default:
		return ambiguous
	}
}

func isNoPartOfURL(cell string) bool {
	return cell == "" || strings.Contains(cell, " ") || strings.HasSuffix(cell, "%") || strings.HasPrefix(cell, "http") || isMediaType(cell)
}

// plausibleURLs counts the rows that have a URL with no space or quote in it.
func (l layout) plausibleURLs() (count int) {
	for _, row := range l.data {
		if slices.ContainsFunc(row.Cells, func(cell string) bool { return shapeOf(trim(cell)) != noURL && !strings.ContainsAny(trim(cell), " \"") }) {
			count++
		}
	}
	return count
}

// cleanURLs counts the cells that are a URL with no other separator in it.
func (l layout) cleanURLs() (count int) {
	for _, row := range l.data {
		for _, cell := range row.Cells {
			if shapeOf(trim(cell)) != noURL && !strings.ContainsAny(cell, "\t,;|") {
				count++
			}
		}
	}
	return count
}

// bestLayout also reports how sure it is that the text is a table at all.
func bestLayout(head string) (best layout, sure evidence) {
	rivals := 0 // separators that fit a table with no header
	for _, separator := range textfile.Separators {
		if strings.IndexByte(head, separator) < 0 {
			continue
		}
		l := newLayout(headRows(head, separator), separator)
		e := l.evidence()
		if e == headed && l.cleanURLs() == 0 && !slices.ContainsFunc(l.data, hasURL) {
			e = unlikely // a table without URLs gives way to any other reading
		}
		if (e == likely || e == ambiguous) && l.plausibleURLs()*2 >= len(l.data) {
			rivals++
		}
		if best.separator == 0 || cmp.Or(cmp.Compare(e, sure), l.plausibleURLs()-best.plausibleURLs(), l.cleanURLs()-best.cleanURLs()) > 0 {
			best, sure = l, e
		}
	}
	// A table of one column shows itself only by its quotes.
	if quoted := "\n" + head; sure <= ambiguous && (strings.Contains(quoted, "\n\"http") || strings.Contains(quoted, "\n\"/")) {
		if sure == unlikely {
			best = newLayout(headRows(head, '\t'), '\t')
		}
		sure = likely
	}
	if rivals > 1 && sure == likely {
		sure = contested
	}
	return best, sure
}

// couldBeOneURL judges the only row of a list, which has no others to compare with.
func couldBeOneURL(start string, rest []string) bool {
	return strings.Contains(start, "?") || !weburl.LooksLikeFile(start) && !slices.ContainsFunc(rest, isNumber)
}

// isTitle reports whether the first of some rows, which has a URL, only names
// the site of the table below it.
func isTitle(rows []textfile.Row) bool {
	namesFolder := slices.ContainsFunc(rows[0].Cells[1:], func(cell string) bool { return strings.HasSuffix(trim(cell), "/") })
	return namesFolder || slices.ContainsFunc(rows[1:], func(row textfile.Row) bool { return !hasURL(row) && slices.ContainsFunc(row.Cells, isURLHeading) })
}

// withoutOtherTables drops each run of rows that has no URL and stands apart by a gap.
func withoutOtherTables(rows []textfile.Row) (kept []textfile.Row) {
	if !slices.ContainsFunc(rows, hasURL) {
		return rows
	}
	for start, end := 0, 1; start < len(rows); end++ {
		if end < len(rows) && (rows[end].Line == rows[end-1].Line+1 || rows[end-1].Spans) {
			continue
		}
		if run := rows[start:end]; len(run) == 1 || slices.ContainsFunc(run, hasURL) || run[0].Width() < 2 || !slices.ContainsFunc(run[1].Cells, isNumber) {
			kept = append(kept, run...)
		}
		start = end
	}
	return kept
}
