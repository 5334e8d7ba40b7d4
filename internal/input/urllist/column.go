package urllist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
)

// A column is what the first rows of a table say about one of its columns.
type column struct {
	index   int
	heading string
	filled  int // cells that are no placeholder
	urls    []string
	best    shape // that most of its URLs have at least
	onSite  bool
}

func (c column) String() string {
	if c.heading == "" {
		return fmt.Sprint("column ", c.index+1)
	}
	return fmt.Sprintf("column %d (%.60q)", c.index+1, c.heading)
}

func (c column) isMostlyURLs() bool {
	return len(c.urls)*2 > c.filled || len(c.urls) > 0 && len(c.urls)*2 == c.filled && isURLHeading(c.heading)
}

// hasWord returns a test for whether a heading has a word that starts like one of some.
func hasWord(starts string) func(heading string) bool {
	return func(heading string) bool {
		for word := range strings.FieldsFuncSeq(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) }) {
			for start := range strings.FieldsSeq(starts) {
				if stem, isStem := strings.CutSuffix(start, "*"); word == stem || isStem && strings.HasPrefix(word, stem) {
					return true
				}
			}
		}
		return false
	}
}

// Headings follow the language of the tool's user, so they only break ties.
var (
	isURLHeading = hasWord("url* page* address* adre* seite* path* link* pagina* página*")
	isReferrer   = hasWord("referr* referer* référent* verweis*")
	isFormer     = hasWord("previous prev old former vorherig* précédent* anterior*")
	isSource     = hasWord("source* from quell* origen origine origem fuente* bron*")
)

// isTarget is false for "Redirects to", which only describes a row's own URL.
func isTarget(heading string) bool {
	return hasWord("destin* target* ziel* cible* bestemming* doel*")(heading) || slices.Contains([]string{"to", "to url", "to page"}, strings.ToLower(heading))
}

// isLinked reports whether a column is of what a row's page links to or loads.
func isLinked(c column) bool {
	return slices.Contains([]string{"link url", "resource url", "asset url", "image url"}, strings.ToLower(c.heading))
}

func (l layout) columns(site weburl.Origin) []column {
	var columns []column
	var certainOnes []int
	resolver := weburl.Resolver{Site: site}
	for _, row := range l.data {
		for i, cell := range row.Cells {
			if i == len(columns) {
				columns, certainOnes = append(columns, column{index: i, heading: trim(l.header.Cell(i))}), append(certainOnes, 0)
			}
			cell = trim(cell)
			c, kind := &columns[i], shapeOf(cell)
			if !isPlaceholder(cell) {
				c.filled++
			}
			if kind == noURL {
				continue
			}
			c.urls, c.best = append(c.urls, cell), max(c.best, min(kind, bareHost))
			if kind == certain {
				certainOnes[i]++
			}
			if !c.onSite {
				target, err := resolver.Resolve(cell)
				c.onSite = err == nil && target.GovernedBy(site)
			}
		}
	}
	for i := range columns {
		if certainOnes[i]*2 >= len(columns[i].urls) && certainOnes[i] > 0 {
			columns[i].best = certain
		}
	}
	return columns
}

// prefer keeps those that are wanted, if there are any.
func prefer[T any](all []T, wanted func(T) bool) []T {
	if kept := slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !wanted(one) }); len(kept) > 0 {
		return kept
	}
	return all
}

// errNoColumn reports a table without URLs.
var errNoColumn = errors.New("it has no column of URLs or paths")

var errWhichColumn = errors.New("say which to test with --column, or put each URL on a line of its own")

// searchConsoleHint is for the exports of Search Console that list no pages.
const searchConsoleHint = ". In Search Console, export the Performance report, or open one reason under Indexing > Pages and export that"

// choose returns the column of URLs. It also reports whether that was taken for
// an inventory, and so must have no repeats further down either.
func (l layout) choose(site weburl.Origin) (_ column, isInventory bool, _ error) {
	isHeaded := slices.ContainsFunc(l.header.Cells, isURLHeading)
	candidates := slices.DeleteFunc(l.columns(site), func(c column) bool {
		mayBeCategory := c.best == relative && isHeaded && !isURLHeading(c.heading)
		return !c.isMostlyURLs() || mayBeCategory
	})
	if len(candidates) == 0 {
		if slices.ContainsFunc(l.header.Cells, hasWord("validation impressions")) {
			return column{}, false, fmt.Errorf("%w%s", errNoColumn, searchConsoleHint)
		}
		return column{}, false, errNoColumn
	}
	candidates = prefer(candidates, func(c column) bool { return !isReferrer(c.heading) })
	if isReferrer(candidates[0].heading) {
		return column{}, false, fmt.Errorf("its only URLs are referrers, in %s; add --column %d to test those", candidates[0], candidates[0].index+1)
	}
	hasSource := slices.ContainsFunc(l.header.Cells, isSource)
	for _, wanted := range []func(column) bool{
		func(c column) bool { return c.best > relative || isURLHeading(c.heading) },
		func(c column) bool { return c.onSite },
		func(c column) bool { return !isFormer(c.heading) },
		func(c column) bool { return isTarget(c.heading) && (hasSource || len(c.urls)*2 >= len(l.data)) },
		func(c column) bool { return len(c.urls)*2 >= len(l.data) },
		func(c column) bool { return c.best == certain || isURLHeading(c.heading) },
		// A site's address, or a common canonical, says the same in every row.
		func(c column) bool { return len(c.urls) < 3 || distinct(c.urls) > 1 },
	} {
		candidates = prefer(candidates, wanted)
	}
	first := candidates[0]
	switch {
	case !slices.ContainsFunc(candidates, func(c column) bool { return !slices.Equal(c.urls, first.urls) }):
		return first, false, nil
	case l.header.Line > 0 && !isSource(first.heading) && distinct(first.urls) == len(first.urls) &&
		!slices.ContainsFunc(candidates[1:], func(c column) bool { return isLinked(c) || len(c.urls) > len(first.urls) }):
		return first, true, nil
	}
	var names []string
	for _, c := range candidates[:min(len(candidates), 6)] {
		names = append(names, c.String())
	}
	return column{}, false, fmt.Errorf("row %d: there are URLs in %s; %w", l.data[0].Line, strings.Join(names, " and "), errWhichColumn)
}

func distinct(texts []string) int { return len(slices.Compact(slices.Sorted(slices.Values(texts)))) }

// find returns the column with a number or a heading. A heading may be in
// another row than the one that was taken for the header.
func (l *layout) find(name string) (column, error) {
	rows := append([]textfile.Row{l.header}, l.data...)
	if number, err := strconv.Atoi(name); err == nil {
		if number < 1 || !slices.ContainsFunc(rows, func(row textfile.Row) bool { return len(row.Cells) >= number }) {
			return column{}, fmt.Errorf("there is no column %d", number)
		}
		return column{index: number - 1, heading: trim(l.header.Cell(number - 1))}, nil
	}
	for i, row := range rows {
		if at := slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(trim(cell), name) }); at >= 0 && !hasURL(row) {
			if !slices.ContainsFunc(rows[:i], hasURL) {
				l.header, l.data = row, rows[i+1:]
			}
			return column{index: at, heading: trim(row.Cells[at])}, nil
		}
	}
	return column{}, fmt.Errorf("no column has the heading %q", name)
}
