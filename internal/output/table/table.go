// Package table holds a result as a table, and writes it in each format.
package table

import (
	"slices"
	"strings"

	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
)

// A Table is a result in rows and columns. A row may have fewer cells than
// there are columns.
type Table struct {
	Title   string // in Markdown
	Columns []string
	Rows    [][]styled.Line
}

// Add adds a row.
func (t *Table) Add(cells ...styled.Line) { t.Rows = append(t.Rows, cells) }

// Text lines the table up for people, within a width.
func (t Table) Text(theme *styled.Theme, width int) string {
	return theme.Table(append([][]styled.Line{t.headings()}, t.Rows...), width)
}

// Drop takes a column out.
func (t *Table) Drop(column string) {
	at := slices.Index(t.Columns, column)
	t.Columns = slices.Delete(t.Columns, at, at+1)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Delete(row, min(at, len(row)), min(at+1, len(row)))
	}
}

// Bar is the heading of a column that only draws what another one counts.
const Bar = ""

// DropEmpty takes out the columns that have no text.
func (t *Table) DropEmpty() {
	for at, column := range slices.Backward(slices.Clone(t.Columns)) {
		if !slices.ContainsFunc(t.Rows, func(row []styled.Line) bool { return at < len(row) && len(row[at]) > 0 }) {
			t.Drop(column)
		}
	}
}

// withoutBars returns the headings and then the rows, all of one length.
func (t Table) withoutBars() (rows [][]styled.Line) {
	for _, row := range append([][]styled.Line{t.headings()}, t.Rows...) {
		var cells []styled.Line
		for i, column := range t.Columns {
			if column != Bar {
				cells = append(cells, slices.Concat(row[min(i, len(row)):min(i+1, len(row))]...))
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

// Markdown writes the table as GitHub and most ticket systems read it.
func (t Table) Markdown() string {
	var out strings.Builder
	for i, row := range t.withoutBars() {
		for _, cell := range row {
			out.WriteString("| " + strings.ReplaceAll(cell.Markdown(), "|", `\|`) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}

// CSV writes numbers without their separators, so that a spreadsheet can sum them.
func (t Table) CSV() string {
	var out strings.Builder
	for _, row := range t.withoutBars() {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.String()
			if strings.Trim(cells[i], "0123456789,.") == "" {
				cells[i] = strings.ReplaceAll(cells[i], ",", "")
			}
		}
		out.WriteString(safe.CSV(cells...))
	}
	return out.String()
}

func (t Table) headings() []styled.Line {
	headings := make([]styled.Line, len(t.Columns))
	for i, column := range t.Columns {
		headings[i] = styled.Text(styled.Dim, column)
	}
	return headings
}
