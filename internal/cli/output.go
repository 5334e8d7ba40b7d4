package cli

import (
	"bufio"
	"io"
	"os"
	"strings"

	"robotsview/internal/output/report"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"

	"charm.land/lipgloss/v2"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
)

// An output is stdout or stderr. It keeps the first error of a write, so
// callers may leave that to the last Flush.
type output struct {
	*bufio.Writer
	terminal bool
	width    int
	theme    *styled.Theme
	progress bool            // a progress line is showing
	rows     [][]styled.Line // of the table that is being written
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

// enableEscapes makes a Windows console act on escape sequences. A test
// replaces it, since it does nothing on other systems.
var enableEscapes = lipgloss.EnableLegacyWindowsANSI

func newOutput(w io.Writer) *output {
	o := &output{Writer: bufio.NewWriterSize(w, 64<<10), width: styled.Unlimited, theme: &styled.Theme{}, terminal: isTerminal(w)}
	if !o.terminal {
		return o
	}
	enableEscapes(w.(*os.File))
	if width, _, err := term.GetSize(w.(*os.File).Fd()); err == nil && width > 0 {
		o.width = width
	}
	if profile := styled.Profile(); profile >= colorprofile.ANSI {
		o.theme = styled.NewTheme(profile, nil)
	}
	return o
}

func (o *output) print(text string) {
	o.endTable()
	_, _ = o.WriteString(text)
}

// row adds to a table, which ends with the next other output. A long table is
// lined up in parts, so that it streams.
func (o *output) row(cells ...styled.Line) {
	const part = 500
	o.rows = append(o.rows, cells)
	if len(o.rows) == part {
		o.endTable()
	}
}

func (o *output) endTable() {
	if len(o.rows) > 0 {
		_, _ = o.WriteString(o.theme.Table(o.rows, o.width))
		o.rows = nil
	}
}

// Flush writes all that is held back.
func (o *output) Flush() error {
	o.endTable()
	return o.Writer.Flush()
}

func (o *output) println(lines ...styled.Line) {
	o.endTable()
	for _, line := range lines {
		_, _ = o.Write(append(o.theme.Append(o.AvailableBuffer(), line), '\n'))
	}
}

// say writes prose, wrapped to a terminal.
func (o *output) say(line styled.Line, indent int) { o.println(line.Wrap(o.width, indent)...) }

func (o *output) printJSON(value any) { o.print(safe.JSON(value) + "\n") }

// failed returns the error of an earlier write.
func (o *output) failed() error {
	_, err := o.Write(nil)
	return err
}

func (o *output) showProgress(text string) {
	o.progress = true
	o.print("\r" + styled.Text(styled.Plain, text).Clip(o.width-1).String() + ansi.EraseLineRight)
	_ = o.Flush()
}

func (o *output) clearProgress() {
	if o.progress {
		o.progress = false
		o.print("\r" + ansi.EraseLineRight)
		_ = o.Flush()
	}
}

func (a *app) printTable(t table.Table) { a.out.print(t.Text(a.out.theme, a.out.width)) }

// wantsReport reports whether the format is one that [app.printReport] writes.
func (a *app) wantsReport() bool { return a.flags.format == "csv" || a.flags.format == "markdown" }

func (a *app) printReport(r *report.Report) {
	if a.flags.format == "csv" {
		a.out.print(r.CSV())
		return
	}
	// A ticket must not look like a sure answer if there is none.
	var first []styled.Line
	for _, failure := range a.failures {
		first = append(first, report.Text("No sure answer: "+failure))
	}
	for _, caveat := range a.caveats {
		first = append(first, report.Text(caveat))
	}
	r.Headline = append(first, r.Headline...)
	for _, name := range words.Abridge(a.lists, 10, strings.TrimSpace) {
		r.Sources = append(r.Sources, report.Text("List: ").Add(styled.Code, name))
	}
	a.out.print(r.Markdown())
}

// printPatch colours the lines of a patch.
func (a *app) printPatch(before, after *source.Document) {
	if before.File.Decoded() != before.File.Text() {
		a.out.println(styled.Textf(styled.Strong, "%s: re-encoded from UTF-16 to UTF-8", before.Address.Name))
	}
	tones := map[byte]styled.Tone{'+': styled.Good, '-': styled.Bad, '@': styled.Dim}
	for line := range strings.Lines(report.Patch(before, after)) {
		text := strings.TrimRight(line, "\r\n")
		for i, part := range strings.Split(text, "\t") {
			a.out.print(strings.Repeat("\t", min(i, 1)) + a.out.theme.Render(styled.Text(tones[line[0]], part)))
		}
		a.out.print(line[len(text):])
	}
	a.out.println(nil)
}
