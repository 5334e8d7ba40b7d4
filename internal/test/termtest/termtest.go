// Package termtest runs a program in a real pseudo-terminal and reads its
// screen through an emulator, for tests, benchmarks and screenshots.
package termtest

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is how long to wait before calling a program stuck.
const patience = 20 * time.Second

// A Terminal has one program running in it.
type Terminal struct {
	Command *exec.Cmd
	PTY     *os.File

	mu       sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
	arrived  chan struct{}
	ended    chan struct{}
}

// Start runs a command on a screen of a size. Without a background colour,
// the terminal answers no query at all.
func Start(command *exec.Cmd, width, height int, background color.Color) (*Terminal, error) {
	t := &Terminal{Command: command, emulator: vt.NewEmulator(width, height), arrived: make(chan struct{}, 1), ended: make(chan struct{})}
	command.Env = append([]string{"TERM=xterm-256color", "PATH=" + os.Getenv("PATH")}, command.Env...)
	var err error
	if t.PTY, err = pty.StartWithSize(command, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		return nil, err
	}
	replies := io.Discard
	if background != nil {
		replies = t.PTY
		t.emulator.SetDefaultBackgroundColor(background)
	}
	go func() {
		_, _ = io.Copy(replies, t.emulator)
		_, _ = io.Copy(io.Discard, t.emulator) // the emulator blocks on a reply that no one reads
	}()
	go t.pump()
	return t, nil
}

func (t *Terminal) pump() {
	defer close(t.ended)
	buffer := make([]byte, 64<<10)
	for {
		n, err := t.PTY.Read(buffer)
		t.mu.Lock()
		t.output.Write(buffer[:n])
		_, _ = t.emulator.Write(buffer[:n])
		t.mu.Unlock()
		select {
		case t.arrived <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// Type sends keys.
func (t *Terminal) Type(keys string) { _, _ = t.PTY.WriteString(keys) }

// Inspect lends out the emulator.
func (t *Terminal) Inspect(look func(*vt.Emulator)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	look(t.emulator)
}

// Screen returns the text on screen.
func (t *Terminal) Screen() (text string) {
	t.Inspect(func(e *vt.Emulator) { text = e.String() })
	return text
}

// Output returns all that the program has written.
func (t *Terminal) Output() (output string) {
	t.Inspect(func(*vt.Emulator) { output = t.output.String() })
	return output
}

// Written returns the length of Output.
func (t *Terminal) Written() (count int) {
	t.Inspect(func(*vt.Emulator) { count = t.output.Len() })
	return count
}

// Await waits until the screen shows some text.
func (t *Terminal) Await(text string) error {
	if !t.Until(func() bool { return strings.Contains(t.Screen(), text) }) {
		return fmt.Errorf("%q never showed; the screen is:\n%s", text, t.Screen())
	}
	return nil
}

// Until asks a question after each piece of output, until it is true.
func (t *Terminal) Until(done func() bool) bool {
	for timeout := time.After(patience); !done(); {
		select {
		case <-t.arrived:
		case <-t.ended:
			return done()
		case <-timeout:
			return false
		}
	}
	return true
}

// Wait returns the program's exit status, once all its output is read.
func (t *Terminal) Wait() int {
	stuck := time.AfterFunc(patience, t.Kill)
	defer stuck.Stop()
	_ = t.Command.Wait() // the status tells
	<-t.ended
	t.PTY.Close()
	return t.Command.ProcessState.ExitCode()
}

// Kill ends the program, if it still runs.
func (t *Terminal) Kill() { _ = t.Command.Process.Kill() }
