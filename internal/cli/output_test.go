//go:build unix

package cli

import (
	"io"
	"os"
	"testing"

	"github.com/creack/pty"
)

func TestATerminalIsPreparedForEscapes(t *testing.T) {
	controller, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer controller.Close()
	defer terminal.Close()
	defer func(original func(*os.File)) { enableEscapes = original }(enableEscapes)
	var prepared []*os.File
	enableEscapes = func(file *os.File) { prepared = append(prepared, file) }
	newOutput(io.Discard)
	newOutput(terminal)
	if len(prepared) != 1 || prepared[0] != terminal {
		t.Errorf("prepared %v", prepared)
	}
}
