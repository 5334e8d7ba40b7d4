package tui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"robotsview/internal/draft"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/safefile"
)

// This file keeps work from being lost. Each step that may need an answer
// from the user takes what to do afterwards, which can be nil.

func (f *openFile) save(then intent) intent {
	path, expected := f.draft.Destination()
	_, missing := os.Stat(path)
	switch {
	case path == "":
		return f.saveAs(then)
	case missing == nil && !safefile.Holds(path, expected):
		return confirm("Overwrite?", path+" changed on disk after it was read.",
			option("a", "Save under another name", f.saveAs(then)),
			option("o", "Overwrite it", later(func() intent { return f.write(path, nil, then) })))
	case missing == nil && expected == f.draft.Current().File.Text():
		f.draft.Saved(path)
		return inOrder{tell("%s already holds this.", path), then}
	default:
		return f.write(path, nil, then)
	}
}

func (f *openFile) saveAs(then intent) intent {
	return promptForNewFile("Save the draft as", "robots.txt", func(path string, p *prompt) intent { return f.write(path, p, then) })
}

func (f *openFile) write(path string, typedIn *prompt, then intent) intent {
	if err := safefile.Write(path, f.draft.Current().File.Text()); err != nil && typedIn != nil {
		return typedIn.show(err.Error() + ".")
	} else if err != nil {
		return confirm("Not saved", err.Error()+". The draft is still here.", option("a", "Save under another name", f.saveAs(then)))
	}
	if own := f.draft.Stored().Address.Path; safefile.Same(path, own) {
		path = own
		f.disk.reset()
	}
	f.draft.Saved(path)
	return inOrder{tell("Saved %s.", path), wrote("Saved the edited robots.txt as " + path + "."), then}
}

func (f *openFile) beforeLosingEdits(then intent) intent {
	f.commitLine()
	if !f.draft.Unsaved() {
		return then
	}
	return confirm("Unsaved edits", "The draft of "+f.document().Address.Name+" is not saved.",
		option("s", "Save it", later(func() intent { return f.save(then) })),
		option("d", "Discard the edits", then))
}

// quitTitle starts that of the question before quitting, which a second Ctrl+C answers.
const quitTitle = "Quit with unsaved "

// quit asks one question, which names all that would be lost.
func quit(f *openFile, p *pins, able ability) intent {
	f.commitLine()
	var kinds, lost []string
	var save intent = leave{}
	if then := save; p.unsaved() {
		kinds, lost = []string{"pins"}, []string{words.Count(len(p.pinned), "pin")}
		save = later(func() intent { return p.save(then) })
	}
	if then := save; f.draft.Unsaved() && able&canRoam != 0 {
		kinds, lost = append([]string{"edits"}, kinds...), append([]string{"the draft of " + f.document().Address.Name}, lost...)
		save = later(func() intent { return f.save(then) })
	}
	if kinds == nil {
		return leave{}
	}
	return confirm(quitTitle+words.Series(kinds...)+"?", "Not saved: "+words.Series(lost...)+".",
		option("s", "Save, and quit", save), option("d", "Discard, and quit", leave{}))
}

// rescue writes unsaved work to recovery files.
func rescue(f *openFile, p *pins, able ability) (paths []string, err error) {
	keep := func(path string, failure error) {
		err = errors.Join(err, failure)
		if failure == nil {
			paths = append(paths, path)
		}
	}
	f.commitLine()
	if text, _ := safefile.Read(f.editorCopy); text != "" {
		f.setText(text)
	}
	if f.draft.Unsaved() && able&canRoam != 0 {
		keep(f.draft.Rescue())
	}
	if p.unsaved() {
		keep(draft.Rescue("cases.csv", "Pins", p.text()))
	}
	return paths, err
}

// offerRescued has choices, so that typing ahead cannot close it unread.
func offerRescued() intent {
	var text []styled.Line
	choices := []choice{{Left: styled.Text(styled.Plain, "Continue")}}
	for _, recovery := range draft.Rescued() {
		text = append(text, styled.Text(styled.Plain, recovery.About+" were not saved when the explorer last ended. They are in:"), styled.Text(styled.Code, recovery.Path))
		if strings.HasSuffix(recovery.Path, "robots.txt") {
			choices = append(choices, choice{Left: styled.Text(styled.Plain, "Open "+filepath.Base(recovery.Path)), Value: later(func() intent {
				recovered, err := recovery.Open()
				if err != nil {
					return inform("It could not be opened", err.Error())
				}
				return useDraft{recovered}
			})})
		}
	}
	if text == nil {
		return nil
	}
	d := offer("Recovered", text, choices...)
	d.Wide = true
	return d
}
