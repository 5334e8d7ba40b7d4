//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"robotsview/internal/test/termtest"
	"robotsview/internal/test/testenv"
)

const (
	rules = "User-agent: *\nDisallow: /cart\n"
	ctrlC = "\x03"
)

// A session is the whole program in a terminal that answers no query.
type session struct {
	*termtest.Terminal
	t *testing.T
}

func startCommand(t *testing.T, command *exec.Cmd, env ...string) session {
	t.Helper()
	command.Env = append([]string{"XDG_STATE_HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}, env...)
	terminal, err := termtest.Start(command, 80, 24, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Kill)
	return session{terminal, t}
}

func start(t *testing.T, args ...string) session {
	t.Helper()
	return startCommand(t, exec.Command("robotsview", args...))
}

// do types keys, and waits for some text.
func (s session) do(keys, text string) {
	s.t.Helper()
	s.Type(keys)
	if err := s.Await(text); err != nil {
		s.t.Fatal(err)
	}
}

// ends wants an exit status, and the terminal as it was found.
func (s session) ends(status int) {
	s.t.Helper()
	if got := s.Wait(); got != status {
		s.t.Errorf("exit status %d, want %d", got, status)
	}
	for _, mode := range []string{"1049", "1002", "2004"} {
		if output := s.Output(); strings.LastIndex(output, "\x1b[?"+mode+"h") > strings.LastIndex(output, "\x1b[?"+mode+"l") {
			s.t.Errorf("mode %s is left on", mode)
		}
	}
}

func TestExampleAnswersAndCopies(t *testing.T) {
	s := start(t)
	s.do("", "it is the longest")
	s.do("\x15/shop/sale", "ALLOWED")
	s.do("\x1b[B\x1b[B", "GPTBot follows its own group")
	s.do("\x19", "clipboard")
	s.Type(ctrlC)
	s.ends(0)
	_, copied, _ := strings.Cut(s.Output(), "\x1b]52;c;")
	text, _ := base64.StdEncoding.DecodeString(strings.Split(copied, "\a")[0])
	if !strings.Contains(string(text), "GPTBot (Standard rules) › /shop/sale\n✗ BLOCKED") {
		t.Errorf("copied %q", text)
	}
}

func TestKeysWorkWhileFetchingAndAFailureCanBeRetried(t *testing.T) {
	bodies := make(chan string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case body := <-bodies:
			w.Header().Set("Content-Length", fmt.Sprint(len(rules)))
			fmt.Fprint(w, body)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	s := start(t, strings.TrimPrefix(server.URL, "http://"))
	s.do("", "fetching")
	s.do("/cart", "/cart")
	bodies <- "User"
	s.do("", "breaks off")
	s.do("\r", "fetching")
	bodies <- rules
	s.do("", "BLOCKED")
	s.do("", "200 OK · text/plain")
	s.do("\tr", "fetching")
	s.Type(ctrlC)
	s.ends(0)
}

func TestFileFromStandardInputSendsNoEscapes(t *testing.T) {
	file := testenv.Write(t, "robots.txt", "User-agent: \x1b]0;title\x07\nDisallow: /\u202e\x1b[8m\x9b")
	s := startCommand(t, exec.Command("sh", "-c", `robotsview - < "$0"`, file), "NO_COLOR=yes")
	s.do("", `Disallow: /\u202e\x1b[8m`)
	s.Type("\tq")
	s.ends(0)
	for _, unwanted := range []string{"\x1b]0;title", "\u202e", "\x1b[8m", "38;5;"} {
		if strings.Contains(s.Output(), unwanted) {
			t.Errorf("%q reached the terminal", unwanted)
		}
	}
}

func TestEditorAndSave(t *testing.T) {
	file := testenv.Write(t, "robots.txt", rules)
	s := startCommand(t, exec.Command("robotsview", file, "/new"), `EDITOR=echo 'Disallow: /new' >>`)
	s.do("", "ALLOWED")
	s.do("\tE", "1 change")
	s.do(ctrlC, "unsaved edits")
	s.Type("s")
	s.ends(0)
	if got := testenv.Read(t, file); got != rules+"Disallow: /new\n" {
		t.Errorf("saved %q", got)
	}
}

func TestEditsOutliveTheTerminal(t *testing.T) {
	for name, end := range map[string]func(session) error{
		"hang-up":   func(s session) error { return s.Command.Process.Signal(syscall.SIGHUP) },
		"terminate": func(s session) error { return s.Command.Process.Signal(syscall.SIGTERM) },
		"interrupt": func(s session) error { return s.Command.Process.Signal(os.Interrupt) },
	} {
		t.Run(name, func(t *testing.T) {
			file, state := testenv.Write(t, "robots.txt", rules), t.TempDir()
			s := startCommand(t, exec.Command("robotsview", file, "/cart"), "XDG_STATE_HOME="+state)
			s.do("", "BLOCKED")
			s.do("\t\te/half-typed", "Disallow: /cart/half-typed")
			if err := end(s); err != nil {
				t.Fatal(err)
			}
			s.ends(2)
			rescued, _ := filepath.Glob(filepath.Join(state, "robotsview", "*-robots.txt"))
			if len(rescued) != 1 || !strings.HasSuffix(testenv.Read(t, rescued[0]), "/cart/half-typed\n") || testenv.Read(t, file) != rules {
				t.Fatalf("rescued %q", rescued)
			}
			startCommand(t, exec.Command("robotsview"), "XDG_STATE_HOME="+state).do("", "Recovered")
		})
	}
}

func TestSuspend(t *testing.T) {
	alone := start(t)
	alone.do("", "BLOCKED")
	alone.do("\x1a", "no shell to return to")

	shell := startCommand(t, exec.Command("sh", "-c", "set -m; robotsview; echo stopped; read line; fg"))
	shell.do("", "BLOCKED")
	shell.do("\x1a", "stopped")
	shell.do("\r", "BLOCKED")
	shell.Type(ctrlC)
	shell.ends(0)
}

func TestCommandsSayMoreOnATerminal(t *testing.T) {
	file := testenv.Write(t, "robots.txt", rules+"Disalow: /a\n")
	for want, args := range map[string][]string{
		"the only rule":   {"check", file, "/cart"},
		"1 blocked":       {"check", file, "--urls", testenv.Write(t, "list.txt", "/cart\n/\n")},
		"3 │ Disalow: /a": {"lint", file},
	} {
		s := start(t, args...)
		s.do("", want)
		s.ends(1)
	}
}

func TestOutputThatCannotBeWritten(t *testing.T) {
	file := testenv.Write(t, "robots.txt", rules)
	output, _ := exec.Command("sh", "-c", `yes /a | robotsview check "$0" --urls - | head -1`, file).CombinedOutput()
	if string(output) != "ALLOWED\tGooglebot\t/a\tno rule matches\n" {
		t.Errorf("into a closed pipe: %q", output)
	}
	readOnly := exec.Command("sh", "-c", `robotsview check "$0" /a 1< "$0"`, file)
	if output, _ := readOnly.CombinedOutput(); readOnly.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "cannot write the results") {
		t.Errorf("status %d, %q", readOnly.ProcessState.ExitCode(), output)
	}
}

func TestTextSavedInTheEditorOutlivesAHangUp(t *testing.T) {
	file, state := testenv.Write(t, "robots.txt", rules), "XDG_STATE_HOME="+t.TempDir()
	s := startCommand(t, exec.Command("robotsview", file, "/new"), state, `EDITOR=f() { echo 'Disallow: /new' >> "$1"; echo saved; read line; }; f`)
	s.do("", "ALLOWED")
	s.do("\tE", "saved")
	if err := syscall.Kill(-s.Command.Process.Pid, syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	s.Wait()

	// The recovered draft is still one of its original.
	s = startCommand(t, exec.Command("robotsview"), state)
	s.do("", "Recovered")
	s.do("\x1b[B\r", "Disallow: /new")
	s.do("\x13", "Saved")
	if got := testenv.Read(t, file); got != rules+"Disallow: /new\n" {
		t.Errorf("the original holds %q", got)
	}
}

func TestAnEditorThatFailsCannotEmptyTheDraft(t *testing.T) {
	s := startCommand(t, exec.Command("robotsview", testenv.Write(t, "robots.txt", rules), "/cart"), `EDITOR=f() { : > "$1"; exit 1; }; f`)
	s.do("", "BLOCKED")
	s.do("\tE", "editor failed")
	s.do("", "BLOCKED")
}

func TestWorkIsRescuedWithoutAStateFolder(t *testing.T) {
	file, temporary := testenv.Write(t, "robots.txt", rules), t.TempDir()
	env := []string{"XDG_STATE_HOME=" + file, "TMPDIR=" + temporary}
	s := startCommand(t, exec.Command("robotsview", file, "/cart"), env...)
	s.do("", "BLOCKED")
	s.do("\t\t ", "DRAFT")
	if err := s.Command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	s.ends(2)
	if !strings.Contains(s.Output(), "unsaved work is in "+temporary) {
		t.Fatalf("it does not say where:\n%s", s.Screen())
	}
	startCommand(t, exec.Command("robotsview"), env...).do("", "Recovered")
}

func TestQuittingSaysWhatWasSaved(t *testing.T) {
	file := testenv.Write(t, "robots.txt", rules)
	s := start(t, file, "/cart")
	s.do("", "BLOCKED")
	s.do("\t\t \x13", "Saved")
	s.Type("q")
	s.ends(0)
	if !strings.Contains(s.Output(), "Saved the edited robots.txt as "+file) {
		t.Errorf("it ends with:\n%s", s.Screen())
	}
}
