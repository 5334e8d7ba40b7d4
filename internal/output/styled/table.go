package styled

import (
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

// Unlimited is the width of output that is not a terminal's.
const Unlimited = 1 << 20

const columnGap = 2

// Table lines up rows of cells. Where they are wider than a width, the widest
// cells wrap. Each row ends in a line break.
func (t *Theme) Table(rows [][]Line, width int) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width())
		}
	}
	var drawn string
	if width == Unlimited {
		drawn = t.padded(rows, widths)
	} else {
		drawn = t.wrapped(rows, widths, width)
	}
	var out strings.Builder
	for line := range strings.Lines(drawn) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

// padded is for a pipe, where rows can be many and none has to wrap.
func (t *Theme) padded(rows [][]Line, widths []int) string {
	var out []byte
	for _, row := range rows {
		for i, cell := range row {
			out = t.Append(out, cell.Pad(widths[i]+columnGap))
		}
		out = append(out, '\n')
	}
	return string(out)
}

func (t *Theme) wrapped(rows [][]Line, widths []int, width int) string {
	grid := table.New().Border(lipgloss.Border{}).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false)
	unbroken := make([]int, len(widths))
	for _, row := range rows {
		for i, cell := range row {
			for word := range strings.FieldsSeq(cell.String()) {
				unbroken[i] = max(unbroken[i], min(len(word), 40))
			}
		}
		grid.Row(t.Rows(row...)...)
	}
	shrink(widths, unbroken, width-columnGap*(len(widths)-1))
	return grid.StyleFunc(func(_, column int) lipgloss.Style {
		return lipgloss.NewStyle().PaddingRight(columnGap).Width(widths[column] + columnGap)
	}).Render()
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
