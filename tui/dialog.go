package tui

import (
	"os"
	"path/filepath"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

type (
	dialog = widget.Dialog[intent]
	choice = widget.Choice[intent]
)

// option is a choice with a key.
func option(key, label string, then intent) choice {
	return choice{Key: key, Left: styled.Text(styled.Code, key+"  ").Add(styled.Plain, label), Value: then}
}

func offer(title string, text []styled.Line, choices ...choice) openDialog {
	return openDialog{&dialog{Title: title, Text: text, Choices: func(string) []choice { return choices }}}
}

// confirm asks a question. Esc, or the choice that is added last, does nothing.
func confirm(title, question string, choices ...choice) openDialog {
	return offer(title, []styled.Line{styled.Text(styled.Plain, question)}, append(choices, option("c", "Cancel", nil))...)
}

// inform shows what is too long or too serious for the last row.
func inform(title, text string) intent {
	return openDialog{&dialog{Title: title, Text: []styled.Line{styled.Text(styled.Plain, text)}}}
}

// promptForName asks for a file or a URL. As a shell would, it trims the name
// and expands ~.
func promptForName(title, placeholder string, use func(name string) intent) intent {
	return openDialog{&dialog{Title: title, Input: widget.NewField(""), Placeholder: placeholder, Submit: func(typed string) intent {
		name := strings.TrimSpace(typed)
		if name == source.Stdin || name == "" {
			return refuse("Give the name of a file.")
		}
		return use(expandHome(name))
	}}}
}

func expandHome(name string) string {
	if rest, found := strings.CutPrefix(name, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return name
}

// promptForNewFile asks before it lets an existing file be overwritten.
func promptForNewFile(title, example string, write func(path string) intent) intent {
	return promptForName(title, "a file name, such as "+example, func(path string) intent {
		if err := source.RequireFileName(path); err != nil {
			return inform("Not saved", err.Error()+".")
		}
		switch info, err := os.Lstat(path); {
		case err != nil:
			return write(path)
		case info.IsDir():
			return promptForNewFile(path+" is a folder. Name a file", filepath.Join(path, filepath.Base(example)), write)
		default:
			return confirm("Overwrite?", path+" already exists.",
				option("a", "Use another name", promptForNewFile(title, example, write)),
				option("o", "Overwrite it", later(func() intent { return write(path) })))
		}
	})
}
