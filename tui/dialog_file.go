package tui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/tui/widget"
)

// A prompt asks for a file or a URL, and completes the names of files.
type prompt struct {
	title, placeholder string
	typed              string
	use                func(name string, p *prompt) intent
}

// show opens the prompt with what was last typed in it, below any problem with that.
func (p *prompt) show(problem string) intent {
	d := &dialog{Title: p.title, Input: widget.NewField(p.typed), Placeholder: p.placeholder, Complete: fileNames, Submit: func(typed string) intent {
		p.typed = typed
		name := strings.TrimSpace(typed)
		if name == source.Stdin || name == "" {
			return p.show("Give the name of a file.")
		}
		return p.use(expandHome(name), p)
	}}
	for line := range strings.Lines(problem) {
		d.Text = append(d.Text, styled.Text(styled.Warn, strings.TrimSpace(line)))
	}
	return openDialog{d}
}

// fail reports a problem in the prompt, or without one in a dialog of its own.
func (p *prompt) fail(title, problem string) intent {
	if p == nil {
		return inform(title, problem)
	}
	return p.show(problem)
}

func expandHome(name string) string {
	if rest, found := strings.CutPrefix(name, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return home + string(filepath.Separator) + rest
		}
	}
	return name
}

// fileNames returns those that start with what is typed. Hidden ones need their dot.
func fileNames(typed string) (names []string) {
	const mostEntries = 5000 // a key must not wait for a huge folder
	folder, start := filepath.Split(typed)
	opened, err := os.Open(expandHome(folder) + ".")
	if err != nil {
		return nil
	}
	defer opened.Close()
	entries, _ := opened.ReadDir(mostEntries)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, folder+name)
	}
	slices.Sort(names)
	return names
}

// promptForNewFile asks before it lets an existing file be overwritten.
func promptForNewFile(title, example string, write func(path string, p *prompt) intent) intent {
	return (&prompt{title: title, placeholder: "a file name, such as " + example, use: func(path string, p *prompt) intent {
		if err := source.RequireFileName(path); err != nil {
			p.typed = weburl.Split(path).String()
			return p.show(err.Error() + ".")
		}
		switch info, err := os.Lstat(path); {
		case err != nil:
			return write(path, p)
		case info.IsDir():
			return p.show(path + " is a folder. Add the name of a file.")
		default:
			return confirm("Overwrite?", path+" already exists.",
				option("a", "Use another name", p.show("")),
				option("o", "Overwrite it", later(func() intent { return write(path, p) })))
		}
	}}).show("")
}
