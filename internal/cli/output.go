package cli

import (
	"bufio"
	"io"
	"os"

	"charm.land/lipgloss/v2"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"robotsview/internal/display"
)

// unlimited is the width of output that is not a terminal's.
const unlimited = 1 << 20

// An output is stdout or stderr. It keeps the first error of a write, so
// callers may leave that to the last Flush.
type output struct {
	*bufio.Writer
	terminal bool
	width    int
	theme    *display.Theme
	progress bool // a progress line is showing
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

// enableEscapes makes a Windows console act on escape sequences. A test
// replaces it, since it does nothing on other systems.
var enableEscapes = lipgloss.EnableLegacyWindowsANSI

func newOutput(w io.Writer) *output {
	o := &output{Writer: bufio.NewWriterSize(w, 64<<10), width: unlimited, theme: &display.Theme{}}
	if o.terminal = isTerminal(w); !o.terminal {
		return o
	}
	enableEscapes(w.(*os.File))
	if width, _, err := term.GetSize(w.(*os.File).Fd()); err == nil && width > 0 {
		o.width = width
	}
	// colorprofile.Detect would ask tmux, which takes longer than most commands.
	if profile := colorprofile.Env(os.Environ()); os.Getenv("NO_COLOR") == "" && profile >= colorprofile.ANSI {
		o.theme = display.ThemeFor(profile)
	}
	return o
}

func (o *output) print(text string) { _, _ = o.WriteString(text) }

func (o *output) println(lines ...display.Line) {
	for _, line := range lines {
		_, _ = o.Write(append(o.theme.Render(o.AvailableBuffer(), line), '\n'))
	}
}

// say writes prose, wrapped to a terminal.
func (o *output) say(line display.Line, indent int) { o.println(line.Wrap(o.width, indent)...) }

func (o *output) printJSON(value any) { o.print(display.JSON(value) + "\n") }

// failed returns the error of an earlier write.
func (o *output) failed() error {
	_, err := o.Write(nil)
	return err
}

func (o *output) showProgress(text string) {
	o.progress = true
	o.print("\r" + display.Text(display.Plain, text).Clip(o.width-1).String() + ansi.EraseLineRight)
	_ = o.Flush()
}

func (o *output) clearProgress() {
	if o.progress {
		o.progress = false
		o.print("\r" + ansi.EraseLineRight)
		_ = o.Flush()
	}
}

// room returns an empty slice in which a usual line can be built for Write
// without a copy.
func (o *output) room() []byte {
	if o.Available() < 1024 {
		_ = o.Flush()
	}
	return o.AvailableBuffer()
}
