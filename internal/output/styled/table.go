package styled

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

// Table lines up rows of cells. Where they are wider than a width, the widest
// cells wrap. Each row ends in a line break.
func (t *Theme) Table(rows [][]Line, width int) string {
	const gap = 2
	grid := table.New().Border(lipgloss.Border{}).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false)
	var widths []int
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			cells[i], widths[i] = t.Render(cell), max(widths[i], cell.Width())
		}
		grid.Row(cells...)
	}
	shrink(widths, width-gap*(len(widths)-1))
	grid.StyleFunc(func(_, column int) lipgloss.Style {
		return lipgloss.NewStyle().PaddingRight(gap).Width(widths[column] + gap)
	})
	var out strings.Builder
	for line := range strings.Lines(grid.Render()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

// shrink narrows the widest columns until all fit, so that short cells stay whole.
func shrink(widths []int, room int) {
	const least = 8
	total := 0
	for i := range widths {
		widths[i] = min(widths[i], max(room, least))
		total += widths[i]
	}
	for ; total > room && slices.Max(widths) > least; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
}
