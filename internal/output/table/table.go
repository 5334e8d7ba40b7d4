// Package table holds a result as a table, and writes it in each format.
package table

import (
	"slices"

	"robotsview/internal/output/styled"
)

// A Table is a result in rows and columns. A row may have fewer cells than
// there are columns.
type Table struct {
	Columns []string
	Rows    [][]styled.Line
}

// Add adds a row.
func (t *Table) Add(cells ...styled.Line) { t.Rows = append(t.Rows, cells) }

// Text lines the table up for people, within a width.
func (t Table) Text(theme *styled.Theme, width int) string {
	heading := make([]styled.Line, len(t.Columns))
	for i, column := range t.Columns {
		heading[i] = styled.Text(styled.Dim, column)
	}
	return theme.Table(append([][]styled.Line{heading}, t.Rows...), width)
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
