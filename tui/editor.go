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

	"robotsview/fetch"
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
func (m *Model) openEditor() {
	folder, err := os.MkdirTemp("", "robotsview-")
	path := filepath.Join(folder, "robots.txt")
	if err == nil {
		err = safefile.Create(path, m.draft.Current().File.Text())
	}
	if err != nil {
		m.inform("The editor could not be started", err.Error())
		return
	}
	m.editorFile = path
	m.jobs.queue(tea.ExecProcess(editorCommand(path), func(failure error) tea.Msg {
		text, err := fetch.File(path)
		return outcome(func(m *Model) {
			if err != nil {
				m.inform("The edits could not be read back", path+": "+err.Error())
				return
			}
			os.RemoveAll(folder)
			m.editorFile = ""
			switch {
			case failure != nil && text == "":
				m.refuse("The editor failed (%v) and left an empty file, so the draft stays as it was.", failure)
			case text != m.draft.Current().File.Text():
				m.setText(text)
				m.showTab(m.changes)
				if failure != nil {
					m.refuse("The editor failed (%v), but the text that it saved is in the draft. u takes that back.", failure)
				}
			case failure != nil:
				m.refuse("The editor failed (%v). Set $VISUAL or $EDITOR.", failure)
			default:
				m.tell("Nothing changed. An editor with its own window needs its flag to wait.")
			}
		})
	}))
}
