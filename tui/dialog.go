package tui

import (
	"strings"

	"robotsview/internal/output/styled"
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
	var lines []styled.Line
	for line := range strings.Lines(text) {
		lines = append(lines, styled.Text(styled.Plain, strings.TrimSpace(line)))
	}
	return openDialog{&dialog{Title: title, Text: lines}}
}
