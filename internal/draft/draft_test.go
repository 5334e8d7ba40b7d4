package draft_test

import (
	"strings"
	"testing"

	"robotsview/internal/draft"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/robots/edit"
)

func TestAnyEditsUndoneGiveTheSameBytes(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 500 {
		original := source.FromText("", random.Pick("", "\uFEFF")+random.Join(12, "Allow: /a", "# \xff", "\n", "\r\n", "\r", "\t", strings.Repeat("x", 1024)))
		d := draft.New(original)
		for range random.IntN(20) {
			file := d.Current().File
			if file.LineCount() == 0 {
				d.Set(edit.Apply(file, edit.InsertAfter(file, 0, random.Rule())))
				continue
			}
			line := 1 + random.IntN(file.LineCount())
			toggle, _ := edit.Toggle(file, line)
			changes := []edit.Change{toggle, edit.Delete(file, line), edit.Replace(file, line, random.Rule()), edit.InsertAfter(file, line, "", "é")}
			if pick := random.IntN(len(changes) + 1); pick < len(changes) {
				d.Set(edit.Apply(file, changes[pick]))
			} else {
				d.Undo()
			}
		}
		edited, undone := d.Current().File.Text(), 0
		for ; d.CanUndo(); undone++ {
			d.Undo()
		}
		if d.Current() != original || d.Unsaved() {
			t.Fatalf("%q came back as %q", original.File.Text(), d.Current().File.Text())
		}
		for range undone {
			d.Redo()
		}
		if d.Current().File.Text() != edited {
			t.Fatalf("redoing gave %q, want %q", d.Current().File.Text(), edited)
		}
	}
}

func TestACopyIsSavedButStillADraft(t *testing.T) {
	d := draft.New(source.FromText("example.com/robots.txt", "a"))
	d.Set("b")
	d.Saved("copy.txt")
	if path, text := d.Destination(); d.Unsaved() || !d.Current().Draft || path != "copy.txt" || text != "b" {
		t.Errorf("got %q, %q", path, text)
	}
	d.Set("c")
	if !d.Unsaved() {
		t.Error("a later edit counts as saved")
	}
}

func TestRescueIsMentionedOnce(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	path, err := draft.Rescue("robots.txt", "Edits", "text")
	if got := draft.Rescued(); err != nil || len(got) != 1 || got[0] != (draft.Recovery{Path: path, About: "Edits"}) {
		t.Fatalf("got %v, %v", got, err)
	}
	if len(draft.Rescued()) > 0 || testenv.Read(t, path) != "text" {
		t.Error("it is mentioned again, or is gone")
	}
}

func TestARelativeStateFolderIsIgnored(t *testing.T) {
	home := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("XDG_STATE_HOME", "state")
	if path, err := draft.Rescue("robots.txt", "Edits", "text"); err != nil || !strings.HasPrefix(path, home) {
		t.Errorf("got %q, %v", path, err)
	}
}
