package widget

import (
	"image"
	"strings"

	"charm.land/bubbles/v2/progress"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"robotsview/internal/output/styled"
)

// Margin is one blank column.
var Margin = styled.Text(styled.Plain, " ")

// Rect returns the area with a top left corner and a size.
func Rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(0, width), y+max(0, height))
}

// Inside returns what a frame and a column of padding on each side leave.
func Inside(r image.Rectangle) image.Rectangle { return Rect(r.Min.X+2, r.Min.Y+1, r.Dx()-4, r.Dy()-2) }

// A Frame is a Lip Gloss border with labels in it, which that has no place for.
type Frame struct {
	Focused               bool
	Title, Corner, Status styled.Line // in the top left, the top right and the bottom right
}

// parts has a heavier line for the focus, which shows it without colour.
func (f Frame) parts() (lipgloss.Border, styled.Tone) {
	if f.Focused {
		return lipgloss.ThickBorder(), styled.Code
	}
	return lipgloss.RoundedBorder(), styled.Frame
}

func (f Frame) edge(width int, start string, left, right styled.Line, end string) styled.Line {
	border, tone := f.parts()
	label := func(text styled.Line, room int) styled.Line {
		if len(text) == 0 || room < 4 {
			return nil
		}
		return styled.Join(Margin, text.Clip(room-2), Margin)
	}
	left = label(left, width-4)
	right = label(right, width-4-left.Width())
	rule := styled.Repeat(tone, border.Top, width-4-left.Width()-right.Width())
	return styled.Join(styled.Text(tone, start+border.Top), left, rule, right, styled.Text(tone, border.Top+end))
}

func (f Frame) ends(width int) (top, bottom styled.Line) {
	border, _ := f.parts()
	return f.edge(width, border.TopLeft, f.Title, f.Corner, border.TopRight), f.edge(width, border.BottomLeft, nil, f.Status, border.BottomRight)
}

// sides include the padding.
func (f Frame) sides() (left, right styled.Line) {
	border, tone := f.parts()
	return styled.Join(styled.Text(tone, border.Left), Margin), styled.Join(Margin, styled.Text(tone, border.Right))
}

// aroundRendered frames rows that have their escape sequences, and fill the inside.
func (f Frame) aroundRendered(theme *styled.Theme, width int, text string) []string {
	top, bottom := f.ends(width)
	sides := theme.Rows(f.sides())
	framed := theme.Rows(top)
	for row := range strings.SplitSeq(text, "\n") {
		framed = append(framed, sides[0]+row+sides[1])
	}
	return append(framed, theme.Render(bottom))
}

// Around frames rows, which it fits to the inside of a size.
func (f Frame) Around(size image.Point, rows []styled.Line) []styled.Line {
	framed := make([]styled.Line, size.Y)
	if size.Y < 2 || size.X < 5 {
		return framed
	}
	left, right := f.sides()
	framed[0], framed[size.Y-1] = f.ends(size.X)
	for i := range size.Y - 2 {
		var row styled.Line
		if i < len(rows) {
			row = rows[i].Clip(size.X - 4)
		}
		framed[i+1] = styled.Join(left, row, styled.Blank(size.X-4-row.Width()), right)
	}
	return framed
}

// Bar draws how much of something is done.
func Bar(done float64, width int) styled.Line {
	const full, empty = "━", "─"
	bar := progress.New(progress.WithWidth(width), progress.WithoutPercentage(), progress.WithFillCharacters([]rune(full)[0], []rune(empty)[0]))
	drawn := ansi.Strip(bar.ViewAs(done)) // the theme gives the colours
	rest := strings.TrimLeft(drawn, full)
	return styled.Text(styled.Code, drawn[:len(drawn)-len(rest)]).Add(styled.Frame, rest)
}
