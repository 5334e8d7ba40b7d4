package urllist

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/ascii"
	"robotsview/internal/input/textfile"
)

// Clicks is the unit of Search Console's weights, and of any column of clicks.
const Clicks = "clicks"

var isClicksHeading = hasWord("clicks klicks clics cliques clic klikken kliknięcia klick klikk klik клики кліки tıklama* クリック* 点击* 點擊* 클릭*")

// A weights reads one column of numbers.
type weights struct {
	column  int
	unit    string // empty if the table has no weights
	decimal byte   // the mark before a fraction, if the column has any
}

// findWeights takes the column that is named, or else one of clicks.
func (l *layout) findWeights(name string, urls column) (weights, error) {
	if name != "" {
		c, err := l.find(name)
		if err != nil {
			return weights{}, fmt.Errorf("--weight: %w", err)
		}
		w := l.weightsIn(c.index, cmp.Or(strings.ToLower(c.heading), "weight"))
		if isClicksHeading(c.heading) {
			w.unit = Clicks
		}
		return w, nil
	}
	at := slices.IndexFunc(l.header.Cells, func(heading string) bool { return isClicksHeading(heading) && !hasWord("rate cost per")(heading) })
	// In any language, Search Console has the page, clicks, impressions, CTR and position.
	if isRate := func(row textfile.Row) bool { return strings.Contains(row.Cell(3), "%") }; at < 0 && urls.index == 0 && l.header.Width() == 5 &&
		(strings.Contains(l.header.Cell(3), "CTR") || slices.ContainsFunc(l.data, isRate) && l.areNumbers(l.weightsIn(2, "")) && l.areNumbers(l.weightsIn(4, ""))) {
		at = 1
	}
	if w := l.weightsIn(at, Clicks); at >= 0 && l.areNumbers(w) {
		return w, nil
	}
	return weights{}, nil
}

func (l *layout) areNumbers(w weights) bool {
	return !slices.ContainsFunc(l.data, func(row textfile.Row) bool {
		_, ok := w.parse(row.Cell(w.column))
		return !ok && hasURL(row) && row.Width() <= l.header.Width()
	})
}

// weightsIn finds the decimal mark: one that is not followed by a group of
// three digits. Without any, 1.234 and 1,234 are counts.
func (l *layout) weightsIn(column int, unit string) weights {
	w := weights{column: column, unit: unit}
	for _, row := range l.data {
		cell := trim(row.Cell(column))
		at := strings.LastIndexAny(cell, ".,")
		if at >= 0 && isNumber(cell) && (len(cell)-at != 4 || cell[:at] == "0" || strings.Contains(cell, ".") && strings.Contains(cell, ",")) {
			w.decimal = cell[at]
		}
	}
	return w
}

func isNumber(cell string) bool {
	cell = trim(cell)
	return cell != "" && ascii.IsDigit(cell[0]) && strings.Trim(cell, "0123456789.,%'’ \u00A0\u202F") == ""
}

// parse takes a placeholder for 0.
func (w weights) parse(cell string) (weight float64, ok bool) {
	if count, err := strconv.Atoi(cell); err == nil {
		return float64(count), count >= 0
	}
	cell = trim(cell)
	if isPlaceholder(cell) {
		return 0, true
	}
	whole, fraction := cell, ""
	if at := strings.LastIndexAny(cell, ".,"); at >= 0 && (cell[at] == w.decimal || len(cell)-at != 4) {
		whole, fraction = cell[:at], cell[at+1:]
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,'’ \u00A0\u202F", r) })
	weight, err := strconv.ParseFloat(strings.Join(groups, "")+"."+fraction, 64)
	return weight, err == nil && weight >= 0 && !math.IsInf(weight, 0) && (len(groups) < 2 || len(groups[len(groups)-1]) == 3)
}
