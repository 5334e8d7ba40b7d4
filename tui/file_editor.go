package tui

import (
	"cmp"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/safefile"
)

// editorCommand lets the shell split the variable, as git does, since it may
// have arguments and quotes.
func editorCommand(path string) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		words := windowsWords(cmp.Or(editor, "notepad"))
		return exec.Command(words[0], append(words[1:], path)...)
	}
	return exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", path)
}

// windowsWords splits a command at the spaces that are not inside quotes.
func windowsWords(command string) []string {
	reader := csv.NewReader(strings.NewReader(command))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = ' ', true, true
	words, _ := reader.Read() // with lazy quotes, any line can be read
	return words
}

// openEditor hands over a copy of the draft, never the file itself. What
// comes back is one edit.
func (f *openFile) openEditor(view) intent {
	folder, err := os.MkdirTemp("", "robotsview-")
	path := filepath.Join(folder, "robots.txt")
	if err == nil {
		err = safefile.Create(path, f.draft.Current().File.Text())
	}
	if err != nil {
		return inform("The editor could not be started", err.Error())
	}
	f.editorCopy = path
	return command(tea.ExecProcess(editorCommand(path), func(failure error) tea.Msg {
		return later(func() intent { return f.closeEditor(failure) })
	}))
}

func (f *openFile) closeEditor(failure error) intent {
	text, err := safefile.Read(f.editorCopy)
	if err != nil {
		return inform("The edits could not be read back", f.editorCopy+": "+err.Error())
	}
	os.RemoveAll(filepath.Dir(f.editorCopy))
	f.editorCopy = ""
	unchanged, take := text == f.draft.Current().File.Text(), inOrder{setText(text), showTab(changesName)}
	switch {
	case failure == nil && unchanged:
		return tell("Nothing changed. An editor with its own window needs its flag to wait.")
	case failure == nil:
		return take
	case unchanged:
		return refuse("The editor failed (%v). Set $VISUAL or $EDITOR.", failure)
	case text == "":
		return refuse("The editor failed (%v) and left an empty file, so the draft stays as it was.", failure)
	default:
		return inOrder{take, refuse("The editor failed (%v), but the text that it saved is in the draft. Press u to undo that.", failure)}
	}
}
