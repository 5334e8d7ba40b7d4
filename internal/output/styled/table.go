package styled

import (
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
	var widths, unbroken []int
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if i == len(widths) {
				widths, unbroken = append(widths, 0), append(unbroken, 0)
			}
			for word := range strings.FieldsSeq(cell.String()) {
				unbroken[i] = max(unbroken[i], min(len(word), 40))
			}
			cells[i], widths[i] = t.Render(cell), max(widths[i], cell.Width())
		}
		grid.Row(cells...)
	}
	shrink(widths, unbroken, width-gap*(len(widths)-1))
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
// It breaks a word only when no column can be wrapped at a space.
func shrink(widths, unbroken []int, room int) {
	const least = 8
	total := 0
	for i := range widths {
		widths[i] = min(widths[i], max(room, least))
		total += widths[i]
	}
	for _, floors := range [][]int{unbroken, make([]int, len(widths))} {
		for ; total > room; total-- {
			widest := -1
			for i, width := range widths {
				if width > max(floors[i], least) && (widest < 0 || width > widths[widest]) {
					widest = i
				}
			}
			if widest < 0 {
				break
			}
			widths[widest]--
		}
	}
}
