package styled_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"robotsview/internal/output/styled"
	"robotsview/internal/test/testenv"
)

func TestLinesKeepToTheirWidth(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 2000 {
		var line styled.Line
		for range 4 {
			line = line.Add(styled.Good, random.Join(6, "a", "word", " ", " ", "e\u0301", "日", "\x1b"))
		}
		width := random.IntN(30)
		if got := line.Fit(width).Width(); got != width {
			t.Fatalf("%q fits %d cells, want %d", line, got, width)
		}
		if got := styled.Spread(line, line, width).Width(); got != width {
			t.Fatalf("%q spreads over %d cells, want %d", line, got, width)
		}
		var rejoined strings.Builder
		for _, row := range line.Wrap(width+12, 2) {
			rejoined.WriteString(row.String())
			if row.Width() > width+12 {
				t.Fatalf("%q wraps to %q at %d", line, row, width+12)
			}
		}
		if strings.ReplaceAll(rejoined.String(), " ", "") != strings.ReplaceAll(line.String(), " ", "") {
			t.Fatalf("%q wraps at %d to %q", line, width+12, rejoined.String())
		}
	}
}

func TestATableLinesUpWideAndStyledText(t *testing.T) {
	rows := [][]styled.Line{
		{styled.Text(styled.Good, "日本"), styled.Text(styled.Plain, "a")},
		{styled.Text(styled.Plain, "\t"), styled.Text(styled.Bad, "b")},
		{styled.Text(styled.Plain, "x"), styled.Text(styled.Bad, "a long text that wraps")},
	}
	got := styled.NewTheme(colorprofile.ANSI256, nil).Table(rows, 20)
	if want := "日本  a\n\\x09  b\nx     a long text\n      that wraps\n"; ansi.Strip(got) != want || got == want {
		t.Errorf("got %q", got)
	}
}

func TestATableInAPipeLooksAsOnAWideTerminal(t *testing.T) {
	random, theme := testenv.NewRandom(1), &styled.Theme{}
	for range 200 {
		rows := make([][]styled.Line, 1+random.IntN(4))
		for i := range rows {
			for range 1 + random.IntN(4) {
				rows[i] = append(rows[i], styled.Text(styled.Plain, random.Join(4, "a", " b", "e\u0301", "日", "\t")+"."))
			}
		}
		if piped, wide := theme.Table(rows, styled.Unlimited), theme.Table(rows, 200); piped != wide {
			t.Fatalf("in a pipe:\n%s\non a terminal:\n%s", piped, wide)
		}
	}
}
